// Package psipred reads and writes PSIPRED's two formats: .ss2, with a line
// per residue, and .horiz, in blocks of 60.
//
// Neither format names its sequence. We write the id at the end of the header
// line, which other programs skip, so that one stream can hold many records.
package psipred

import (
	"errors"
	"strconv"

	"pleat/sequence"
	"pleat/sequence/protein"
)

// ErrEightStates reports a prediction that the formats cannot hold.
var ErrEightStates = errors.New("PSIPRED's formats hold three states only")

// ss2Order gives the place in protein.Three of each column: coil, helix, strand.
var ss2Order = [3]int{2, 0, 1}

// AppendSS2 appends one record in the .ss2 format.
func AppendSS2(dst []byte, seq protein.Sequence, p sequence.Prediction) ([]byte, error) {
	if p.Alphabet != protein.Three {
		return dst, ErrEightStates
	}
	dst = append(appendHeader(dst, "VFORMAT", seq.ID), '\n')
	for i := range len(seq.Residues) {
		dst = append(appendRight(dst, i+1, 4), ' ', seq.Residues[i], ' ', p.States[i], ' ')
		for _, state := range ss2Order {
			n := int(float64(p.Probabilities[3*i+state])*1000 + 0.5)
			dst = append(dst, ' ', ' ', digit(n/1000), '.', digit(n/100), digit(n/10), digit(n))
		}
		dst = append(dst, '\n')
	}
	return dst, nil
}

// AppendHoriz appends one record in the .horiz format. Its Conf digit is the
// format's own, the first decimal of the likeliest state's lead over the
// next, and so is lower than sequence.Prediction.Confidence. The format has no
// blank, so a rule-based method gets 0.
func AppendHoriz(dst []byte, seq protein.Sequence, p sequence.Prediction) ([]byte, error) {
	const block, tick = 60, 10
	if p.Alphabet != protein.Three {
		return dst, ErrEightStates
	}
	dst = appendHeader(dst, "HFORMAT", seq.ID)
	for start := 0; start < len(seq.Residues); start += block {
		end := min(start+block, len(seq.Residues))
		dst = append(dst, "\nConf: "...)
		for i := start; i < end; i++ {
			row := p.Row(i)
			low, high := min(row[0], row[1]), max(row[0], row[1])
			lead := max(high, row[2]) - max(low, min(high, row[2]))
			if p.RuleBased {
				lead = 0
			}
			dst = append(dst, digit(min(9, int(10*lead))))
		}
		dst = append(append(dst, "\nPred: "...), p.States[start:end]...)
		dst = append(append(dst, "\n  AA: "...), seq.Residues[start:end]...)
		dst = append(dst, "\n      "...)
		for position := start + tick; position <= end; position += tick {
			dst = appendRight(dst, position, tick)
		}
		dst = append(dst, "\n\n"...)
	}
	return dst, nil
}

func appendHeader(dst []byte, format, id string) []byte {
	dst = append(dst, "# PSIPRED "+format+" (pleat)"...)
	if id != "" {
		dst = append(append(dst, ' '), id...)
	}
	return append(dst, '\n')
}

// appendRight appends a positive number, right-aligned in width columns.
func appendRight(dst []byte, number, width int) []byte {
	for rest := number; rest > 0; rest /= 10 {
		width--
	}
	for range width {
		dst = append(dst, ' ')
	}
	return strconv.AppendInt(dst, int64(number), 10)
}

func digit(n int) byte { return '0' + byte(n%10) }
