package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// MaxFile bounds a file that is held in memory, in bytes once unpacked, where
// its format has no lower limit.
const MaxFile = 2 << 30

// ErrNotText reports a file with NUL bytes.
var ErrNotText = errors.New("this is a binary file, not text; export or save it as plain text (UTF-8)")

// ReadBytes returns all of r as Unpack does. More than limit bytes is an error.
func ReadBytes(r io.Reader, file string, limit int64) ([]byte, error) {
	var data bytes.Buffer
	contents, size, err := bound(r, limit)
	if err == nil {
		data.Grow(size + bytes.MinRead)
		_, err = data.ReadFrom(contents)
	}
	if err != nil {
		return nil, &ParseError{File: file, Err: err}
	}
	return data.Bytes(), nil
}

// ReadText returns all of r as Text does. More than limit bytes is an error.
func ReadText(r io.Reader, file string, limit int64) (string, error) {
	var text strings.Builder
	contents, size, err := bound(r, limit)
	if err == nil {
		text.Grow(size)
		_, err = io.Copy(&text, textOnly{decode(contents)})
	}
	if err != nil {
		return "", &ParseError{File: file, Err: err}
	}
	return text.String(), nil
}

// bound returns r unpacked, and its size if that can be known, or else 0. What is
// known to be too large is refused before it is held: gzip is measured first, so
// that a small file cannot fill the memory on its way to being refused.
func bound(r io.Reader, limit int64) (contents io.Reader, size int, err error) {
	known := SizeOf(r)
	buffered := bufio.NewReader(&limited{r: r, limit: limit})
	magic, err := buffered.Peek(len(gzipMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, 0, err
	}
	if known > limit {
		return nil, 0, tooLarge(limit)
	}
	if string(magic) != gzipMagic {
		return buffered, int(known), nil
	}
	packed, err := io.ReadAll(buffered)
	if err == nil {
		contents, err = Unpack(bytes.NewReader(packed))
	}
	if err == nil {
		known, err = io.Copy(io.Discard, &limited{r: contents, limit: limit})
	}
	if err == nil {
		contents, err = Unpack(bytes.NewReader(packed))
	}
	return contents, int(known), err
}

// SizeOf returns the bytes in a file or a buffer before any unpacking, or 0 if that is not known.
func SizeOf(r io.Reader) int64 {
	switch source := r.(type) {
	case interface{ Len() int }:
		return int64(source.Len())
	case fs.File:
		if info, err := source.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the file is larger than the limit of %d MB", limit>>20)
}

// limited fails once more than limit bytes have been read.
type limited struct {
	r           io.Reader
	limit, read int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if l.read += int64(n); l.read > l.limit {
		return 0, tooLarge(l.limit)
	}
	return n, err
}

// textOnly fails at the first NUL.
type textOnly struct{ r io.Reader }

func (t textOnly) Read(p []byte) (int, error) {
	n, err := t.r.Read(p)
	if bytes.IndexByte(p[:n], 0) >= 0 {
		return 0, ErrNotText
	}
	return n, err
}
