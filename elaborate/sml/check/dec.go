package check

import (
	"slices"

	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

func (c *checker) coreDecs(decs []ast.Dec) {
	for _, dec := range decs {
		c.coreDec(dec)
	}
}

func (c *checker) coreDec(dec ast.Dec) {
	hushed, outer := c.hushed, c.store.Place
	c.blame(dec)
	c.coreForm(dec)
	if c.depth > 0 {
		c.store.Place = outer
	}
	c.hushed = hushed
}

func (c *checker) coreForm(dec ast.Dec) {
	switch dec := dec.(type) {
	case *ast.ValDec:
		c.valDec(dec)
	case *ast.FunDec:
		c.funDec(dec)
	case *ast.TypeDec:
		c.abbreviations(dec.Binds, c.scope.Mark())
	case *ast.DatatypeDec:
		c.datatypeDec(dec)
	case *ast.ReplicationDec:
		c.replication(dec, c.scope.Mark())
	case *ast.AbstypeDec:
		c.abstypeDec(dec)
	case *ast.ExceptionDec:
		c.exceptionDec(dec)
	case *ast.LocalDec:
		c.localDec(dec, c.coreDecs)
	case *ast.OpenDec:
		var opened []*modules.Env
		for _, id := range dec.Structures {
			opened = append(opened, c.lookupStructure(id))
		}
		for _, env := range opened {
			c.scope.Open(env)
		}
	case *ast.FixityDec:
		fixity := modules.Fixity{Infix: dec.Keyword != lexer.Nonfix, Right: dec.Keyword == lexer.Infixr, Precedence: int8(dec.Precedence)}
		for _, name := range dec.Names {
			c.scope.Bind(modules.Name{Symbol: name.Symbol, Space: modules.FixitySpace}, fixity)
		}
	case *ast.OverloadDec:
		c.overloadDec(dec)
	}
}

func (c *checker) localDec(dec *ast.LocalDec, elaborate func([]ast.Dec)) {
	from := c.scope.Mark()
	elaborate(dec.Hidden)
	to := c.scope.Mark()
	elaborate(dec.Body)
	c.scope.Hide(from, to)
}

// scopedTyvars gives the type variables that a value declaration binds: those that it lists, and
// those that occur unguarded in it and are not yet in scope.
func (c *checker) scopedTyvars(tyvars ast.Tyvars) []ast.Name {
	c.checkDistinct(tyvars.Explicit, "type variable")
	for _, name := range tyvars.Explicit {
		if c.findTyvar(name) != nil {
			c.errorf(name, "type variable %s is already bound by an enclosing declaration", name.Text)
		}
	}
	names := slices.Clip(tyvars.Explicit)
	for _, name := range tyvars.Unguarded {
		if c.findTyvar(name) == nil && !slices.ContainsFunc(names, func(other ast.Name) bool { return other.Symbol == name.Symbol }) {
			names = append(names, name)
		}
	}
	return names
}

// level is a value binding, or a recursive group of them, whose types are being inferred.
type level struct {
	start  types.Time
	tyvars []*types.Type
}

func (c *checker) openLevel(tyvars []ast.Name) level {
	return level{start: c.store.Tick(), tyvars: c.pushTyvars(tyvars)}
}

// closeLevel makes some variables as polymorphic as they can be, and gives their declaration its type variables.
func (c *checker) closeLevel(l level, bound []boundVar, slot *[]coreml.TyvarID) {
	var binder *types.Binder
	if len(bound) > 0 {
		roots := c.store.Slice(len(bound))
		for i, v := range bound {
			roots[i] = v.value.Scheme.Body
		}
		binder = c.solver.Generalize(l.start, roots...)
	}
	for _, v := range bound {
		v.value.Scheme.Binder = binder
		c.builder.Generalize(v.value.Ref.Var(), binder)
	}
	c.builder.Bind(slot, binder)
	c.popTyvars(l.tyvars)
	for _, v := range l.tyvars {
		c.store.Retire(v, binder)
	}
}

func (c *checker) bindVariables(bound []boundVar) {
	mark := c.scope.Mark()
	for _, v := range bound {
		c.bindOnce(v.name, modules.ValueSpace, v.value, mark)
	}
}

func (c *checker) valDec(dec *ast.ValDec) {
	tyvars := c.scopedTyvars(dec.Tyvars)
	var bound []boundVar
	for _, bind := range dec.Plain {
		bound = append(bound, c.valBind(bind, tyvars)...)
	}
	if dec.Rec != nil {
		bound = append(bound, c.recBinds(dec.Rec, tyvars)...)
	}
	c.bindVariables(bound)
}

// plainName gives the variable that a pattern consists of, or "".
func plainName(pat ast.Pat) string {
	switch pat := pat.(type) {
	case *ast.Ident:
		return pat.Name.Text
	case *ast.TypedPat:
		return plainName(pat.Pat)
	}
	return ""
}

// boundExp elaborates the right side of a binding, where a function takes the name of its variable.
func (c *checker) boundExp(bind ast.ValBind) coreml.Exp {
	if fn, ok := bind.Exp.(*ast.Fn); ok {
		return c.fn(fn, plainName(bind.Pat))
	}
	local := c.local
	c.local = true
	exp := c.exp(bind.Exp)
	c.local = local
	return exp
}

func (c *checker) valBind(bind ast.ValBind, tyvars []ast.Name) []boundVar {
	if c.explaining {
		if name := c.reportValWithParameters(bind.Pat); name != nil {
			return []boundVar{c.recursiveVariable(name, c.store.Invalid)}
		}
	}
	l, expansions, errors := c.openLevel(tyvars), c.expansions, c.errors
	exp := c.boundExp(bind)
	p := c.newPatterns()
	val := &coreml.Val{Pat: p.pat(bind.Pat, c.resultOf(exp, bind.Exp)), Exp: exp, Origin: c.origin(bind.Pat.At())}
	val.Droppable = !c.local && len(p.bound) > 0 && c.annotations.Features.Has(annotation.DeadCode)
	// A name that the pattern binds twice has been reported, and is kept once.
	bound := slices.DeleteFunc(p.bound, func(v boundVar) bool { return c.scope.Peek(valueName(v.name.Symbol)) != v.value })
	c.scope.Pop(p.mark)
	c.decs = append(c.decs, val)

	if _, plain := val.Pat.(*coreml.WildPat); !plain {
		m := &matrix{at: bind.Pat.At(), what: "this pattern", policy: c.annotations.Bind, rows: [][]coreml.Pat{{val.Pat}}}
		c.judge(m, func() {
			val.Failure = typed(c, c.store.Unit, &coreml.Raise{Exn: c.nullary(c.builtins.bind), Origin: val.Origin})
		})
	}
	if c.expansions == expansions {
		c.closeLevel(l, bound, &val.Tyvars)
		return bound
	}
	for _, v := range bound {
		if c.errors > errors {
			c.store.Invalidate(v.value.Scheme.Body)
		}
		c.checkMonomorphic(v, l)
	}
	c.closeLevel(l, nil, nil)
	return bound
}

// checkMonomorphic reports a variable of an expansive binding whose type mentions the binding's type variables.
func (c *checker) checkMonomorphic(v boundVar, l level) {
	if len(l.tyvars) == 0 {
		return
	}
	t := v.value.Scheme.Body
	if slices.ContainsFunc(c.store.FreeVars(t, nil), func(free *types.Type) bool { return slices.Contains(l.tyvars, free) }) {
		c.Report(diag.Errorf(v.value.Span, "%s cannot be polymorphic, because its expression is not a value", v.name.Text).
			Detail("its type is %s", c.typeText(t)).Help("give it a type without variables, or make it a function with `fun`"))
		v.value.Scheme.Body = c.store.Invalid
	}
}

// recursiveVariable makes the variable of a recursive function, which may take a constructor's name.
func (c *checker) recursiveVariable(id *ast.Ident, t *types.Type) boundVar {
	errors := c.errors
	v := c.newVariable(ast.Name{Pos: id.Pos, Symbol: id.Name}, t)
	if c.errors == errors && c.isConstructor(id.Name) {
		c.reportAt(c.annotations.ValrecConstr, diag.Errorf(c.span(id), "this function hides the constructor %s", id))
	}
	return v
}

// recursive declares a group of functions. bound holds their names, and lambda elaborates the i-th.
func (c *checker) recursive(l level, vars []coreml.VarID, bound []boundVar, lambda func(i int) *coreml.Lambda) {
	fun, mark := &coreml.Fun{Vars: vars, Lambdas: make([]*coreml.Lambda, len(vars))}, c.scope.Mark()
	for _, v := range bound {
		c.scope.Bind(valueName(v.name.Symbol), v.value)
	}
	for i := range vars {
		fun.Lambdas[i] = lambda(i)
	}
	c.scope.Pop(mark)
	c.closeLevel(l, bound, &fun.Tyvars)
	if len(vars) > 1 { // so that a use of one function does not pay for the type variables of all
		for _, v := range bound {
			scheme := &v.value.Scheme
			scheme.Binder = c.solver.Narrow(scheme.Binder, l.start, scheme.Body)
			c.builder.Generalize(v.value.Ref.Var(), scheme.Binder)
		}
	}
	c.decs = append(c.decs, fun)
}

func (c *checker) recBinds(binds []ast.ValBind, tyvars []ast.Name) []boundVar {
	l := c.openLevel(tyvars)
	functions, vars := c.unknowns(len(binds)), make([]coreml.VarID, len(binds))
	var bound, all []boundVar
	for i, bind := range binds {
		names := c.recPattern(bind.Pat, functions[i], nil)
		if names == nil {
			names = []*ast.Ident{{Pos: bind.Pat.At(), Name: c.symbols.Intern("_")}}
		}
		v := c.recursiveVariable(names[0], functions[i])
		vars[i], all = v.value.Ref.Var(), append(all, v)
		for _, alias := range names[1:] {
			all = append(all, boundVar{c.recursiveVariable(alias, functions[i]).name, v.value})
		}
	}
	c.recursive(l, vars, all, func(i int) *coreml.Lambda {
		exp := binds[i].Exp
		for constrained, ok := exp.(*ast.Typed); ok; constrained, ok = exp.(*ast.Typed) {
			c.unify(functions[i], c.typ(constrained.Type), constrained.Type.At(), complaint{"this constraint disagrees with the function's type", "function", "constraint"})
			exp = constrained.Exp
		}
		fn, ok := exp.(*ast.Fn)
		if !ok {
			c.errorf(exp, "`val rec` can bind only a `fn` expression")
			return nil
		}
		lambda := c.fn(fn, plainName(binds[i].Pat))
		c.unify(functions[i], c.typeOf(lambda), binds[i].Pat.At(), complaint{"this function's type disagrees with its constraint or its uses", "expected", "found"})
		return lambda
	})
	for _, v := range all {
		if v.name.Text != "_" {
			bound = append(bound, v)
		}
	}
	return bound
}

// recPattern adds to names those that the pattern of a recursive binding gives a function of type t.
func (c *checker) recPattern(pat ast.Pat, t *types.Type, names []*ast.Ident) []*ast.Ident {
	p := c.newPatterns()
	switch pat := pat.(type) {
	case *ast.WildPat:
		return names
	case *ast.Ident:
		if pat.Path == nil {
			c.checkNonfix(pat)
			return append(names, pat)
		}
	case *ast.FlatPat:
		if len(pat.Items) == 1 {
			return c.recPattern(pat.Items[0], t, names)
		}
	case *ast.TypedPat:
		p.constrained(pat.Type, t, pat.Pos)
		return c.recPattern(pat.Pat, t, names)
	case *ast.AsPat:
		if pat.Type != nil {
			p.constrained(pat.Type, t, pat.Pos)
		}
		return c.recPattern(pat.Pat, t, c.recPattern(pat.Var, t, names))
	}
	c.errorf(pat, "this pattern cannot match a function")
	return names
}

func (c *checker) funDec(dec *ast.FunDec) {
	l := c.openLevel(c.scopedTyvars(dec.Tyvars))
	var bound []boundVar
	var vars []coreml.VarID
	var matches []*matrix
	var columns [][]*types.Type
	for _, written := range dec.Functions {
		name, clauses := c.functionClauses(written)
		if name == nil {
			c.scope.Open(modules.Broken())
			continue
		}
		if clauses == nil { // the function is unusable, but its name is known
			c.scope.Bind(valueName(name.Name), c.recursiveVariable(name, c.store.Invalid).value)
			continue
		}
		params, result := c.unknowns(len(clauses[0].pats)), c.store.NewUnknown()
		t := result
		for _, param := range slices.Backward(params) {
			t = c.store.Arrow(param, t)
		}
		v := c.recursiveVariable(name, t)
		bound, vars, columns = append(bound, v), append(vars, v.value.Ref.Var()), append(columns, params)
		matches = append(matches, &matrix{at: written[0].Pos, what: "function " + name.Name.Text, policy: c.annotations.Match, clauses: clauses, result: result})
	}
	c.recursive(l, vars, bound, func(i int) *coreml.Lambda { return c.curried(bound[i].name.Text, matches[i], columns[i]) })
	c.bindVariables(bound)
}

// functionClauses gives a function's name, or nil, and those of its clauses that agree with the first.
func (c *checker) functionClauses(written []ast.Clause) (name *ast.Ident, clauses []clause) {
	for i := range written {
		id, pats := c.clauseHead(&written[i])
		if c.explaining && id != nil && c.reportBarePattern(pats) {
			return id, nil
		}
		switch {
		case id == nil:
		case name != nil && id.Name != name.Name:
			c.Report(diag.Errorf(c.span(id), "this clause defines %s, but those before it define %s", id, name).
				With(c.span(name), "the first clause").Help("spell the name alike, or start another function with `fun` or `and` in place of `|`"))
		case name != nil && len(pats) != len(clauses[0].pats):
			c.Report(diag.Errorf(c.span(&written[i]), "this clause has %s, but those before it have %d", modules.Count(len(pats), "parameter"), len(clauses[0].pats)).
				With(c.span(&written[0]), "the first clause"))
		default:
			if clauses = append(clauses, clause{pats, written[i].Result, written[i].Body}); name == nil {
				name = id
			}
		}
	}
	return name, clauses
}
