package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

func (c *checker) letItem(item *ast.LetItem) (*typed.Bindings, []*env.Value) {
	defer c.endPhrase(c.beginPhrase(item.Span))
	names := &patternState{}
	bindings := c.bindings(item.Rec, item.Bindings, c.phrase.start, names)
	for _, u := range names.unpacked {
		c.fail(diag.Errorf(u.name.Span, "a module cannot be bound by this pattern").Help("write `module M = (val e)`"))
	}
	return bindings, names.values
}

func (c *checker) let(e *ast.Let, expected *types.Type) typed.Expr {
	if b := e.Bindings[0]; !e.Rec && len(e.Bindings) == 1 && b.Attributes == nil && needsMatch(b.Pattern) && !isUnit(b.Pattern) {
		result := c.match(b.Pattern.Where(), annotated(b), []*ast.Case{{Pattern: b.Pattern, Body: e.Body}}, expected)
		result.Cases.Span = e.Span // which Match_failure reports
		return result
	}
	defer c.scope.Restore(c.scope.Mark())
	bindings := c.bindings(e.Rec, e.Bindings, c.store.Tick(), &patternState{})
	return &typed.Let{Node: typed.Node{Span: e.Span, Type: expected}, Bindings: bindings, Body: c.expr(e.Body, expected)}
}

// annotated gives the expression of a binding whose type, if it has one, is not polymorphic.
func annotated(b *ast.Binding) ast.Expr {
	node := ast.Node{Span: b.Expr.Where()}
	switch {
	case b.CoerceTo != nil:
		return &ast.Coerce{Node: node, Expr: b.Expr, From: b.Type, To: b.CoerceTo}
	case b.Type != nil:
		return &ast.Constraint{Node: node, Expr: b.Expr, Type: b.Type}
	}
	return b.Expr
}

func isUnit(tree ast.Pattern) bool {
	p, ok := tree.(*ast.ConstructPat)
	return ok && p.Name.Symbol.Text == "()"
}

// needsMatch reports whether a let's pattern has a constructor or a module. The type of the expression may then
// choose the constructor, and the pattern may bring in types or equations, as only a match can.
func needsMatch(tree ast.Pattern) bool {
	switch p := tree.(type) {
	case *ast.UnpackPat, *ast.ListPat, *ast.ConstructPat:
		return true
	case *ast.TuplePat:
		return slices.ContainsFunc(p.Elems, needsMatch)
	case *ast.ArrayPat:
		return slices.ContainsFunc(p.Elems, needsMatch)
	case *ast.OrPat:
		return slices.ContainsFunc(p.Alternatives, needsMatch)
	case *ast.RecordPat:
		return slices.ContainsFunc(p.Fields, func(f ast.FieldPat) bool { return needsMatch(f.Pattern) })
	case *ast.VariantPat:
		return needsMatch(p.Arg)
	case *ast.ConstraintPat:
		return needsMatch(p.Pattern)
	case *ast.AliasPat:
		return needsMatch(p.Pattern)
	case *ast.LazyPat:
		return needsMatch(p.Pattern)
	case *ast.OpenPat:
		return needsMatch(p.Pattern)
	}
	return false
}

// definition is a binding on its way.
type definition struct {
	tree   *ast.Binding
	result *typed.Binding
	values []*env.Value
	scheme types.Scheme // of the pattern; it has a binder only if the source says so
	// With : type a. t, the expression is checked against body, which has locals for the scheme's variables.
	locals []*env.TypeDecl
	body   *types.Type
}

// bindings checks let or let rec, and binds its names. Unknowns made from start on may be generalized.
func (c *checker) bindings(rec bool, list []*ast.Binding, start types.Time, names *patternState) *typed.Bindings {
	definitions, rigid := make([]*definition, len(list)), map[string]*types.Type{}
	for i, b := range list {
		definitions[i] = c.newDefinition(b, rigid)
	}
	quantified := c.store.Now()
	if start == c.phrase.start { // so the annotations in let f : 'a. 'a -> 'a = fun (x : 'a) -> x can agree
		c.phrase.named = quantified
	}
	for _, d := range definitions {
		c.declare(d, rec, names)
		// What is left to infer is older than the rigid variables of the group, so it cannot become one. But a plain
		// function may take on those of 'a. t, and is generalized with them.
		limit := start
		if _, isFunction := d.tree.Expr.(*ast.Function); rec && isFunction && d.scheme.Binder == nil {
			limit = quantified
		}
		for _, unknown := range types.Unknowns(d.scheme.Body) {
			c.store.Confine(unknown, limit)
		}
	}
	if rec {
		c.bindAll(names.items)
	}
	result := &typed.Bindings{Rec: rec}
	for _, d := range definitions {
		c.define(d)
		result.List = append(result.List, d.result)
	}
	if rec {
		c.requireWellFounded(result)
	}
	c.unpackModules(names)
	c.generalize(definitions, rec, start)
	if !rec {
		c.bindAll(names.items)
	}
	return result
}

// newDefinition has the scheme if the binding is annotated with 'a. t. The bindings of a group share the rigid
// variable of each name.
func (c *checker) newDefinition(b *ast.Binding, rigid map[string]*types.Type) *definition {
	d := &definition{tree: b, result: &typed.Binding{Span: b.Span, TailModCons: b.Attribute("tail_mod_cons") != nil}}
	if _, isPoly := b.Type.(*ast.PolyType); !isPoly {
		return d
	}
	var vars []*types.Type
	c.inPhrase(func(tr *translator) { vars, d.scheme.Body = tr.polymorphic(b.Type) })
	copier := c.store.NewCopier()
	for i, v := range vars {
		if shared := rigid[v.VarName()]; shared != nil {
			copier.Replace(v, shared)
			vars[i] = shared
		} else if v.VarName() != "" {
			rigid[v.VarName()] = v
		}
	}
	d.scheme = types.Scheme{Binder: types.NewBinder(vars), Body: copier.Type(d.scheme.Body)}
	return d
}

// declare checks the pattern of a binding.
func (c *checker) declare(d *definition, rec bool, names *patternState) {
	b := d.tree
	switch {
	case d.scheme.Body != nil:
	case b.NewTypes != nil:
		c.declareWithLocals(d)
	case b.Type != nil && b.CoerceTo == nil:
		d.scheme.Body = c.annotation(b.Type)
	case rec:
		d.scheme.Body = c.approximate(b.Expr)
	default:
		d.scheme.Body = c.store.NewUnknown()
	}
	first := len(names.values)
	defer c.restoreWarnings(c.heed(b.Base()))
	d.result.Pattern, d.result.Exhaustive = c.bindingPattern(b.Pattern, d.scheme.Body, names)
	d.values = names.values[first:]
	if named, ok := d.result.Pattern.(*typed.VarPat); ok && named.Pattern == nil {
		named.Value.Scheme = d.scheme
	} else if _, unpacks := d.result.Pattern.(*typed.UnpackPat); unpacks && rec {
		c.fail(diag.Errorf(b.Pattern.Where(), "unpacking a module with let rec is not supported").Help("use `module rec`"))
	} else if rec {
		c.failf(b.Pattern.Where(), "let rec can bind only a name")
	}
}

func (c *checker) declareWithLocals(d *definition) {
	defer c.scope.Restore(c.scope.Mark())
	c.store.Tick()
	vars := map[*types.Tycon]*types.Type{}
	d.scheme.Binder = &types.Binder{}
	for _, name := range d.tree.NewTypes {
		local := c.localType(name, c.store.Now())
		vars[local.Tycon] = c.store.NewVar(name.String(), false)
		d.locals, d.scheme.Binder.Vars = append(d.locals, local), append(d.scheme.Binder.Vars, vars[local.Tycon])
	}
	d.body = c.annotation(d.tree.Type)
	d.scheme.Binder.Vars = append(d.scheme.Binder.Vars, quantifyRows(d.body, func(t *types.Type) bool { return vars[t.Tycon] != nil })...)
	substitution := c.store.NewSubstitution(nil)
	substitution.Node = func(t *types.Type) *types.Type { return vars[t.Tycon] }
	d.scheme.Body = substitution.Type(d.body)
}

// define checks the expression of a binding.
func (c *checker) define(d *definition) {
	defer c.restoreWarnings(c.heed(d.tree.Base()))
	switch b := d.tree; {
	case d.locals != nil:
		mark := c.scope.Mark()
		for _, local := range d.locals {
			c.scope.Bind(local)
		}
		d.result.Expr = c.argument(b.Expr, d.body)
		c.scope.Restore(mark)
		for i, local := range d.locals {
			c.store.Unify(c.store.Release(local.Tycon), d.scheme.Binder.Vars[i])
		}
	case b.CoerceTo != nil:
		d.result.Expr = c.expr(annotated(b), d.scheme.Body)
	case b.Type != nil:
		d.result.Expr = c.argument(b.Expr, d.scheme.Body)
	default:
		d.result.Expr = c.expr(b.Expr, d.scheme.Body)
	}
	d.result.Expansive = !c.isValue(d.result.Expr)
	c.requireGeneral(d.result.Expr, d.scheme)
}

func (c *checker) generalize(definitions []*definition, rec bool, start types.Time) {
	var all []*types.Type
	for _, d := range definitions {
		if all = append(all, d.scheme.Body); d.result.Expansive {
			c.store.Weaken(d.scheme.Body, start-1)
		}
		for i := 0; d.result.Expansive && i < len(d.values); i++ {
			c.store.Weaken(d.values[i].Scheme.Body, start-1)
		}
	}
	shared := c.solver.Generalize(start, all...)
	for _, d := range definitions {
		if d.result.Binder = shared; !rec && len(definitions) > 1 {
			d.result.Binder = c.solver.Generalize(start, d.scheme.Body)
		}
		if d.result.Expansive {
			c.trackInstances(d.result.Binder)
		}
		for _, value := range d.values {
			value.Scheme.Binder = c.solver.Generalize(start, value.Scheme.Body)
		}
	}
}

// trackInstances has the uses of some variables recorded, for Program.InstancesOf.
func (c *checker) trackInstances(binder *types.Binder) {
	for i := 0; binder != nil && i < len(binder.Vars); i++ {
		c.program.instances[binder.Vars[i]] = nil
	}
}
