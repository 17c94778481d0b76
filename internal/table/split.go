package table

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// split appends the cells of text's first row, and returns the part of text that
// they came from, with its newline. The cells share text's bytes, which is why
// encoding/csv is not used: it copies them, and cannot split at runs of spaces.
func split(cells []string, text string, delimiter byte) (_ []string, source string) {
	source = firstLine(text)
	switch {
	case strings.IndexByte(source, '"') >= 0:
		cells, source = splitQuoted(cells, text, delimiter)
	case delimiter == ' ':
		cells = slices.AppendSeq(cells, strings.FieldsSeq(source))
	default:
		from := 0
		for i := range len(source) {
			if source[i] == delimiter {
				cells, from = append(cells, trim(source[from:i])), i+1
			}
		}
		cells = append(cells, strings.TrimSpace(source[from:]))
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells, source
}

func firstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// trim is strings.TrimSpace, spared where it has nothing to do.
func trim(cell string) string {
	if n := len(cell); n > 0 && cell[0] > ' ' && cell[n-1] > ' ' && cell[0]|cell[n-1] < utf8.RuneSelf {
		return cell
	}
	return strings.TrimSpace(cell)
}

func splitQuoted(cells []string, text string, delimiter byte) (_ []string, source string) {
	ends := func(r rune) bool { return r == rune(delimiter) || r == '\n' || delimiter == ' ' && unicode.IsSpace(r) }
	padding := func(r rune) bool {
		return r != '\n' && unicode.IsSpace(r) && (delimiter == ' ' || r != rune(delimiter))
	}
	for rest := text; ; {
		rest = strings.TrimLeftFunc(rest, padding)
		cell, after, quoted := unquote(rest)
		end := strings.IndexFunc(after, ends)
		if end < 0 {
			end = len(after)
		}
		if !quoted {
			cell = after[:end]
		} else if trim(after[:end]) != "" { // the quotes were part of a title
			cell = rest[:len(rest)-len(after)+end]
		}
		cells = append(cells, trim(cell))
		r, size := utf8.DecodeRuneInString(after[end:])
		if rest = after[end+size:]; r == '\n' || rest == "" {
			return cells, text[:len(text)-len(rest)]
		}
	}
}

// unquote reads a cell in quotes, as RFC 4180 has them. It may run over a few
// lines, as a heading does in a spreadsheet. If text does not open with such a
// cell, after is all of it.
func unquote(text string) (cell, after string, ok bool) {
	const mostBreaks = 4
	if !strings.HasPrefix(text, `"`) {
		return "", text, false
	}
	for i, breaks, plain := 1, 0, true; i < len(text) && breaks <= mostBreaks; i++ {
		switch {
		case text[i] == '\n':
			breaks, plain = breaks+1, false
		case text[i] != '"':
		case strings.HasPrefix(text[i:], `""`):
			i, plain = i+1, false
		case plain:
			return text[1:i], text[i+1:], true
		case breaks > 0 && i+1 < len(text) && strings.IndexByte("\t;,| \n", text[i+1]) < 0:
			return "", text, false // this quote opens a cell, so the first was a stray
		default:
			return strings.ReplaceAll(strings.ReplaceAll(text[1:i], `""`, `"`), "\n", " "), text[i+1:], true
		}
	}
	return "", text, false
}
