package report

import (
	"bytes"
	"encoding/json"
	"io"
)

// Frame is what surrounds the records of a stream, each of which is formatted
// on its own and so can be formatted in parallel.
type Frame struct {
	Head, Tail string
	// Separator opens every record, and is dropped from the first.
	Separator string
}

// jsonArray frames records that each open with its Separator.
var jsonArray = Frame{Head: "[\n", Separator: ",\n", Tail: "\n]\n"}

// Write surrounds what body writes. If body fails before its first record,
// nothing is written.
func (f Frame) Write(w io.Writer, body func(io.Writer) error) error {
	framed := &framedWriter{w: w, frame: f}
	if err := body(framed); err != nil {
		return err
	}
	closing := f.Tail
	if !framed.started {
		closing = f.Head + f.Tail
	}
	_, err := io.WriteString(w, closing)
	return err
}

type framedWriter struct {
	w       io.Writer
	frame   Frame
	started bool
}

func (f *framedWriter) Write(p []byte) (int, error) {
	if f.started || len(p) == 0 {
		return f.w.Write(p)
	}
	f.started = true
	_, err := f.w.Write(append([]byte(f.frame.Head), bytes.TrimPrefix(p, []byte(f.frame.Separator))...))
	return len(p), err
}

func appendJSON(dst []byte, value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // results hold only finite numbers and text
	}
	return append(dst, encoded...)
}

// appendProbability writes three decimals, several times faster than strconv.
func appendProbability(dst []byte, p float32) []byte {
	n := int(p*1000 + 0.5)
	return append(dst, byte('0'+n/1000), '.', byte('0'+n/100%10), byte('0'+n/10%10), byte('0'+n%10))
}
