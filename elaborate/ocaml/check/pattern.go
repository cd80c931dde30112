package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

const patternClash = "this pattern does not fit the value that it matches"

// patternState is what one pattern, or those of one let, bind.
type patternState struct {
	refines  bool       // it is a case of a match, so it may bring in types and equations
	since    types.Time // those are as old as this
	items    []env.Item
	values   []*env.Value
	tags     []*typed.VariantPat
	unpacked []*unpacking
	// In a later alternative of an or-pattern, earlier has the variables of the first, which it binds again.
	earlier      []*env.Value
	repeated     []repetition
	alternatives int
	// Inside the left of `as`, annotated has a second copy of each annotation, with its own unknown for each _.
	annotated map[typed.Pattern]*types.Type
}

// repetition is a variable in a later alternative.
type repetition struct {
	at    source.Span
	t     *types.Type
	first *env.Value
}

func (c *checker) bindAll(items []env.Item) {
	for _, item := range items {
		c.scope.Bind(item)
	}
}

func (c *checker) patterns(list []ast.Pattern, expected []*types.Type, s *patternState) []typed.Pattern {
	checked := make([]typed.Pattern, len(list))
	for i, p := range list {
		checked[i] = c.pattern(p, expected[i], s)
	}
	return checked
}

func (c *checker) pattern(tree ast.Pattern, expected *types.Type, s *patternState) typed.Pattern {
	expected = c.store.Untracked(expected)
	here := typed.Node{Span: tree.Where(), Type: expected}
	is := func(actual *types.Type) { c.expect(patternClash, here.Span, actual, expected) }
	switch p := tree.(type) {
	case *ast.VarPat:
		return &typed.VarPat{Node: here, Value: c.bindVariable(p.Name, types.Scheme{Body: expected}, s)}
	case *ast.AliasPat:
		if s.annotated == nil {
			s.annotated = map[typed.Pattern]*types.Type{}
			defer func() { s.annotated = nil }()
		}
		inner, start := c.pattern(p.Pattern, expected, s), c.store.Tick()
		scheme := types.Scheme{Body: c.rebuiltType(inner, s.annotated)}
		if s.alternatives == 0 {
			scheme.Binder = c.solver.Generalize(start, scheme.Body)
		}
		return &typed.VarPat{Node: here, Value: c.bindVariable(p.Name, scheme, s), Pattern: inner}
	case *ast.ConstantPat:
		is(c.constantType(p.Value))
		return &typed.ConstantPat{Node: here, Value: p.Value}
	case *ast.RangePat:
		is(c.con(c.world.Char))
		return &typed.RangePat{Node: here, Low: min(p.Low, p.High), High: max(p.Low, p.High)}
	case *ast.TuplePat:
		parts := c.unknowns(len(p.Elems))
		is(c.store.Tuple(parts))
		return &typed.TuplePat{Node: here, Elems: c.patterns(p.Elems, parts, s)}
	case *ast.ConstructPat:
		return c.constructorPattern(p, here, s)
	case *ast.ListPat:
		var rest ast.Pattern = &ast.ConstructPat{Node: p.Node, Name: c.nameAt(p.Span, "[]")}
		for _, elem := range slices.Backward(p.Elems) {
			rest = &ast.ConstructPat{Node: p.Node, Name: c.nameAt(p.Span, "::"), Arg: &ast.TuplePat{Node: p.Node, Elems: []ast.Pattern{elem, rest}}}
		}
		return c.pattern(rest, expected, s)
	case *ast.VariantPat:
		arg := c.admitTag(p.Tag, types.Tag{Matched: true, Constant: p.Arg == nil}, here, patternClash)
		result := &typed.VariantPat{Node: here, Tag: p.Tag.String()}
		if s.tags = append(s.tags, result); p.Arg != nil {
			result.Arg = c.pattern(p.Arg, arg, s)
		}
		return result
	case *ast.TypePat:
		return c.typePattern(p, here, s)
	case *ast.RecordPat:
		return c.recordPattern(p, here, s)
	case *ast.ArrayPat:
		element := c.store.NewUnknown()
		is(c.con(c.world.Array, element))
		return &typed.ArrayPat{Node: here, Elems: c.patterns(p.Elems, slices.Repeat([]*types.Type{element}, len(p.Elems)), s)}
	case *ast.OrPat:
		result := &typed.OrPat{Node: here}
		c.alternatives(p.Alternatives, s, func(alternative ast.Pattern) {
			result.Alternatives = append(result.Alternatives, c.pattern(alternative, expected, s))
		})
		return result
	case *ast.ConstraintPat:
		t := c.annotation(p.Type)
		if decl := c.declOf(expected); decl != nil && decl.InlineOf != nil {
			c.failf(p.Span, "an inline record has no type that an annotation could give")
		}
		is(t)
		inner := c.pattern(p.Pattern, t, s)
		if s.annotated != nil && !c.failed() {
			s.annotated[inner] = c.annotation(p.Type)
		}
		return inner
	case *ast.LazyPat:
		contents := c.store.NewUnknown()
		is(c.con(c.world.Lazy, contents))
		return &typed.LazyPat{Node: here, Pattern: c.pattern(p.Pattern, contents, s)}
	case *ast.UnpackPat:
		return c.unpackPattern(p.Name, here, s)
	case *ast.OpenPat:
		defer c.scope.Restore(c.scope.Mark())
		c.openPath(p.Module)
		return c.pattern(p.Pattern, expected, s)
	case *ast.ExceptionPat:
		c.failf(p.Span, "an exception pattern can only be a whole case of a match")
		c.pattern(p.Pattern, c.con(c.world.Exn), s)
	}
	return &typed.AnyPat{Node: here}
}

func (c *checker) bindVariable(name ast.Name, scheme types.Scheme, s *patternState) *env.Value {
	named := func(v *env.Value) bool { return v.Name == name.Symbol }
	if i := slices.IndexFunc(s.values, named); i >= 0 {
		c.fail(diag.Errorf(name.Span, "the variable %s is bound twice here", name).With(s.values[i].Span, "first here"))
	}
	if i := slices.IndexFunc(s.earlier, named); i >= 0 {
		s.repeated = append(s.repeated, repetition{name.Span, scheme.Body, s.earlier[i]})
		s.values = append(s.values, s.earlier[i])
		return s.earlier[i]
	}
	value := &env.Value{Member: newMember(name), Scheme: scheme}
	s.values, s.items = append(s.values, value), append(s.items, value)
	return value
}

// alternatives runs check on each, and sees that all bind the same variables. Their equations are dropped.
func (c *checker) alternatives(list []ast.Pattern, s *patternState, check func(ast.Pattern)) {
	before, earlier := len(s.values), s.earlier
	var first []*env.Value
	s.alternatives++
	for i, alternative := range list {
		equations, repeated := c.store.Equations(), len(s.repeated)
		s.values = s.values[:before]
		check(alternative)
		c.store.Retract(equations)
		for _, r := range s.repeated[repeated:] {
			c.expect("this variable has another type in an earlier alternative", r.at, r.t, r.first.Scheme.Body)
		}
		if s.repeated = s.repeated[:repeated]; i == 0 {
			first = slices.Clone(s.values[before:])
			s.earlier = slices.Concat(first, earlier)
		}
		for _, v := range slices.Concat(first, s.values[before:]) {
			if !slices.Contains(first, v) || !slices.Contains(s.values[before:], v) {
				c.failf(alternative.Where(), "the variable %s must be bound by every alternative of this pattern", v.Name.Text)
			}
		}
	}
	s.alternatives--
	s.values, s.earlier = append(s.values[:before], first...), earlier
}

// skipped binds the variables of a pattern with an error, so that their uses cause no more.
func (c *checker) skipped(here typed.Node, s *patternState, parts ...ast.Pattern) typed.Pattern {
	for _, part := range parts {
		if part != nil {
			c.pattern(part, c.store.Invalid, s)
		}
	}
	c.store.Invalidate(here.Type)
	return &typed.AnyPat{Node: here}
}

func (c *checker) constructorPattern(p *ast.ConstructPat, here typed.Node, s *patternState) typed.Pattern {
	k := c.chooseConstructor(p.Name, here.Type)
	if k == nil {
		return c.skipped(here, s, p.Arg)
	}
	arg, annotation := p.Arg, ast.Type(nil)
	if constraint, ok := arg.(*ast.ConstraintPat); ok && (p.Types != nil || len(k.Args) > 1) {
		arg, annotation = constraint.Pattern, constraint.Type
	}
	var args []ast.Pattern
	if tuple, ok := arg.(*ast.TuplePat); ok && len(k.Args) > 1 {
		args = tuple.Elems
	} else if _, ok := arg.(*ast.AnyPat); ok {
		args = slices.Repeat([]ast.Pattern{arg}, len(k.Args))
	} else if arg != nil {
		args = []ast.Pattern{arg}
	}
	if !c.hasArity(k, len(args), p.Span) {
		return c.skipped(here, s, arg)
	}
	result := &typed.ConstructPat{Node: here, Constructor: k}
	params := c.openConstructor(k, here, s)
	if p.Types != nil || annotation != nil {
		c.nameExistentials(p, annotation, params, s)
	}
	result.Args = c.patterns(args, params, s)
	return result
}

// openConstructor gives the types of a constructor's arguments in a value of some type.
// That of a GADT may add equations.
func (c *checker) openConstructor(k *env.Constructor, here typed.Node, s *patternState) []*types.Type {
	if k.GADT {
		c.expect(patternClash, here.Span, c.instanceOf(k.Type), here.Type)
	}
	params, t, hidden := c.instantiateConstructor(k, here.Span, s.since)
	if len(hidden) > 0 && !s.refines {
		c.fail(diag.Errorf(here.Span, "the constructor %s hides a type, so it cannot be taken apart by this let", k.Name.Text).Help("use `match`"))
	}
	if !k.GADT || !s.refines {
		c.expect(patternClash, here.Span, t, here.Type)
	} else if !c.agree(c.store.Refine(t, here.Type, s.since), here.Type, t, here.Span, wrongType(patternClash)) {
		c.store.Invalidate(t)
	}
	return params
}

// instantiateConstructor gives a constructor's types, with a new abstract one for each that it hides.
func (c *checker) instantiateConstructor(k *env.Constructor, at source.Span, since types.Time) (params []*types.Type, result *types.Type, hidden []*types.Tycon) {
	vars, copier := existentials(k), c.store.NewInstance()
	for _, v := range vars {
		hidden = append(hidden, c.store.NewLocal("$"+k.Name.Text+"_'"+v.VarName(), at, since))
		copier.Replace(v, c.store.Con(hidden[len(hidden)-1]))
	}
	return copier.Types(k.Args), copier.Type(k.Result), hidden
}

// nameExistentials checks C (type a b) (pattern : annotation).
func (c *checker) nameExistentials(p *ast.ConstructPat, annotation ast.Type, params []*types.Type, s *patternState) {
	if annotation == nil || len(params) == 0 {
		c.failf(p.Span, "naming the types of a constructor needs an annotation on its argument")
		return
	}
	c.store.Tick()
	var decls []*env.TypeDecl
	for _, name := range p.Types {
		decl := c.localType(name, c.store.Now())
		decl.Manifest = c.store.NewUnknown()
		decls, s.items = append(decls, decl), append(s.items, decl)
	}
	whole := params[0]
	if len(params) > 1 {
		whole = c.store.Tuple(params)
	}
	c.expect("this annotation does not fit the constructor", annotation.Where(), c.annotation(annotation), whole)
	var named []*types.Tycon
	for i, decl := range decls {
		t := types.Resolve(decl.Manifest)
		if t.Kind == types.Con && t.Tycon.Local && t.Tycon.Time >= s.since && !slices.Contains(named, t.Tycon) {
			named, t.Tycon.Name = append(named, t.Tycon), decl.Name.Text
		} else if t.Kind != types.Invalid {
			c.failf(p.Types[i].Span, "%s does not name a type that the constructor hides", p.Types[i])
		}
	}
}

// typePattern checks #t, which is the or-pattern of t's tags.
func (c *checker) typePattern(p *ast.TypePat, here typed.Node, s *patternState) typed.Pattern {
	decl := c.lookupType(p.Name)
	if decl == nil {
		return c.skipped(here, s)
	}
	row, ok := c.store.RowOf(c.instanceOf(decl))
	if !ok || !row.IsExact() || len(row.Tags) == 0 {
		c.failf(p.Span, "%s is not an exact polymorphic variant", p.Name)
		return c.skipped(here, s)
	}
	result := &typed.OrPat{Node: here}
	for i, tag := range row.Tags {
		one := &typed.VariantPat{Node: here, Tag: tag.Name}
		if row.Tags[i].Present, row.Tags[i].Matched = false, true; !tag.Constant {
			one.Arg = &typed.AnyPat{Node: typed.Node{Span: p.Span, Type: tag.Args[0]}}
		}
		result.Alternatives, s.tags = append(result.Alternatives, one), append(s.tags, one)
	}
	if c.expect(patternClash, p.Span, c.store.NewVariant(types.Row{Tags: row.Tags}), here.Type); len(row.Tags) == 1 {
		return result.Alternatives[0]
	}
	return result
}
