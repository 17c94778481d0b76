package structure

import (
	"bytes"
	"errors"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	valueToken
	tagToken
	loopToken
	blockToken
)

// cifTokens splits CIF 1.1 text. The values . and ? come out empty.
type cifTokens struct {
	lines *lines
	rest  []byte // of the current line
	kind  tokenKind
	text  []byte // valid until the next call of advance
	// afterComment says that a comment came between this token and the last.
	afterComment bool
	err          error
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func (t *cifTokens) advance() {
	t.kind, t.afterComment = endToken, false
	for {
		rest := t.rest
		for len(rest) > 0 && isSpace(rest[0]) {
			rest = rest[1:]
		}
		if t.rest = rest; len(t.rest) > 0 && t.rest[0] != '#' {
			break
		}
		t.afterComment = t.afterComment || len(t.rest) > 0
		var ok bool
		if t.rest, ok = t.lines.next(); !ok {
			return
		}
		if len(t.rest) > 0 && t.rest[0] == ';' {
			t.readTextField()
			return
		}
	}
	if quote := t.rest[0]; quote == '\'' || quote == '"' {
		t.readQuoted(quote)
		return
	}
	end := 1
	for rest := t.rest; end < len(rest) && !isSpace(rest[end]); {
		end++
	}
	t.kind, t.text, t.rest = valueToken, t.rest[:end], t.rest[end:]
	switch first := t.text[0]; {
	case first == '_':
		t.kind = tagToken
	case end == 1 && (first == '.' || first == '?'):
		t.text = nil
	case end < 5 || t.text[4] != '_':
	case bytes.EqualFold(t.text, []byte("loop_")):
		t.kind = loopToken
	case bytes.EqualFold(t.text[:5], []byte("data_")):
		t.kind = blockToken
	}
}

// readQuoted ends at a quote that a space follows, so that "O5'" is one value.
func (t *cifTokens) readQuoted(quote byte) {
	for end := 1; end < len(t.rest); end++ {
		if t.rest[end] == quote && (end+1 == len(t.rest) || isSpace(t.rest[end+1])) {
			t.kind, t.text, t.rest = valueToken, t.rest[1:end], t.rest[end+1:]
			return
		}
	}
	t.err = errors.New("a quotation is not closed; the file is cut short or damaged")
}

// readTextField keeps only the start of a long field. None that we use is long.
func (t *cifTokens) readTextField() {
	const longest = 1000
	field := bytes.Clone(t.rest[1:])
	for line, ok := t.lines.next(); ok; line, ok = t.lines.next() {
		if len(line) > 0 && line[0] == ';' {
			t.kind, t.text, t.rest = valueToken, bytes.TrimSpace(field), line[1:]
			return
		}
		if len(field) < longest {
			field = append(append(field, ' '), line...)
		}
	}
	t.err = cutShort("a text field is not closed")
}
