package lexer

import (
	"strconv"
	"strings"

	"basalt/internal/diag"
)

// Codes gives the character codes of a String or Char token. Text outside ASCII stands for its bytes.
func (l *Lexer) Codes(token Token) []uint32 {
	quote := int(token.Start)
	if token.Kind == Char {
		quote++
	}
	codes := make([]uint32, 0, int(token.End)-quote-2)
	l.text(quote, &codes)
	return codes
}

// Bytes gives the value of a String token that must have only 8-bit characters.
func (l *Lexer) Bytes(token Token) string {
	var bytes []byte
	for _, code := range l.Codes(token) {
		if code > 255 {
			l.failf(int(token.Start), int(token.End), "this string may have only 8-bit characters")
		}
		bytes = append(bytes, byte(code))
	}
	return string(bytes)
}

// text reads the literal that opens at quote and gives its end. Its characters are added to codes,
// unless that is nil.
func (l *Lexer) text(quote int, codes *[]uint32) int {
	for i := quote + 1; ; {
		c := l.at(i)
		code := uint32(c)
		switch {
		case c == '"':
			return i + 1
		case c == '\n' || c == '\r' || i >= len(l.Text.File.Text):
			Fail(diag.Errorf(l.Text.Span(Pos{int32(quote), int32(i)}), "this string is not closed on its line").
				Help(`end it with a quote; inside a string, write \n for a new line and \" for a quote`))
		case c == '\\' && l.is(i+1, space):
			gapEnd := l.skip(i+1, space)
			if l.at(gapEnd) != '\\' {
				l.failf(i, i+1, "a gap in a string must end with a backslash")
			}
			i = gapEnd + 1
			continue
		case c == '\\':
			code, i = l.escape(i)
		case c < ' ' && c != '\t' || c == 127:
			l.failf(i, i+1, "a control character in a string must be written as an escape: \\%03d", c)
		default:
			i++
		}
		if codes != nil {
			*codes = append(*codes, code)
		}
	}
}

// escape gives the character of the escape sequence at start, and its end.
func (l *Lexer) escape(start int) (uint32, int) {
	c := l.at(start + 1)
	if i := strings.IndexByte(`abtnvfr"\`, c); i >= 0 {
		return uint32("\a\b\t\n\v\f\r\"\\"[i]), start + 2
	}
	numeric := func(first, count, base int, set class) (uint32, int) {
		if l.skip(first, set) < first+count {
			l.failf(start, first+count, "this escape needs %d digits", count)
		}
		code, _ := strconv.ParseUint(l.Text.File.Text[first:first+count], base, 32)
		return uint32(code), first + count
	}
	switch control := l.at(start + 2); {
	case c == '^' && control >= '@' && control <= '_':
		return uint32(control - '@'), start + 3
	case c == 'u':
		return numeric(start+2, 4, 16, hexDigit)
	case c == 'U':
		return numeric(start+2, 8, 16, hexDigit)
	case l.is(start+1, digit):
		return numeric(start+1, 3, 10, digit)
	}
	l.failf(start, start+2, `unknown escape sequence; a backslash itself is written \\`)
	return 0, start
}
