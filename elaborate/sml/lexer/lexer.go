// Package lexer cuts Standard ML text into tokens. ML Basis files share its comments and strings.
// It imports elaborate/annotation and internal/.
package lexer

import (
	"strings"
	"unicode/utf8"

	"basalt/elaborate/annotation"
	"basalt/internal/diag"
)

// Lexer reads a Text from Offset on. A copy of it reads ahead without disturbing the original.
// Its methods end with Fail on bad input, so they must run under Catch.
type Lexer struct {
	Text     *Text
	Features annotation.Feature
	Offset   int
}

// failure is the panic that Fail raises and Catch stops.
type failure struct{ diag.Diagnostic }

// Fail abandons the reading of a file.
func Fail(d diag.Diagnostic) { panic(failure{d}) }

// Catch runs read, and gives the diagnostic with which it failed, if it did.
func Catch(read func()) (diagnostics []diag.Diagnostic) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			diagnostics = []diag.Diagnostic{cause.Diagnostic}
		default:
			panic(cause)
		}
	}()
	read()
	return nil
}

func (l *Lexer) failf(start, end int, format string, args ...any) {
	Fail(diag.Errorf(l.Text.Span(Pos{int32(start), int32(min(end, len(l.Text.File.Text)))}), format, args...))
}

// class is a set of sorts of character.
type class uint8

const (
	letter class = 1 << iota
	digit
	hexDigit
	bit
	alphanumeric
	symbolic
	space
)

var classes = func() (table [256]class) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for set, members := range map[class]string{
		letter: letters, digit: "0123456789", hexDigit: "0123456789abcdefABCDEF", bit: "01",
		alphanumeric: letters + "0123456789_'", symbolic: "!%&$#+-/:<=>?@\\~`^|*", space: " \t\n\r\f\v",
	} {
		for i := range len(members) {
			table[members[i]] |= set
		}
	}
	return table
}()

// at gives the byte at an offset, or zero past the end.
func (l *Lexer) at(offset int) byte {
	if text := l.Text.File.Text; offset < len(text) {
		return text[offset]
	}
	return 0
}

func (l *Lexer) is(offset int, set class) bool { return classes[l.at(offset)]&set != 0 }

// skip gives the first offset from this one on whose character is not in the set.
func (l *Lexer) skip(offset int, set class) int {
	text := l.Text.File.Text
	for offset < len(text) && classes[text[offset]]&set != 0 {
		offset++
	}
	return offset
}

// SkipBlanks moves past white space and comments.
func (l *Lexer) SkipBlanks() {
	for {
		l.Offset = l.skip(l.Offset, space)
		if l.at(l.Offset) != '(' || l.at(l.Offset+1) != '*' {
			return
		}
		l.skipComment()
	}
}

func (l *Lexer) skipComment() {
	text, start := l.Text.File.Text, l.Offset
	depth := 0
	for i := start; i+1 < len(text); {
		switch {
		case text[i] == '(' && text[i+1] == '*':
			if l.at(i+2) == ')' && l.Features.Has(annotation.LineComments) {
				line, _, _ := strings.Cut(text[i:], "\n")
				i += len(line)
			} else {
				depth++
				i += 2
			}
		case text[i] == '*' && text[i+1] == ')':
			depth--
			i += 2
		default:
			i++
			continue
		}
		if depth == 0 {
			if l.Offset = i; strings.HasPrefix(text[start:], "(*#line") {
				l.Text.noteDirective(text[start:i], int32(i))
			}
			return
		}
	}
	d := diag.Errorf(l.Text.Span(Pos{int32(start), int32(start + 2)}), "this comment is never closed")
	switch inner := strings.Index(text[start+2:], "(*"); {
	case l.at(start+2) == ')':
		d = d.Help("`(*)` opens a comment; for multiplication as a function, write `(op * )`")
	case inner >= 0 && !strings.Contains(text[start+2:start+2+inner], "*)"):
		d = d.With(l.Text.Span(Pos{int32(start + 2 + inner), int32(start + 4 + inner)}), "comments nest, so this opens another inside it").Help("give each its `*)`")
	default:
		d = d.Help("end it with `*)`")
	}
	Fail(d)
}

var punctuation = [256]Kind{'(': LParen, ')': RParen, '[': LBracket, ']': RBracket, '{': LBrace, '}': RBrace, ',': Comma, ';': Semicolon}

// Next reads a token.
func (l *Lexer) Next() Token {
	l.SkipBlanks()
	start := l.Offset
	kind, end := l.scan(start)
	l.Offset = end
	return Token{kind, Pos{int32(start), int32(end)}}
}

func (l *Lexer) scan(start int) (Kind, int) {
	text := l.Text.File.Text
	if start >= len(text) {
		return EOF, start
	}
	switch c := text[start]; {
	case classes[c]&letter != 0:
		return l.identifier(start)
	case punctuation[c] != EOF:
		return punctuation[c], start + 1
	case classes[c]&digit != 0, c == '~' && l.is(start+1, digit):
		return l.number(start)
	case c == '"':
		return String, l.text(start, nil)
	case c == '#' && l.at(start+1) == '"':
		return Char, l.text(start+1, nil)
	case classes[c]&symbolic != 0:
		end := l.skip(start, symbolic)
		return classify(text[start:end]), end
	case c == '\'':
		return Tyvar, l.skip(start, alphanumeric)
	case c == '_':
		end := l.skip(start, alphanumeric)
		if kind := classify(text[start:end]); kind != Ident {
			return kind, end
		}
		return Underscore, start + 1
	case strings.HasPrefix(text[start:], "..."):
		return Ellipsis, start + 3
	}
	l.Reject(start)
	return EOF, start
}

// Reject fails on a character that starts no token.
func (l *Lexer) Reject(offset int) {
	r, size := utf8.DecodeRuneInString(l.Text.File.Text[offset:])
	if r == utf8.RuneError {
		l.failf(offset, offset+1, "illegal byte 0x%02X", l.at(offset))
	}
	Fail(diag.Errorf(l.Text.Span(Pos{int32(offset), int32(offset + size)}), "illegal character %q", r).Help(l.characterAdvice(offset, r)))
}

func (l *Lexer) characterAdvice(offset int, r rune) string {
	switch {
	case strings.ContainsRune("“”‘’", r):
		return `strings take plain quotes: "`
	case r != '.':
		return ""
	case l.at(offset+1) == '.':
		return "there are no ranges; `List.tabulate (n, fn i => i)` gives the numbers from 0 to n - 1"
	case offset > 0 && strings.IndexByte("+-*/", l.at(offset-1)) >= 0:
		return "leave the dot out: reals use the same operators as integers"
	case offset > 0 && l.is(offset-1, alphanumeric) && l.is(offset+1, digit):
		return "a tuple's field is selected as in `#1 pair`"
	case offset > 0 && l.is(offset-1, digit), l.is(offset+1, digit):
		return "a real constant has digits on both sides of its point, as in `1.0` and `0.5`"
	case l.at(offset+1) == '(' || l.at(offset+1) == '[':
		return "index with `Array.sub (a, i)` or `String.sub (s, i)`, and store with `Array.update (a, i, x)`"
	case l.is(offset+1, letter):
		return "a record's field is selected as in `#name record`"
	}
	return "functions are composed with `o`"
}

func (l *Lexer) identifier(start int) (Kind, int) {
	text := l.Text.File.Text
	end := l.skip(start, alphanumeric)
	if kind := classify(text[start:end]); kind != Ident || l.at(end) != '.' || !l.is(end+1, letter|symbolic) {
		return kind, end
	}
	for l.at(end) == '.' && l.is(end+1, letter) {
		part := end + 1
		if end = l.skip(part, alphanumeric); classify(text[part:end]) != Ident {
			l.failf(part, end, "the reserved word `%s` cannot be part of a long identifier", text[part:end])
		}
	}
	if l.at(end) == '.' && l.is(end+1, symbolic) {
		end = l.skip(end+1, symbolic)
	}
	return LongID, end
}

// digits gives the end of the digits that start at offset, which is offset if there are none.
func (l *Lexer) digits(offset int, set class) int {
	end := l.skip(offset, set)
	for end > offset && l.Features.Has(annotation.ExtendedNumConsts) {
		next := end
		for l.at(next) == '_' {
			next++
		}
		if !l.is(next, set) {
			break
		}
		end = l.skip(next, set)
	}
	return end
}

var radixPrefixes = [...]struct {
	prefix string
	kind   Kind
	set    class
}{{"0wx", Word, hexDigit}, {"0wb", Word, bit}, {"0w", Word, digit}, {"0x", Int, hexDigit}, {"0b", Int, bit}}

func (l *Lexer) number(start int) (Kind, int) {
	first := start
	if l.at(start) == '~' {
		first++
	}
	for _, radix := range radixPrefixes {
		allowed := (radix.kind == Int || first == start) && (radix.set != bit || l.Features.Has(annotation.ExtendedNumConsts))
		if allowed && strings.HasPrefix(l.Text.File.Text[first:], radix.prefix) && l.is(first+len(radix.prefix), radix.set) {
			return radix.kind, l.digits(first+len(radix.prefix), radix.set)
		}
	}
	kind, end := Int, l.digits(first, digit)
	if l.at(end) == '.' && l.is(end+1, digit) {
		kind, end = Real, l.digits(end+1, digit)
	}
	if l.at(end) == 'e' || l.at(end) == 'E' {
		exponent := end + 1
		if l.at(exponent) == '~' {
			exponent++
		}
		if l.is(exponent, digit) {
			kind, end = Real, l.digits(exponent, digit)
		}
	}
	return kind, end
}
