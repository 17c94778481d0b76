package segments

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"pleat/internal/input"
	"pleat/sequence/protein"
)

// StreamChains sends the chains of a 3line file, of which it holds only a few at a
// time. A bad record goes to skip.
func StreamChains(r io.Reader, file string, send func(protein.Chain) error, skip func(...error)) error {
	const batchBytes, longestRecord = 1 << 16, 1 << 24
	text, err := input.Text(r)
	if err != nil {
		return &input.ParseError{File: file, Err: err}
	}
	var batch []byte
	var starts []int // of the batch's records
	before, records, lines := 0, 0, bufio.NewScanner(text)
	lines.Buffer(nil, longestRecord)
	for len(batch) <= longestRecord && lines.Scan() {
		line := lines.Bytes()
		if trimmed := bytes.TrimSpace(line); bytes.HasPrefix(trimmed, []byte(">")) {
			if len(batch) > batchBytes && starts != nil {
				if err := sendBatch(batch, starts, file, before, send, skip); err != nil {
					return err
				}
				before, batch, starts = before+bytes.Count(batch, []byte("\n")), batch[:0], nil
			}
			if records, starts = records+1, append(starts, len(batch)); len(trimmed) == 1 {
				line = fmt.Appendf(nil, ">sequence%d", records) // a batch would number it from its own start
			}
		}
		batch = append(append(batch, line...), '\n')
	}
	if err := lines.Err(); len(batch) > longestRecord || errors.Is(err, bufio.ErrTooLong) {
		return input.Errorf(file, 0, "record %d is far longer than the limit of %d residues", records, protein.MaxResidues)
	} else if err != nil {
		return &input.ParseError{File: file, Err: err}
	}
	return sendBatch(batch, starts, file, before, send, skip)
}

// sendBatch reads records together, or if one is bad, one by one. before counts the lines that precede them.
func sendBatch(batch []byte, starts []int, file string, before int, send func(protein.Chain) error, skip func(...error)) error {
	chains, err := protein.ReadChains(bytes.NewReader(batch), file)
	if err != nil && len(starts) > 1 {
		from := 0
		for _, to := range append(starts[1:], len(batch)) {
			if err := sendBatch(batch[from:to], nil, file, before, send, skip); err != nil {
				return err
			}
			from, before = to, before+bytes.Count(batch[from:to], []byte("\n"))
		}
		return nil
	} else if err != nil {
		if located, ok := errors.AsType[*input.ParseError](err); ok && located.Line > 0 {
			located.Line += before
		}
		skip(err)
	}
	for _, chain := range chains {
		if err := send(chain); err != nil {
			return err
		}
	}
	return nil
}

// IsLabelled tells the start of a 3line file from that of FASTA: the second half
// of its first record is nearly all states. A slip in the labels still counts,
// so that it is reported, not read as residues.
func IsLabelled(start string) bool {
	var body []string
	headers := 0
	for line := range strings.Lines(start) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == ';' {
			continue
		} else if line[0] != '>' {
			body = append(body, line)
		} else if headers++; len(body) > 0 {
			break
		}
	}
	if headers == 0 || len(body) == 0 || len(body)%2 != 0 {
		return false
	}
	residues, labels := strings.Join(body[:len(body)/2], ""), strings.ToUpper(strings.Join(body[len(body)/2:], ""))
	share := func(letters string) float64 {
		count := 0
		for _, letter := range letters {
			count += strings.Count(labels, string(letter))
		}
		return float64(count) / float64(len(labels))
	}
	const common = "HECX-_~. ?" // a linker or a tag is spelt in state letters, but is not mostly these and as long
	if len(labels) == len(residues) {
		return share(common+"GIBTSLP") >= 0.9 && share(common+"L") >= 0.3
	}
	return share(common+"GIBTSLP") >= 0.9 && share(common) >= 0.5 && 4*len(labels) >= 3*len(residues)
}
