package format

import (
	"fmt"
	"strings"
)

// A style is a conversion's letter and these flags. lib/ocaml/print_.ml reads it.
const (
	flagLeft = 256 << iota
	flagZero
	flagPlus
	flagSpace
	flagSharp
	flagPrecise // there is a precision
)

const (
	absent = -1 // a width or precision that is not written
	star   = -2 // one that is an argument

	maxNumber = 1<<57 - 9 // the length of OCaml's longest string
	maxDepth  = 6         // of %( and %{, each of which is expanded three times
)

type kind uint8

const (
	plain      kind = iota // text
	indication             // of Format, which starts with @; or %!
	conversion
)

// item is one part of a format.
type item struct {
	kind kind
	text string // what a plain item or an indication stands for outside Format; the members of %[...]

	directive string // an indication's constructor of Format_.directive, whose arguments are one of these
	numbers   []int
	spec      *string

	letter, size     byte // of a conversion; size is l, n, L or 0
	flags            int
	width, precision int
	ignored          bool   // by the flag _
	inner            []item // of %( and %{
}

// fault is a mistake at an offset of the format.
type fault struct {
	offset  int
	message string
}

// parser reads text[next:end]. After a fault it reads nothing more.
type parser struct {
	text      string
	next, end int
	depth     int
	fault     *fault
}

func (p *parser) fail(offset int, format string, args ...any) {
	if p.fault == nil {
		p.fault = &fault{offset, fmt.Sprintf(format, args...)}
	}
	p.next = p.end
}

func (p *parser) rest() string { return p.text[p.next:p.end] }

func (p *parser) accept(prefix string) bool {
	found := strings.HasPrefix(p.rest(), prefix)
	if found {
		p.next += len(prefix)
	}
	return found
}

func (p *parser) take() byte {
	if p.next == p.end {
		p.fail(p.end, "unexpected end of format")
		return 0
	}
	p.next++
	return p.text[p.next-1]
}

// items reads up to and past closer, or to the end if closer is empty.
func (p *parser) items(closer string) []item {
	var items []item
	for p.next < p.end && p.fault == nil {
		switch {
		case closer != "" && p.accept(closer):
			return items
		case p.accept("%"):
			items = p.percent(items)
		case p.accept("@"):
			items = p.at(items)
		default:
			length := strings.IndexAny(p.rest(), "%@")
			if length < 0 {
				length = len(p.rest())
			}
			items = appendText(items, p.rest()[:length])
			p.next += length
		}
	}
	if closer != "" {
		p.fail(p.end, "unclosed sub-format, expected %q", closer)
	}
	return items
}

// appendText joins neighbouring texts, unless @<n> gives the size of the first.
func appendText(items []item, text string) []item {
	if last := len(items) - 1; last >= 0 && items[last].kind == plain && (last == 0 || items[last-1].directive != "Size") {
		items[last].text += text
		return items
	}
	return append(items, item{text: text})
}

// number reads digits, or gives absent.
func (p *parser) number() int {
	n := absent
	for start := p.next; p.next < p.end && '0' <= p.text[p.next] && p.text[p.next] <= '9'; {
		if n = max(n, 0)*10 + int(p.take()-'0'); n > maxNumber {
			p.fail(start, "this number is too large")
		}
	}
	return n
}

func (p *parser) numberOrStar() int {
	if p.accept("*") {
		return star
	}
	return p.number()
}

// percent reads what follows a %. Like ocamlopt -no-strict-formats, it ignores flags that have no meaning.
func (p *parser) percent(items []item) []item {
	start := p.next - 1
	it := item{kind: conversion, ignored: p.accept("_"), precision: absent}
	for p.next < p.end {
		flag := strings.IndexByte("-0+ #", p.text[p.next])
		if flag < 0 {
			break
		}
		it.flags |= flagLeft << flag
		p.next++
	}
	if it.width = p.numberOrStar(); it.width == absent && it.flags&(flagZero|flagLeft) == flagZero {
		it.width = 0
	}
	if p.accept(".") {
		if p.accept("-") && it.width == absent {
			it.flags |= flagLeft
		} else {
			p.accept("+")
		}
		it.flags |= flagPrecise
		if it.precision = p.numberOrStar(); it.precision == absent {
			it.precision = 0
		}
	}
	it.letter = p.take()
	if rest := p.rest(); strings.IndexByte("lnL", it.letter) >= 0 && rest != "" && strings.IndexByte("diuxXo", rest[0]) >= 0 {
		it.size, it.letter = it.letter, p.take()
	}
	if it.ignored && strings.IndexByte("at!%@,", it.letter) >= 0 {
		p.incompatible(start, '_', it.letter)
	}
	p.settleSizes(&it, start)
	switch it.letter {
	case '%', '@':
		return appendText(items, string(it.letter))
	case ',':
		return items
	case '!':
		it = item{kind: indication, directive: "Flush"}
	case '[':
		it.text = p.characterSet()
	case '(':
		it.inner = p.subFormat(start, "%)")
	case '{':
		it.inner = p.subFormat(start, "%}")
	default:
		if it.digest() == "" {
			p.fail(p.next-1, "invalid conversion %q", "%"+string([]byte{it.letter}))
		}
	}
	return append(items, it)
}

// settleSizes keeps only the width and precision that the conversion uses.
func (p *parser) settleSizes(it *item, start int) {
	switch it.letter {
	case 'd', 'i', 'u', 'x', 'X', 'o', 'f', 'e', 'E', 'g', 'G', 'F', 'h', 'H':
	case 's', 'S', 'b', 'B':
		if it.width == absent {
			it.width = it.precision
		}
		it.precision, it.flags = absent, it.flags&flagLeft
	case 'c', '[', '(', '{':
		if it.width == star {
			p.incompatible(start, '*', it.letter)
		}
		it.precision = absent
	default:
		it.width, it.precision, it.flags = absent, absent, 0
	}
	if it.ignored && (it.width == star || it.precision == star) {
		p.incompatible(start, '*', '_')
	}
}

func (p *parser) incompatible(start int, a, b byte) {
	p.fail(start, "%q is incompatible with %q in %q", a, b, p.text[start:p.next])
}

func (p *parser) subFormat(start int, closer string) []item {
	if p.depth++; p.depth > maxDepth {
		p.fail(start, "sub-formats nest more than %d deep", maxDepth)
	}
	inner := p.items(closer)
	p.depth--
	return inner
}

// characterSet reads what follows %[, and gives 256 bits.
func (p *parser) characterSet() string {
	var set [32]byte
	member := func() byte {
		c := p.take()
		if c == '%' && !p.accept("%") {
			if !p.accept("@") {
				p.fail(p.next-1, "'%%' alone is not accepted in character sets, use %%%% instead")
			}
			return '@'
		}
		return c
	}
	negated := p.accept("^")
	for first := true; p.fault == nil && (first || !p.accept("]")); first = false {
		low := member()
		high := low
		if !strings.HasPrefix(p.rest(), "-]") && p.accept("-") {
			high = member()
		}
		for c := int(low); c <= int(high); c++ {
			set[c/8] |= 1 << (c % 8)
		}
	}
	if negated {
		for i := range set {
			set[i] = ^set[i]
		}
	}
	return string(set[:])
}
