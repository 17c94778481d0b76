// Package input turns users' files into plain text for every reader, and
// locates the faults that readers find in it.
package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BufferSize is the size of the buffer behind the reader that Text returns.
const BufferSize = 64 << 10

const gzipMagic = "\x1f\x8b"

// Unpack returns the bytes of r, decompressed if they are gzip.
func Unpack(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	magic, err := buffered.Peek(len(gzipMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) == gzipMagic {
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, gzipError(err)
		}
		return gzipReader{unpacked}, nil
	}
	return buffered, nil
}

// gzipReader says what its errors mean.
type gzipReader struct{ r io.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = gzipError(err)
	}
	return n, err
}

func gzipError(err error) error {
	return fmt.Errorf("the gzip file is cut short or damaged (%w); fetch or make it again", err)
}

// Text returns r unpacked and decoded by its byte-order mark, with every line
// ending as "\n".
func Text(r io.Reader) (*bufio.Reader, error) {
	unpacked, err := Unpack(r)
	if err != nil {
		return nil, err
	}
	return bufio.NewReaderSize(decode(unpacked), BufferSize), nil
}

// Head returns up to size bytes of r as Text gives them, for choosing a reader,
// and all of r as it was. A reader needs that to measure gzip before it holds it.
func Head(r io.Reader, file string, size int) (head string, whole io.Reader, err error) {
	var taken bytes.Buffer
	var start []byte
	text, err := Text(io.TeeReader(r, &taken))
	if err == nil {
		start, err = io.ReadAll(io.LimitReader(text, int64(size)))
	}
	if err != nil {
		return "", nil, &ParseError{File: file, Err: err}
	}
	return string(start), io.MultiReader(&taken, r), nil
}

func decode(r io.Reader) io.Reader {
	return &unixLines{r: transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder()))}
}

// unixLines rewrites CRLF and lone CR as LF.
type unixLines struct {
	r       io.Reader
	afterCR bool
}

func (u *unixLines) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	if !u.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, b := range p[:n] {
		switch {
		case b == '\r':
			kept = append(kept, '\n')
		case b != '\n' || !u.afterCR:
			kept = append(kept, b)
		}
		u.afterCR = b == '\r'
	}
	return len(kept), err
}
