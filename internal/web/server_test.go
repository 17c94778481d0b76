package web

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"pleat/examples"
)

type part struct{ field, file, content string }

func example(name string) string {
	data, err := examples.Files.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func spectrumParts() []part {
	return []part{{"cd", "sample.csv", example("sample.csv")}, {"baseline", "buffer.csv", example("buffer.csv")}, {"concentration", "", "0.15 mg/ml"}, {"path-length", "", "1mm"}}
}

func post(path string, parts ...part) *httptest.ResponseRecorder {
	var body bytes.Buffer
	writer := multipart.NewWriter(&body)
	for _, p := range parts {
		if p.file == "" {
			_ = writer.WriteField(p.field, p.content)
		} else if w, err := writer.CreateFormFile(p.field, p.file); err == nil {
			_, _ = io.WriteString(w, p.content)
		}
	}
	writer.Close()
	request, response := httptest.NewRequest(http.MethodPost, "http://127.0.0.1:8222"+path, &body), httptest.NewRecorder()
	request.Header.Set("Content-Type", writer.FormDataContentType())
	Handler().ServeHTTP(response, request)
	return response
}

type answer struct {
	Report, Command string
	Errors          map[string]string
}

func ask(t testing.TB, parts ...part) answer {
	t.Helper()
	var a answer
	if err := json.NewDecoder(post("/analyse", parts...).Body).Decode(&a); err != nil {
		t.Fatal(err)
	}
	return a
}

func TestOtherSitesAreRefused(t *testing.T) {
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:8222", "", http.StatusOK},
		{"localhost:8222", "http://localhost:8222", http.StatusOK},
		{"rebound.example:8222", "", http.StatusForbidden},
		{"localhost.example", "", http.StatusForbidden},
		{"127.0.0.1:8222", "http://other.example", http.StatusForbidden},
		{"127.0.0.1:8222", "http://127.0.0.1:9999", http.StatusForbidden},
		{"127.0.0.1:8222", "null", http.StatusForbidden},
	} {
		request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		if Handler().ServeHTTP(response, request); response.Code != c.want {
			t.Errorf("%+v: got %d", c, response.Code)
		}
	}
}

func TestListensOnLoopbackOnly(t *testing.T) {
	listener, err := Listen(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if !strings.HasPrefix(listener.Addr().String(), "127.0.0.1:") {
		t.Errorf("listening on %v", listener.Addr())
	}
}

func TestUploadsAreCappedAndNothingIsStoredOrOpened(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	if response := post("/analyse", part{"cd", "big.csv", strings.Repeat("1", maxUpload)}); response.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("got %d", response.Code)
	}
	// A path, as a file's name or as a field's text, is only text.
	for _, p := range []part{{"cd", "../../examples/sample.csv", ""}, {"cd", "", "../../examples/sample.csv"}} {
		if a := ask(t, p); a.Errors["cd"] == "" {
			t.Errorf("%+v: got %+v", p, a.Errors)
		}
	}
	if entries, _ := os.ReadDir(scratch); len(entries) > 0 {
		t.Errorf("%d files were left", len(entries))
	}
}

func TestEachWitnessWorksAloneAndTogether(t *testing.T) {
	coordinates, err := os.ReadFile("../../examples/model.pdb")
	if err != nil {
		t.Fatal(err)
	}
	sequence, structure := part{"sequence", "", example("protein.fasta")}, part{"structure", "it's mine.pdb", string(coordinates)}
	const flags = "--baseline buffer.csv --concentration 0.15mg/ml --path-length 1mm"
	for command, parts := range map[string][]part{
		"pleat cd estimate sample.csv " + flags:                                 spectrumParts(),
		"pleat predict protein.fasta":                                           {sequence},
		`pleat assign 'it'\''s mine.pdb'`:                                       {structure},
		"pleat class protein.fasta\npleat assign":                               {sequence, structure},
		"pleat compare --cd sample.csv " + flags + " --sequence protein.fasta ": append(spectrumParts(), sequence),
		"pleat compare --cd sample.csv " + flags + " --structure ":              append(spectrumParts(), structure),
	} {
		if a := ask(t, parts...); !strings.Contains(a.Command, command) || !strings.Contains(a.Report, "<svg") || !strings.Contains(a.Report, "Methods") {
			t.Errorf("want %q; got %q and errors %v", command, a.Command, a.Errors)
		}
		for format, opening := range map[string]string{"tsv": "sample\tmethod\tclass", "json": "{", "html": "<!DOCTYPE", "svg": "<?xml", "pdf": "%PDF"} {
			if body := post("/analyse", append(parts, part{"download", "", format})...).Body.String(); !strings.HasPrefix(body, opening) {
				t.Errorf("%s as %s opens with %.40q", command, format, body)
			}
		}
	}
}

func TestErrorsGoToTheirFields(t *testing.T) {
	sample := part{"cd", "sample.csv", example("sample.csv")}
	unstated := part{"cd", "bare.csv", strings.Replace(sample.content, " (mdeg)", "", 1)}
	for field, parts := range map[string][]part{
		"":              nil,
		"cd":            {{"baseline", "buffer.csv", example("buffer.csv")}},
		"baseline":      {sample, {"baseline", "notes.txt", "hello"}},
		"units":         {unstated},
		"concentration": {sample, {"concentration", "", "0.15"}},
		"path-length":   {sample, {"concentration", "", "0.15mg/ml"}, {"path-length", "", "1cm"}},
		"sequence":      {{"sequence", "", ">a\nMKV\n>b\nMKV"}},
		"structure":     {{"structure", "empty.pdb", "END"}},
	} {
		if a := ask(t, parts...); len(a.Errors) != 1 || a.Errors[field] == "" || strings.Contains(a.Errors[field], "--") {
			t.Errorf("want an error at %q that names no flag; got %v", field, a.Errors)
		}
	}
}
