package report

import (
	"fmt"
	"strconv"
	"strings"

	"pleat/hmm"
	"pleat/internal/analysis"
)

// HMMFASTA is sequences without their labels.
const HMMFASTA Format = "fasta"

// HMMRecords formats the sequences that a model has labelled or emitted.
type HMMRecords struct {
	format Format
	labels string
	// states is nil unless each residue's state is to be named.
	states []hmm.State
	// posteriors is false for samples, which have none.
	posteriors bool
}

// HMMDecodings formats what a decoder gives. Only Viterbi's states mean anything.
func HMMDecodings(format Format, model *hmm.Model, decoder hmm.Decoder) HMMRecords {
	r := HMMRecords{format: format, labels: model.Labels(), posteriors: true}
	if decoder == hmm.Viterbi {
		r.states = model.States()
	}
	return r
}

// HMMSamples formats what a sampler gives.
func HMMSamples(format Format, model *hmm.Model) HMMRecords {
	return HMMRecords{format: format, states: model.States()}
}

// Frame returns what surrounds the records.
func (r HMMRecords) Frame() Frame {
	switch r.format {
	case JSON:
		return jsonArray
	case TSV:
		head := "id\tposition\tresidue\tlabel\tstate"
		for _, label := range r.labels {
			head += "\tp_" + string(label)
		}
		return Frame{Head: head + "\n"}
	case Text:
		return Frame{Separator: "\n"}
	}
	return Frame{}
}

// Append appends one record.
func (r HMMRecords) Append(dst []byte, d analysis.HMMDecoding) []byte {
	switch r.format {
	case JSON:
		return r.appendJSON(dst, d)
	case TSV:
		return r.appendTSV(dst, d)
	case ThreeLine:
		return fmt.Appendf(dst, ">%s\n%s\n%s\n", Printable(d.ID), d.Residues, d.Labels)
	case HMMFASTA:
		return fmt.Appendf(dst, ">%s\n%s\n", Printable(d.ID), d.Residues)
	}
	const blockLength = 60
	dst = fmt.Appendf(dst, "\n%s, %s", Printable(d.ID), plural(len(d.Residues), "residue"))
	if r.posteriors {
		dst = fmt.Appendf(dst, ", log-likelihood %s", Fixed(d.LogLikelihood, 2))
	}
	dst = append(dst, '\n')
	for from := 0; from < len(d.Residues); from += blockLength {
		to := min(from+blockLength, len(d.Residues))
		dst = fmt.Appendf(dst, "\n%10d  %s\n%10s  %s\n", from+1, d.Residues[from:to], "label", d.Labels[from:to])
		if r.posteriors {
			dst = append(dst, "confidence  "...)
			for i := from; i < to; i++ {
				dst = append(dst, byte('0'+min(9, int(10*r.probability(d, i, strings.IndexByte(r.labels, d.Labels[i]))))))
			}
			dst = append(dst, '\n')
		}
	}
	return dst
}

func (r HMMRecords) probability(d analysis.HMMDecoding, residue, label int) float32 {
	return d.Probabilities[residue*len(r.labels)+label]
}

func (r HMMRecords) appendTSV(dst []byte, d analysis.HMMDecoding) []byte {
	id := Cell(d.ID) + "\t"
	for i := range len(d.Residues) {
		state := missing
		if r.states != nil {
			state = Cell(r.states[d.States[i]].Name)
		}
		dst = strconv.AppendInt(append(dst, id...), int64(i+1), 10)
		dst = append(append(dst, '\t', d.Residues[i], '\t', d.Labels[i], '\t'), state...)
		for k := range len(r.labels) {
			dst = appendProbability(append(dst, '\t'), r.probability(d, i, k))
		}
		dst = append(dst, '\n')
	}
	return dst
}

func (r HMMRecords) appendJSON(dst []byte, d analysis.HMMDecoding) []byte {
	dst = appendJSON(append(append(dst, jsonArray.Separator...), `{"id":`...), d.ID)
	dst = fmt.Appendf(dst, `,"sequence":"%s","labels":"%s"`, d.Residues, d.Labels)
	if r.states != nil {
		names := make([]string, len(d.States))
		for i, s := range d.States {
			names[i] = r.states[s].Name
		}
		dst = appendJSON(append(dst, `,"states":`...), names)
	}
	if r.posteriors {
		dst = fmt.Appendf(dst, `,"log_likelihood":%s,"score":%s,"probabilities":{`, Fixed(d.LogLikelihood, 6), Fixed(d.Score, 6))
		for k, label := range []byte(r.labels) {
			dst = append(dst, '"', label, '"', ':', '[')
			for i := range len(d.Residues) {
				dst = append(appendProbability(dst, r.probability(d, i, k)), ',')
			}
			dst = append(dst[:len(dst)-1], ']', ',')
		}
		dst[len(dst)-1] = '}'
	}
	return append(dst, '}')
}

// DescribeHMMTraining sums up a run of training.
func DescribeHMMTraining(fitted hmm.Fitted, sequences int) string {
	logs := fitted.LogLikelihoods
	text := fmt.Sprintf("trained on %s (%s); in %s of Baum-Welch, the log-likelihood per residue went from %.4f to %.4f",
		plural(sequences-len(fitted.Unexplained), "sequence"), plural(fitted.Residues, "residue"), plural(len(logs), "round"), logs[0], logs[len(logs)-1])
	if n := len(fitted.Conditional); n > 0 {
		text += fmt.Sprintf("; in the last discriminative pass, log P(labels | sequence) per residue was %.4f", fitted.Conditional[n-1])
	}
	return text
}
