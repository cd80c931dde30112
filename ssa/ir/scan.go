package ir

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"basalt/internal/source"
)

// syntaxError is what the parser unwinds with.
type syntaxError struct {
	span    source.Span
	message string
}

func (e *syntaxError) Error() string { return e.span.String() + ": " + e.message }

// line is the tokens of one line of text that are still to be read.
type line struct {
	whole  source.Span
	tokens []string
	starts []int32     // of the tokens, in the file
	last   source.Span // of the token that was read last
}

func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// wordLength measures the name at the start of text. A dot before a digit starts a field number instead.
func wordLength(text string) int {
	for i := range len(text) {
		c := text[i]
		startsField := c == '.' && i+1 < len(text) && isDigit(text[i+1])
		if startsField || !isLetter(c) && !isDigit(c) && c != '\'' && c != '.' && c != '#' {
			return i
		}
	}
	return len(text)
}

func tokenLength(text string) int {
	switch c := text[0]; {
	case c == '"':
		quoted, _ := strconv.QuotedPrefix(text)
		return max(1, len(quoted))
	case c == '`':
		end := strings.IndexByte(text[1:], '`') + 2
		return end + wordLength(text[end:])
	case c == '$' && len(text) > 1 && text[1] > ' ' && text[1] != '$':
		return 1 + tokenLength(text[1:])
	case c == '-' || isDigit(c):
		return len(text) - len(strings.TrimLeft(text, "0123456789abcdefx.+-"))
	case c == '%' || isLetter(c):
		return 1 + wordLength(text[1:])
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

// scan cuts text into its lines that hold any tokens.
func scan(file *source.File) []line {
	var lines []line
	end := 0
	for rest := range strings.Lines(file.Text) {
		l := line{whole: source.Span{File: file}}
		for end += len(rest); ; {
			rest = strings.TrimLeft(rest, " \t\r\n")
			if rest == "" || strings.HasPrefix(rest, "//") {
				break
			}
			n := tokenLength(rest)
			l.starts, l.whole.End = append(l.starts, int32(end-len(rest))), int32(end-len(rest)+n)
			l.tokens, rest = append(l.tokens, rest[:n]), rest[n:]
		}
		if len(l.tokens) > 0 {
			l.whole.Start = l.starts[0]
			l.last = l.ahead()
			lines = append(lines, l)
		}
	}
	return lines
}

// sourceName undoes what a namer did.
func sourceName(token string) string {
	if quoted, ok := strings.CutPrefix(token, "`"); ok {
		name, _, _ := strings.Cut(quoted, "`")
		return name
	}
	if strings.HasPrefix(token, "%") {
		return ""
	}
	name, _, _ := strings.Cut(token, "#")
	return name
}

func failAt(span source.Span, format string, args ...any) {
	panic(&syntaxError{span, fmt.Sprintf(format, args...)})
}

// fail blames the token that was read last.
func (l *line) fail(format string, args ...any) { failAt(l.last, format, args...) }

// ahead gives the place of the next token, or of the end of the line.
func (l *line) ahead() source.Span {
	span := l.whole
	if span.Start = span.End; len(l.tokens) > 0 {
		span.Start, span.End = l.starts[0], l.starts[0]+int32(len(l.tokens[0]))
	}
	return span
}

func describe(token string) string {
	if token == "" {
		return "the end of the line"
	}
	return strconv.Quote(token)
}

// peek gives the next token, which is empty at the end of the line.
func (l *line) peek() string {
	if len(l.tokens) == 0 {
		return ""
	}
	return l.tokens[0]
}

func (l *line) next() string {
	token := l.peek()
	if token == "" {
		failAt(l.ahead(), "the line ends too soon")
	}
	l.last, l.tokens, l.starts = l.ahead(), l.tokens[1:], l.starts[1:]
	return token
}

func (l *line) accept(token string) bool {
	found := l.peek() == token
	if found && token != "" {
		l.next()
	}
	return found
}

// expect reads the token, or checks for the end of the line if it is empty.
func (l *line) expect(token string) {
	if !l.accept(token) {
		failAt(l.ahead(), "expected %s, found %s", describe(token), describe(l.peek()))
	}
}

// list reads items between commas, and then the closing token.
func (l *line) list(closing string, item func()) {
	if l.accept(closing) {
		return
	}
	for item(); l.accept(","); {
		item()
	}
	l.expect(closing)
}

// integer reads a token as a signed or unsigned number.
func (l *line) integer(token string) uint64 {
	if signed, err := strconv.ParseInt(token, 0, 64); err == nil {
		return uint64(signed)
	}
	unsigned, err := strconv.ParseUint(token, 0, 64)
	if err != nil {
		l.fail("expected an integer, found %q", token)
	}
	return unsigned
}

// scope maps the spellings of one namespace to indexes.
type scope struct {
	what    string
	indexes map[string]int32
}

func newScope(what string) scope { return scope{what: what, indexes: map[string]int32{}} }

// declare reads a new name, and gives it as the source had it.
func (s scope) declare(l *line, index int) string {
	token := l.next()
	if isStatic := s.what == "static"; isStatic != (token[0] == '$') || !isStatic && !isLetter(token[0]) && token[0] != '%' && token[0] != '`' {
		l.fail("%q cannot name a %s", token, s.what)
	}
	if _, known := s.indexes[token]; known {
		l.fail("%s %s is declared twice", s.what, token)
	}
	s.indexes[token] = int32(index)
	return sourceName(token)
}

func (s scope) find(l *line, token string) int32 {
	index, known := s.indexes[token]
	if !known {
		l.fail("unknown %s %s", s.what, token)
	}
	return index
}

func (s scope) read(l *line) int32 { return s.find(l, l.next()) }
