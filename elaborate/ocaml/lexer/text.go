package lexer

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Strings, characters and comments.

// stringEnd gives the offset after the string that opens at an offset, or -1.
func (l *lexer) stringEnd(offset int) int {
	for offset++; offset < len(l.text); offset++ {
		switch l.text[offset] {
		case '"':
			return offset + 1
		case '\\':
			offset++
		}
	}
	return -1
}

// newlineEnd gives the offset after the line end at an offset, or that offset if there is none.
func (l *lexer) newlineEnd(offset int) int {
	if l.byteAt(offset) == '\r' && l.byteAt(offset+1) == '\n' {
		return offset + 2
	}
	if l.byteAt(offset) == '\n' {
		return offset + 1
	}
	return offset
}

func (l *lexer) plainString() {
	end := l.stringEnd(l.at)
	if end < 0 {
		l.failUnclosedString()
		return
	}
	if body := l.text[l.at+1 : end-1]; !strings.ContainsAny(body, "\\\r") {
		l.emit(String, end, body)
		return
	}
	var value []byte
	for at := l.at + 1; at < end-1; {
		switch {
		case l.newlineEnd(at) > at:
			value, at = append(value, '\n'), l.newlineEnd(at)
		case l.text[at] != '\\':
			value, at = append(value, l.text[at]), at+1
		case l.newlineEnd(at+1) > at+1:
			at = l.skip(l.newlineEnd(at+1), " \t")
		default:
			bytes, after, fault := l.escape(at)
			if fault != "" {
				l.fail(at, after, end, "%s %s", l.text[at:after], fault)
				return
			}
			value, at = append(value, bytes...), after
		}
	}
	l.emit(String, end, string(value))
}

// failUnclosedString blames the first string with a line break in it, since a lost quote inverts all that follow.
func (l *lexer) failUnclosedString() {
	for i, token := range l.tokens {
		spelling := l.text[token.Span.Start:token.Span.End]
		if token.Kind == String && spelling[0] == '"' && strings.Contains(strings.ReplaceAll(strings.ReplaceAll(spelling, "\r", ""), "\\\n", ""), "\n") {
			line, _ := l.file.Position(int32(l.at))
			l.tokens, l.file = l.tokens[:i], token.Span.File
			start := int(token.Span.Start)
			l.fail(start, start+1, len(l.text), "the string on line %d is not closed, perhaps because this one runs past the end of its line", line)
			return
		}
	}
	l.fail(l.at, l.at+1, len(l.text), "this string is not closed")
}

var numericEscape = regexp.MustCompile(`^\\(?:\d{3}|o[0-7]{3}|x[[:xdigit:]]{2}|u\{[[:xdigit:]]+\})`)

// escape decodes the backslash at an offset. One that starts no escape stands for itself.
func (l *lexer) escape(offset int) (bytes string, end int, fault string) {
	if i := strings.IndexByte(`\'" ntbr`, l.byteAt(offset+1)); i >= 0 {
		return "\\'\" \n\t\b\r"[i : i+1], offset + 2, ""
	}
	spelling := numericEscape.FindString(l.text[offset:])
	if spelling == "" {
		return `\`, offset + 1, ""
	}
	digits, base, end := spelling[1:], 10, offset+len(spelling)
	switch spelling[1] {
	case 'o':
		digits, base = spelling[2:], 8
	case 'x':
		digits, base = spelling[2:], 16
	case 'u':
		digits = spelling[3 : len(spelling)-1]
		code, _ := strconv.ParseInt(digits, 16, 32)
		if len(digits) > 6 || !utf8.ValidRune(rune(code)) {
			return "", end, "is not a Unicode scalar value of at most six digits"
		}
		return string(rune(code)), end, ""
	}
	code, err := strconv.ParseUint(digits, base, 8)
	if err != nil {
		return "", end, "is out of range: a character is at most 255"
	}
	return string([]byte{byte(code)}), end, ""
}

// characterAt decodes the character literal at an offset. If there is none, end is that offset.
func (l *lexer) characterAt(offset int) (value string, end int, fault string) {
	switch body, c := offset+1, l.byteAt(offset+1); {
	case l.newlineEnd(body) > body:
		value, end = "\n", l.newlineEnd(body)
	case c == '\\' && l.byteAt(body+1) != 'u':
		if value, end, fault = l.escape(body); end == body+1 {
			return "", offset, ""
		}
	case c != '\'' && c != '\\' && body < len(l.text):
		value, end = l.text[body:body+1], body+1
	default:
		return "", offset, ""
	}
	if l.byteAt(end) != '\'' {
		return "", offset, ""
	}
	return value, end + 1, fault
}

// character reads a character, or else the quote of a type variable.
func (l *lexer) character() {
	value, end, fault := l.characterAt(l.at)
	_, size := utf8.DecodeRuneInString(l.text[l.at+1:])
	switch next := l.byteAt(l.at + 1); {
	case fault != "":
		l.fail(l.at, end, end, "%s %s", l.text[l.at:end], fault)
	case end > l.at:
		l.emit(Char, end, value)
	case next == '\\' && l.byteAt(l.at+2) != '#': // '\#let is a type variable
		l.fail(l.at, l.at+2, l.at+3, `this character has a bad escape; those allowed are \\ \' \" \n \t \b \r \ddd \xhh and \oooo`)
	case next == '\'':
		l.fail(l.at, l.at+2, l.at+2, `a character literal cannot be empty; a quote is '\''`)
	case size > 1 && l.byteAt(l.at+1+size) == '\'':
		l.fail(l.at, l.at+size+2, l.at+size+2, "a character is one byte, but this is %d; write a string", size)
	default:
		l.emitSpelling(Quote, l.at+1)
	}
}

var quotedOpening = regexp.MustCompile(`^\{(?:%%?[\pL\w'.]+[ \t\f]*)?([\p{Ll}\p{Mn}_]*)\|`)

// quotedAt finds {id|body|id} at an offset. end is that offset if none opens there, and -1 if it never closes.
func (l *lexer) quotedAt(offset int) (body string, end int) {
	if l.byteAt(offset+1) != '%' && l.byteAt(l.nameEnd(offset+1)) != '|' {
		return "", offset
	}
	opening := quotedOpening.FindStringSubmatch(l.text[offset:])
	if opening == nil {
		return "", offset
	}
	offset += len(opening[0])
	body, rest, closed := strings.Cut(l.text[offset:], "|"+opening[1]+"}")
	if !closed {
		return "", -1
	}
	return body, len(l.text) - len(rest)
}

func (l *lexer) quotedString() bool {
	switch body, end := l.quotedAt(l.at); {
	case end == l.at:
		return false
	case end < 0:
		l.fail(l.at, l.at+1, len(l.text), "this quoted string is not closed")
	case l.text[l.at+1] == '%':
		l.emit(Extension, end, "{%")
	default:
		l.emit(String, end, strings.ReplaceAll(body, "\r\n", "\n"))
	}
	return true
}

// comment skips a comment, in which strings and characters hide what they hold.
func (l *lexer) comment() {
	depth := 0
	for at := l.at; at < len(l.text); {
		end := at
		switch c, next := l.text[at], l.byteAt(at+1); {
		case c == '(' && next == '*':
			depth, end = depth+1, at+2
		case c == '*' && next == ')':
			if depth, end = depth-1, at+2; depth == 0 {
				l.at = end
				return
			}
		case c == '"':
			end = l.stringEnd(at)
		case c == '{':
			_, end = l.quotedAt(at)
		case c == '\'' && next == '\'':
			end = at + 2
		case c == '\'':
			_, end, _ = l.characterAt(at)
		case !isDigit(c):
			end = l.nameEnd(at)
		}
		if end < 0 {
			l.fail(at, at+1, len(l.text), "this string, which is inside a comment, is not closed")
			return
		}
		at = max(end, at+1)
	}
	if l.byteAt(l.at+2) == ')' {
		l.fail(l.at, l.at+3, len(l.text), "this comment is not closed; the operator is written ( * )")
	} else {
		l.fail(l.at, l.at+2, len(l.text), "this comment is not closed")
	}
}
