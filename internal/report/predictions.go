package report

import (
	"fmt"
	"strconv"
	"strings"

	"pleat/internal/analysis"
	"pleat/sequence"
	"pleat/sequence/protein"
	"pleat/sequence/psipred"
)

// The further formats of per-residue predictions.
const (
	ThreeLine Format = "3line"
	GFF3      Format = "gff3"
	SS2       Format = "ss2"
	Horiz     Format = "horiz"
)

// PredictionFrame returns what surrounds the records of AppendTrack.
func PredictionFrame(format Format, alphabet protein.Alphabet) Frame {
	switch format {
	case JSON:
		return jsonArray
	case TSV:
		return Frame{Head: "id\tmethod\tposition\tresidue\tstate\tconfidence\tp_" + strings.Join(strings.Split(string(alphabet), ""), "\tp_") + "\thomologue\n"}
	case GFF3:
		return Frame{Head: "##gff-version 3\n"}
	case Text:
		return Frame{Separator: "\n"}
	}
	return Frame{}
}

// AppendTrack appends one sequence's predictions in a format. SS2 and Horiz
// take one method, in three states.
func AppendTrack(dst []byte, format Format, t Track) []byte {
	switch format {
	case Text:
		return t.appendBlocks(dst)
	case GFF3:
		dst = fmt.Appendf(dst, "##sequence-region %s 1 %d\n", escapeGFF(t.ID), len(t.Residues))
	}
	for _, p := range t.Predictions {
		switch format {
		case ThreeLine:
			dst = t.appendThreeLine(dst, p)
		case TSV:
			dst = t.appendTSV(dst, p)
		case JSON:
			dst = t.appendJSON(dst, p)
		case GFF3:
			dst = t.appendGFF(dst, p)
		case SS2:
			dst, _ = psipred.AppendSS2(dst, t.Sequence, p.Prediction) // fails only for eight states
		case Horiz:
			dst, _ = psipred.AppendHoriz(dst, t.Sequence, p.Prediction)
		}
	}
	return dst
}

func appendConfidence(dst []byte, p sequence.Prediction, from, to int) []byte {
	for i := from; i < to; i++ {
		dst = append(dst, byte('0'+p.Confidence(i)))
	}
	return dst
}

func (t Track) appendBlocks(dst []byte) []byte {
	const blockLength = 60
	dst = fmt.Appendf(dst, "\n%s, %s\n", Printable(t.ID), plural(len(t.Residues), "residue"))
	width := len("confidence")
	for _, p := range t.Predictions {
		width = max(width, len(p.Method))
	}
	line := func(label string) {
		dst = append(append(dst, "                              "[:max(0, width-len(label))]...), label...)
		dst = append(dst, ' ', ' ')
	}
	for _, p := range t.Predictions {
		line(p.Method)
		for k, state := range p.Alphabet {
			if k > 0 {
				dst = append(dst, ", "...)
			}
			dst = append(dst, byte(state), ' ')
			dst = append(strconv.AppendInt(dst, int64((200*strings.Count(string(p.States), string(state))/len(p.States)+1)/2), 10), '%')
		}
		dst = append(dst, '\n')
		for _, h := range p.Homologues {
			line("homologue")
			dst = fmt.Appendf(dst, "%s, %.0f%% identical over %.0f%% of the sequence, E = %.1g\n", Printable(h.ID), 100*h.Identity, 100*h.Coverage, h.EValue)
		}
	}
	for from := 0; from < len(t.Residues); from += blockLength {
		to := min(from+blockLength, len(t.Residues))
		dst = append(dst, '\n')
		line(strconv.Itoa(from + 1))
		dst = append(append(dst, t.Residues[from:to]...), '\n')
		for _, p := range t.Predictions {
			line(p.Method)
			dst = append(append(dst, p.States[from:to]...), '\n')
		}
		if len(t.Predictions) == 1 && t.Predictions[0].HasProbabilities() {
			line("confidence")
			dst = append(appendConfidence(dst, t.Predictions[0].Prediction, from, to), '\n')
		}
	}
	return dst
}

func (t Track) appendThreeLine(dst []byte, p analysis.MethodPrediction) []byte {
	dst = append(append(dst, '>'), Printable(t.ID)...)
	if len(t.Predictions) > 1 {
		dst = append(append(dst, " method="...), p.Method...)
	}
	if len(p.Homologues) > 0 {
		h := p.Homologues[0]
		dst = fmt.Appendf(dst, " homologue=%s identity=%.2f coverage=%.2f", Printable(h.ID), h.Identity, h.Coverage)
	}
	dst = append(append(dst, '\n'), t.Residues...)
	return append(append(append(dst, '\n'), p.States...), '\n')
}

func (t Track) appendTSV(dst []byte, p analysis.MethodPrediction) []byte {
	prefix, suffix := Cell(t.ID)+"\t"+p.Method+"\t", "\t"+missing+"\n"
	if len(p.Homologues) > 0 {
		suffix = "\t" + Cell(p.Homologues[0].ID) + "\n"
	}
	if !p.HasProbabilities() {
		suffix = strings.Repeat("\t"+missing, 1+len(p.Alphabet)) + suffix
	}
	for i := range len(t.Residues) {
		dst = strconv.AppendInt(append(dst, prefix...), int64(i+1), 10)
		dst = append(dst, '\t', t.Residues[i], '\t', p.States[i])
		if p.HasProbabilities() {
			dst = append(dst, '\t', byte('0'+p.Confidence(i)))
			for _, probability := range p.Row(i) {
				dst = appendProbability(append(dst, '\t'), probability)
			}
		}
		dst = append(dst, suffix...)
	}
	return dst
}

func (t Track) appendJSON(dst []byte, p analysis.MethodPrediction) []byte {
	dst = appendJSON(append(append(dst, jsonArray.Separator...), `{"id":`...), t.ID)
	dst = fmt.Appendf(dst, `,"method":"%s","sequence":"%s","states":"%s",`, p.Method, t.Residues, p.States)
	dst = appendJSONProbabilities(dst, p.Prediction)
	if len(p.Homologues) > 0 {
		dst = appendJSON(append(dst, `,"homologues":`...), p.Homologues)
	}
	return append(dst, '}')
}

func appendJSONProbabilities(dst []byte, p sequence.Prediction) []byte {
	if !p.HasProbabilities() {
		return append(dst, `"confidence":null,"probabilities":null`...)
	}
	dst = append(dst, `"confidence":"`...)
	dst = append(appendConfidence(dst, p, 0, len(p.States)), `","probabilities":{`...)
	for k, state := range p.Alphabet {
		dst = append(dst, '"', byte(state), '"', ':', '[')
		for i := range len(p.States) {
			dst = append(appendProbability(dst, p.Row(i)[k]), ',')
		}
		dst = append(dst[:len(dst)-1], ']', ',')
	}
	dst[len(dst)-1] = '}'
	return dst
}

// featureTypes are Sequence Ontology terms. Coil and bend are left out.
var featureTypes = map[byte]string{
	'H': "alpha_helix", 'G': "three_ten_helix", 'I': "pi_helix", 'E': "beta_strand", 'B': "beta_strand", 'T': "polypeptide_turn_motif",
}

func (t Track) appendGFF(dst []byte, p analysis.MethodPrediction) []byte {
	id := escapeGFF(t.ID)
	for s := range p.States.Segments() {
		feature, ok := featureTypes[s.State]
		if !ok {
			continue
		}
		if s.State == 'H' && p.Alphabet == protein.Three {
			feature = "peptide_helix"
		}
		dst = fmt.Appendf(dst, "%s\tpleat\t%s\t%d\t%d\t", id, feature, s.Start+1, s.End)
		dst = append(appendGFFScore(dst, p.Prediction, s), "\t.\t.\tstate="...)
		dst = append(append(append(dst, s.State), ";method="...), p.Method...)
		if len(p.Homologues) > 0 {
			dst = append(append(dst, ";homologue="...), escapeGFF(p.Homologues[0].ID)...)
		}
		dst = append(dst, '\n')
	}
	return dst
}

// appendGFFScore appends the mean probability of a segment's state.
func appendGFFScore(dst []byte, p sequence.Prediction, s protein.Segment) []byte {
	if !p.HasProbabilities() {
		return append(dst, '.')
	}
	var sum float32
	for i := s.Start; i < s.End; i++ {
		sum += p.Row(i)[p.Alphabet.Index(s.State)]
	}
	return appendProbability(dst, sum/float32(s.Len()))
}

// escapeGFF percent-encodes what GFF3 does not allow in a sequence's name.
func escapeGFF(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		if 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte(".:^*$@!+_?-|", c) >= 0 {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	return b.String()
}
