package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/source"
)

// letItem lowers the let of a structure. That of the library waits, if it can, until one of its names is used,
// and so do the functions of a functor. Not so within recursive modules, which are ordered by what lowering meets.
func (s *site) letItem(bindings *typed.Bindings) {
	s.spend(len(bindings.List))
	if !s.inLibrary() && (s.copyOf == nil || s.openRecursions > 0 || !onlyFunctions(bindings)) {
		s.bindings(bindings, s.prefix, nil)
		return
	}
	if bindings.Rec {
		s.deferred(bindings)
		return
	}
	for _, binding := range bindings.List {
		s.deferred(&typed.Bindings{List: []*typed.Binding{binding}})
	}
}

func onlyFunctions(bindings *typed.Bindings) bool {
	return !slices.ContainsFunc(bindings.List, func(b *typed.Binding) bool {
		_, isFunction := b.Expr.(*typed.Function)
		return !isFunction || plainVariable(b.Pattern) == nil
	})
}

func (s *site) deferred(bindings *typed.Bindings) {
	var declared []*env.Value
	inert := true
	for _, binding := range bindings.List {
		declared, inert = appendVariables(declared, binding.Pattern), inert && isValue(binding.Expr)
	}
	// The library's top level is written in the order of use, which puts each thing after all that it needs.
	later := s
	switch top := s.code == &s.library; {
	case top && declared == nil && !s.from.linked:
		s.from.effects = append(s.from.effects, func() { s.bindings(bindings, s.prefix, nil) })
		return
	case declared == nil || !top && !inert:
		s.bindings(bindings, s.prefix, nil)
		return
	case !top:
		later = s.writingTo(s.code.reserve())
	}
	done := false
	for _, variable := range declared {
		v := &value{}
		v.pending = func() {
			if s.from.link(); !done {
				done = true
				later.bindings(bindings, s.prefix, nil)
			}
			v.pending, v.target = nil, s.valueOf(variable)
			if v.target == v {
				fail(variable.Span, "%s is needed for its own definition", variable.Name.Text)
			}
		}
		s.bind(variable, v)
	}
}

func appendVariables(values []*env.Value, pattern typed.Pattern) []*env.Value {
	parts := typed.Parts(pattern)
	switch p := pattern.(type) {
	case *typed.VarPat:
		values = append(values, p.Value)
	case *typed.OrPat:
		parts = parts[:1]
	}
	for _, part := range parts {
		values = appendVariables(values, part)
	}
	return values
}

// plainVariable gives the variable that a pattern is, or nil.
func plainVariable(pattern typed.Pattern) *env.Value {
	if p, ok := pattern.(*typed.VarPat); ok && p.Pattern == nil {
		return p.Value
	}
	return nil
}

// bindings lowers a let, whose variables get a prefix. whole is the let expression, if it is one.
func (s *site) bindings(bindings *typed.Bindings, prefix string, whole *typed.Let) {
	if s.tailModCons.note(bindings.List); bindings.Rec {
		s.recursive(bindings.List, prefix)
		return
	}
	for _, binding := range bindings.List {
		blamed := binding.Pattern.Base().Span
		if whole != nil && len(bindings.List) == 1 && hasConstructor(binding.Pattern) {
			blamed = whole.Span
		}
		s.binding(binding, prefix, blamed)
	}
}

func hasConstructor(pattern typed.Pattern) bool {
	_, is := pattern.(*typed.ConstructPat)
	return is || slices.ContainsFunc(typed.Parts(pattern), hasConstructor)
}

func (s *site) binding(b *typed.Binding, prefix string, blamed source.Span) {
	variable := plainVariable(b.Pattern)
	other, isVar := b.Expr.(*typed.Var)
	if _, ignored := b.Pattern.(*typed.AnyPat); ignored && isVar {
		return
	}
	if isVar && variable != nil && s.mayAlias(other.Value) {
		target := s.valueOf(other.Value)
		s.bind(variable, s.alias(variable, func() *value { return target }))
		return
	}
	inner, dec := s, &coreml.Val{}
	if b.Binder != nil && b.Exhaustive && isValue(b.Expr) {
		inner, dec.Tyvars = s.generalizing(b.Binder, b.Pattern.Base().Type)
	}
	t := inner.typeOf(b.Pattern.Base().Type)
	if variable != nil {
		inner = inner.naming(variable.Name.Text, prefix, b.Expr)
	}
	dec.Exp = inner.branch(b.Expr, t)
	m := inner.newMatcher(prefix)
	m.tyvars, m.into = dec.Tyvars, s
	if dec.Pat = m.pattern(b.Pattern, t); variable == nil {
		dec.Origin = s.at(b.Span)
	}
	if !b.Exhaustive {
		dec.Failure = s.raiseAt("Match_failure", blamed, s.unitType)
	}
	s.code.add(dec)
}

// mayAlias reports whether a value means the same wherever it is used.
func (s *site) mayAlias(v *env.Value) bool {
	return s.valueOf(v).group == nil && (len(v.Primitive) == 0 || !isLocation(v.Primitive[0]))
}

// naming gives the site of what a let binds to a name.
func (s *site) naming(name, prefix string, bound typed.Expr) *site {
	named := *s
	if _, isFunction := bound.(*typed.Function); isFunction || prefix != "" {
		named.lexical += "." + name
		if named.function = prefix + name; prefix == "" && s.function != "" {
			named.function = s.function + "." + name
		} else if prefix == "" {
			named.function = s.prefix + name
		}
		if named.named = isFunction; !isFunction { // its code runs as part of what encloses it
			named.function = s.function
		}
	}
	return &named
}

// generalizing gives a site where those variables of a binder that the lowered types mention are type variables.
func (s *site) generalizing(binder *types.Binder, mentions ...*types.Type) (*site, []coreml.TyvarID) {
	all := s.newTyvars(len(varsOf(binder)))
	inner := s.under(varsOf(binder), all)
	free := s.freeIn(s.tupleType(mapped(mentions, inner.typeOf)...))
	var vars []*types.Type
	var tyvars []coreml.TyvarID
	for i, v := range all {
		if slices.Contains(free, v) {
			vars, tyvars = append(vars, binder.Vars[i]), append(tyvars, v)
		}
	}
	if len(tyvars) < len(all) {
		inner = s.under(vars, tyvars)
	}
	inner.scope.tyvars = append(inner.scope.tyvars, tyvars...)
	return inner, tyvars
}

// isValue reports whether an expression may be evaluated once for each of its types, or not at all.
func isValue(expr typed.Expr) bool {
	all := func(parts ...typed.Expr) bool {
		return !slices.ContainsFunc(parts, func(e typed.Expr) bool { return !isValue(e) })
	}
	switch e := expr.(type) {
	case nil, *typed.Var, *typed.Literal, *typed.Format, *typed.Function:
		return true
	case *typed.Tuple:
		return all(e.Elems...)
	case *typed.Construct:
		return all(e.Args...)
	case *typed.Variant:
		return all(e.Arg)
	case *typed.List:
		return all(e.Elems...) && all(e.Tail)
	case *typed.Array:
		return len(e.Elems) == 0
	case *typed.Lazy:
		return all(e.Expr)
	case *typed.Field:
		return !e.Field.Mutable && all(e.Record)
	case *typed.If:
		return all(e.Cond, e.Then, e.Else)
	case *typed.Record:
		return all(e.From) && !slices.ContainsFunc(e.Fields, func(f typed.FieldExpr) bool { return f.Field.Mutable || !all(f.Expr) })
	case *typed.Let:
		return !slices.ContainsFunc(e.Bindings.List, func(b *typed.Binding) bool { return !b.Exhaustive || !all(b.Expr) }) && all(e.Body)
	}
	return false
}
