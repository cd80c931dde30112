package format

import "basalt/elaborate/ocaml/ast"

// printer gathers the parameters and the body of a format's printing function.
type printer struct {
	*builder
	params []string
	steps  []step
	user   bool // there is a %a or %t
}

func (b *builder) printer(items []item) ast.Expr {
	p := &printer{builder: b}
	p.items("o", items)
	if len(p.steps) == 0 {
		p.do("text", "o", b.string(""))
	}
	state := b.pattern("o", "", "")
	if p.user {
		state = b.pattern("o", "target", "result")
	}
	last := len(p.steps) - 1
	return b.continued(p.params, state, b.block(p.steps[:last], p.steps[last].expr))
}

func (p *printer) param() string {
	name := p.fresh()
	p.params = append(p.params, name)
	return name
}

func (p *printer) do(function, sink string, args ...ast.Expr) {
	p.steps = append(p.steps, step{expr: p.call("Print_", function, append([]ast.Expr{p.variable(sink)}, args...)...)})
}

func (p *printer) items(sink string, items []item) {
	for i := range items {
		switch it := &items[i]; {
		case it.kind == plain:
			p.do("text", sink, p.string(it.text))
		case it.directive == "Size" && (i+1 == len(items) || items[i+1].letter == 'a' || items[i+1].letter == 't'):
			p.do("indicate", sink, p.string(it.text), p.directive(&item{directive: "Idle_size"}))
		case it.kind == indication:
			p.do("indicate", sink, p.string(it.text), p.directive(it))
		case it.ignored:
			p.do("reject", sink, p.string("%_"))
			p.items(sink, substituted(it))
		default:
			p.conversion(sink, it)
		}
	}
}

// substituted gives the items whose values follow a conversion's own.
func substituted(it *item) []item {
	if it.letter == '(' {
		return it.inner
	}
	return nil
}

func (p *printer) directive(it *item) ast.Expr {
	result := &ast.Construct{Node: p.node, Name: p.shared(it.directive)}
	switch {
	case it.spec != nil:
		result.Arg = p.string(*it.spec)
	case len(it.numbers) == 1:
		result.Arg = p.int(it.numbers[0])
	case len(it.numbers) == 2:
		result.Arg = &ast.Tuple{Node: p.node, Elems: []ast.Expr{p.int(it.numbers[0]), p.int(it.numbers[1])}}
	}
	return result
}

// size gives a width or a precision.
func (p *printer) size(sink string, n int) ast.Expr {
	if n != star {
		return p.int(max(n, 0))
	}
	name := p.param()
	p.do("star", sink, p.variable(name))
	return p.variable(name)
}

func (p *printer) conversion(sink string, it *item) {
	style, width, precision := p.int(it.flags|int(it.letter)), p.size(sink, it.width), p.size(sink, it.precision)
	bare := it.flags == 0 && it.width == absent
	value := p.variable(p.param())
	switch it.letter {
	case 'd', 'i', 'u', 'x', 'X', 'o', 'l', 'n', 'L', 'N':
		if bare && it.size == 0 && (it.letter == 'd' || it.letter == 'i') {
			p.do("decimal", sink, value, p.call("Print_", "decimal_text", value))
		} else {
			p.do(it.integerName(), sink, style, width, precision, value)
		}
	case 'f', 'e', 'E', 'g', 'G':
		p.do("float", sink, style, width, precision, value)
	case 'F', 'h', 'H':
		p.do("float_literal", sink, style, width, precision, value)
	case 's':
		if bare {
			p.do("string", sink, value)
		} else {
			p.do("padded", sink, style, width, value)
		}
	case 'S':
		p.do("quoted", sink, style, width, value)
	case 'b', 'B':
		p.do("bool", sink, style, width, value)
	case 'c':
		p.do("char", sink, value)
	case 'C':
		p.do("quoted_char", sink, value)
	case '[':
		p.do("reject", sink, p.string("%["))
		p.do("string", sink, value)
	case 'r':
		p.do("reject", sink, p.string("%r"))
	case 'a', 't':
		args := []ast.Expr{p.variable("target")}
		if it.letter == 'a' {
			args = append(args, p.variable(p.param()))
		}
		p.user = true
		p.do("user", sink)
		p.steps = append(p.steps, step{expr: p.apply(p.variable("result"), p.apply(value, args...))})
	case '{':
		p.do("digest", sink, p.string(digest(it.inner)), p.call("Format_", "text_like", value, p.witness(it)))
	case '(':
		inner := p.fresh()
		text := p.call("Format_", "text_like", value, p.witness(it))
		p.steps = append(p.steps, step{inner, p.call("Recast_", "substitute", p.variable(sink), text)})
		p.items(inner, it.inner)
		p.steps = append(p.steps, step{expr: p.call("Recast_", "finish_printing", p.variable(sink), p.variable(inner))})
	}
}
