package report

import (
	"fmt"
	"strconv"
	"strings"

	"pleat/hmm/membrane"
	"pleat/internal/analysis"
)

// The formats that only topologies have.
const (
	Posteriors    Format = "posteriors"
	TMHMMShort    Format = "tmhmm-short"
	TMHMMLong     Format = "tmhmm-long"
	PhobiusShort  Format = "phobius-short"
	PhobiusLong   Format = "phobius-long"
	DeepTMHMMGFF3 Format = "deeptmhmm-gff3"
)

// topologyFormat is how one format is written.
type topologyFormat struct {
	frame  Frame
	append func(topologyRecord, []byte) []byte
	// namesMethod says that several methods' records can be told apart.
	namesMethod bool
}

func topologyFormatOf(format Format) topologyFormat {
	switch format {
	case TSV:
		return topologyFormat{Frame{Head: "id\tmethod\tlength\tclass\tconfidence\tcrossings\tsignal_peptide\ttopology\n"}, topologyRecord.appendTSV, true}
	case Posteriors:
		return topologyFormat{Frame{Head: "id\tmethod\tposition\tresidue\tlabel\tp_" + strings.Join(strings.Split(membrane.Labels, ""), "\tp_") + "\n"}, topologyRecord.appendPosteriors, true}
	case JSON:
		return topologyFormat{jsonArray, topologyRecord.appendJSON, true}
	case GFF3:
		return topologyFormat{Frame{Head: "##gff-version 3\n"}, topologyRecord.appendGFF3, true}
	case ThreeLine:
		return topologyFormat{append: topologyRecord.appendThreeLine}
	case DeepTMHMMGFF3:
		return topologyFormat{frame: Frame{Head: "##gff-version 3\n", Separator: "//\n"}, append: topologyRecord.appendDeepTMHMMGFF3}
	case TMHMMShort:
		return topologyFormat{append: topologyRecord.appendTMHMMShort}
	case TMHMMLong:
		return topologyFormat{append: topologyRecord.appendTMHMMLong}
	case PhobiusShort: // some parsers want this spelling
		return topologyFormat{frame: Frame{Head: "SEQENCE ID                     TM SP PREDICTION\n"}, append: topologyRecord.appendPhobiusShort}
	case PhobiusLong:
		return topologyFormat{append: topologyRecord.appendPhobiusLong}
	}
	return topologyFormat{Frame{Separator: "\n"}, topologyRecord.appendText, true}
}

// TopologyFrame returns what surrounds the records of AppendTopologies.
func TopologyFrame(format Format) Frame { return topologyFormatOf(format).frame }

// HoldsSeveralTopologies reports whether a format can give several methods' answers for one sequence.
func HoldsSeveralTopologies(format Format) bool { return topologyFormatOf(format).namesMethod }

// AppendTopologies appends each method's topology of one sequence.
func AppendTopologies(dst []byte, format Format, topologies ...analysis.ChainTopology) []byte {
	f := topologyFormatOf(format)
	for i, t := range topologies {
		if format == GFF3 && i == 0 {
			dst = fmt.Appendf(dst, "##sequence-region %s 1 %d\n", escapeGFF(t.ID), len(t.Residues))
		}
		dst = f.append(topologyRecord{t, Printable(t.ID)}, append(dst, f.frame.Separator...))
	}
	return dst
}

type topologyRecord struct {
	analysis.ChainTopology
	name string // the id, safe to print
}

// DescribeTopology says in a sentence what kind of protein this is.
func DescribeTopology(t analysis.ChainTopology) string {
	return Printable(t.ID) + " is predicted to have " + topologyFeatures(t) + "."
}

func topologyFeatures(t analysis.ChainTopology) string {
	labels := t.Topology
	var parts []string
	ofWhat := ""
	if cut := labels.Cleavage(); cut > 0 {
		parts = append(parts, fmt.Sprintf("a signal peptide, cleaved after residue %d", cut))
	}
	switch crossings := labels.Crossings(); {
	case labels.Class() == membrane.Barrel:
		parts, ofWhat = append(parts, "a beta barrel of about "+plural(len(crossings), "strand")), " that every strand is right"
	case len(crossings) == 0 && parts == nil:
		parts = append(parts, "no signal peptide and no membrane segment")
	case len(crossings) == 0:
		parts = append(parts, "no membrane segment")
	default:
		helices := fmt.Sprintf("%d membrane helices", len(crossings))
		if len(crossings) == 1 {
			helices = fmt.Sprintf("a membrane helix at %d-%d", crossings[0].Start+1, crossings[0].End)
		}
		if parts == nil && labels[0] != membrane.Helix {
			helices += ", with the N terminus " + regionName(labels[0])
		}
		parts = append(parts, helices)
	}
	return fmt.Sprintf("%s (confidence %s%s)", strings.Join(parts, ", and "), Fixed(t.Confidence, 2), ofWhat)
}

func regionName(label byte) string {
	return [...]string{"inside", "outside", "membrane helix", "signal peptide", "membrane strand", "periplasm"}[strings.IndexByte(membrane.Labels, label)]
}

func (t topologyRecord) segments() []membrane.Segment { return t.Topology.Segments() }

func (t topologyRecord) appendText(dst []byte) []byte {
	table := Table{Header: []string{"region", "from", "to", "probability"}}
	for _, s := range t.segments() {
		table.Add(regionName(s.Label), strconv.Itoa(s.Start+1), strconv.Itoa(s.End), Fixed(t.Support(s), 2))
	}
	return fmt.Appendf(dst, "%s, %s, %s, by %s\n%s\n%s", t.name, plural(len(t.Residues), "residue"), t.Topology.Class(), t.Method, wrap(DescribeTopology(t.ChainTopology), 100), table)
}

// appendOutline writes sides as letters and crossings as ranges: o23-45i52-74o.
func appendOutline(dst []byte, segments []membrane.Segment) []byte {
	for _, s := range segments {
		if s.InMembrane() {
			dst = fmt.Appendf(dst, "%d-%d", s.Start+1, s.End)
		} else {
			dst = append(dst, s.Label|0x20)
		}
	}
	return dst
}

func (t topologyRecord) appendTSV(dst []byte) []byte {
	labels := t.Topology
	dst = fmt.Appendf(dst, "%s\t%s\t%d\t%s\t%.3f\t%d\t%d\t", Cell(t.ID), t.Method, len(labels), labels.Class(), t.Confidence, len(labels.Crossings()), labels.Cleavage())
	return append(appendOutline(dst, t.segments()), '\n')
}

func (t topologyRecord) appendPosteriors(dst []byte) []byte {
	start := Cell(t.ID) + "\t" + t.Method + "\t"
	for i := range len(t.Residues) {
		dst = strconv.AppendInt(append(dst, start...), int64(i+1), 10)
		dst = append(dst, '\t', t.Residues[i], '\t', t.Topology[i])
		for _, p := range t.Row(i) {
			dst = appendProbability(append(dst, '\t'), p)
		}
		dst = append(dst, '\n')
	}
	return dst
}

func (t topologyRecord) appendJSON(dst []byte) []byte {
	labels := t.Topology
	dst = appendJSON(append(dst, `{"id":`...), t.ID)
	dst = fmt.Appendf(dst, `,"method":%q,"class":%q,"confidence":%.3f,"signal_peptide":%d,"sequence":%q,"labels":%q,"segments":[`,
		t.Method, labels.Class(), t.Confidence, labels.Cleavage(), t.Residues, labels)
	for _, s := range t.segments() {
		dst = fmt.Appendf(dst, `{"label":"%c","start":%d,"end":%d,"probability":%.3f},`, s.Label, s.Start+1, s.End, t.Support(s))
	}
	dst = append(dst[:len(dst)-1], `],"probabilities":{`...)
	for column, label := range membrane.Labels {
		dst = fmt.Appendf(dst, `"%c":[`, label)
		for i := range len(labels) {
			dst = append(appendProbability(dst, t.Row(i)[column]), ',')
		}
		dst = append(dst[:len(dst)-1], "],"...)
	}
	return append(dst[:len(dst)-1], "}}"...)
}

// appendGFF3 names features by the Sequence Ontology.
func (t topologyRecord) appendGFF3(dst []byte) []byte {
	features := [...]string{
		"cytoplasmic_polypeptide_region", "non_cytoplasmic_polypeptide_region", "transmembrane_helix",
		"signal_peptide", "transmembrane_polypeptide_region", "non_cytoplasmic_polypeptide_region",
	}
	for _, s := range t.segments() {
		dst = fmt.Appendf(dst, "%s\tpleat\t%s\t%d\t%d\t%.3f\t.\t.\tlabel=%c;method=%s\n",
			escapeGFF(t.ID), features[strings.IndexByte(membrane.Labels, s.Label)], s.Start+1, s.End, t.Support(s), s.Label, t.Method)
	}
	return dst
}
