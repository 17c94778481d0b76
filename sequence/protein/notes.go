package protein

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Every letter is a residue, so a note among the residues can be told only by its
// form: a number that is no position, or a word of English or the name of a tag.

// longestWord is in letters. A longer run is residues.
const longestWord = 15

var (
	// tagNames are written in place of the residues that they stand for.
	tagNames = strings.Fields("his tev gst mbp sumo flag strep myc gfp egfp yfp trx fitc ahx biotin thrombin linker tag histag")
	// noteWords are common in notes, and have no letter that is rare in proteins.
	noteWords = strings.Fields(`the and with this that are was has length mass weight kda amide acid acids chain
		fragment variant wild type wildtype signal peptide site cleavage cleaved tagged terminal term helix strand sheet
		sample gene native states predicted expressed inserted deleted`)
)

// notes follows the lines of one record, and keeps the first that is a note.
type notes struct {
	line     int
	err      error
	doubtful bool // the note is one word in lower case, and so may be the whole record
	numbered bool
	offset   int // of the latest number from its place in the record
}

// lineMarks counts what a line holds.
type lineMarks struct{ upper, lower, gaps, others int }

// mayHoldNote is false for the lines of ordinary FASTA and of most alignments.
func (m lineMarks) mayHoldNote() bool {
	const mostTags = 3
	return m.upper+m.lower > 0 && (m.others > 0 || m.gaps > 0 && m.gaps <= mostTags || m.lower > 0 && (m.upper > 0 || m.lower <= longestWord))
}

// inspect takes a line that follows so many residues.
func (n *notes) inspect(line []byte, number, before int) {
	if n.err != nil && !n.doubtful {
		return
	}
	line = bytes.TrimFunc(line, isPadding)
	word := n.strayNumber(line, before)
	if word == nil {
		word = strayWord(line, before)
	}
	if word != nil && (n.err == nil || len(word) < len(line)) {
		n.line, n.doubtful = number, len(word) == len(line) && !bytes.ContainsFunc(word, unicode.IsUpper) && !bytes.ContainsFunc(word, unicode.IsDigit)
		const shown = 40
		n.err = fmt.Errorf("%.*q in %.*q reads as a note or a name, not as residues; start a note's line with ;, and write a tag out in one-letter code", shown, word, shown, line)
	}
}

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// strayNumber returns a number that is not the position of the residue beside it,
// as in "MW 17200" and "His6". Numbering may start anywhere, and beside a full
// block of residues it is not checked.
func (n *notes) strayNumber(line []byte, before int) []byte {
	const block, edited = 10, 60 // residues; an edit shifts the numbers that follow it
	if !bytes.ContainsAny(line, "0123456789") {
		return nil
	}
	hasBlock := false
	for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if hasBlock = len(word) >= block; hasBlock {
			break
		}
	}
	position := before
	for i := 0; i < len(line); i++ {
		if isLetter(line[i]) {
			position++
		}
		if !isDigit(line[i]) {
			continue
		}
		start, end := i, i
		for end < len(line) && isDigit(line[end]) {
			end++
		}
		i = end - 1
		number, _ := strconv.Atoi(string(line[start:end])) // at worst the largest int
		offset, leads := number-position, position == before
		if leads {
			offset--
		}
		from, to := start, end
		for from > 0 && isLetter(line[from-1]) {
			from--
		}
		for to < len(line) && isLetter(line[to]) {
			to++
		}
		fits := offset == 0 || offset == 1 && !leads || n.numbered && offset == n.offset
		if joined := to-from > end-start; joined {
			fits = fits || leads && to-end >= block && line[end] != 'x'
		} else {
			near := n.numbered && number != before && max(offset-n.offset, n.offset-offset) <= edited
			fits = fits || near || hasBlock || leads && before == 0
		}
		if isDecimal := end+1 < len(line) && line[end] == '.' && isDigit(line[end+1]); isDecimal {
			return line[start : end+2]
		} else if !fits {
			return line[max(from, start-longestWord):min(to, end+longestWord)]
		}
		n.numbered, n.offset = true, offset
	}
	return nil
}

// strayWord returns a word of prose, or the name of a tag that a dash joins to the residues.
func strayWord(line []byte, before int) []byte {
	if bytes.IndexByte(line, '-') >= 0 && !bytes.Contains(line, []byte("--")) {
		seen := 0
		for piece := range bytes.SplitSeq(line, []byte("-")) {
			// Between two gaps of an alignment, capitals spell a name by chance.
			atEnd := seen == 0 && before == 0 || seen+len(piece) == len(line)
			if seen += len(piece) + 1; isTagName(piece) && (atEnd || bytes.ContainsFunc(piece, unicode.IsLower)) {
				return piece
			}
		}
	}
	if isInBlocks(line) {
		return nil
	}
	words := make([][]byte, 0, 8)
	for word := range bytes.FieldsFuncSeq(line, isBlank) {
		if word = bytes.Trim(word, "0123456789*."); len(word) > 0 {
			words = append(words, word)
		}
	}
	for _, word := range words {
		if isProse(word, len(words) == 1) {
			return word
		}
	}
	return nil
}

func isTagName(word []byte) bool {
	return len(word) <= longestWord && slices.Contains(tagNames, strings.ToLower(string(word)))
}

// isInBlocks reports runs of letters of one length but for the last: tens, or too many for chance.
func isInBlocks(line []byte) bool {
	runs, block, latest := 0, 0, 0
	for i := 0; i < len(line); i++ {
		start := i
		for i < len(line) && (isLetter(line[i]) || line[i] == '-') {
			i++
		}
		if i == start {
			continue
		} else if latest != block {
			return false
		}
		runs, block, latest = runs+1, cmp.Or(block, i-start), i-start
	}
	return latest <= block && (runs >= 4 || runs >= 2 && block == 10)
}

// isProse judges a word that stands alone on its line, or among words of uneven length.
func isProse(text []byte, alone bool) bool {
	if len(text) > longestWord {
		return false
	}
	word, lower := string(text), strings.ToLower(string(text))
	for i := 2; i < len(lower); i++ {
		if lower[i-2:i] == lower[i-1:i+1] {
			return false // three of a letter, as in a histidine tag
		}
	}
	isUpper := word == strings.ToUpper(word)
	isListed := isTagName(text) || slices.Contains(noteWords, strings.ReplaceAll(lower, "-", ""))
	switch {
	case isUpper && alone:
		return false
	case isUpper: // O is also hydroxyproline, in collagen's GPO
		return isListed && len(word) > 3 || countOf(word, "OJ") > 0 && !strings.Contains(word, "PO") && !strings.Contains(word, "OG")
	case word[1:] != lower[1:]: // a tag in another case, or the insertions of an alignment
		return isListed && !alone
	case alone:
		return len(word) > 3 && (isListed || strings.ContainsAny(lower, "bjouz"))
	}
	return isListed || strings.ContainsAny(lower, "bjouz") || word != lower && len(word) > 2 && len(word) < 10
}
