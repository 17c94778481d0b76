//go:build linux

package speed

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"pleat/cd"
	"pleat/cd/instrument"
	"pleat/data/sets"
	"pleat/eval"
	"pleat/hmm/membrane"
	"pleat/internal/analysis"
	"pleat/internal/cdtest"
	"pleat/sequence"
	"pleat/sequence/dssp"
	"pleat/sequence/protein"
	"pleat/sequence/structure"
	"pleat/vsm/class"
	"pleat/vsm/modes"
	"pleat/vsm/segments"
)

// timeCall times the call that prepare returns for each size, on one thread.
// Its memory is what it adds to the process.
func timeCall(b *testing.B, name string, prepare func(*testing.B, size) func() error) {
	cells := atEachSize(b, name, func(b *testing.B, s size) cost {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		call := prepare(b, s)
		debug.FreeOSMemory()
		check(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)) // resets the peak
		before := peakOf(b, os.Getpid())
		for b.Loop() {
			check(b, call())
		}
		return cost{perLoop(b), peakOf(b, os.Getpid()) - before}.report(b)
	})
	tables.add("Call", append([]string{name}, cells...)...)
}

// timeMethods times use on the default model of every method in a table.
func timeMethods[S, M any](b *testing.B, name string, table analysis.Methods[S, M], load func(sets.Store, context.Context, ...string) ([]S, error), use func(*testing.B, M, size) func() error) {
	store := sets.Store{Dir: os.Getenv("PLEAT_DATA")}
	for _, method := range table {
		supply := analysis.Supply[S, M]{Load: func(ctx context.Context, names ...string) ([]S, error) { return load(store, ctx, names...) }}
		if method.NeedsData {
			supply.Data = []string{"cb513"}
		}
		timeCall(b, strings.Replace(name, "METHOD", method.Name, 1), func(b *testing.B, s size) func() error {
			folder(b, s)
			ready, err := table.Ready(b.Context(), method, supply)
			check(b, err)
			return use(b, ready.Model, s)
		})
	}
}

func chain(b *testing.B, s size) protein.Sequence {
	return protein.Sequence{Residues: protein.Residues(titin(b)[:s.of(344, 3435)])}
}

func failure[T any](_ T, err error) error { return err }

func BenchmarkLibrary(b *testing.B) {
	timeMethods(b, "`METHOD` `Predict`, 1 to 100 spectra", analysis.CDMethods, sets.Store.References, func(_ *testing.B, model cd.Estimator, s size) func() error {
		references := cdtest.References(s.of(1, 10), 1)
		return func() (err error) {
			for _, r := range references {
				err = errors.Join(err, failure(model.Predict(r.Spectrum)))
			}
			return err
		}
	})
	timeMethods(b, "`METHOD` `Predict`, states of `chain.fasta`", analysis.SequenceMethods, sets.Store.Chains, func(b *testing.B, model sequence.Predictor, s size) func() error {
		seq := chain(b, s)
		return func() error { return failure(model.Predict(seq, protein.Three)) }
	})
	timeMethods(b, "`METHOD` `Predict`, its topology", analysis.MembraneMethods, sets.Store.Topologies, func(b *testing.B, model membrane.Predictor, s size) func() error {
		seq := chain(b, s)
		return func() error { return failure(model.Predict(seq.Residues)) }
	})
	timeMethods(b, "`METHOD` `Predict`, its class", analysis.ClassMethods, sets.Store.Domains, func(b *testing.B, model *class.Model, s size) func() error {
		seq := chain(b, s)
		return func() error { return failure(model.Predict(seq)) }
	})
	timeMethods(b, "`METHOD` `Classify`, its stretches of 8", analysis.SegmentMethods, sets.Store.Chains, func(b *testing.B, model segments.Classifier, s size) func() error {
		seq := chain(b, s)
		var spans []protein.Segment
		for end := 8; end <= len(seq.Residues); end += 8 {
			spans = append(spans, protein.Segment{Start: end - 8, End: end})
		}
		return func() error { return failure(model.Classify(seq, spans)) }
	})

	for _, c := range []struct {
		function, file string
		call           func(r io.Reader) error
	}{
		{"`instrument.Read`", "spectra.csv", func(r io.Reader) error { return failure(instrument.Read(r, "")) }},
		{"`protein.FASTAReader`", "proteins.fasta", func(r io.Reader) error {
			reader, err := protein.NewFASTAReader(r, "")
			for err == nil {
				_, err = reader.Read()
			}
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}},
		{"`protein.ReadChains` and `eval.Scoring`", "chains.3line", func(r io.Reader) error {
			chains, err := protein.ReadChains(r, "")
			var pairs []eval.Pair
			for _, c := range chains {
				pairs = append(pairs, eval.Pair{Observed: c.States, Predicted: c.States})
			}
			return errors.Join(err, failure(eval.Scoring{}.Score(pairs)))
		}},
		{"`structure.Read` and `dssp.Assign`", "structure.pdb", func(r io.Reader) error {
			model, err := structure.Read(r, "")
			if err != nil {
				return err
			}
			return failure(dssp.Assign(model))
		}},
		{"`modes.Layout.Read` and `modes.NewDecomposition`", "matrix.tsv", func(r io.Reader) error {
			matrix, err := modes.Layout{Labels: modes.Detect}.Read(r, "")
			if err != nil {
				return err
			}
			return failure(modes.NewDecomposition(matrix.Values))
		}},
	} {
		timeCall(b, c.function+", "+code(c.file), func(b *testing.B, s size) func() error {
			content := read(b, s, c.file)
			return func() error { return c.call(bytes.NewReader(content)) }
		})
	}
}
