//go:build linux

package speed

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pleat/internal/analysis"
)

// job is a command line, and that of a program that does the same.
type job struct{ arguments, peer string }

const (
	sample  = "--cd sample.csv --baseline buffer.csv --concentration 0.15mg/ml --path-length 1mm"
	inΔε    = " --units delta-epsilon"
	garnier = "garnier -sequence proteins.fasta -outfile stdout -auto"
	toppred = "toppred -g none -t none -o toppred.txt proteins.fasta"
	numpy   = "/usr/bin/python3 -c n=__import__('numpy');n.linalg.svd(n.loadtxt('matrix.tsv',skiprows=1,usecols=range(1,101)),full_matrices=False)"
)

// each returns a job for every method, whose name takes the place of METHOD.
func each(methods []string, arguments string, peers map[string]string) (jobs []job) {
	for _, method := range methods {
		line := strings.Replace(arguments, "METHOD", method, 1)
		if method == "neighbours" && strings.HasPrefix(line, "predict") {
			line += " --library cb513"
		}
		jobs = append(jobs, job{line, peers[method]})
	}
	return jobs
}

// fixedJobs have an input of one size.
var fixedJobs = []string{
	"--help", "version", "data list", "data export cb513", "cd simulate", "hmm draw tmhmm", "hmm lengths tmhmm",
	"hmm sample tmhmm --count 1000",
	"compare " + sample + " --sequence protein.fasta", "compare … -o report.html", "compare … --plot figure.png",
	"compare … --structure model.pdb", "train combined --data sp175 -o my.model", "bench cd --data sp175", "bench combined --data sp175",
	"bench sequence --data cb513 --method gor3",
}

var scaledJobs = slices.Concat(
	[]job{
		{"compare --cd few.csv --column s0" + inΔε + " --sequence chain.fasta -o report.html", ""},
		{"cd convert spectra.csv", ""},
		{"cd melt series.csv" + inΔε, ""},
	},
	each(analysis.CDMethods.Names()[:2], "cd estimate spectra.csv"+inΔε+" --method METHOD", nil),
	each(analysis.CDMethods.Names()[2:], "cd estimate few.csv"+inΔε+" --method METHOD", nil),
	[]job{
		{"predict chain.fasta", "reprof -i chain.fasta -o reprof.txt"},
		{"predict peptides.fasta", ""},
		{"predict query.fasta --profile query.a3m", ""},
	},
	each(analysis.SequenceMethods.Names(), "predict proteins.fasta --method METHOD",
		map[string]string{"gor1": garnier, "gor3": garnier, "gor4": garnier, "chou-fasman": garnier}),
	[]job{{"membrane chain.fasta", ""}, {"membrane peptides.fasta", ""}},
	each(analysis.MembraneMethods.Names(), "membrane proteins.fasta --method METHOD", map[string]string{"hybrid": toppred, "hmm": toppred}),
	each(analysis.ClassMethods.Names(), "class proteins.fasta --method METHOD", nil),
	each(analysis.SegmentMethods.Names(), "segments chains.3line --method METHOD", nil),
	[]job{
		{"assign structure.pdb --format dssp", "mkdssp --output-format dssp structure.pdb"},
		{"modes matrix.tsv --shuffles 1", numpy},
		{"modes matrix.tsv --log --normalise", ""},
		{"hmm decode tmhmm proteins.fasta", ""},
		{"hmm train helix-strand-coil --data chains.3line --iterations 2 -o trained.yaml", ""},
		{"score chains.3line chains.3line", ""},
	},
	each([]string{"mixture", "svd"}, "train METHOD --data references.csv -o my.model", nil),
	each([]string{"gor1", "gor3", "gor4", "chou-fasman", "neighbours", "hmm", "lsa", "jury", "segments", "sketch", "content"}, "train METHOD --data chains.3line -o my.model", nil),
	[]job{
		{"train network --data chains.3line --epochs 1 --blocks 1 -o my.model", ""},
		{"train class --data domains.fasta -o my.model", ""},
		{"train lpcc --data domains.fasta -o my.model", ""},
		{"train membrane --data topologies.3line --epochs 1 -o my.model", ""},
		{"train membrane --method hmm --data topologies.3line -o my.model", ""},
		{"bench cd --data references.csv --protocol holdout", ""},
		{"bench sequence --data chains.3line --method gor3", ""},
		{"bench membrane --data topologies.3line --frozen", ""},
		{"bench class --data domains.fasta --method lpcc", ""},
		{"bench segments --data chains.3line --protocol holdout", ""},
	},
)

// command returns a command line that GNU time watches. A child of this process
// would start its count of memory from ours.
func command(tb testing.TB, line string) *exec.Cmd {
	cmd := exec.CommandContext(tb.Context(), "time", append([]string{"-f", "%M", "-o", peakFile()}, strings.Fields(line)...)...)
	cmd.Env = append(os.Environ(), "OPENBLAS_NUM_THREADS=1")
	return cmd
}

func peakFile() string { return filepath.Join(scratch, "peak") }

func binary(tb testing.TB) string {
	path, err := filepath.Abs("../../pleat")
	check(tb, err)
	return path
}

func pleat(tb testing.TB, arguments string) *exec.Cmd { return command(tb, binary(tb)+" "+arguments) }

// run returns a command's processor time and peak memory.
func run(tb testing.TB, dir string, cmd *exec.Cmd) cost {
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	if err := cmd.Run(); err != nil {
		tb.Fatalf("%s: %v: %.500s", cmd, err, stderr.String())
	}
	text, err := os.ReadFile(peakFile())
	check(tb, err)
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	check(tb, err)
	return cost{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), kilobytes / 1024}
}

// repeat runs a command on one thread for as long as the benchmark asks.
func repeat(b *testing.B, dir, arguments string) (mean cost) {
	for b.Loop() {
		c := run(b, dir, pleat(b, arguments+" --threads 1"))
		mean = cost{mean.time + c.time, max(mean.megabytes, c.megabytes)}
	}
	mean.time /= time.Duration(b.N)
	return mean.report(b)
}

func BenchmarkFixedCommands(b *testing.B) {
	whole := ""
	for _, arguments := range fixedJobs {
		start, rest, elided := strings.Cut(arguments, " …")
		if !elided {
			whole = start
		}
		b.Run(arguments, func(b *testing.B) {
			tables.add("`pleat`, at one size", code(arguments), repeat(b, folder(b, small), whole+rest).String())
		})
	}
}

func BenchmarkCommands(b *testing.B) {
	for _, j := range scaledJobs {
		var ratios []string
		peer, _, _ := strings.Cut(j.peer, " ")
		cells := atEachSize(b, j.arguments, func(b *testing.B, s size) cost {
			dir := folder(b, s)
			ours := repeat(b, dir, j.arguments)
			if _, err := exec.LookPath(peer); err == nil {
				ratio := ours.time.Seconds() / run(b, dir, command(b, j.peer)).time.Seconds()
				b.ReportMetric(ratio, "x-"+filepath.Base(peer))
				ratios = append(ratios, fmt.Sprintf("%.2g", ratio))
			}
			return ours
		})
		beside := ""
		if ratios != nil {
			beside = code(filepath.Base(peer)) + " " + strings.Join(ratios, ", ")
		}
		tables.add("`pleat`", append(append([]string{code(j.arguments)}, cells...), beside)...)
	}
}

// BenchmarkThreads gives the gain in elapsed time from a second thread.
func BenchmarkThreads(b *testing.B) {
	for _, arguments := range []string{"predict proteins.fasta", "membrane proteins.fasta", "class proteins.fasta", "predict proteins.fasta --method gor4"} {
		b.Run(arguments, func(b *testing.B) {
			var elapsed [2]time.Duration
			var outputs [2][]byte
			dir := folder(b, tenfold)
			for b.Loop() {
				for i := range elapsed {
					start := time.Now()
					run(b, dir, pleat(b, fmt.Sprint(arguments, " -o output.txt --threads ", i+1))) // reading a pipe would take a processor
					elapsed[i] += time.Since(start)
					outputs[i] = read(b, tenfold, "output.txt")
				}
			}
			if !bytes.Equal(outputs[0], outputs[1]) {
				b.Error("the outputs differ")
			}
			gain := elapsed[0].Seconds() / elapsed[1].Seconds()
			b.ReportMetric(gain, "x-one-thread")
			tables.add("`pleat`, on yeast", code(arguments), fmt.Sprintf("%.2f", gain))
		})
	}
}

// BenchmarkStreaming gives the memory for few records and for very many.
func BenchmarkStreaming(b *testing.B) {
	for _, arguments := range []string{"predict -", "predict - --method gor4", "predict - --method gor4 --format json", "class - --method lpcc", "membrane - --method hmm"} {
		b.Run(arguments, func(b *testing.B) {
			peptides := read(b, usual, "peptides.fasta")
			var peaks [2]float64
			for b.Loop() {
				for i, copies := range []int{1, 100} {
					cmd := pleat(b, arguments+" --threads 1")
					cmd.Stdin = bytes.NewReader(bytes.Repeat(peptides, copies))
					peaks[i] = run(b, scratch, cmd).megabytes
				}
			}
			b.ReportMetric(peaks[1]/peaks[0], "x-memory")
			tables.add("`pleat`, on peptides", code(arguments), fmt.Sprintf("%.0f MB", peaks[0]), fmt.Sprintf("%.0f MB", peaks[1]))
		})
	}
}
