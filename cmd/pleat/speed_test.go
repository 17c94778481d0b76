//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"pleat/internal/cdtest"
)

// cost runs a command line in dir, and returns its processor time and peak memory in MB.
func cost(b *testing.B, dir, line string) (time.Duration, float64) {
	words := strings.Fields(os.ExpandEnv(line))
	cmd := exec.CommandContext(b.Context(), words[0], words[1:]...)
	var stderr bytes.Buffer
	if cmd.Dir, cmd.Stderr = dir, &stderr; cmd.Run() != nil {
		b.Fatalf("%s: %.500s", line, stderr.String())
	}
	state := cmd.ProcessState
	return state.UserTime() + state.SystemTime(), float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// speedInputs writes the inputs that are not in the data folder.
func speedInputs(b *testing.B) string {
	dir := b.TempDir()
	ecoli, err := os.ReadFile(os.ExpandEnv("$PLEAT_DATA/proteomes/UP000000625_83333.fasta"))
	if err != nil {
		b.Skip("PLEAT_DATA is not set")
	}
	var peptides, spectra bytes.Buffer
	const letters = "MKVLEGRDWYIFPQASTNHCLLAEKDGVIRS"
	for i := range 100_000 {
		fmt.Fprintf(&peptides, ">p%d\n%s\n", i, letters[i%13:][:8+i%11])
	}
	s := cdtest.Spectrum(0.4, 0.2)
	for i, value := range s.Values {
		fmt.Fprint(&spectra, s.High-i)
		for column := range 1000 {
			fmt.Fprintf(&spectra, ",%.3f", value*(0.7+float64(column)/2000))
		}
		spectra.WriteByte('\n')
	}
	// garnier stops at the first residue that it does not know.
	var standard []string
	for line := range strings.Lines(string(ecoli)) {
		if line[0] != '>' {
			line = strings.NewReplacer("X", "A", "U", "C").Replace(line)
		}
		standard = append(standard, line)
	}
	for name, data := range map[string][]byte{"ecoli.fasta": []byte(strings.Join(standard, "")), "peptides.fasta": peptides.Bytes(), "1000.csv": spectra.Bytes()} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")); err != nil {
		b.Fatal(err)
	}
	return dir
}

// BenchmarkCommands times whole commands on one thread, beside a peer where
// one is installed. It runs the binary that `make build` leaves.
func BenchmarkCommands(b *testing.B) {
	binary, _ := filepath.Abs("../../pleat")
	dir := speedInputs(b)
	const (
		example = "--cd examples/sample.csv --baseline examples/buffer.csv --concentration 0.15mg/ml --path-length 1mm --sequence examples/protein.fasta"
		garnier = "garnier -sequence ecoli.fasta -outfile garnier.txt -auto"
		yeast   = "$PLEAT_DATA/proteomes/UP000002311_559292.fasta"
		titin   = "$PLEAT_DATA/proteomes/titin_Q8WZ42.fasta"
	)
	for _, c := range []struct{ name, arguments, peer string }{
		{"help", "--help", ""},
		{"compare/table", "compare " + example, ""},
		{"compare/report", "compare " + example + " -o report.html", ""},
		{"estimate/1000", "cd estimate 1000.csv --units delta-epsilon --format tsv", ""},
		{"network/ecoli", "predict ecoli.fasta --format 3line", garnier},
		{"network/yeast", "predict " + yeast + " --format 3line", ""},
		{"network/titin", "predict " + titin + " --format 3line", ""},
		{"network/peptides", "predict peptides.fasta --format 3line", ""},
		{"gor4/ecoli", "predict ecoli.fasta --method gor4 --format 3line", garnier},
		{"chou-fasman/ecoli", "predict ecoli.fasta --method chou-fasman --format 3line", garnier},
		{"membrane/ecoli", "membrane ecoli.fasta --format 3line", "toppred -g none -t none -o toppred.txt ecoli.fasta"},
		{"membrane/titin", "membrane " + titin + " --format 3line", ""},
		{"class/ecoli", "class ecoli.fasta --format tsv", ""},
		{"bench/gor3", "bench sequence --data cb513 --method gor3", ""},
		{"bench/cd", "bench cd --data sp175", ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			var total time.Duration
			peak := 0.0
			for b.Loop() {
				spent, memory := cost(b, dir, binary+" "+c.arguments+" --threads 1")
				total, peak = total+spent, max(peak, memory)
			}
			each := total / time.Duration(b.N)
			b.ReportMetric(each.Seconds()*1000, "cpu-ms")
			b.ReportMetric(peak, "peak-MB")
			program, _, _ := strings.Cut(c.peer, " ")
			if _, err := exec.LookPath(program); err == nil {
				peer, _ := cost(b, dir, c.peer)
				b.ReportMetric(each.Seconds()/peer.Seconds(), "x-"+program)
			}
		})
	}
}
