// Package instrument reads CD measurements from instruments' files, plain
// tables and workbooks. The format is recognised by content, never by the
// file's name.
package instrument

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/internal/input"
	"pleat/internal/table"
)

// MaxSize is the size, unpacked, of the largest file that is read.
const MaxSize = 64 << 20

// Detector voltages beyond which too little light gets through.
const (
	photomultiplierLimit = 700
	servoLimit           = 7   // the same, on a synchrotron's scale of 10 V
	avalancheDiodeLimit  = 850 // an absorbance of about 2 on a Chirascan Plus
)

// textFormat is a layout of text. Its recogniser sees the first rows, in lower
// case, each after a newline and with spaces between its cells.
type textFormat struct {
	name      string
	recognise func(head string) bool
	read      func(t *table.Table) (cd.Measurement, error)
}

// textFormats are tried in order.
var textFormats = []textFormat{
	{"JASCO text", isJASCO, readJASCO},
	{"Chirascan", isChirascan, readChirascan},
	{"Aviv", isAviv, readAviv},
	{"Aviv 60DS", isAviv60DS, readAviv60DS},
	{"BioLogic", isBioLogic, readBioLogic},
	{"PCDDB .pcd", isPCD, readPCD},
	{"CDtool .gen", isGen, readGen},
	{"ISA", isISA, readISA},
	{"table", func(string) bool { return true }, readPlain},
}

// Read returns the measurement in r, which may be gzipped. Errors call it file.
// The measurement has at least one sample, and each sample at least one scan.
func Read(r io.Reader, file string) (cd.Measurement, error) {
	data, err := input.ReadBytes(r, file, MaxSize)
	if err != nil {
		return cd.Measurement{}, err
	}
	var m cd.Measurement
	switch {
	case bytes.HasPrefix(data, []byte(compoundFileMagic)):
		m, err = readJWS(data)
	case bytes.HasPrefix(data, []byte(olisMagic)):
		m, err = readOlis(data)
	default:
		m, err = readTables(data, file)
	}
	if err == nil {
		err = checkScans(m)
	}
	if _, located := errors.AsType[*input.ParseError](err); err != nil && !located {
		err = &input.ParseError{File: file, Err: err}
	}
	if err != nil {
		return cd.Measurement{}, err
	}
	m.File = file
	nameApart(m.Samples)
	return m, nil
}

// readTables takes every sheet that holds a spectrum.
func readTables(data []byte, file string) (cd.Measurement, error) {
	tables, err := table.Read(data, file, MaxSize)
	if err != nil {
		return cd.Measurement{}, err
	}
	var found []cd.Measurement
	for i, t := range tables {
		m, err := readTable(t)
		if errors.Is(err, errNoSpectrum) && (len(found) > 0 || i+1 < len(tables)) {
			continue
		}
		if err != nil {
			return m, err
		}
		m.File = t.Sheet
		found = append(found, m)
	}
	return joinSheets(found)
}

func readTable(t *table.Table) (cd.Measurement, error) {
	const headRows = 200
	var head strings.Builder
	for _, row := range t.Rows[:min(len(t.Rows), headRows)] {
		head.WriteByte('\n')
		if !table.IsNumber(row.Cell(0)) {
			head.WriteString(strings.ToLower(row.Text()))
		}
	}
	format := textFormats[slices.IndexFunc(textFormats, func(f textFormat) bool { return f.recognise(head.String()) })]
	m, err := format.read(t)
	if m.Format = format.name; t.Sheet != "" {
		m.Format += " in xlsx"
	}
	return m, err
}

// joinSheets names each sample after its sheet, which is in File.
func joinSheets(sheets []cd.Measurement) (cd.Measurement, error) {
	joined := sheets[0]
	if len(sheets) == 1 {
		return joined, nil
	}
	joined.Samples, joined.Conditions, joined.Warnings = nil, nil, nil
	for _, m := range sheets {
		if m.Axis != joined.Axis || m.Unit != joined.Unit {
			return m, fmt.Errorf("the sheets %q and %q differ in their x axis or in the unit that they state; save the one you want as a file of its own", joined.File, m.File)
		}
		for _, s := range m.Samples {
			if len(m.Samples) == 1 {
				s.Name = ""
			} else {
				s.Series = joinNames(m.File, s.Series)
			}
			s.Name = joinNames(m.File, s.Name)
			joined.Samples = append(joined.Samples, s)
		}
		if m.VoltageLimit != joined.VoltageLimit {
			joined.VoltageLimit = 0
		}
		if len(m.Conditions) > 1 {
			joined.Conditions = append(joined.Conditions, m.Conditions...)
		}
		joined.Warnings = append(joined.Warnings, m.Warnings...)
	}
	if len(joined.Conditions) != len(joined.Samples) {
		joined.Conditions = nil
	}
	return joined, nil
}

func joinNames(first, second string) string { return strings.TrimSpace(first + " " + second) }

// nameApart numbers the samples that have no name or share one, so that each can be chosen.
func nameApart(samples []cd.Sample) {
	if len(samples) == 1 {
		return
	}
	counts := map[string]int{}
	for i := range samples {
		s := &samples[i]
		s.Name = cmp.Or(s.Name, fmt.Sprint(i+1))
		if counts[s.Name]++; counts[s.Name] > 1 {
			s.Name += fmt.Sprintf(" #%d", counts[s.Name])
		}
	}
}

// checkScans holds every reader, of binary numbers too, to what cd.Trace promises.
func checkScans(m cd.Measurement) error {
	const largest = 1e15 // so that sums of squares stay finite
	unreal := func(v float64) bool { return !(math.Abs(v) < largest) }
	for _, sample := range m.Samples {
		for _, t := range sample.Scans {
			if len(t.X) < minPoints {
				return errNoSpectrum
			}
			if low, high := t.Span(); m.Axis == cd.Wavelength && high < shortestWavelength {
				return fmt.Errorf("the x axis is said to be wavelength but runs from %g to %g; give it in nm, or correct the heading", low, high)
			}
			for i, x := range t.X {
				if unreal(x) || unreal(t.Signal[i]) || t.Voltage != nil && unreal(t.Voltage[i]) {
					return fmt.Errorf("point %d (%g, %g) is not a number that an instrument measures; delete it, or export the file again", i+1, x, t.Signal[i])
				}
				if i > 0 && (x == t.X[i-1] || (x > t.X[i-1]) != (t.X[1] > t.X[0])) {
					return fmt.Errorf("the x axis turns back at point %d (%g); export the file as text", i+1, x)
				}
			}
		}
	}
	if len(m.Samples) == 0 || slices.ContainsFunc(m.Conditions, unreal) {
		return errNoSpectrum
	}
	return nil
}
