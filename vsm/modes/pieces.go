package modes

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"runtime"

	"pleat/internal/input"
	"pleat/internal/table"
)

// pieces splits a large file into cells a little at a time, since all of its
// cells would take several times the memory of its numbers.
type pieces struct {
	text        *bufio.Reader // nil at the end
	lines       int           // so far
	most        int           // lines in the file, or more
	size, spent int           // bytes in the file, and split since the last collection
}

// openPieces returns the tables in about the first size bytes of a file, and the rest of it.
func openPieces(data []byte, file string, size int) (tables []*table.Table, rest *pieces, err error) {
	rest = &pieces{size: len(data)}
	if len(data) > size && !bytes.HasPrefix(data, []byte("PK")) { // a workbook comes whole
		rest.most = 1 + bytes.Count(data, []byte("\n")) + bytes.Count(data, []byte("\r")) - bytes.Count(data, []byte("\r\n"))
		if rest.text, err = input.Text(bytes.NewReader(data)); err == nil {
			data, err = rest.read(size)
		}
		if err != nil {
			return nil, nil, &input.ParseError{File: file, Err: err}
		}
	}
	tables, err = table.Read(data, file, input.MaxFile)
	return tables, rest, err
}

func (p *pieces) done() bool { return p.text == nil }

// read returns size bytes and the rest of their last row.
func (p *pieces) read(size int) ([]byte, error) {
	const tallestCell = 100 // lines within quotes
	piece := make([]byte, size, size+4096)
	n, err := io.ReadFull(p.text, piece)
	piece = piece[:n]
	for extra, quotes := 0, bytes.Count(piece, []byte(`"`)); err == nil && (extra == 0 || quotes%2 == 1 && extra < tallestCell); extra++ {
		var line []byte
		line, err = p.text.ReadBytes('\n')
		piece, quotes = append(piece, line...), quotes+bytes.Count(line, []byte(`"`))
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		p.text, err = nil, nil
	}
	p.lines += bytes.Count(piece, []byte("\n"))
	return piece, err
}

// next returns the rows of about size more bytes.
func (p *pieces) next(size int, delimiter rune) ([]table.Row, error) {
	// Left alone, the collector would let spent pieces grow as large as the file and the matrix together.
	if p.spent += size; p.spent > max(1<<23, p.size/16) {
		p.spent = 0
		runtime.GC()
	}
	before := p.lines
	piece, err := p.read(size)
	rows := table.Split(string(piece), "", delimiter).Rows
	for i := range rows {
		rows[i].Line += before
	}
	return rows, err
}
