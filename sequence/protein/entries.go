package protein

import "bytes"

var mayStartEntryLine = [256]bool{'L': true, 'I': true, 'O': true, 'S': true, '/': true}

// takeEntryLine deals with a line of a GenPept or UniProt entry that holds no
// residues, and reports whether this was one. An entry runs from LOCUS or ID to //,
// and its residues follow ORIGIN or SQ, where a paste often starts.
func (f *fastaLines) takeEntryLine(line []byte, indented bool) bool {
	if len(line) == 0 || !f.inAnnotation && !mayStartEntryLine[line[0]] {
		return false
	}
	has := func(prefix string) bool { return len(line) >= len(prefix) && string(line[:len(prefix)]) == prefix }
	switch {
	case has("LOCUS "), has("ID   ") && bytes.IndexByte(line, ';') > 0:
		if f.inAnnotation && indented {
			break
		}
		name := bytes.TrimLeftFunc(line[bytes.IndexByte(line, ' '):], isBlank)
		name, _, _ = bytes.Cut(name, []byte(";"))
		f.startRecord(name, false)
		f.inAnnotation = true
	case has("ORIGIN") && (f.inAnnotation && !indented || len(bytes.TrimFunc(line, isPadding)) == len("ORIGIN")), has("SQ   SEQUENCE"), has("SQ   Sequence"), has("SQ SEQUENCE"):
		if f.current == nil || f.current.letters > 0 {
			f.startRecord(nil, false)
		}
		f.inAnnotation = false
	case has("//"):
		// Whatever follows the end of an entry is another sequence.
		if len(bytes.TrimFunc(line, isPadding)) == len("//") && (f.inAnnotation || f.current != nil && f.current.letters > 0) {
			f.current, f.inAnnotation = nil, false
		}
	case has(">") && !indented:
		f.inAnnotation = false
		return false
	default:
		return f.inAnnotation
	}
	return true
}
