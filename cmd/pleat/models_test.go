package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"pleat/data/models"
	"pleat/eval/evaltest"
	"pleat/internal/modelfile"
)

// runInProcess returns the exit status of a command line, and what it wrote to standard error.
func runInProcess(ctx context.Context, line string, stdin []byte, stdout io.Writer) (int, string) {
	var stderr strings.Builder
	a := &app{stdin: bytes.NewReader(stdin), stdout: stdout, stderr: &stderr}
	return a.run(ctx, strings.Fields(line)), stderr.String()
}

// modelUse is a model file, and a command line that takes it on standard input.
type modelUse struct {
	file []byte
	line string
}

// modelUses has a file of each kind that --model takes.
func modelUses(f testing.TB) (uses []modelUse) {
	const (
		fasta    = " ../../examples/protein.fasta --model - --format json"
		estimate = "cd estimate ../../examples/sample.csv --concentration 0.15mg/ml --path-length 1mm --model - --format json"
	)
	for _, c := range []struct{ names, line string }{
		{"mixture svd", estimate},
		{"network network-profile gor1 gor3 hmm lsa", "predict" + fasta},
		{"membrane membrane-hmm", "membrane" + fasta},
		{"class lpcc class-acf class-coupled", "class" + fasta},
		{"segments segments-network", "segments --ranges 3-12,20-24" + fasta},
	} {
		for name := range strings.FieldsSeq(c.names) {
			file, err := models.Read(name)
			if err != nil {
				f.Fatal(err)
			}
			uses = append(uses, modelUse{file, c.line})
		}
	}
	var chains bytes.Buffer
	for _, c := range evaltest.Simulate(1, 12) {
		fmt.Fprintf(&chains, ">%s\n%s\n%s\n", c.ID, c.Residues, c.States)
	}
	for _, c := range []struct{ train, line string }{
		{"chou-fasman", "predict" + fasta},
		{"neighbours", "predict" + fasta},
		{"jury --jury gor1,chou-fasman", "predict" + fasta},
		{"segments --method lsa", "segments --ranges 3-12,20-24" + fasta},
	} {
		var file bytes.Buffer
		if status, message := runInProcess(f.Context(), "train "+c.train+" --data - -o -", chains.Bytes(), &file); status != 0 {
			f.Fatal(message)
		}
		uses = append(uses, modelUse{file.Bytes(), c.line})
	}
	return uses
}

// damage is one change to a model file that its checksum does not show.
type damage struct {
	kind, part uint8
	at         uint32
	value      float64
}

var (
	jsonNumber = regexp.MustCompile(`-?\d[\d.e+-]*`)
	jsonMember = regexp.MustCompile(`"\w+":("[^"]*"|\[[^][]*\]|[^,[\]{}]+)`)
)

func (d damage) applyTo(file []byte) ([]byte, error) {
	_, metadata, err := safetensors.ReadMetadata(file)
	if err != nil {
		return nil, err
	}
	tensors, err := safetensors.Deserialize(file)
	if err != nil {
		return nil, err
	}
	header, views := metadata.Metadata(), map[string]safetensors.TensorView{}
	for _, t := range tensors.Tensors() {
		views[t.Name] = t.TensorView
	}
	settings := header["settings"]
	switch d.kind % 4 {
	case 0:
		settings = d.replaceIn(settings, jsonNumber, strconv.FormatFloat(d.value, 'f', -1, 64))
	case 1:
		settings = d.replaceIn(settings, jsonMember, `"dropped":0`)
	}
	var arrays []modelfile.Array
	for i, name := range slices.Sorted(maps.Keys(views)) {
		chosen := damage{}
		if i == int(d.part)%len(views) {
			chosen = d
		}
		arrays = append(arrays, chosen.array(name, views[name]))
	}
	return modelfile.Encode(header["kind"], json.RawMessage(settings), arrays...)
}

func (d damage) replaceIn(text string, pattern *regexp.Regexp, with string) string {
	places := pattern.FindAllStringIndex(text, -1)
	if len(places) == 0 {
		return text
	}
	place := places[int(d.at)%len(places)]
	return text[:place[0]] + with + text[place[1]:]
}

func (d damage) array(name string, view safetensors.TensorView) modelfile.Array {
	data := view.Data()
	switch view.DType() {
	case safetensors.F64:
		return modelfile.Float64s(name, alter(d, numbers[float64](data)))
	case safetensors.F32:
		return modelfile.Float32s(name, alter(d, numbers[float32](data)))
	case safetensors.F16:
		var values []float32
		for _, half := range numbers[uint16](data) {
			values = append(values, float16.Frombits(half).Float32())
		}
		return modelfile.Float32s(name, alter(d, values))
	case safetensors.I16:
		return modelfile.Int16s(name, alter(d, numbers[int16](data)))
	}
	if inner, err := d.applyTo(data); err == nil { // a model within a model
		return modelfile.Bytes(name, inner)
	}
	return modelfile.Bytes(name, alter(d, slices.Clone(data)))
}

func numbers[T float64 | float32 | int16 | uint16](data []byte) []T {
	values := make([]T, len(data)/binary.Size(T(0)))
	_, _ = binary.Decode(data, binary.LittleEndian, values) // the length is the data's
	return values
}

// alter cuts an array short, or fills a stretch of it with the value.
func alter[T float64 | float32 | int16 | byte](d damage, values []T) []T {
	if len(values) == 0 {
		return values
	}
	switch at := int(d.at) % len(values); d.kind % 4 {
	case 2:
		return values[:at]
	case 3:
		for i := at; i < min(len(values), at+1<<(d.kind/16)); i++ {
			values[i] = T(d.value)
		}
	}
	return values
}

// FuzzModelFile looks behind the checksum, which stops a fuzzer that changes
// bytes. A command may refuse such a model or use it, but may not panic.
func FuzzModelFile(f *testing.F) {
	uses := modelUses(f)
	for i := range uses {
		f.Add(uint8(i), uint8(0), uint8(0), uint32(0), -1.0)
		f.Add(uint8(i), uint8(0xf3), uint8(i), uint32(0), 1000.0)
	}
	f.Add(uint8(2), uint8(83), uint8(166), uint32(155402627), -1e38) // finite weights whose sums are not
	f.Add(uint8(7), uint8(247), uint8(248), uint32(12), 6e300)
	for _, use := range []uint8{8, 9} { // the membrane methods, likewise
		f.Add(use, uint8(171), uint8(46), uint32(4), 1e300)
	}
	f.Fuzz(func(t *testing.T, model, kind, part uint8, at uint32, value float64) {
		use := uses[int(model)%len(uses)]
		file, err := damage{kind, part, at, value}.applyTo(use.file)
		if err != nil {
			t.Skip()
		}
		var out bytes.Buffer
		if status, message := runInProcess(t.Context(), use.line+" --threads 1", file, &out); status == 2 || status == 0 && !json.Valid(out.Bytes()) {
			t.Errorf("%s: status %d, %.300s%.300s", use.line, status, message, out.String())
		}
	})
}
