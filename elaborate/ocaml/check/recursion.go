package check

import (
	"slices"

	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/diag"
)

// demand is how much of a variable's value an expression needs, from least to most.
type demand uint8

const (
	unneeded demand = iota
	delayed         // only when a function is called, or a lazy value forced
	stored          // its address goes into an object
	returned        // it may be the result
	examined
)

// within gives the demand on a part that a phrase needs so much, when the phrase itself is under d.
func (d demand) within(part demand) demand {
	switch {
	case d == unneeded || part == unneeded:
		return unneeded
	case d == returned || d == stored && part != returned:
		return part
	}
	return d
}

// demands finds what an expression needs of each variable.
type demands struct {
	*checker
	of     map[env.Item]demand // values and modules
	raised int                 // counts the changes to that
}

func (d *demands) need(item env.Item, under demand) {
	if under > d.of[item] {
		d.of[item] = under
		d.raised++
	}
	if owner := item.Base().Owner; owner != nil {
		d.need(owner, under.within(examined))
	}
}

// requireWellFounded rejects a let rec that would need one of its values before that exists.
func (c *checker) requireWellFounded(group *typed.Bindings) {
	for _, b := range group.List {
		if _, ok := b.Expr.(*typed.Function); ok {
			continue
		}
		d := demands{checker: c, of: map[env.Item]demand{}}
		d.expr(b.Expr, returned)
		most := unneeded
		if hasKnownSize(b.Expr, map[*env.Value]bool{}) {
			most = stored
		}
		for _, other := range group.List {
			if named, ok := other.Pattern.(*typed.VarPat); ok && d.of[named.Value] > most {
				c.fail(diag.Errorf(b.Expr.Base().Span, "this definition needs the value of %s, which does not exist yet", named.Value.Name.Text).
					Help("in let rec, a name may be used inside a function, a lazy value, or the fields of a value that is being built"))
				break
			}
		}
	}
}

func hasKnownSize(tree typed.Expr, known map[*env.Value]bool) bool {
	switch e := tree.(type) {
	case *typed.Let:
		for _, b := range e.Bindings.List {
			if named, ok := b.Pattern.(*typed.VarPat); ok {
				known[named.Value] = hasKnownSize(b.Expr, known)
			}
		}
		return hasKnownSize(e.Body, known)
	case *typed.Var:
		return known[e.Value]
	case *typed.Sequence:
		return hasKnownSize(e.Exprs[len(e.Exprs)-1], known)
	case *typed.LetItemIn:
		return hasKnownSize(e.Body, known)
	case *typed.Construct:
		return !e.Constructor.Type.Unboxed || hasKnownSize(e.Args[0], known)
	case *typed.Record:
		return !e.Fields[0].Field.Record.Unboxed || hasKnownSize(e.Fields[0].Expr, known)
	case *typed.Apply:
		return onlyStores(e)
	case *typed.Match, *typed.Try, *typed.If, *typed.Field, *typed.Assert:
		return false
	}
	return true
}

// onlyStores reports whether a call makes a ref, or a function that waits for an earlier argument.
func onlyStores(e *typed.Apply) bool {
	return e.Args[0].Expr == nil || primitiveOf(e.Func) == "%makemutable"
}

func (d *demands) all(under demand, list ...typed.Expr) {
	for _, e := range list {
		d.expr(e, under)
	}
}

// pattern gives the demand on what it matches, once all uses of its variables have been seen.
func (d *demands) pattern(tree typed.Pattern, under demand) demand {
	switch p := tree.(type) {
	case *typed.AnyPat:
		return under.within(stored)
	case *typed.VarPat:
		if p.Pattern == nil {
			return max(d.of[p.Value], under.within(stored))
		}
	}
	return under.within(examined)
}

func (d *demands) cases(cases *typed.Cases, under demand) (subject demand) {
	for i := 0; cases != nil && i < len(cases.List); i++ {
		k := cases.List[i]
		d.expr(k.Guard, under.within(examined))
		d.expr(k.Body, under)
		subject = max(subject, d.pattern(k.Pattern, under))
	}
	return subject
}

func (d *demands) bindings(group *typed.Bindings, under demand) {
	for again := true; again; {
		before := d.raised
		for _, b := range group.List {
			d.expr(b.Expr, d.pattern(b.Pattern, under))
		}
		again = group.Rec && d.raised > before
	}
}

func (d *demands) item(tree typed.Item, under demand) {
	switch item := tree.(type) {
	case *typed.EvalItem:
		d.expr(item.Expr, under.within(stored))
	case *typed.LetItem:
		d.bindings(item.Bindings, under)
	case *typed.ModuleItem:
		d.module(item.Body, max(d.of[item.Module], under.within(stored)))
	case *typed.RecModuleItem:
		for _, inner := range item.Modules {
			d.module(inner.Body, under.within(examined))
		}
	case *typed.IncludeItem:
		d.module(item.Body, under.within(examined))
	}
}

func (d *demands) module(tree typed.ModuleExpr, under demand) {
	switch m := tree.(type) {
	case *typed.ModulePath:
		d.need(m.Target, under.within(examined))
	case *typed.Structure:
		for _, item := range slices.Backward(m.Items) {
			d.item(item, under)
		}
	case *typed.Functor:
		d.module(m.Body, under.within(delayed))
	case *typed.ModuleApply:
		d.module(m.Functor, under.within(examined))
		d.module(m.Arg, under.within(examined))
	case *typed.ModuleConstraint:
		d.module(m.Body, under)
	case *typed.Unpack:
		d.expr(m.Expr, under.within(examined))
	}
}

func (d *demands) expr(tree typed.Expr, under demand) {
	examine, store := under.within(examined), under.within(stored)
	switch e := tree.(type) {
	case *typed.Var:
		d.need(e.Value, under)
	case *typed.Let:
		d.expr(e.Body, under)
		d.bindings(e.Bindings, under)
	case *typed.Function:
		for _, param := range e.Params {
			d.expr(param.Default, under.within(delayed))
		}
		d.expr(e.Body, under.within(delayed))
		d.cases(e.Cases, under.within(delayed))
	case *typed.Apply:
		if onlyStores(e) {
			examine = store
		}
		d.expr(e.Func, examine)
		for _, arg := range e.Args {
			d.expr(arg.Expr, examine)
		}
	case *typed.Match:
		d.cases(e.Handlers, under)
		d.expr(e.Subject, d.cases(e.Cases, under))
	case *typed.Try:
		d.expr(e.Body, under)
		d.cases(e.Handlers, under)
	case *typed.Tuple:
		d.all(store, e.Elems...)
	case *typed.Construct:
		if e.Constructor.Type.Unboxed {
			store = under
		}
		d.all(store, e.Args...)
	case *typed.Variant:
		d.expr(e.Arg, store)
	case *typed.List:
		d.all(store, e.Elems...)
		d.expr(e.Tail, store)
	case *typed.Array:
		if array := d.store.Expand(e.Type); len(array.Args) == 1 && d.mayBeFloat(array.Args[0]) {
			store = examine
		}
		d.all(store, e.Elems...)
	case *typed.Record:
		if d.expr(e.From, examine); e.Fields[0].Field.Record.Unboxed {
			store = under
		}
		for _, field := range e.Fields {
			d.expr(field.Expr, store)
		}
	case *typed.Field:
		d.expr(e.Record, examine)
	case *typed.SetField:
		d.all(examine, e.Record, e.Value)
	case *typed.If:
		d.expr(e.Cond, examine)
		d.all(under, e.Then, e.Else)
	case *typed.Sequence:
		d.all(store, e.Exprs[:len(e.Exprs)-1]...)
		d.expr(e.Exprs[len(e.Exprs)-1], under)
	case *typed.While:
		d.expr(e.Cond, examine)
		d.expr(e.Body, store)
	case *typed.For:
		d.all(examine, e.From, e.To)
		d.expr(e.Body, store)
	case *typed.Assert:
		d.expr(e.Cond, examine)
	case *typed.Lazy:
		if _, isName := e.Expr.(*typed.Var); !isName {
			under = under.within(delayed)
		}
		d.expr(e.Expr, under)
	case *typed.LetItemIn:
		d.expr(e.Body, under)
		d.item(e.Item, under)
	case *typed.Pack:
		d.module(e.Module, under)
	}
}
