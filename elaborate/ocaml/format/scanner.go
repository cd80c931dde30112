package format

import "basalt/elaborate/ocaml/ast"

const unbounded = 1<<62 - 1 // OCaml's max_int

// scanner gathers a format's scanning function, which reads every value before it gives any to the receiver.
type scanner struct {
	*builder
	readers []string // the parameters for %r
	steps   []step
	values  []ast.Expr
}

func (b *builder) scanner(items []item) ast.Expr {
	s := &scanner{builder: b}
	s.items("s", items)
	deliver := b.function(b.apply(b.variable("f"), s.values...), b.pattern("f"))
	state := b.pattern("s", "")
	if s.readers != nil {
		state = b.pattern("s", "target")
	}
	return b.continued(s.readers, state, b.block(s.steps, deliver))
}

func (s *scanner) scan(function, source string, args ...ast.Expr) ast.Expr {
	return s.call("Scan_", function, append([]ast.Expr{s.variable(source)}, args...)...)
}

func (s *scanner) do(e ast.Expr) { s.steps = append(s.steps, step{expr: e}) }

func (s *scanner) bind(e ast.Expr) string {
	name := s.fresh()
	s.steps = append(s.steps, step{name, e})
	return name
}

// yield evaluates a value for the receiver.
func (s *scanner) yield(e ast.Expr) string {
	name := s.bind(e)
	s.values = append(s.values, s.variable(name))
	return name
}

func (s *scanner) items(source string, items []item) {
	skipped := 0 // of this item's text, by the conversion before it
	for i := range items {
		it := &items[i]
		switch {
		case it.directive == "Flush":
			s.do(s.scan("finish", source))
		case it.kind != conversion:
			if text := it.text[skipped:]; text != "" {
				s.do(s.scan("text", source, s.string(text)))
			}
			skipped = 0
		default:
			stop := absent
			if (it.letter == 's' || it.letter == '[') && i+1 < len(items) && items[i+1].kind == indication && len(items[i+1].text) > 1 {
				stop, skipped = int(items[i+1].text[1]), 2
			}
			s.conversion(source, it, stop)
		}
	}
}

func (s *scanner) limit(n int) ast.Expr {
	if n < 0 {
		n = unbounded
	}
	return s.int(n)
}

func (s *scanner) conversion(source string, it *item, stop int) {
	for _, size := range []int{it.width, it.precision} {
		if size == star {
			s.yield(s.scan("star", source))
		}
	}
	if it.flags&flagLeft != 0 && it.width != absent {
		s.do(s.scan("reject", source, s.string("%-")))
	}
	switch {
	case it.letter == 'a':
		s.yield(s.scan("printer", source, s.string("%a")))
		s.yield(s.scan("printer", source, s.string("%a")))
	case it.letter == 't':
		s.yield(s.scan("printer", source, s.string("%t")))
	case it.letter == 'r':
		reader := s.fresh()
		s.readers = append(s.readers, reader)
		s.do(s.scan("user", source))
		if value := s.apply(s.variable(reader), s.variable("target")); it.ignored {
			s.bind(value)
		} else {
			s.yield(value)
		}
	case it.letter == '(' || it.letter == '{':
		s.subFormat(source, it)
	case it.ignored:
		s.do(s.scan("skip", source, s.function(s.token(source, it, stop), s.pattern(source))))
	default:
		s.yield(s.token(source, it, stop))
	}
}

func (s *scanner) subFormat(source string, it *item) {
	var inner string
	if it.ignored {
		inner = s.bind(s.call("Recast_", "skip_format", s.variable(source), s.limit(it.width), s.string(digest(it.inner))))
	} else {
		format := s.yield(s.call("Recast_", "read_format", s.variable(source), s.limit(it.width), s.witness(it)))
		if it.letter == '(' {
			inner = s.bind(s.call("Recast_", "replay", s.variable(source), s.variable(format)))
		}
	}
	if it.letter == '(' {
		s.items(inner, it.inner)
		s.do(s.call("Recast_", "finish_scanning", s.variable(source), s.variable(inner)))
	}
}

// token reads the value of a simple conversion.
func (s *scanner) token(source string, it *item, stop int) ast.Expr {
	letter, width := s.char(it.letter), s.limit(it.width)
	switch it.letter {
	case 'd', 'i', 'u', 'x', 'X', 'o':
		return s.scan(it.integerName(), source, letter, width)
	case 'l', 'n', 'L', 'N':
		return s.scan("counter", source, letter)
	case 's':
		return s.scan("string", source, width, s.int(stop))
	case '[':
		return s.scan("members", source, width, s.int(stop), s.string(it.text))
	case 'S':
		return s.scan("quoted", source, width)
	case 'c':
		if it.width == 0 {
			return s.scan("next_char", source)
		}
		return s.scan("char", source)
	case 'C':
		return s.scan("quoted_char", source)
	case 'b', 'B':
		return s.scan("bool", source)
	}
	return s.scan("float", source, letter, width, s.limit(it.precision))
}
