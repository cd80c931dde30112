// Package lexer divides OCaml text into tokens. It imports only internal/source.
package lexer

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"basalt/internal/source"
)

// Tokens gives all the tokens of a file, and then EOF. A lexical error is a Bad token.
func Tokens(file *source.File) []Token {
	l := &lexer{file: file, text: file.Text, tokens: make([]Token, 0, len(file.Text)/6+1), first: true}
	for l.skipBlanks(); l.at < len(l.text); l.skipBlanks() {
		l.token()
	}
	end := Token{Span: source.Span{File: file}, First: true}
	if n := len(l.tokens); n > 0 {
		end.Span = l.tokens[n-1].Span
		end.Span.Start = end.Span.End
	}
	return append(l.tokens, end)
}

type lexer struct {
	file   *source.File // as the last line directive presents it
	text   string
	at     int
	tokens []Token
	first  bool // no token has come on this line
	indent int32
}

const (
	symbolChars = "!$%&*+-./:<=>?@^|~"
	dotOpChars  = "!$%&*+-/:=>?@^|"
	letOpChars  = "$&*+-/<=>@^|"
)

// byteAt gives zero past the end.
func (l *lexer) byteAt(offset int) byte {
	if offset < len(l.text) {
		return l.text[offset]
	}
	return 0
}

func (l *lexer) isAmong(offset int, set string) bool {
	return strings.IndexByte(set, l.byteAt(offset)) >= 0
}

// skip gives the first offset from here on whose byte is not in the set.
func (l *lexer) skip(offset int, set string) int {
	for l.isAmong(offset, set) {
		offset++
	}
	return offset
}

// emit makes a token of the text up to end.
func (l *lexer) emit(kind Kind, end int, text string) {
	span := source.Span{File: l.file, Start: int32(l.at), End: int32(end)}
	l.tokens = append(l.tokens, Token{Span: span, Text: text, Kind: kind, First: l.first, Indent: l.indent})
	l.at, l.first = end, false
}

func (l *lexer) emitSpelling(kind Kind, end int) { l.emit(kind, end, l.text[l.at:end]) }

// fail reports the text from start to end, and goes on at resume.
func (l *lexer) fail(start, end, resume int, format string, args ...any) {
	l.at = start
	l.emit(Bad, min(end, len(l.text)), fmt.Sprintf(format, args...))
	l.at = min(resume, len(l.text))
}

func (l *lexer) skipBlanks() {
	for ; l.at < len(l.text); l.at++ {
		switch c := l.text[l.at]; {
		case c == '\n':
			l.first, l.indent = true, 0
		case c == ' ' && l.first:
			l.indent++
		case c == '\t' && l.first:
			l.indent = l.indent&^7 + 8
		case c != ' ' && c != '\t' && c != '\r' && c != '\f':
			return
		}
	}
}

func (l *lexer) token() {
	c, next := l.text[l.at], l.byteAt(l.at+1)
	switch {
	case isDigit(c):
		l.number()
	case c == '"':
		l.plainString()
	case c == '\'':
		l.character()
	case c == '(' && next == '*':
		l.comment()
	case c == '{' && l.quotedString(), c == '#' && l.directive(), (c == '~' || c == '?') && l.label(), l.word():
	case c == '#' || l.isAmong(l.at, symbolChars):
		l.operator()
	default:
		l.punctuation()
	}
}

var directivePattern = regexp.MustCompile(`^#[ \t]*(\d{1,9})[ \t]*"([^"\r\n]*)"[^\n]*\n?`)

// directive reads # 12 "file", if it starts a line.
func (l *lexer) directive() bool {
	if l.at > 0 && l.text[l.at-1] != '\n' {
		return false
	}
	parts := directivePattern.FindStringSubmatch(l.text[l.at:])
	if parts == nil {
		return false
	}
	line, _ := strconv.Atoi(parts[1])
	l.at += len(parts[0])
	l.file = l.file.Relocated(parts[2], int32(l.at), line, 1)
	return true
}

// word reads an identifier, a reserved word or a binding operator, if one is here.
func (l *lexer) word() bool {
	name, kind, end := l.name(l.at)
	switch {
	case end == l.at:
		return false
	case kind == Let && l.isAmong(end, letOpChars):
		l.emitSpelling(LetOp, l.skip(end+1, dotOpChars))
	case kind == And && l.isAmong(end, letOpChars):
		l.emitSpelling(AndOp, l.skip(end+1, dotOpChars))
	default:
		l.emit(kind, end, name)
	}
	return true
}

// label reads ~name: or ?name:, if one is here.
func (l *lexer) label() bool {
	name, kind, end := l.name(l.at + 1)
	switch {
	case name == "" || kind == Upper || l.byteAt(end) != ':':
		return false
	case kind != Lower && kind != Underscore:
		l.fail(l.at, end+1, end+1, "`%s` is a reserved word, so it cannot be a label", name)
	case l.text[l.at] == '?':
		l.emit(OptLabel, end+1, name)
	default:
		l.emit(Label, end+1, name)
	}
	return true
}

func (l *lexer) operator() {
	kind, end := CompareOp, l.at+1
	switch c := l.text[l.at]; {
	case c == ':', c == '.' && !l.isAmong(end, dotOpChars), c == '|' && l.byteAt(end) == ']':
		l.punctuation()
		return
	case c == '!' || c == '~' || c == '?':
		kind, end = PrefixOp, l.skip(end, symbolChars+"#")
	case c == '#':
		kind, end = HashOp, l.skip(end, symbolChars+"#")
	case c == '.':
		kind = DotOp
	case c == '@' || c == '^':
		kind = ConcatOp
	case c == '+' || c == '-':
		kind = AddOp
	case c == '*' && l.byteAt(end) == '*':
		kind = PowerOp
	case c == '*' || c == '/' || c == '%':
		kind = MultiplyOp
	}
	end = l.skip(end, symbolChars)
	if reserved, ok := fixed[l.text[l.at:end]]; ok {
		kind = reserved
	}
	l.emitSpelling(kind, end)
}

// punctuation reads the longest reserved symbol.
func (l *lexer) punctuation() {
	longest := len("[@@@")
	if l.isAmong(l.at, "(),]}") {
		longest = 1
	}
	for end := min(l.at+longest, len(l.text)); end > l.at; end-- {
		if kind, ok := fixed[l.text[l.at:end]]; ok {
			l.emitSpelling(kind, end)
			return
		}
	}
	r, size := utf8.DecodeRuneInString(l.text[l.at:])
	if end := l.at + size; r == utf8.RuneError && size == 1 {
		l.fail(l.at, end, end, "the byte 0x%02X is not UTF-8; save the file as UTF-8", l.text[l.at])
	} else {
		l.fail(l.at, end, end, "the character %#U cannot stand outside a string or comment", r)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

const (
	decimalDigits = "0123456789"
	hexDigits     = decimalDigits + "abcdefABCDEF"
)

func (l *lexer) number() {
	digits, exponent, end := decimalDigits+"_", "eE", l.at
	if l.text[l.at] == '0' {
		switch base := l.byteAt(l.at+1) | 0x20; {
		case base == 'x' && l.isAmong(l.at+2, hexDigits):
			digits, exponent, end = hexDigits+"_", "pP", end+2
		case base == 'o' && l.isAmong(l.at+2, "01234567"):
			digits, exponent, end = "01234567_", "", end+2
		case base == 'b' && l.isAmong(l.at+2, "01"):
			digits, exponent, end = "01_", "", end+2
		}
	}
	kind := Int
	if end = l.skip(end, digits); exponent != "" && l.byteAt(end) == '.' {
		kind, end = Float, l.skip(end+1, digits)
	}
	if l.isAmong(end, exponent) {
		power := end + 1
		if l.isAmong(power, "+-") {
			power++
		}
		if isDigit(l.byteAt(power)) {
			kind, end = Float, l.skip(power, decimalDigits+"_")
		}
	}
	if kind == Int && l.isAmong(end, "lLn") {
		end++
	}
	if after := l.nameEnd(end); after > end {
		l.fail(l.at, after, after, "%s is not a valid number", l.text[l.at:after])
		return
	}
	l.emitSpelling(kind, end)
}
