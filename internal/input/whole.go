package input

import (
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
	data, err := readAtMost(r, limit)
	if err == nil && bytes.HasPrefix(data, []byte(gzipMagic)) {
		data, err = gunzipAtMost(data, limit)
	}
	if err != nil {
		return nil, &ParseError{File: file, Err: err}
	}
	return data, nil
}

// ReadText returns all of r as Text does. More than limit bytes is an error.
func ReadText(r io.Reader, file string, limit int64) (string, error) {
	data, err := ReadBytes(r, file, limit)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.Grow(len(data))
	if _, err = io.Copy(&text, decode(bytes.NewReader(data))); err == nil && strings.IndexByte(text.String(), 0) >= 0 {
		err = ErrNotText
	}
	if err != nil {
		return "", &ParseError{File: file, Err: err}
	}
	return text.String(), nil
}

// readAtMost refuses a file that is too large without reading it, where its size is known.
func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	var size int64
	switch source := r.(type) {
	case *bytes.Reader:
		size = int64(source.Len())
	case fs.File:
		if info, err := source.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	return readSized(r, size, limit)
}

// gunzipAtMost measures the contents before it keeps them, so that a small file
// cannot fill the memory on its way to being refused.
func gunzipAtMost(packed []byte, limit int64) ([]byte, error) {
	unpacked, err := Unpack(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(unpacked, limit+1))
	if err != nil {
		return nil, err
	}
	if unpacked, err = Unpack(bytes.NewReader(packed)); err != nil {
		return nil, err
	}
	return readSized(unpacked, size, limit)
}

// readSized reads r, which is expected to hold size bytes.
func readSized(r io.Reader, size, limit int64) ([]byte, error) {
	if size <= limit {
		data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if n, err := data.ReadFrom(io.LimitReader(r, limit+1)); n <= limit {
			return data.Bytes(), err
		}
	}
	return nil, fmt.Errorf("the file is larger than the limit of %d MB", limit>>20)
}
