// Package instrument reads CD measurements from instruments' files and plain
// tables. The format is recognised by content, never by the file's name.
package instrument

import (
	"bytes"
	"io"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// MaxSize is the size, unpacked, of the largest file that is read.
const MaxSize = 64 << 20

// photomultiplierLimit is the high tension, in volts, beyond which a bench
// instrument's photomultiplier sees too little light.
const photomultiplierLimit = 700

// textFormat is a layout of text. Its recogniser sees the start of the file,
// in lower case.
type textFormat struct {
	name      string
	recognise func(head string) bool
	read      func(t *table.Table) (cd.Measurement, error)
}

// textFormats are tried in order.
var textFormats = []textFormat{
	{"JASCO text", isJASCO, readJASCO},
	{"PCDDB .pcd", isPCD, readPCD},
	{"ISA", isISA, readISA},
	{"table", func(string) bool { return true }, readPlain},
}

// Read returns the measurement in r, which may be gzipped. Errors call it file.
func Read(r io.Reader, file string) (cd.Measurement, error) {
	data, err := input.ReadBytes(r, file, MaxSize)
	if err != nil {
		return cd.Measurement{}, err
	}
	text, err := input.ReadText(bytes.NewReader(data), file, MaxSize)
	if err != nil {
		return cd.Measurement{}, err
	}
	head := strings.ToLower(text[:min(len(text), 32<<10)])
	var format textFormat
	for _, format = range textFormats {
		if format.recognise(head) {
			break
		}
	}
	m, err := format.read(table.Parse(text, file))
	m.File, m.Format = file, format.name
	return m, err
}
