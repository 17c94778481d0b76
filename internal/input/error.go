package input

import "fmt"

// ParseError locates a fault in an input file.
type ParseError struct {
	File string
	Line int // counted from 1; 0 when the fault is in the file as a whole
	Err  error
}

// Errorf returns a *ParseError with a formatted cause.
func Errorf(file string, line int, format string, args ...any) error {
	return &ParseError{File: file, Line: line, Err: fmt.Errorf(format, args...)}
}

func (e *ParseError) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *ParseError) Unwrap() error { return e.Err }
