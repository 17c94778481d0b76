package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"pleat/cd/instrument"
)

// maxUpload bounds a whole request, in bytes.
const maxUpload = instrument.MaxSize

// upload is one part of a form. Its name is only ever shown, never opened.
type upload struct {
	name string
	data []byte
}

// form is a request's fields, and the faults found in them so far.
type form struct {
	parts  map[string][]upload
	faults map[string]string // by field; "" for the form as a whole
}

func (f *form) text(field string) string {
	if parts := f.parts[field]; len(parts) > 0 {
		return strings.TrimSpace(string(parts[0].data))
	}
	return ""
}

// fail records the first fault of a field, and reports whether err was one.
func (f *form) fail(field string, err error) bool {
	if _, known := f.faults[field]; err != nil && !known {
		f.faults[field] = forPage.Replace(err.Error())
	}
	return err != nil
}

// forPage puts the form's words in place of the command line's flags.
var forPage = strings.NewReplacer(
	"give --units mdeg, mre or delta-epsilon", "choose its unit", "--units mdeg with --concentration and --path-length", "millidegrees, with a concentration and a path length",
	"--units delta-epsilon", "choose Δε", "use --units mre", "choose that unit", "--units", "the unit",
	"name the buffer's with --baseline-column", "give a file of the buffer alone, or use the command line with --baseline-column", "convert --average", "convert --average",
	"--concentration", "concentration", "--path-length", "a path length", "give --sequence", "give the sequence",
	"pass --chains", "tick the box below", "--column", "the column menu", "--average", "the column menu's average",
	"pass --force-protein", "use the command line with --force-protein",
)

// parse stores a field's value if it has one.
func parse[T any](f *form, field string, target *T, parser func(string) (T, error)) {
	if text := f.text(field); text != "" {
		value, err := parser(text)
		if !f.fail(field, err) {
			*target = value
		}
	}
}

// withForm reads the request into memory, and answers with the faults, if
// handle leaves any and has written nothing.
func withForm(turns chan struct{}, handle func(http.ResponseWriter, *form)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
		case <-r.Context().Done():
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxUpload)
		f, err := readForm(r)
		status := http.StatusUnprocessableEntity
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			status, err = http.StatusRequestEntityTooLarge, fmt.Errorf("the files come to more than the limit of %d MB", maxUpload>>20)
		}
		if !f.fail("", err) {
			handle(w, f)
		}
		if len(f.faults) > 0 {
			writeJSON(w, status, map[string]any{"errors": f.faults})
		}
	})
}

// readForm does not use ParseMultipartForm, which spills to disk.
func readForm(r *http.Request) (*form, error) {
	const mostParts = 200
	f := &form{parts: map[string][]upload{}, faults: map[string]string{}}
	reader, err := r.MultipartReader()
	if err != nil {
		return f, err
	}
	for range mostParts {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			return f, nil
		} else if err != nil {
			return f, err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return f, err
		}
		if len(data) > 0 || part.FileName() != "" {
			f.parts[part.FormName()] = append(f.parts[part.FormName()], upload{part.FileName(), data})
		}
	}
	return f, fmt.Errorf("the form has more than %d parts", mostParts)
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the browser has gone
}
