package check

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// boundVar is a variable that a pattern or a declaration binds.
type boundVar struct {
	name  ast.Name
	value *modules.Value
}

func (c *checker) newVariable(name ast.Name, t *types.Type) boundVar {
	scheme := types.Scheme{Body: t}
	v := boundVar{name, &modules.Value{Scheme: scheme, Span: c.span(name), Ref: c.site.VarRef(c.builder.NewVar(c.qualify(name.Text), scheme))}}
	c.checkBindable(name, modules.Variable)
	c.define(name, modules.ValueSpace, v.value)
	return v
}

// patterns elaborates the patterns of one rule, and brings their variables into scope.
type patterns struct {
	*checker
	mark  modules.Mark
	bound []boundVar
	// again holds the variables of the first alternatives of the enclosing or-patterns.
	again []boundVar
}

func (c *checker) newPatterns() patterns { return patterns{checker: c, mark: c.scope.Mark()} }

// matches checks that a pattern of type own can match a value of type t.
func (p *patterns) matches(t, own *types.Type, at ast.Pos) {
	clash := p.unifyAt(t, own, at)
	if clash == nil {
		return
	}
	words := complaint{"this pattern cannot match the value", "value", "pattern"}
	d := p.explain(diag.Errorf(p.span(at), "%s", words.message), t, own, words, clash)
	if d, swallowed := p.withSwallowing(d, p.match, at); swallowed {
		p.reportMisreading(d)
	} else {
		p.Report(d)
	}
}

// pat elaborates a pattern that must match a value of type t.
func (p *patterns) pat(pat ast.Pat, t *types.Type) coreml.Pat {
	var result coreml.Pat
	if p.enter(pat) {
		result = p.form(pat, t)
		p.leave()
	}
	if result == nil {
		p.store.Invalidate(t)
		result = &coreml.WildPat{}
	}
	if result.TypeOf() == 0 {
		typed(p.checker, t, result)
	}
	return result
}

// form gives a node that may not yet be tied to its type, or nil after an error.
func (p *patterns) form(pat ast.Pat, t *types.Type) coreml.Pat {
	switch pat := pat.(type) {
	case *ast.WildPat:
		return &coreml.WildPat{}
	case *ast.Literal:
		if pat.Kind == lexer.Real {
			p.Report(diag.Errorf(p.span(pat), "a real constant cannot be a pattern").Help("bind a variable, and test it with `Real.==` in an `if`"))
			return nil
		}
		constant := &coreml.ConstPat{}
		p.matches(t, p.literal(pat, &constant.Value), pat.Pos)
		return constant
	case *ast.Ident:
		if !p.checkNonfix(pat) {
			return nil
		}
		if pat.Path == nil && !p.isConstructor(pat.Name) {
			return p.variable(pat, t)
		}
		return p.constructed(pat, pat, nil, t)
	case *ast.FlatPat:
		if p.explaining && p.reportForeignPattern(pat) {
			return nil
		}
		if resolved, ok := resolveInfix(p.checker, patGrammar{}, pat.Items); ok {
			return p.form(resolved, t)
		}
		p.salvage(pat.Items...)
	case *ast.AppPat:
		if con, ok := pat.Con.(*ast.Ident); ok {
			return p.constructed(pat, con, pat.Arg, t)
		}
		p.reportMisreading(diag.Errorf(p.span(pat.Con), "only a constructor can be applied in a pattern").
			Help("a constructor takes one argument: write `C (x, y)` for a pair, and `C (D x)` for a constructor inside another"))
		p.salvage(pat.Arg)
	case *ast.TuplePat:
		return p.tuple(pat, t)
	case *ast.RecordPat:
		return p.record(pat, t)
	case *ast.ListPat:
		return p.list(pat, t)
	case *ast.TypedPat:
		return p.pat(pat.Pat, p.constrained(pat.Type, t, pat.Pos))
	case *ast.AsPat:
		return p.layered(pat, t)
	case *ast.OrPat:
		return p.alternatives(pat, t)
	}
	return nil
}

// salvage binds the variables of patterns with an error, so that their uses cause no more.
func (p *patterns) salvage(pats ...ast.Pat) {
	for _, pat := range pats {
		if id, ok := pat.(*ast.Ident); !ok || id.Path == nil && !p.isConstructor(id.Name) {
			if operator, _ := p.infixOf(pat); operator == nil {
				p.pat(pat, p.store.Invalid)
			}
		}
	}
}

func (p *patterns) constrained(constraint ast.Type, t *types.Type, at ast.Pos) *types.Type {
	wanted := p.typ(constraint)
	p.unify(wanted, t, at, complaint{"the value does not have the type of this pattern", "pattern", "value"})
	return wanted
}

func (p *patterns) variable(id *ast.Ident, t *types.Type) *coreml.VarPat {
	name := ast.Name{Pos: id.Pos, Symbol: id.Name}
	var v boundVar
	if i := slices.IndexFunc(p.again, func(v boundVar) bool { return v.name.Symbol == id.Name }); i >= 0 {
		v = boundVar{name, p.again[i].value}
		p.unify(v.value.Scheme.Body, t, id.Pos, complaint{name.Text + " has different types in two alternatives", "before", "here"})
	} else {
		v = p.newVariable(name, t)
	}
	p.bound = append(p.bound, v)
	p.bindOnce(name, modules.ValueSpace, v.value, p.mark)
	return &coreml.VarPat{Var: v.value.Ref.Var()}
}

func (p *patterns) layered(pat *ast.AsPat, t *types.Type) coreml.Pat {
	if pat.Type != nil {
		t = p.constrained(pat.Type, t, pat.Var.To(pat.Type.At()))
	}
	if p.isConstructor(pat.Var.Name) {
		p.errorf(pat.Var, "%s is a constructor, so it cannot stand before `as`", pat.Var)
		return p.pat(pat.Pat, t)
	}
	p.checkNonfix(pat.Var)
	layered := p.variable(pat.Var, t)
	layered.Pat = p.pat(pat.Pat, t)
	return layered
}

// constructed elaborates a constructor with its argument, which may be nil.
func (p *patterns) constructed(whole ast.Pat, id *ast.Ident, arg ast.Pat, t *types.Type) coreml.Pat {
	if con := p.lookupValue(id); con != nil {
		own, _ := p.solver.Instantiate(con.Scheme)
		switch own = types.Resolve(own); {
		case own.Kind == types.Invalid:
		case con.Status == modules.Variable:
			p.errorf(id, "%s is not a constructor", id)
		case own.Kind == types.Arrow && arg == nil:
			p.Report(diag.Errorf(p.span(id), "constructor %s needs an argument", id).Help("write `" + id.String() + " _` to match any"))
		case own.Kind != types.Arrow && arg != nil:
			p.errorf(id, "constructor %s takes no argument", id)
		case arg == nil:
			p.matches(t, own, id.Pos)
			return &coreml.ConPat{Con: con.Ref.Con()}
		default:
			p.matches(t, own.Args[1], whole.At())
			return &coreml.ConPat{Con: con.Ref.Con(), Fields: []coreml.Pat{p.pat(arg, own.Args[0])}}
		}
	}
	if arg != nil {
		p.pat(arg, p.store.Invalid)
	}
	return nil
}

func (c *checker) unknowns(n int) []*types.Type {
	list := c.store.Slice(n)
	for i := range list {
		list[i] = c.store.NewUnknown()
	}
	return list
}

func (p *patterns) tuple(pat *ast.TuplePat, t *types.Type) coreml.Pat {
	own := types.Resolve(t)
	parts := own.Args
	if !own.IsTuple() || len(parts) != len(pat.Elements) {
		parts = p.unknowns(len(pat.Elements))
		p.matches(t, p.store.Tuple(parts), pat.Pos)
	}
	record := &coreml.RecordPat{Fields: make([]coreml.FieldPat, len(parts))}
	for i, element := range pat.Elements {
		record.Fields[i] = coreml.FieldPat{Index: i, Pat: p.pat(element, parts[i])}
	}
	return record
}

func (p *patterns) record(pat *ast.RecordPat, t *types.Type) coreml.Pat {
	labels, order := sortFields(p.checker, pat.Fields)
	parts, record := p.unknowns(len(labels)), &coreml.RecordPat{Fields: make([]coreml.FieldPat, len(labels))}
	if pat.Flexible {
		own := p.solver.NewFlex(labels, slices.Clone(parts), p.span(pat))
		p.matches(t, own, pat.Pos)
		p.deferred = append(p.deferred, func() {
			for i, label := range labels {
				record.Fields[i].Index, _ = types.Resolve(own).FieldIndex(label)
			}
		})
	} else {
		p.matches(t, p.store.Record(labels, parts), pat.Pos)
	}
	for i, written := range order {
		record.Fields[i] = coreml.FieldPat{Index: i, Pat: p.pat(pat.Fields[written].Value, parts[i])}
	}
	return record
}

func (p *patterns) list(pat *ast.ListPat, t *types.Type) coreml.Pat {
	element, tycon := p.store.NewUnknown(), p.builtins.list
	if pat.Vector {
		tycon = p.builtins.vector
	} else if len(pat.Elements) > ast.MaxDepth {
		p.errorf(pat, "a list pattern may have at most %d elements", ast.MaxDepth)
	}
	p.matches(t, p.store.Con(tycon, element), pat.Pos)
	elements := make([]coreml.Pat, len(pat.Elements))
	for i, written := range pat.Elements {
		elements[i] = p.pat(written, element)
	}
	if pat.Vector {
		return &coreml.VectorPat{Elements: elements}
	}
	list, cell := typed(p.checker, t, &coreml.ConPat{Con: p.builtins.nil.Ref.Con()}), p.store.Pair(element, t)
	for _, head := range slices.Backward(elements) {
		pair := typed(p.checker, cell, &coreml.RecordPat{Fields: []coreml.FieldPat{{Index: 0, Pat: head}, {Index: 1, Pat: list}}})
		list = typed(p.checker, t, &coreml.ConPat{Con: p.builtins.cons.Ref.Con(), Fields: []coreml.Pat{pair}})
	}
	return list
}

func (p *patterns) alternatives(pat *ast.OrPat, t *types.Type) coreml.Pat {
	mark, before, outer := p.scope.Mark(), len(p.bound), p.again
	or := &coreml.OrPat{Alternatives: []coreml.Pat{p.pat(pat.Alternatives[0], t)}}
	first := slices.Clone(p.bound[before:])
	p.again = slices.Concat(first, outer)
	for _, alternative := range pat.Alternatives[1:] {
		p.scope.Pop(mark)
		p.bound = p.bound[:before]
		or.Alternatives = append(or.Alternatives, p.pat(alternative, t))
		for _, v := range slices.Concat(absent(first, p.bound[before:]), absent(p.bound[before:], first)) {
			p.Report(diag.Errorf(p.span(v.name), "%s is not bound by every alternative", v.name.Text))
		}
	}
	p.scope.Pop(mark)
	p.bound, p.again = append(p.bound[:before], first...), outer
	for _, v := range first {
		p.scope.Bind(valueName(v.name.Symbol), v.value)
	}
	return or
}

// absent gives those of some variables that are not among others.
func absent(some, others []boundVar) []boundVar {
	return slices.DeleteFunc(slices.Clone(some), func(v boundVar) bool {
		return slices.ContainsFunc(others, func(other boundVar) bool { return other.value == v.value })
	})
}
