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

// MaxFile bounds a file that is held in memory, in bytes once unpacked, where
// its format has no lower limit.
const MaxFile = 2 << 30

// BufferSize is the size of the buffer behind the reader that Text returns.
const BufferSize = 64 << 10

// Unpack returns the bytes of r, decompressed if they are gzip.
func Unpack(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) == "\x1f\x8b" {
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
	decoded := transform.NewReader(unpacked, unicode.BOMOverride(encoding.Nop.NewDecoder()))
	return bufio.NewReaderSize(&unixLines{r: decoded}, BufferSize), nil
}

// ReadBytes returns all of r as Unpack does. More than limit bytes is an error.
func ReadBytes(r io.Reader, file string, limit int64) ([]byte, error) {
	unpacked, err := Unpack(r)
	if err != nil {
		return nil, &ParseError{File: file, Err: err}
	}
	return readAll(unpacked, file, limit)
}

// ReadText returns all of r as Text does. More than limit bytes is an error.
func ReadText(r io.Reader, file string, limit int64) (string, error) {
	text, err := Text(r)
	if err != nil {
		return "", &ParseError{File: file, Err: err}
	}
	data, err := readAll(text, file, limit)
	if err == nil && bytes.IndexByte(data, 0) >= 0 {
		err = &ParseError{File: file, Err: ErrNotText}
	}
	return string(data), err
}

func readAll(r io.Reader, file string, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, &ParseError{File: file, Err: err}
	}
	if int64(len(data)) > limit {
		return nil, Errorf(file, 0, "the file is larger than the limit of %d MB", limit>>20)
	}
	return data, nil
}

// ErrNotText reports a file with NUL bytes.
var ErrNotText = errors.New("this is a binary file, not text; export or save it as plain text (UTF-8)")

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
