//go:build linux

package speed

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os/exec"
	"strings"
	"testing"
)

// BenchmarkPage times requests to a fresh `pleat serve`. A field whose value
// starts with @ is an upload.
func BenchmarkPage(b *testing.B) {
	const spectrum = " cd=@few.csv column=s0 units=delta-epsilon"
	for _, c := range []struct{ name, request string }{
		{"Preview `spectra.csv`", "/inspect cd=@spectra.csv"},
		{"Estimate from one column of it", "/analyse cd=@spectra.csv column=s0 units=delta-epsilon"},
		{"Report on `chain.fasta`", "/analyse sequence=@chain.fasta"},
		{"Compare it with a spectrum", "/analyse sequence=@chain.fasta" + spectrum},
		{"Download those figures as PNG", "/analyse sequence=@chain.fasta download=png" + spectrum},
		{"Compare `structure.pdb` with a spectrum", "/analyse structure=@structure.pdb" + spectrum},
	} {
		tables.add("Request", append([]string{c.name}, atEachSize(b, c.name, func(b *testing.B, s size) cost {
			fields := strings.Fields(c.request)
			body, contentType := form(b, s, fields[1:])
			address, pid := serve(b)
			for b.Loop() {
				response, err := http.Post(address+fields[0], contentType, bytes.NewReader(body))
				check(b, err)
				answer, err := io.ReadAll(response.Body)
				response.Body.Close()
				if err != nil || response.StatusCode != http.StatusOK {
					b.Fatalf("%s, %v: %.500s", response.Status, err, answer)
				}
			}
			return cost{perLoop(b), peakOf(b, pid)}.report(b)
		})...)...)
	}
}

// serve starts a server that stops with the benchmark.
func serve(b *testing.B) (address string, pid int) {
	cmd := exec.CommandContext(b.Context(), binary(b), "serve", "--port", "0", "--threads", "1")
	stdout, err := cmd.StdoutPipe()
	check(b, err)
	check(b, cmd.Start())
	b.Cleanup(func() { _ = cmd.Wait() }) // it was killed
	_, err = fmt.Fscanf(stdout, "Open %s", &address)
	check(b, err)
	return address, cmd.Process.Pid
}

func form(b *testing.B, s size, fields []string) (body []byte, contentType string) {
	var out bytes.Buffer
	writer := multipart.NewWriter(&out)
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		file, isUpload := strings.CutPrefix(value, "@")
		if !isUpload {
			check(b, writer.WriteField(name, value))
			continue
		}
		part, err := writer.CreateFormFile(name, file)
		check(b, err)
		check(b, failure(part.Write(read(b, s, file))))
	}
	check(b, writer.Close())
	return out.Bytes(), writer.FormDataContentType()
}
