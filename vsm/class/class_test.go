package class

import (
	"bytes"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"pleat/sequence/protein"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// simulate returns domains whose classes favour different residues. None has tryptophan.
func simulate(n int) []Domain {
	rng := rand.New(rand.NewPCG(1, 2))
	domains := make([]Domain, n)
	for i := range domains {
		pool := strings.ReplaceAll(protein.AminoAcids, "W", "") + []string{"AELKAELK", "VTSYVTSY", "GIVAGIVA", "DNPRDNPR"}[i%Count]
		residues := make([]byte, 60+rng.IntN(100))
		for k := range residues {
			residues[k] = pool[rng.IntN(len(pool))]
		}
		domains[i] = Domain{Sequence: protein.Sequence{Residues: protein.Residues(residues)}, Class: Class(i % Count)}
	}
	return domains
}

func realDomains(t testing.TB, name string) []Domain {
	dir := os.Getenv("PLEAT_DATA")
	if dir == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	return must(ReadDomains(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "class", name)))), name))
}

const astral = "astral-scopedom-seqres-gd-sel-gs-bib-40-2.06.fa"

func TestLevinsonDurbinSolvesTheToeplitzSystem(t *testing.T) {
	const order = 12
	for _, d := range simulate(8) {
		r := autocorrelation(signal(d.Residues, &eiip, false), order)
		toeplitz := mat.NewDense(order, order, nil)
		toeplitz.Apply(func(i, j int, _ float64) float64 { return r[max(i-j, j-i)] }, toeplitz)
		var want mat.VecDense
		if err := want.SolveVec(toeplitz, mat.NewVecDense(order, r[1:])); err != nil || !floats.EqualApprox(levinsonDurbin(r), want.RawVector().Data, 1e-10) {
			t.Errorf("got %v, want %v (%v)", levinsonDurbin(r), want.RawVector().Data, err)
		}
	}
}

// An all-pole model has c(n) = Σ poleⁿ/n, and so has the Fourier cepstrum of its impulse response.
func TestCepstraOfKnownPoles(t *testing.T) {
	pole := cmplx.Rect(0.8, 1.1)
	a := []float64{2 * real(pole), -0.64, 0, 0, 0, 0}
	response, want := []float64{1, a[0]}, make([]float64, len(a))
	for n := 2; n < 200; n++ {
		response = append(response, a[0]*response[n-1]+a[1]*response[n-2])
	}
	for i := range want {
		want[i] = 2 * real(cmplx.Pow(pole, complex(float64(i+1), 0))) / float64(i+1)
	}
	for _, got := range [][]float64{predictorCepstrum(a), fourierCepstrum(response, len(a))} {
		if !floats.EqualApprox(got, want, 1e-8) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestDistancesEqualGonums(t *testing.T) {
	o := Defaults(LPCC)
	examples := must(o.Describe(t.Context(), simulate(80)))
	members := mat.NewDense(20, o.Order, nil)
	mean := make([]float64, o.Order)
	for i := range 20 {
		members.SetRow(i, examples[Count*i].Vector)
		floats.AddScaled(mean, 1.0/20, examples[Count*i].Vector)
	}
	var covariance mat.SymDense
	var root mat.Cholesky
	stat.CovarianceMatrix(&covariance, members, nil)
	root.Factorize(&covariance)
	x := examples[1].Vector
	squared := math.Pow(stat.Mahalanobis(mat.NewVecDense(o.Order, x), mat.NewVecDense(o.Order, mean), &root), 2)
	for rule, want := range map[Rule]float64{Mahalanobis: squared, Gaussian: squared + root.LogDet(), Euclidean: math.Pow(floats.Distance(x, mean, 2), 2)} {
		o.Rule = rule
		if got := must(o.FitExamples(t.Context(), examples)).Classify(x).Distances[0]; math.Abs(got/want-1) > 1e-5 {
			t.Errorf("%s: got %v, want %v", rule, got, want)
		}
	}
}

func checkJackknife(t *testing.T, o Options, domains []Domain, step int) {
	examples := must(o.Describe(t.Context(), domains))
	summary := o.Summarise(examples)
	for i := 0; i < len(examples); i += step {
		got := must(summary.Without(examples[i : i+1])).Classify(examples[i].Vector)
		want := must(o.FitExamples(t.Context(), slices.Concat(examples[:i], examples[i+1:]))).Classify(examples[i].Vector)
		if got.Class != want.Class || !floats.EqualApprox(got.Distances, want.Distances, 1e-6) {
			t.Fatalf("%s, domain %d: got %v, and refitting gives %v", o.Features, i, got, want)
		}
	}
}

func TestJackknifeEqualsRefitting(t *testing.T) {
	for _, features := range []Features{LPCC, Cepstrum, ACF, Composition} {
		checkJackknife(t, Defaults(features), simulate(160), 7)
	}
}

func TestRealJackknifeEqualsRefitting(t *testing.T) {
	domains := realDomains(t, astral)
	if len(domains) != 12550 {
		t.Fatalf("read %d domains", len(domains))
	}
	checkJackknife(t, Defaults(LPCC), domains, 97)
}

func TestRealCepstrumOf1A1W(t *testing.T) {
	seq := realDomains(t, "25PDB.csv")[0].Sequence
	for scale, want := range map[Scale][]float64{
		EIIP:        {0.15144589, 0.17131982, 0.29517724, 0.25919253},
		OobatakeOoi: {0.66580996, 0.42165967, 0.42960006, 0.20937603},
		Mean:        {0.40862793, 0.29648975, 0.36238865, 0.23428428},
	} {
		if got := must(Options{Features: LPCC, Order: 4, Scale: scale}.describe(seq)); floats.Distance(got, want, math.Inf(1)) > 1e-8 {
			t.Errorf("%s: got %v, want %v", scale, got, want)
		}
	}
}

func TestAwkwardSequencesGetFiniteAnswers(t *testing.T) {
	states := func(seq protein.Sequence) ([]float32, error) {
		p := make([]float32, 8*len(seq.Residues))
		for i := range len(seq.Residues) {
			p[8*i+protein.Index(seq.Residues[i])%8] = 1
		}
		return p, nil
	}
	domains := slices.DeleteFunc(simulate(160), func(d Domain) bool { return d.Class == AllBeta })
	for _, features := range []Features{Structure, LPCC, Cepstrum, ACF, Composition} {
		for _, demean := range []bool{false, true} {
			o := Defaults(features)
			o.Demean, o.States = demean, states
			fitted := must(o.Fit(t.Context(), domains))
			model := must(Decode(must(fitted.MarshalBinary()), states))
			for _, residues := range []string{"M", "XXUX", strings.Repeat("L", 50), strings.Repeat("A", 64), strings.Repeat("GS", 32), "WWWW"} {
				seq := protein.Sequence{Residues: protein.Residues(residues)}
				p := must(model.Predict(seq))
				values := slices.Concat(p.Distances, p.Probabilities)
				if floats.HasNaN(values) || math.IsInf(values[p.Class], 0) || p.Class == AllBeta || !reflect.DeepEqual(p, must(fitted.Predict(seq))) {
					t.Errorf("%s on %s: got %v", features, residues, p)
				}
			}
			if _, err := model.Predict(protein.Sequence{Residues: "XXX"}); err == nil {
				t.Errorf("%s classed unknown residues", features)
			}
		}
	}
}

func TestTooLittleDataIsAnError(t *testing.T) {
	for want, domains := range map[string][]Domain{"needs 5": simulate(12), "two or more classes": simulate(1)} {
		if _, err := Defaults(LPCC).Fit(t.Context(), domains); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

var spellings = []string{
	">p a.1.2.3 (A:) text\nmkv\n>small g.1.1.1\nCC\n>q text class=α/β\nAC\nD\n",
	"A title\r\nPDBid,sequence,other,actual class,cluster\r\np,MKV,CCC,All-alpha,a.1.2\r\n\r\nq,\"ACD\",CCC,c",
	"class;name;sequence\na.1.2.3;p;MKV\nalpha/beta;q;acd\n",
	">p All alpha cluster=a.1.2\nMKV\n>q alpha / beta\nACD\n",
	">p B all-α cluster=a.1.2\nMKV\n>q Alpha and beta proteins (a/b)\nACD\n",
	">p alpha chain B cluster=a.1.2\nMKV\n>q beta lactamase [class=c]\nACD\n",
	"\"id\" \"sequence\" \"class\" \"cluster\"\n\"1\" \"p\" \"MKV\" \"all alpha\" \"a.1.2\"\n\"2\" \"q\" \"ACD\" \"a/b\" NA\n",
	"Entry,predicted class,Sequence,Class,cluster\np,b,\"MK\nV\",Mainly Alpha,a.1.2\nq,b,ACD,α/β\n",
}

func TestReadDomains(t *testing.T) {
	want := []Domain{{protein.Sequence{ID: "p", Residues: "MKV"}, AllAlpha, "a.1.2"}, {protein.Sequence{ID: "q", Residues: "ACD"}, AlphaSlashBeta, ""}}
	for _, text := range spellings {
		if got, err := ReadDomains(strings.NewReader(text), "f"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		">p a\nMKV\n>q\nMKV\n":                      "f:3: the header has no class",
		"id,sequence,class\np,MKV,z\n":              `f:2: "z" is not a class`,
		">p alpha and beta\nMKV\n":                  "f:1: \"alpha and beta\" does not name one class",
		">p d tubulin alpha/beta\nMKV\n":            "does not name one class",
		">p an alpha/beta hydrolase\nMKV\n":         "does not name one class",
		">p haemoglobin alpha\nMKV\n":               "does not name one class",
		">1abc|A\nMKV\n":                            "has no class",
		">1abc|x.y\nMKV\n":                          "does not name one class",
		"seq,predicted class,true class\nMKV,a,b\n": "could hold the class",
		"MKV\n": "no domain",
	} {
		if _, err := ReadDomains(strings.NewReader(text), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzReadDomains(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		domains, _ := ReadDomains(strings.NewReader(text), "f")
		for _, d := range domains {
			if d.ID == "" || d.Residues == "" || d.Class >= Count {
				t.Errorf("got %+v", d)
			}
		}
	})
}

func BenchmarkJackknifeOnASTRAL(b *testing.B) {
	domains, o := realDomains(b, astral), Defaults(LPCC)
	for b.Loop() {
		examples := must(o.Describe(b.Context(), domains))
		summary := o.Summarise(examples)
		for i, e := range examples {
			must(summary.Without(examples[i : i+1])).Classify(e.Vector)
		}
	}
}
