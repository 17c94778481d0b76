package protein

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"pleat/internal/input"
)

// recordShape keeps what biogo's reader forgets about a record.
type recordShape struct {
	line        int   // of the header, or of the fault
	fault       error // the first one found
	bare        bool  // there was no header
	unevenWords bool  // looked for only if bare
	letters     int
	widths      []int  // the letters on each line
	fewWidths   [8]int // spares most records an allocation
	// The lengths of the first and the latest line, with their spaces.
	firstColumns, lastColumns int
	upper, lower              int // letters of each case
	queryLine                 int // the first with a ?, which may be a label but not a residue
	notes                     notes
}

func (s *recordShape) hasNote() bool {
	return s.notes.err != nil && (!s.notes.doubtful || s.upper > 0)
}

// isOneSequence reports whether the words and lines are those of one sequence
// wrapped at a fixed width.
func (s *recordShape) isOneSequence() bool {
	const narrowestWrap = 30 // residues; a list of peptides has shorter lines
	if s.unevenWords || len(s.widths) < 2 {
		return !s.unevenWords
	}
	full, last := s.widths[:len(s.widths)-1], s.widths[len(s.widths)-1]
	width := slices.Max(full)
	return slices.Min(full) == width && last <= width+1 && // one more may be a final *
		(last != width || width >= narrowestWrap)
}

// fastaLines rewrites FASTA as people save it into the narrow form that biogo
// reads safely: a header first, no comments, only letters, and a final newline.
type fastaLines struct {
	text         *bufio.Reader
	out          bytes.Buffer
	err          error
	line         int
	current      *recordShape
	shapes       []*recordShape // of records not yet returned by biogo
	skip         bool           // the next line is a PIR description
	inAnnotation bool           // between the first line of an entry and its residues
}

func (f *fastaLines) nextShape() *recordShape {
	shape := f.shapes[0]
	f.shapes = f.shapes[1:]
	return shape
}

func (f *fastaLines) Read(p []byte) (int, error) {
	for f.err == nil && f.out.Len() < len(p) {
		f.err = f.rewriteLine()
	}
	if f.out.Len() == 0 {
		return 0, f.err
	}
	return f.out.Read(p)
}

// No protein's record comes near these, in bytes. A line of any length could
// be passed over, but not quickly, and an id is repeated on each row of some outputs.
const (
	longestLine = 64 << 20
	longestID   = 1000
)

var (
	errLongLine = fmt.Errorf("the line is longer than the limit of %d MB; this is not a file of proteins", longestLine>>20)
	errLongID   = fmt.Errorf("its id is longer than the limit of %d characters; put a space after the name, and the residues on the next line", longestID)
)

// rewriteLine takes a long line in pieces, so that memory stays bounded.
func (f *fastaLines) rewriteLine() error {
	f.line++
	piece, err := f.text.ReadSlice('\n')
	if bytes.IndexByte(piece, 0) >= 0 {
		return input.ErrNotText
	}
	columns := len(bytes.TrimSuffix(piece, []byte("\n")))
	length := len(piece)
	piece = bytes.TrimLeftFunc(piece, isPadding)
	isSequence := false
	switch {
	case f.skip:
		f.skip = false
	case len(piece) == 0 && !errors.Is(err, bufio.ErrBufferFull):
	case f.takeEntryLine(piece, len(piece) < length):
	case bytes.HasPrefix(piece, []byte(";")), bytes.HasPrefix(piece, []byte("#")):
	case bytes.HasPrefix(piece, []byte(">")):
		name, isPIR := bytes.CutPrefix(piece[1:], []byte("P1;"))
		f.skip = isPIR
		f.startRecord(bytes.TrimFunc(name, isPadding), false)
	default:
		isSequence = true
		if f.current == nil {
			f.startRecord(nil, true)
		}
		piece = withoutEndGroups(piece)
		if f.current.bare && f.current.fault == nil {
			f.inspectBare(piece)
		}
	}
	width := 0
	for pieces := 1; ; pieces++ {
		if pieces > longestLine/input.BufferSize {
			return errLongLine
		}
		if isSequence {
			before := f.current.upper + f.current.lower
			written, marks := f.writeLetters(bytes.TrimSuffix(piece, []byte("\n")))
			if width += written; pieces == 1 && marks.mayHoldNote() {
				f.current.notes.inspect(piece, f.line, before)
			}
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
		piece, err = f.text.ReadSlice('\n')
	}
	if width > 0 {
		f.out.WriteByte('\n')
		f.current.firstColumns = cmp.Or(f.current.firstColumns, columns)
		f.current.widths, f.current.lastColumns = append(f.current.widths, width), columns
	}
	return err
}

// withoutEndGroups drops what suppliers write at the ends of a peptide, as in
// Ac-KVF-NH2 and H-KVF-OH.
func withoutEndGroups(line []byte) []byte {
	if bytes.IndexByte(line, '-') < 0 {
		return line
	}
	trimmed := bytes.TrimRightFunc(line, isBlank)
	for _, end := range []string{"-NH2", "-NH₂", "-CONH2", "-OH", "-COOH", "-amide"} {
		if cut, ok := bytes.CutSuffix(trimmed, []byte(end)); ok {
			line = bytes.TrimPrefix(cut, []byte("H-"))
		}
	}
	for _, start := range []string{"Ac-", "NH2-", "H2N-"} {
		line = bytes.TrimPrefix(line, []byte(start))
	}
	return line
}

// inspectBare looks for signs that a line with no header above it is not
// residues alone. Those come in one word, or in blocks of one size.
func (f *fastaLines) inspectBare(line []byte) {
	block, previous := 0, 0
	for word := range bytes.FieldsFuncSeq(line, isBlank) {
		if _, err := strconv.ParseFloat(string(word), 64); err == nil && bytes.ContainsRune(word, '.') {
			f.current.line, f.current.fault = f.line, errors.New("this is a table of numbers (a spectrum, a prediction or coordinates), not a sequence")
			return
		}
		if letters := len(bytes.Trim(word, "0123456789*")); letters > 0 {
			block = cmp.Or(block, letters)
			f.current.unevenWords = f.current.unevenWords || letters > block || previous > 0 && previous != block
			previous = letters
		}
	}
}

func (f *fastaLines) startRecord(header []byte, bare bool) {
	f.current = &recordShape{line: f.line, bare: bare}
	f.current.widths = f.current.fewWidths[:0]
	f.shapes = append(f.shapes, f.current)
	id := header
	if end := bytes.IndexFunc(header, unicode.IsSpace); end >= 0 {
		id = header[:end]
	}
	if len(id) > longestID {
		const shown = 20
		id, f.current.fault = id[:shown], errLongID
	}
	f.out.WriteByte('>')
	f.out.Write(id)
	f.out.WriteByte('\n')
}

// writeLetters keeps letters, stops and gaps, and returns how many there were.
func (f *fastaLines) writeLetters(piece []byte) (written int, marks lineMarks) {
	record := f.current
	f.out.Grow(len(piece))
	letters, signs := f.out.AvailableBuffer(), 0
	for i := 0; i < len(piece) && record.fault == nil; i++ {
		run, lower := copyLetters(letters[len(letters):cap(letters)], piece[i:])
		letters, marks.lower = letters[:len(letters)+run], marks.lower+lower
		if i += run; i == len(piece) {
			break
		}
		switch b := piece[i]; {
		case b == '-', b == '.', b == '~', b == '_':
			letters = append(letters, '-')
			marks.gaps++
		case b == '*':
			letters = append(letters, b)
			signs++
		case b == '?':
			letters = append(letters, b)
			signs++
			record.queryLine = cmp.Or(record.queryLine, f.line)
		case '0' <= b && b <= '9', b == '"', b == ' ':
			marks.others++
		default:
			r, size := utf8.DecodeRune(piece[i:])
			i += size - 1
			if marks.others++; !isBlank(r) {
				record.line, record.fault = f.line, notResidue(r)
			}
		}
	}
	// Twice the limit leaves room for a line of labels.
	if record.letters += len(letters); record.letters > 2*MaxResidues+1 && record.fault == nil {
		record.fault = errTooLong
	}
	marks.upper = len(letters) - marks.lower - marks.gaps - signs
	record.upper, record.lower = record.upper+marks.upper, record.lower+marks.lower
	f.out.Write(letters)
	return len(letters), marks
}

// copyLetters copies the letters that src starts with, in upper case. It returns
// how many there were, and how many of them were in lower case.
func copyLetters(dst, src []byte) (run, lower int) {
	// Eight at a time: a byte is a letter if adding to it carries into its top bit for A but not past Z.
	const ones, tops, caseBits = 0x0101010101010101, 0x8080808080808080, 0x2020202020202020
	for ; run+8 <= len(src); run += 8 {
		word := binary.LittleEndian.Uint64(src[run:])
		upper := word &^ caseBits
		if (upper+(0x80-'A')*ones)&^(upper+(0x7f-'Z')*ones)&^word&tops != tops {
			break
		}
		binary.LittleEndian.PutUint64(dst[run:], upper)
		lower += bits.OnesCount64(word & caseBits)
	}
	for ; run < len(src) && isLetter(src[run]); run++ {
		dst[run] = src[run] &^ 0x20
		lower += int(src[run] >> 5 & 1)
	}
	return run, lower
}
