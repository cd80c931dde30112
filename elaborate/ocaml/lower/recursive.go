package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
)

// group is recursive functions that are being lowered.
type group struct {
	polymorphic bool // one was used at another type than its own
}

func (s *site) recursive(bindings []*typed.Binding, prefix string) {
	var functions, others []*typed.Binding
	for _, b := range bindings {
		if _, ok := b.Expr.(*typed.Function); ok {
			functions = append(functions, b)
		} else {
			others = append(others, b)
		}
	}
	if others != nil {
		s.recursiveValues(functions, others, prefix)
		return
	}
	binder := bindings[0].Binder
	if binder != nil && !s.polymorphicRecursion[binder] {
		if s.functions(functions, prefix, binder) {
			return
		}
		s.polymorphicRecursion[binder] = true
	}
	s.functions(functions, prefix, nil)
}

// functions declares recursive functions that generalize binder, unless they turn out to use themselves at other types.
func (s *site) functions(bindings []*typed.Binding, prefix string, binder *types.Binder) (declared bool) {
	own := mapped(bindings, func(b *typed.Binding) *types.Type { return b.Expr.Base().Type })
	inner, dec, g := s, &coreml.Fun{}, &group{}
	if binder != nil {
		inner, dec.Tyvars = s.generalizing(binder, own...)
	}
	values := make([]*value, len(bindings))
	for i, b := range bindings {
		variable, t := plainVariable(b.Pattern), s.like(s.arrow(s.any, s.any), inner.typeOf(own[i]))
		tyvars := slices.DeleteFunc(slices.Clone(dec.Tyvars), func(v coreml.TyvarID) bool { return !slices.Contains(s.freeIn(t), v) })
		values[i] = &value{group: g, variable: s.AddVar(&coreml.Var{Name: prefix + variable.Name.Text, Tyvars: tyvars, Type: t})}
		dec.Vars = append(dec.Vars, values[i].variable)
		s.bind(variable, values[i])
		if !s.inLibrary() {
			put(&s.overflows.recursions, values[i].variable, &recursiveUses{})
		}
	}
	for i, b := range bindings {
		named := inner.naming(plainVariable(b.Pattern).Name.Text, prefix, b.Expr)
		if dec.Lambdas = append(dec.Lambdas, named.functionAt(b.Expr.(*typed.Function), s.Var(dec.Vars[i]).Type)); g.polymorphic {
			return false
		}
	}
	for _, v := range values {
		v.group = nil
	}
	if !s.inLibrary() {
		s.overflows.settle(dec)
	}
	s.repeats(dec.Lambdas...)
	s.code.add(dec)
	return true
}

// knot is a recursive value that is not a function. Until it is defined, functions reach it through a
// cell, and data through a shell: an object with the constructor that it will have, filled in afterwards.
//
//	let rec ones = 1 :: ones
//
// becomes
//
//	val ones = 0 :: []   val made = 1 :: ones   ones.0 := made.0   ones.1 := made.1
type knot struct {
	*site
	head    *block // before all of the group
	binding *typed.Binding
	name    string
	typ     coreml.TypeID
	started bool
	defined coreml.Exp
	cell    *cell
	shell   *shell
}

func (s *site) recursiveValues(functions, others []*typed.Binding, prefix string) {
	head := s.code.reserve()
	knots := mapped(others, func(b *typed.Binding) *knot {
		variable := plainVariable(b.Pattern)
		k := &knot{site: s.naming(variable.Name.Text, prefix, b.Expr), head: head, binding: b, name: prefix + variable.Name.Text}
		k.typ = s.typeOf(b.Pattern.Base().Type)
		s.bind(variable, &value{read: k.read})
		return k
	})
	if functions != nil {
		s.functions(functions, prefix, nil)
	}
	for _, k := range knots { // as in OCaml, those whose form is unknown come first
		if !hasKnownForm(result(k.binding.Expr)) {
			k.define()
		}
	}
	for _, k := range knots {
		k.define()
	}
}

// result gives the part of an expression that makes its value.
func result(expr typed.Expr) typed.Expr {
	local := map[*env.Value]typed.Expr{}
	for {
		switch e := expr.(type) {
		case *typed.Let:
			for _, b := range e.Bindings.List {
				local[plainVariable(b.Pattern)] = b.Expr
			}
			expr = e.Body
		case *typed.LetItemIn:
			expr = e.Body
		case *typed.Sequence:
			expr = e.Exprs[len(e.Exprs)-1]
		case *typed.Var:
			if expr = local[e.Value]; expr == nil {
				return e
			}
			delete(local, e.Value)
		default:
			return e
		}
	}
}

func hasKnownForm(expr typed.Expr) bool {
	switch expr.(type) {
	case *typed.Tuple, *typed.Construct, *typed.Variant, *typed.Record, *typed.List, *typed.Array, *typed.Lazy, *typed.Pack:
		return true
	}
	return isFunction(expr) || isReference(expr)
}

const makeReference = "%makemutable"

// isReference reports whether an expression is ref applied to one.
func isReference(expr typed.Expr) bool {
	if e, ok := expr.(*typed.Apply); ok {
		f, isVar := e.Func.(*typed.Var)
		return isVar && slices.Contains(f.Value.Primitive, makeReference)
	}
	return false
}

// isFunction reports whether an expression is written as a function, or leaves out an argument.
func isFunction(expr typed.Expr) bool {
	if e, ok := expr.(*typed.Apply); ok {
		return slices.ContainsFunc(e.Args, func(arg typed.Arg) bool { return arg.Expr == nil })
	}
	_, is := expr.(*typed.Function)
	return is
}

func (k *knot) read(from *site) coreml.Exp {
	if k.defined != nil {
		return k.defined
	}
	before := k.writingTo(k.head)
	if from.depth > k.depth {
		none, some := k.optionOf(k.typ)
		if k.cell == nil {
			k.cell = before.newCell(k.construct(none, 0))
		}
		return k.getField(some, k.cell.get(from), 0)
	}
	if k.shell == nil && (k.started || !isValue(k.binding.Expr)) {
		k.shell = before.shellFor(k.binding.Expr, k.typ)
	}
	if k.shell != nil {
		return k.shell.object
	}
	if k.started {
		fail(k.binding.Span, "this sort of cyclic value is not supported")
	}
	k.define()
	return k.defined
}

func (k *knot) define() {
	if k.started {
		return
	}
	k.started = true
	v := k.newVar(k.name, k.typ)
	k.bindVar(v, k.branch(k.binding.Expr, k.typ))
	if k.defined = k.useVar(v); k.shell != nil {
		k.shell.fill(k.site, k.defined)
		k.defined = k.as(k.shell.object, k.typ)
	}
	if k.cell != nil {
		_, some := k.optionOf(k.typ)
		k.cell.set(k.site, k.construct(some, 0, k.defined))
	}
}
