//go:build linux

package speed

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pleat/cd"
	"pleat/internal/cdtest"
	"pleat/internal/input"
	"pleat/sequence/protein"
)

// size picks one of each input's three sizes.
type size int

const (
	small size = iota
	usual
	tenfold
)

var sizes = []size{small, usual, tenfold}

func (s size) String() string { return [...]string{"small", "usual", "tenfold"}[s] }

// of returns the count for the size, given the small and the usual one.
func (s size) of(few, many int) int { return [...]int{few, many, 10 * many}[s] }

const aminoAcids = "ACDEFGHIKLMNPQRSTVWY"

// inputs writes each input file. docs/benchmarks.md describes them.
var inputs = map[string]func(testing.TB, io.Writer, size){
	"proteins.fasta": func(tb testing.TB, w io.Writer, s size) {
		spread(w, data(tb, "proteomes/UP000002311_559292.fasta"), s.of(1, 606))
	},
	"chain.fasta": func(tb testing.TB, w io.Writer, s size) { fmt.Fprintf(w, ">titin\n%s\n", titin(tb)[:s.of(344, 3435)]) },
	"peptides.fasta": func(tb testing.TB, w io.Writer, s size) {
		source := titin(tb)
		for i := range s.of(100, 10_000) {
			fmt.Fprintf(w, ">p%d\n%s\n", i, source[i%30_000:][:8+i%11])
		}
	},
	"query.fasta": func(tb testing.TB, w io.Writer, _ size) { fmt.Fprintf(w, ">s0\n%s\n", titin(tb)[:344]) },
	"query.a3m": func(tb testing.TB, w io.Writer, s size) {
		random, query := rand.New(rand.NewPCG(1, 0)), titin(tb)[:344]
		for i := range s.of(10, 1000) {
			row := []byte(query)
			for range min(i, 1) * len(row) / 2 {
				row[random.IntN(len(row))] = aminoAcids[random.IntN(len(aminoAcids))]
			}
			fmt.Fprintf(w, ">s%d\n%s\n", i, row)
		}
	},
	"chains.3line": func(tb testing.TB, w io.Writer, s size) { spread(w, data(tb, "sequence/train.3line"), s.of(50, 500)) },
	"topologies.3line": func(tb testing.TB, w io.Writer, s size) {
		spread(w, export(tb, "deeptmhmm"), s.of(50, 350))
	},
	"domains.fasta": func(tb testing.TB, w io.Writer, s size) { spread(w, export(tb, "astral"), s.of(300, 1200)) },
	"spectra.csv":   func(_ testing.TB, w io.Writer, s size) { writeSpectra(w, s.of(1, 1000)) },
	"few.csv":       func(_ testing.TB, w io.Writer, s size) { writeSpectra(w, s.of(1, 10)) },
	"series.csv": func(_ testing.TB, w io.Writer, s size) {
		count := s.of(15, 1000)
		writeColumns(w, count, func(i int) (string, float64, float64) {
			celsius := 20 + 75*float64(i)/float64(count-1)
			folded := 1 / (1 + math.Exp((celsius-58)/3))
			return fmt.Sprintf("%.4f C", celsius), 0.05 + 0.4*folded, 0.2 * folded
		})
	},
	"references.csv": func(_ testing.TB, w io.Writer, s size) {
		fractions := writeSpectra(w, s.of(30, 100))
		for k, class := range protein.Summary {
			fmt.Fprint(w, class)
			for _, f := range fractions {
				fmt.Fprintf(w, ",%.4f", f[k])
			}
			fmt.Fprintln(w)
		}
	},
	"structure.pdb": func(tb testing.TB, w io.Writer, s size) {
		if s == small {
			writeCopies(w, data(tb, "structures/1crn.pdb.gz"), 1)
		} else {
			writeCopies(w, data(tb, "structures/1gpb.pdb.gz"), s.of(1, 1))
		}
	},
	"matrix.tsv": func(_ testing.TB, w io.Writer, s size) {
		const columns = 100
		random := rand.New(rand.NewPCG(1, 0))
		fmt.Fprint(w, "gene")
		for j := range columns {
			fmt.Fprintf(w, "\t%dmin", j)
		}
		for i := range s.of(100, 6000) {
			fmt.Fprintf(w, "\ng%d", i)
			for j := range columns {
				fmt.Fprintf(w, "\t%.3f", math.Exp(math.Sin(float64(i)+float64(j)/10)+0.3*random.NormFloat64()))
			}
		}
	},
}

// folders holds the inputs of each size, once they are written.
var folders = map[size]string{}

// folder returns where the inputs of a size are, beside the examples.
func folder(tb testing.TB, s size) string {
	if os.Getenv("PLEAT_DATA") == "" {
		tb.Skip("PLEAT_DATA is not set")
	}
	if dir, written := folders[s]; written {
		return dir
	}
	dir := filepath.Join(scratch, s.String())
	check(tb, os.CopyFS(dir, os.DirFS("../../examples")))
	for name, write := range inputs {
		var text bytes.Buffer
		write(tb, &text, s)
		check(tb, os.WriteFile(filepath.Join(dir, name), text.Bytes(), 0o600))
	}
	folders[s] = dir
	return dir
}

func read(tb testing.TB, s size, name string) []byte {
	content, err := os.ReadFile(filepath.Join(folder(tb, s), name))
	check(tb, err)
	return content
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// data returns the text of a file under PLEAT_DATA.
func data(tb testing.TB, name string) string {
	file, err := os.Open(filepath.Join(os.Getenv("PLEAT_DATA"), name))
	check(tb, err)
	defer file.Close()
	text, err := input.ReadText(file, name, input.MaxFile)
	check(tb, err)
	return text
}

func export(tb testing.TB, set string) string {
	text, err := pleat(tb, "data export "+set).Output()
	check(tb, err)
	return string(text)
}

func titin(tb testing.TB) string {
	_, letters, _ := strings.Cut(data(tb, "proteomes/titin_Q8WZ42.fasta"), "\n")
	return strings.ReplaceAll(letters, "\n", "")
}

// spread writes count records, evenly spaced through a file of them.
func spread(w io.Writer, text string, count int) {
	records := strings.Split("\n"+strings.TrimSpace(text), "\n>")[1:]
	for i := range count {
		fmt.Fprintf(w, ">%s\n", records[i*len(records)/count])
	}
}

// writeSpectra writes spectra of all kinds of fold, and returns their helix, sheet, turn and other.
func writeSpectra(w io.Writer, count int) (fractions [][4]float64) {
	random := rand.New(rand.NewPCG(2, 0))
	writeColumns(w, count, func(i int) (string, float64, float64) {
		helix := 0.75 * random.Float64()
		sheet := (0.75 - helix) * (0.45 + 0.25*random.Float64())
		rest := 1 - helix - sheet
		fractions = append(fractions, [4]float64{helix, sheet, rest / 4, rest * 3 / 4})
		return fmt.Sprint("s", i), helix + 0.03*random.NormFloat64(), sheet + 0.03*random.NormFloat64()
	})
	return fractions
}

// writeColumns writes a table of noisy spectra in Δε.
func writeColumns(w io.Writer, count int, column func(i int) (heading string, helix, sheet float64)) {
	random := rand.New(rand.NewPCG(3, 0))
	var spectra [][]float64
	fmt.Fprint(w, "nm")
	for i := range count {
		heading, helix, sheet := column(i)
		spectra = append(spectra, cdtest.Spectrum(helix, sheet).Values)
		fmt.Fprint(w, ",", heading)
	}
	for k := range spectra[0] {
		fmt.Fprint(w, "\n", cd.FarUV.High-k)
		for _, values := range spectra {
			fmt.Fprintf(w, ",%.3f", values[k]+0.05*random.NormFloat64())
		}
	}
	fmt.Fprintln(w)
}

// writeCopies writes the atoms of a PDB entry as so many chains, 100 Å apart.
func writeCopies(w io.Writer, entry string, copies int) {
	fmt.Fprintln(w, "HEADER    COPIES\nCRYST1    1.000    1.000    1.000  90.00  90.00  90.00 P 1           1") // mkdssp needs both
	atoms := slices.DeleteFunc(strings.Split(entry, "\n"), func(line string) bool { return !strings.HasPrefix(line, "ATOM") })
	for n := range copies {
		for i, atom := range atoms {
			x, _ := strconv.ParseFloat(strings.TrimSpace(atom[30:38]), 64) // the entries are sound
			fmt.Fprintf(w, "ATOM  %5d%s%c%s%8.3f%s\n", n*len(atoms)+i+1, atom[11:21], 'A'+n, atom[22:30], x+100*float64(n), atom[38:])
		}
		fmt.Fprintln(w, "TER")
	}
	fmt.Fprintln(w, "END")
}
