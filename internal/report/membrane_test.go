package report

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pleat/hmm/membrane"
	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// certainTopology returns a prediction with no doubt in it.
func certainTopology(id, labels string) analysis.ChainTopology {
	t := analysis.ChainTopology{Sequence: protein.Sequence{ID: id, Residues: protein.Residues(strings.Repeat("A", len(labels)))}, Method: "hybrid"}
	t.Topology, t.Confidence, t.Probabilities = membrane.Topology(labels), 1, make([]float32, len(labels)*len(membrane.Labels))
	for i := range len(labels) {
		t.Row(i)[strings.IndexByte(membrane.Labels, labels[i])] = 1
	}
	return t
}

func topologyText(t *testing.T, format Format, topologies ...analysis.ChainTopology) string {
	var out strings.Builder
	err := TopologyFrame(format).Write(&out, func(w io.Writer) error {
		_, err := w.Write(AppendTopologies(nil, format, topologies...))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wholeNumber(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// extendTo pads labels with one label up to a residue.
func extendTo(labels, label, end string) string {
	return labels + strings.Repeat(label, wholeNumber(end)-len(labels))
}

// labelsOfOutline undoes o23-45i52-74o, after any labels already known.
func labelsOfOutline(labels, outline string, length int) string {
	for _, m := range regexp.MustCompile(`([io])(\d+)-(\d+)`).FindAllStringSubmatch(outline, -1) {
		labels = extendTo(extendTo(labels, strings.ToUpper(m[1]), strconv.Itoa(wholeNumber(m[2])-1)), "M", m[3])
	}
	return extendTo(labels, strings.ToUpper(outline[len(outline)-1:]), strconv.Itoa(length))
}

// segmentRows reads rows of id, kind and last residue.
func segmentRows(pattern string) func(string) []analysis.ChainTopology {
	kinds := map[string]string{"inside": "I", "outside": "O", "TMhelix": "M", "signal": "S", "Beta sheet": "B", "periplasm": "P"}
	return func(text string) (all []analysis.ChainTopology) {
		for record := range strings.SplitSeq(text, "//\n") {
			var id, labels string
			for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(record, -1) {
				id, labels = m[1], extendTo(labels, kinds[m[2]], m[3])
			}
			all = append(all, certainTopology(id, labels))
		}
		return all
	}
}

func readTMHMMShort(text string) (all []analysis.ChainTopology) {
	for _, m := range regexp.MustCompile(`(\S+)\tlen=(\d+).*Topology=(\S+)`).FindAllStringSubmatch(text, -1) {
		all = append(all, certainTopology(m[1], labelsOfOutline("", m[3], wholeNumber(m[2]))))
	}
	return all
}

func readPhobiusShort(text string) (all []analysis.ChainTopology) {
	for _, m := range regexp.MustCompile(`(\S+) +\d+ +[Y0] (?:n(\d+)-(\d+)c(\d+)/\d+)?(\S+)`).FindAllStringSubmatch(text, -1) {
		t := certainTopology(m[1], labelsOfOutline(extendTo("", "S", m[4]), m[5], 5000))
		t.Core.Start, t.Core.End = wholeNumber(m[2])-1, wholeNumber(m[3])
		all = append(all, t)
	}
	return all
}

func readPhobiusLong(text string) (all []analysis.ChainTopology) {
	kinds := map[string]string{"SIGNAL": "S", "TRANSMEM": "M", "DOMAINCYTOPLASMIC.": "I", "DOMAINNON CYTOPLASMIC.": "O"}
	for record := range strings.SplitSeq(strings.TrimSuffix(text, "//\n"), "//\n") {
		var labels string
		var core membrane.Segment
		for _, m := range regexp.MustCompile(`FT +(\w+) +(\d+) +(\d+) +(.*)`).FindAllStringSubmatch(record, -1) {
			if label, ok := kinds[m[1]+m[4]]; ok {
				labels = extendTo(labels, label, m[3])
			} else if m[4] == "H-REGION." {
				core.Start, core.End = wholeNumber(m[2])-1, wholeNumber(m[3])
			}
		}
		t := certainTopology(strings.Fields(record)[1], labels)
		t.Core = core
		all = append(all, t)
	}
	return all
}

func readDeepTMHMM3Line(text string) []analysis.ChainTopology {
	lines := strings.Split(text, "\n")
	t := certainTopology(strings.Fields(lines[0])[0][1:], lines[2])
	t.Residues = protein.Residues(lines[1])
	return []analysis.ChainTopology{t}
}

// The topologies in the other programs' own output must be written back to the
// byte. Only the digits of expectations may differ, and the blanks that end a file.
func TestTopologyFormatsReproduceTheOriginals(t *testing.T) {
	if os.Getenv("PLEAT_DATA") == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	deepTMHMM := segmentRows(`(\S+)\t([\w ]+)\t\d+\t(\d+)`)
	for file, c := range map[string]struct {
		format Format
		read   func(string) []analysis.ChainTopology
	}{
		"tmhmm_short.txt":             {TMHMMShort, readTMHMMShort},
		"tmhmm_long.txt":              {TMHMMLong, segmentRows(`(\S+)\tTMHMM2.0\t(\w+)\t +\d+ +(\d+)`)},
		"phobius_short.txt":           {PhobiusShort, readPhobiusShort},
		"phobius_long.txt":            {PhobiusLong, readPhobiusLong},
		"deeptmhmm.3line":             {ThreeLine, readDeepTMHMM3Line},
		"deeptmhmm_all_types.gff3":    {DeepTMHMMGFF3, deepTMHMM},
		"deeptmhmm_same_protein.gff3": {DeepTMHMMGFF3, deepTMHMM},
	} {
		data, err := os.ReadFile(filepath.Join(os.Getenv("PLEAT_DATA"), "membrane/samples", file))
		if err != nil {
			t.Fatal(err)
		}
		blur := func(text string) string {
			return regexp.MustCompile(`\d+\.\d\d+`).ReplaceAllStringFunc(strings.TrimRight(text, " \n"), func(number string) string {
				return "decimals:" + strconv.Itoa(len(number)-strings.Index(number, ".")-1)
			})
		}
		if got, want := blur(topologyText(t, c.format, c.read(string(data))...)), blur(string(data)); got != want {
			t.Errorf("%s: got\n%s", file, got)
		}
	}
}

func TestOlderFormatsShowABarrelAsOutside(t *testing.T) {
	barrel := certainTopology("b", "SSSSPPBBOOBBPP")
	barrel.Core = membrane.Segment{Start: 1, End: 3}
	for format, want := range map[Format]string{
		TMHMMShort:   "b\tlen=14\tExpAA=0.00\tFirst60=0.00\tPredHel=0\tTopology=o\n",
		TMHMMLong:    "# b POSSIBLE N-term signal sequence\nb\tTMHMM2.0\toutside\t     1    14\n",
		PhobiusShort: " 0  Y n2-3c4/5o\n",
		TSV:          "b\thybrid\t14\tBETA\t1.000\t2\t4\tsp7-8o11-12p\n",
	} {
		if got := topologyText(t, format, barrel); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %q", format, got)
		}
	}
}

func TestTopologyJSONIsValid(t *testing.T) {
	var got []struct {
		ID            string
		Segments      []struct{ Start, End int }
		Probabilities map[string][]float64
	}
	text := topologyText(t, JSON, certainTopology("a\"\x01", "IMMO"), certainTopology("b", "I"))
	if err := json.Unmarshal([]byte(text), &got); err != nil || len(got) != 2 || got[0].ID != "a\"\x01" || got[0].Segments[1].End != 3 || got[0].Probabilities["M"][2] != 1 {
		t.Errorf("got %+v, %v from %s", got, err, text)
	}
}
