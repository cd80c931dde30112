package format

import "strings"

// at reads what follows an @. Printf and Scanf take an indication for its text, so none is a mistake.
func (p *parser) at(items []item) []item {
	start := p.next - 1
	if p.accept("%%") {
		return append(items, item{kind: indication, text: "@%", directive: "Escaped"})
	}
	if p.next == p.end || p.text[p.next] == '%' {
		return appendText(items, "@")
	}
	it := item{kind: indication, directive: "Unknown"}
	switch p.take() {
	case '[':
		return p.opening(items, "Open_box", "End_box_spec")
	case '{':
		return p.opening(items, "Open_tag", "End_tag_spec")
	case ']':
		it.directive = "Close_box"
	case '}':
		it.directive = "Close_tag"
	case ',':
		it.directive, it.numbers = "Break", []int{0, 0}
	case ' ':
		it.directive, it.numbers = "Break", []int{1, 0}
	case ';':
		it.directive, it.numbers = "Break", append(p.bracketed("<", 2), 0)
		if len(it.numbers) == 1 {
			it.numbers = []int{1, 0}
		}
		it.numbers = it.numbers[:2]
	case '<':
		if it.numbers = p.bracketed("", 1); it.numbers != nil {
			it.directive = "Size"
		}
	case '?':
		it.directive = "Flush_boxes"
	case '\n':
		it.directive = "Newline"
	case '.':
		it.directive = "Flush_newline"
	case '@':
		it.directive = "Escaped"
	}
	it.text = p.text[start:p.next]
	return append(items, it)
}

// bracketed reads opener, from one up to most integers, and >. If they are not there it reads nothing.
func (p *parser) bracketed(opener string, most int) []int {
	start := p.next
	var numbers []int
	for ok := p.accept(opener); ok; {
		p.next = p.end - len(strings.TrimLeft(p.rest(), " "))
		if numbers != nil && p.accept(">") {
			return numbers
		}
		sign := 1
		if p.accept("-") {
			sign = -1
		}
		n := p.number()
		ok = n != absent && len(numbers) < most
		numbers = append(numbers, sign*n)
	}
	p.next = start
	return nil
}

// opening reads the <spec> of a box or a tag. One that holds conversions is gathered as the program runs.
func (p *parser) opening(items []item, whole, gathered string) []item {
	start, spec := p.next-2, ""
	if length := strings.IndexByte(p.rest(), '>'); length > 0 && p.accept("<") {
		spec = p.rest()[:length-1]
		if strings.ContainsAny(spec, "%@") {
			items = append(items, item{kind: indication, text: p.text[start:p.next], directive: "Start_spec"})
			inner := parser{text: p.text, next: p.next, end: p.next + len(spec), depth: p.depth}
			items = append(items, inner.items("")...)
			p.next, p.fault = p.next+length, inner.fault
			return append(items, item{kind: indication, text: ">", directive: gathered})
		}
		p.next += length
	}
	return append(items, item{kind: indication, text: p.text[start:p.next], directive: whole, spec: &spec})
}
