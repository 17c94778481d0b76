package membrane

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pleat/hmm"
	"pleat/internal/kernel"
	"pleat/sequence/protein"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// invent returns chains of each class by turns, whose residues follow their labels.
func invent(seed uint64, count int) []Chain {
	rng := rand.New(rand.NewPCG(seed, 0))
	letters := map[byte]string{Inside: "KRKRSEDGAQ", Outside: "DESTNGPQAE", Helix: "LIVFALIVGM", Periplasm: "DNGPS"}
	shapes := []string{"I", "SO", "IMOMI", "OMIMOMI", "SOMI", "SP" + strings.Repeat("BOBP", 5)}
	chains := make([]Chain, count)
	for n := range chains {
		c := &chains[n]
		c.ID = fmt.Sprint("chain", n)
		draw := func(from string, length int) (residues string) {
			for range length {
				residues += string(from[rng.IntN(len(from))])
			}
			return residues
		}
		for _, label := range []byte(shapes[n%len(shapes)]) {
			var part string
			switch label {
			case Signal:
				part = "MKK" + draw("LLLAV", 10+rng.IntN(4)) + draw("PGST", 3) + "AQA"
			case Strand:
				for range 4 {
					part += draw("VLFY", 1) + draw("RTSE", 1)
				}
				part += "Y"
			case Helix:
				part = draw(letters[label], 19+rng.IntN(6))
			default:
				part = draw(letters[label], 8+rng.IntN(30))
			}
			c.Residues, c.Topology = c.Residues+protein.Residues(part), c.Topology+runs(string(label), len(part))
		}
	}
	return chains
}

func shipped(name string) []byte { return must(os.ReadFile("../../data/models/" + name + ".model")) }

func TestBothMethodsLearnEveryClass(t *testing.T) {
	train := invent(1, 60)
	options := HybridOptions{Width: 16, Blocks: 3, Epochs: 2, Threads: 1}
	hybrid := must(options.Fit(t.Context(), train))
	plain := must(HMMOptions{}.Fit(t.Context(), train))
	if options.Threads = 3; !bytes.Equal(must(must(options.Fit(t.Context(), train)).MarshalBinary()), must(hybrid.MarshalBinary())) {
		t.Error("the model depends on the threads")
	}
	if !reflect.DeepEqual(train, invent(1, 60)) {
		t.Error("training changed the chains")
	}
	for model, stored := range map[Predictor]Predictor{
		hybrid: must(DecodeHybrid(must(hybrid.MarshalBinary()))),
		plain:  must(DecodeHMM(must(plain.MarshalBinary()))),
	} {
		for _, c := range invent(2, 18) {
			p := must(model.Predict(c.Residues))
			if !Compare(c.Topology, p.Topology).Whole() || p.Topology.Cleavage() != c.Topology.Cleavage() || p.Confidence < 0.5 {
				t.Errorf("%T, confidence %.2f:\n%s\n%s", model, p.Confidence, c.Topology, p.Topology)
			}
			if !reflect.DeepEqual(p, must(stored.Predict(c.Residues))) {
				t.Errorf("%T answers differently from its file", model)
			}
		}
	}
}

func TestUnexplainedProteinsAreNamed(t *testing.T) {
	stub := Chain{Sequence: protein.Sequence{ID: "stub", Residues: "KKKKKKLLLLDDDDDD"}, Topology: runs("IMO", 6, 4, 6)}
	model := must(HMMOptions{}.Fit(t.Context(), append(invent(1, 6), stub)))
	if got := model.Unexplained(); !slices.Equal(got, []string{"stub"}) {
		t.Errorf("got %v", got)
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	g := must(DecodeHMM(shipped("membrane-hmm"))).grammar
	c, rng := invent(3, 5)[4], rand.New(rand.NewPCG(1, 1))
	e := example{variant{residues: []byte(c.Residues), labels: []byte(c.Topology)}, g, g.gains()}
	blank := func() kernel.Matrix { return kernel.NewMatrix(e.Len(), len(e.gains)+len(Labels)) }
	outputs, gradient := blank(), blank()
	for i := range outputs.Data {
		outputs.Data[i] = float32(3 * rng.NormFloat64())
	}
	e.Loss(outputs, gradient)
	for column := range outputs.Cols {
		const step = 0.01
		shifted := func(by float32) float64 {
			moved := blank()
			copy(moved.Data, outputs.Data)
			for i := range moved.Rows {
				moved.Row(i)[column] += by
			}
			return e.Loss(moved, blank())
		}
		var want float64
		for i := range gradient.Rows {
			want += float64(gradient.Row(i)[column])
		}
		if got := (shifted(step) - shifted(-step)) / (2 * step); math.Abs(got-want) > 2e-3 {
			t.Errorf("output %d: the slope is %g and the gradient %g", column, got, want)
		}
	}
}

func TestVariantsKeepToTheGrammar(t *testing.T) {
	g := must(DecodeHMM(shipped("membrane-hmm"))).grammar
	for _, v := range newPool(g, invent(4, 30)).draw(100, rand.New(rand.NewPCG(1, 1))) {
		if _, err := g.LogLikelihood(hmm.Evidence{Residues: protein.Residues(v.residues), Allowed: g.allow(Topology(v.labels), 3)}); err != nil {
			t.Errorf("%v:\n%s\n%s", err, v.residues, v.labels)
		}
	}
}

// Whatever the sequence, the answer is one that a protein could have.
func TestAnswersAreWellFormed(t *testing.T) {
	const helix = "M{16,27}"
	valid := regexp.MustCompile(strings.ReplaceAll("^(I+|S+O+|(S*O+hI+|I+)(hO+hI+)*(hO+)?|S+P+(B+O+B+P+){2,})$", "h", helix))
	rng := rand.New(rand.NewPCG(5, 5))
	sequences := []protein.Residues{"M", "LL", "XUOBZJ"}
	for _, unit := range []string{"L", "X", "K", "VT", "LLLLLLLLLLLLLLLLLLLLLKR"} {
		sequences = append(sequences, protein.Residues(strings.Repeat(unit, (pieceLength+200)/len(unit))))
	}
	for _, c := range invent(6, 120) {
		from := rng.IntN(2) * rng.IntN(len(c.Residues))
		sequences = append(sequences, c.Residues[from:from+1+rng.IntN(len(c.Residues)-from)])
	}
	for _, model := range []Predictor{must(DecodeHybrid(shipped("membrane"))), must(DecodeHMM(shipped("membrane-hmm")))} {
		for _, residues := range sequences {
			p := must(model.Predict(residues))
			cut := p.Topology.Cleavage()
			if len(p.Topology) != len(residues) || !valid.MatchString(string(p.Topology)) || !(p.Confidence >= 0 && p.Confidence <= 1) ||
				cut > 0 && (p.Core.Start < 1 || p.Core.End <= p.Core.Start || p.Core.End >= cut) {
				t.Fatalf("%T, confidence %g, core %v:\n%s\n%s", model, p.Confidence, p.Core, residues, p.Topology)
			}
			for i := range len(residues) {
				var sum float64
				for _, chance := range p.Row(i) {
					sum += float64(chance)
				}
				if !(math.Abs(sum-1) < 1e-4) {
					t.Fatalf("%T: residue %d of %s has %v", model, i+1, residues, p.Row(i))
				}
			}
		}
	}
}

func BenchmarkProteome(b *testing.B) {
	file, err := os.Open(os.Getenv("PLEAT_DATA") + "/proteomes/UP000000625_83333.fasta")
	if err != nil {
		b.Skip("PLEAT_DATA has no E. coli proteome")
	}
	defer file.Close()
	reader, residues := must(protein.NewFASTAReader(file, "E. coli")), 0
	var sequences []protein.Residues
	for seq, err := reader.Read(); err == nil; seq, err = reader.Read() {
		sequences, residues = append(sequences, seq.Residues), residues+len(seq.Residues)
	}
	model := must(DecodeHybrid(shipped("membrane")))
	for b.Loop() {
		for _, seq := range sequences {
			must(model.Predict(seq))
		}
	}
	b.ReportMetric(float64(b.N*residues)/b.Elapsed().Seconds(), "residues/s")
}
