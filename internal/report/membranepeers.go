package report

import (
	"fmt"
	"strings"

	"pleat/hmm/membrane"
)

// These are the layouts of other programs, which pipelines parse to the blank.

func (t topologyRecord) appendThreeLine(dst []byte) []byte {
	return fmt.Appendf(dst, ">%s | %s\n%s\n%s\n", t.name, t.Topology.Class(), t.Residues, t.Topology)
}

func (t topologyRecord) appendDeepTMHMMGFF3(dst []byte) []byte {
	kinds := [...]string{"inside", "outside", "TMhelix", "signal", "Beta sheet", "periplasm"}
	dst = fmt.Appendf(dst, "# %[1]s Length: %[2]d\n# %[1]s Number of predicted TMRs: %[3]d\n", t.name, len(t.Topology), len(t.Topology.Crossings()))
	for _, s := range t.segments() {
		dst = fmt.Appendf(dst, "%s\t%s\t%d\t%d\t\t\t\t\n", t.name, kinds[strings.IndexByte(membrane.Labels, s.Label)], s.Start+1, s.End)
	}
	return dst
}

// outsideWhere relabels as outside what a program has no word for.
func outsideWhere(t membrane.Topology, labels ...rune) membrane.Topology {
	for _, label := range labels {
		t = membrane.Topology(strings.ReplaceAll(string(t), string(label), string(membrane.Outside)))
	}
	return t
}

// firstResidues is how far TMHMM looks for a helix that may be a signal peptide.
const firstResidues = 60

func (t topologyRecord) asTMHMM() (labels membrane.Topology, expected, expectedFirst float64) {
	return outsideWhere(t.Topology, membrane.Signal, membrane.Strand, membrane.Periplasm),
		t.Expected(membrane.Helix, 0, len(t.Topology)), t.Expected(membrane.Helix, 0, firstResidues)
}

func (t topologyRecord) appendTMHMMShort(dst []byte) []byte {
	labels, expected, first := t.asTMHMM()
	dst = fmt.Appendf(dst, "%s\tlen=%d\tExpAA=%.2f\tFirst60=%.2f\tPredHel=%d\tTopology=", t.name, len(labels), expected, first, len(labels.Crossings()))
	return append(appendOutline(dst, labels.Segments()), '\n')
}

func (t topologyRecord) appendTMHMMLong(dst []byte) []byte {
	labels, expected, first := t.asTMHMM()
	dst = fmt.Appendf(dst, `# %[1]s Length: %[2]d
# %[1]s Number of predicted TMHs:  %[3]d
# %[1]s Exp number of AAs in TMHs: %.5[4]f
# %[1]s Exp number, first 60 AAs:  %.5[5]f
# %[1]s Total prob of N-in:        %.5[6]f
`, t.name, len(labels), len(labels.Crossings()), expected, first, t.Expected(membrane.Inside, 0, 1))
	if first > 10 || t.Topology.Cleavage() > 0 {
		dst = fmt.Appendf(dst, "# %s POSSIBLE N-term signal sequence\n", t.name)
	}
	for _, s := range labels.Segments() {
		kind := "TMhelix"
		if !s.InMembrane() {
			kind = regionName(s.Label)
		}
		dst = fmt.Appendf(dst, "%s\tTMHMM2.0\t%s\t%6d%6d\n", t.name, kind, s.Start+1, s.End)
	}
	return dst
}

func (t topologyRecord) asPhobius() membrane.Topology {
	return outsideWhere(t.Topology, membrane.Strand, membrane.Periplasm)
}

func (t topologyRecord) appendPhobiusShort(dst []byte) []byte {
	labels := t.asPhobius()
	segments, signal := labels.Segments(), "0 "
	if cut := labels.Cleavage(); cut > 0 {
		segments, signal = segments[1:], fmt.Sprintf("Y n%d-%dc%d/%d", t.Core.Start+1, t.Core.End, cut, cut+1)
	}
	dst = fmt.Appendf(dst, "%-30s %2d  %s", t.name, len(labels.Crossings()), signal)
	return append(appendOutline(dst, segments), '\n')
}

func (t topologyRecord) appendPhobiusLong(dst []byte) []byte {
	feature := func(key string, start, end int, note string) {
		if start < end {
			dst = fmt.Appendf(dst, "FT   %-8s %6d %6d       %s\n", key, start+1, end, note)
		}
	}
	dst = fmt.Appendf(dst, "ID   %s\n", t.name)
	for _, s := range t.asPhobius().Segments() {
		switch s.Label {
		case membrane.Signal:
			feature("SIGNAL", s.Start, s.End, "")
			feature("DOMAIN", s.Start, t.Core.Start, "N-REGION.")
			feature("DOMAIN", t.Core.Start, t.Core.End, "H-REGION.")
			feature("DOMAIN", t.Core.End, s.End, "C-REGION.")
		case membrane.Helix:
			feature("TRANSMEM", s.Start, s.End, "")
		case membrane.Inside:
			feature("DOMAIN", s.Start, s.End, "CYTOPLASMIC.")
		default:
			feature("DOMAIN", s.Start, s.End, "NON CYTOPLASMIC.")
		}
	}
	return append(dst, "//\n"...)
}
