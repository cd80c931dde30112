package lexer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Names may hold the letters of Latin-9, written whole or as a base and a combining accent.

// composer spells accented letters whole, so that both forms are one name.
var composer = func() *strings.Replacer {
	var pairs []string
	for _, group := range []struct{ accent, bases, whole string }{
		{"\u0300", "AEIOU", "ÀÈÌÒÙ"}, {"\u0301", "AEIOUY", "ÁÉÍÓÚÝ"}, {"\u0302", "AEIOU", "ÂÊÎÔÛ"}, {"\u0303", "ANO", "ÃÑÕ"},
		{"\u0308", "AEIOUY", "ÄËÏÖÜŸ"}, {"\u030a", "A", "Å"}, {"\u030c", "SZ", "ŠŽ"}, {"\u0327", "C", "Ç"},
	} {
		for i, whole := range []rune(group.whole) {
			apart := group.bases[i:i+1] + group.accent
			pairs = append(pairs, apart, string(whole), strings.ToLower(apart), string(unicode.ToLower(whole)))
		}
	}
	return strings.NewReplacer(pairs...)
}()

// nameEnd gives the end of the run of letters, digits, quotes and underscores at an offset.
func (l *lexer) nameEnd(offset int) int {
	for start := offset; ; {
		c := l.byteAt(offset)
		if c < utf8.RuneSelf {
			if (c|0x20 < 'a' || c|0x20 > 'z') && !isDigit(c) && c != '_' && c != '\'' {
				return offset
			}
			offset++
			continue
		}
		r, size := utf8.DecodeRuneInString(l.text[offset:])
		letter := 'À' <= r && r <= 'ÿ' && r != '×' && r != '÷' || strings.ContainsRune("ŠšŽžŒœŸẞ", r)
		if !letter && (offset == start || len(composer.Replace(l.text[offset-1:offset+size])) > size) {
			return offset
		}
		offset += size
	}
}

// name scans the identifier or reserved word at an offset. If there is none, end is that offset.
func (l *lexer) name(offset int) (name string, kind Kind, end int) {
	start := offset
	if l.byteAt(offset) == '\\' && l.byteAt(offset+1) == '#' {
		start += 2
	}
	if end = l.nameEnd(start); end == start || isDigit(l.text[start]) || l.text[start] == '\'' {
		return "", Bad, offset
	}
	if name = l.text[start:end]; utf8.RuneCountInString(name) < len(name) {
		name = composer.Replace(name)
	}
	initial, _ := utf8.DecodeRuneInString(name)
	switch raw := start > offset; {
	case unicode.IsUpper(initial) && raw:
		return "", Bad, offset
	case unicode.IsUpper(initial):
		return name, Upper, end
	case !raw && fixed[name] != EOF:
		return name, fixed[name], end
	}
	return name, Lower, end
}

// Capitalize gives the name of the unit whose file has this stem.
func Capitalize(stem string) string {
	stem = composer.Replace(stem)
	initial, size := utf8.DecodeRuneInString(stem)
	if initial == 'ß' {
		initial = 'ẞ'
	}
	return string(unicode.ToUpper(initial)) + stem[size:]
}
