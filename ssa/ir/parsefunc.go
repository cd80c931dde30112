package ir

import (
	"math"
	"slices"

	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/internal/source"
)

// origin gives the place of a line of the present function.
func (in *parser) origin(l *line) origin.ID {
	if !in.addsOrigins {
		return 0
	}
	return in.p.Origins.Add(l.whole, in.f.Name)
}

func (in *parser) operand(l *line) Var {
	if v, ok := in.vars.indexes[l.peek()]; ok {
		l.next()
		return Var(v)
	}
	return in.f.NewConst(in.constant(l))
}

func (in *parser) operands(l *line, closing string) (vars []Var) {
	l.list(closing, func() { vars = append(vars, in.operand(l)) })
	return vars
}

func (in *parser) binding(l *line) Var {
	name := in.vars.declare(l, len(in.f.Vars))
	return in.f.NewVar(in.annotation(l), name)
}

func (in *parser) params(l *line) (vars []Var) {
	if l.accept("(") {
		l.list(")", func() { vars = append(vars, in.binding(l)) })
	}
	return vars
}

// function reads a function up to its closing brace, and reports whether it is marked as Main.
func (in *parser) function(f *Func, lines []line) (isMain bool) {
	in.f, in.vars, in.blocks = f, newScope("variable"), newScope("block")
	header := &lines[0]
	header.expect("fun")
	header.next()
	f.Blocks[0].Params = in.params(header)
	for more := header.accept(":"); more; more = header.accept(",") {
		f.Results = append(f.Results, in.typeName(header))
	}
	f.TopLevel, f.Entry, isMain = header.accept("toplevel"), header.accept("entry"), header.accept("main")
	header.expect("{")
	header.expect("")
	f.Origin = in.origin(header)
	spans := [][]source.Span{{header.whole}}

	// Blocks come in any order, so every definition is read before any use.
	type code struct {
		rest   *line
		block  BlockID
		result Var
	}
	var body []code
	for i := range lines[1:] {
		l, c := &lines[i+1], code{rest: &lines[i+1], block: BlockID(len(f.Blocks) - 1)}
		if l.tokens[len(l.tokens)-1] == ":" {
			in.blocks.declare(l, len(f.Blocks))
			f.NewBlock(in.params(l)...)
			l.expect(":")
			l.expect("")
			spans = append(spans, []source.Span{l.whole})
			continue
		}
		spans[c.block] = append(spans[c.block], l.whole)
		if len(l.tokens) > 1 && l.tokens[1] == ":" {
			c.result = in.binding(l)
			l.expect("=")
		}
		body = append(body, c)
	}
	in.codeSpans = append(in.codeSpans, spans)
	for i, c := range body {
		block := &f.Blocks[c.block]
		if i+1 < len(body) && body[i+1].block == c.block {
			block.Stmts = append(block.Stmts, in.stmt(c.rest, c.result))
			continue
		}
		if c.result != 0 {
			failAt(c.rest.whole, "a block must end with an exit, which has no result")
		}
		block.Exit = in.exit(c.rest)
		c.rest.expect("")
	}
	for _, block := range spans {
		if len(block) == 1 {
			failAt(block[0], "this block is empty")
		}
	}
	return isMain
}

func (in *parser) stmt(l *line, result Var) Stmt {
	name := l.next()
	op, ok := prim.Named(name)
	if !ok && slices.Contains(exitNames[:], name) {
		l.fail("%s ends a block, so a label must follow it", name)
	} else if !ok {
		l.fail("unknown primitive %s", name)
	}
	s, variant := Stmt{Op: op, Result: result, Origin: in.origin(l)}, ""
	switch op {
	case prim.New:
		s.Variant = in.variant(l, in.f.TypeOf(result))
	case prim.GlobalGet, prim.GlobalSet:
		s.Index = in.globals.read(l)
	case prim.CCall, prim.Address:
		s.Index = in.foreigns.read(l)
	case prim.Get, prim.Set:
		if l.peek() != "." {
			variant = l.next()
		}
	}
	if op != prim.New && op <= prim.Set && l.accept(".") {
		s.Index = int32(min(l.integer(l.next()), math.MaxInt32))
	}
	if s.Args = in.operands(l, ""); variant != "" && len(s.Args) > 0 {
		s.Variant = in.variants[in.f.TypeOf(s.Args[0])].find(l, variant)
	}
	return s
}

func (in *parser) exit(l *line) Exit {
	kind := slices.Index(exitNames[:], l.peek())
	if kind < 0 {
		failAt(l.ahead(), "a block ends with %s, which is not an exit", describe(l.peek()))
	}
	l.next()
	e := Exit{Kind: ExitKind(kind), Origin: in.origin(l)}
	edge := func(keyword string) BlockID {
		if !l.accept(keyword) {
			return 0
		}
		return BlockID(in.blocks.read(l))
	}
	switch e.Kind {
	case Goto:
		if e.Target = BlockID(in.blocks.read(l)); l.accept("(") {
			e.Args = in.operands(l, ")")
		}
	case Call, TailCall:
		e.Callee = FuncID(in.funcs.read(l))
		l.expect("(")
		e.Args, e.Target, e.Handler = in.operands(l, ")"), edge("to"), edge("handle")
	case Switch:
		e.Args = []Var{in.operand(l)}
		l.expect("[")
		l.list("]", func() {
			e.Cases = append(e.Cases, Case{Key: in.key(l, in.f.TypeOf(e.Args[0])), Target: BlockID(in.blocks.read(l)), Count: count(l)})
		})
		e.Target = edge("else")
	default:
		e.Args = in.operands(l, "")
	}
	e.Count = count(l)
	return e
}

func count(l *line) Count {
	if !l.accept("*") {
		return 0
	}
	return CountOf(float64(l.integer(l.next())))
}

func (in *parser) key(l *line, t TypeID) uint64 {
	switch {
	case t.IsWord():
		return word(l, l.next(), t)
	case len(in.variants[t].indexes) == 0:
		return l.integer(l.next())
	}
	return uint64(in.variant(l, t))
}
