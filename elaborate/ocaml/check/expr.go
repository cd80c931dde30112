package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// Each expression is checked against the type that its place expects, which may be an unknown. What is
// known of that type by then chooses among constructors and fields.

const expressionClash = "this expression has the wrong type"

// expect gives the node of a phrase of some type, which must be the expected one.
func (c *checker) expect(what string, at source.Span, actual, expected *types.Type) typed.Node {
	if actual = c.from(actual, at); !c.unify(expected, actual, at, wrongType(what)) {
		c.store.Invalidate(actual)
	}
	return typed.Node{Span: at, Type: actual}
}

func (c *checker) has(e ast.Expr, actual, expected *types.Type) typed.Node {
	return c.expect(expressionClash, e.Where(), actual, expected)
}

// abandon stands for an expression whose error has been reported.
func (c *checker) abandon(e ast.Expr, expected *types.Type) typed.Expr {
	c.store.Invalidate(expected)
	return &typed.Unreachable{Node: typed.Node{Span: e.Where(), Type: c.store.Invalid}}
}

func (c *checker) infer(e ast.Expr) (typed.Expr, *types.Type) {
	t := c.store.NewUnknown()
	return c.expr(e, t), t
}

func (c *checker) exprs(list []ast.Expr, expected *types.Type) []typed.Expr {
	checked := make([]typed.Expr, len(list))
	for i, e := range list {
		checked[i] = c.expr(e, expected)
	}
	return checked
}

func (c *checker) expr(tree ast.Expr, expected *types.Type) typed.Expr {
	if tree.Base().Attributes != nil {
		defer c.restoreWarnings(c.heed(tree.Base()))
	}
	here := typed.Node{Span: tree.Where(), Type: expected}
	switch e := tree.(type) {
	case *ast.Ident:
		return c.ident(e, expected)
	case *ast.Literal:
		if e.Value.Kind == ast.String && c.isFormat(c.store.Expand(expected).Tycon) {
			return c.format(e, expected)
		}
		return &typed.Literal{Node: c.has(e, c.constantType(e.Value), expected), Value: e.Value}
	case *ast.Let:
		return c.let(e, expected)
	case *ast.Function:
		return c.function(e, expected)
	case *ast.Apply:
		return c.apply(e, expected)
	case *ast.Match:
		return c.match(e.Span, e.Subject, e.Cases, expected)
	case *ast.Try:
		body := c.expr(e.Body, expected)
		return &typed.Try{Node: here, Body: body, Handlers: c.handlers(e.Span, e.Cases, expected)}
	case *ast.Tuple:
		parts := c.unknowns(len(e.Elems))
		result := &typed.Tuple{Node: c.has(e, c.store.Tuple(parts), expected)}
		for i, elem := range e.Elems {
			result.Elems = append(result.Elems, c.expr(elem, parts[i]))
		}
		return result
	case *ast.Construct:
		return c.construct(e, expected)
	case *ast.ExtensionName:
		return c.extensionName(e, expected)
	case *ast.List:
		return c.list(e, expected)
	case *ast.Variant:
		return c.variant(e, expected)
	case *ast.Record:
		return c.record(e, expected)
	case *ast.Field:
		return c.field(e, expected)
	case *ast.SetField:
		return c.setField(e, expected)
	case *ast.Array:
		element := c.store.NewUnknown()
		return &typed.Array{Node: c.has(e, c.con(c.world.Array, element), expected), Elems: c.exprs(e.Elems, element)}
	case *ast.Constraint:
		t := c.annotation(e.Type)
		inner := c.argument(e.Expr, t)
		c.has(e, t, expected)
		return inner
	case *ast.Coerce:
		return c.coerce(e, expected)
	case *ast.Lazy:
		t := c.store.NewUnknown()
		return &typed.Lazy{Node: c.has(e, c.con(c.world.Lazy, t), expected), Expr: c.expr(e.Expr, t)}
	case *ast.NewType:
		var body typed.Expr
		t := c.withNewType(e.Name, func() (t *types.Type) { body, t = c.infer(e.Body); return t })
		c.has(e, t, expected)
		return body
	case *ast.Pack:
		module, _ := c.pack(e.Module, expected)
		return &typed.Pack{Node: here, Module: module}
	case *ast.LetOp:
		return c.expr(c.withoutOperators(e), expected)
	case *ast.Unreachable:
		return &typed.Unreachable{Node: here}
	case *ast.LetModule, *ast.LetException, *ast.LetOpen:
		return c.letItemIn(e, here)
	}
	return c.statement(tree, here)
}

// statement checks the expressions that direct control.
func (c *checker) statement(tree ast.Expr, here typed.Node) typed.Expr {
	w, expected := c.world, here.Type
	switch e := tree.(type) {
	case *ast.If:
		cond := c.expr(e.Cond, c.con(w.Bool))
		if e.Else != nil {
			return &typed.If{Node: here, Cond: cond, Then: c.expr(e.Then, expected), Else: c.expr(e.Else, expected)}
		}
		then, t := c.infer(e.Then)
		if c.store.Unify(t, c.con(w.Unit)) != nil {
			c.fail(diag.Errorf(e.Then.Where(), "this expression has type %s, but an if with no else must give unit", c.typeText(t)).Help("add an `else`"))
			return c.abandon(e, expected)
		}
		return &typed.If{Node: c.has(e, c.con(w.Unit), expected), Cond: cond, Then: then}
	case *ast.Sequence:
		result := &typed.Sequence{Node: here}
		for _, step := range e.Exprs[:len(e.Exprs)-1] {
			result.Exprs = append(result.Exprs, c.discarded(step))
		}
		result.Exprs = append(result.Exprs, c.expr(e.Exprs[len(e.Exprs)-1], expected))
		return result
	case *ast.While:
		result := &typed.While{Node: here, Cond: c.expr(e.Cond, c.con(w.Bool)), Body: c.discarded(e.Body)}
		if result.Endless = isConstructor(result.Cond, "true"); !result.Endless {
			result.Node = c.has(e, c.con(w.Unit), expected)
		}
		return result
	case *ast.For:
		result := &typed.For{From: c.expr(e.From, c.con(w.Int)), To: c.expr(e.To, c.con(w.Int)), Down: e.Down}
		defer c.scope.Restore(c.scope.Mark())
		result.Var = &env.Value{Member: newMember(e.Var), Scheme: types.Scheme{Body: c.con(w.Int)}}
		c.scope.Bind(result.Var)
		result.Body, result.Node = c.discarded(e.Body), c.has(e, c.con(w.Unit), expected)
		return result
	default:
		cond := c.expr(tree.(*ast.Assert).Cond, c.con(w.Bool))
		if isConstructor(cond, "false") {
			return &typed.Assert{Node: here}
		}
		return &typed.Assert{Node: c.has(e, c.con(w.Unit), expected), Cond: cond}
	}
}

func (c *checker) discarded(e ast.Expr) typed.Expr {
	checked, t := c.infer(e)
	if _, isCall := e.(*ast.Apply); isCall && c.store.Expand(t).Kind == types.Arrow {
		c.warn(partialApplication, diag.Warningf(e.Where(), "this call lacks arguments, so it does nothing").Detail("its type is %s", c.typeText(t)))
	}
	return checked
}

func isConstructor(e typed.Expr, name string) bool {
	built, ok := e.(*typed.Construct)
	return ok && built.Constructor.Name.Text == name
}

func (c *checker) constantType(value ast.Constant) *types.Type {
	w := c.world
	return c.con([...]*env.TypeDecl{
		ast.Int: w.Int, ast.Int32: w.Int32, ast.Int64: w.Int64, ast.Nativeint: w.Nativeint, ast.Char: w.Char, ast.String: w.String, ast.Float: w.Float,
	}[value.Kind])
}

func (c *checker) ident(e *ast.Ident, expected *types.Type) typed.Expr {
	value := c.lookupValue(e.Name)
	if value == nil {
		return c.abandon(e, expected)
	}
	t, instance := c.solver.Instantiate(value.Scheme)
	t = types.Resolve(c.store.Untracked(t))
	if t.Kind == types.Con && e != c.inlineRecord {
		if decl := env.DeclOf(t.Tycon); decl != nil && decl.InlineOf != nil {
			c.fail(diag.Errorf(e.Span, "%s is an inline record, which cannot leave its constructor", e.Name).Help("use its fields, or give it to the same constructor"))
			return c.abandon(e, expected)
		}
	}
	c.noteCast(value, t)
	use := &typed.Var{Node: c.has(e, t, expected), Value: value, Args: instance.Args()}
	if value.Scheme.Binder != nil {
		use.Vars = value.Scheme.Binder.Vars
	}
	for i, v := range use.Vars {
		if known, relaxed := c.program.instances[v]; relaxed {
			c.program.instances[v] = append(known, use.Args[i])
		}
	}
	return use
}

func (c *checker) coerce(e *ast.Coerce, expected *types.Type) typed.Expr {
	var inner typed.Expr
	var from *types.Type
	if e.From != nil {
		from = c.annotation(e.From)
		inner = c.argument(e.Expr, from)
	} else {
		inner, from = c.infer(e.Expr)
	}
	to := c.annotation(e.To)
	var clash *types.Clash
	if e.From != nil || types.Unknowns(from) == nil && types.Unknowns(to) == nil {
		clash = c.store.Subtype(from, to)
	} else {
		clash = c.store.Unify(from, c.store.Enlarge(to))
	}
	if clash != nil {
		c.fail(c.printer().Explain(diag.Errorf(e.Span, "this expression cannot be coerced to that type"),
			types.Side{Role: "it has", Type: from}, types.Side{Role: "wanted", Type: to}, clash))
	}
	return &typed.Let{Node: c.has(e, to, expected), Bindings: &typed.Bindings{}, Body: inner}
}

// withNewType runs check while a name is an abstract type, which then becomes an unknown.
func (c *checker) withNewType(name ast.Name, check func() *types.Type) *types.Type {
	defer c.scope.Restore(c.scope.Mark())
	local := c.localType(name, c.store.Tick())
	t := check()
	c.store.Release(local.Tycon)
	return t
}

func (c *checker) letItemIn(tree ast.Expr, here typed.Node) typed.Expr {
	defer c.scope.Restore(c.scope.Mark())
	var item typed.Item
	var body ast.Expr
	switch e := tree.(type) {
	case *ast.LetModule:
		item, body = c.letModule(e.Name, e.Module), e.Body
	case *ast.LetException:
		if constructor := c.exceptionDecl(e.Constructor); constructor != nil {
			item = &typed.ExtensionItem{Constructor: constructor}
		}
		body = e.Body
	case *ast.LetOpen:
		if opening := c.localOpen(e.Module); opening != nil {
			item = opening
		}
		body = e.Body
	}
	if item == nil {
		return c.expr(body, here.Type)
	}
	return &typed.LetItemIn{Node: here, Item: item, Body: c.expr(body, here.Type)}
}

// withoutOperators gives (let*) ((and*) a b) (fun (p, q) -> body) for let* p = a and* q = b in body.
func (c *checker) withoutOperators(e *ast.LetOp) ast.Expr {
	node := ast.Node{Span: e.Span}
	call := func(op ast.Name, a, b ast.Expr) ast.Expr {
		operator := &ast.Ident{Node: ast.Node{Span: op.Span}, Name: &ast.LongName{Span: op.Span, Symbol: op.Symbol}}
		return &ast.Apply{Node: node, Func: operator, Args: []ast.Arg{{Expr: a}, {Expr: b}}}
	}
	pattern, value := e.Bindings[0].Pattern, e.Bindings[0].Expr
	for _, b := range e.Bindings[1:] {
		// The left operand is named, so that it is evaluated first.
		left := c.symbols.Intern("left operand")
		named := &ast.Binding{Node: node, Pattern: &ast.VarPat{Node: node, Name: ast.Name{Symbol: left, Span: e.Span}}, Expr: value}
		use := &ast.Ident{Node: ast.Node{Span: value.Where()}, Name: &ast.LongName{Span: value.Where(), Symbol: left}}
		pattern = &ast.TuplePat{Node: node, Elems: []ast.Pattern{pattern, b.Pattern}}
		value = &ast.Let{Node: node, Bindings: []*ast.Binding{named}, Body: call(b.Op, use, b.Expr)}
	}
	return call(e.Bindings[0].Op, value, &ast.Function{Node: node, Cases: []*ast.Case{{Pattern: pattern, Body: e.Body}}})
}

func (c *checker) evalItem(e ast.Expr) typed.Expr {
	defer c.endPhrase(c.beginPhrase(e.Where()))
	checked, _ := c.infer(e)
	return checked
}

func (c *checker) unpackedExpr(e ast.Expr) typed.Expr {
	if c.phrase.start == 0 {
		defer c.endPhrase(c.beginPhrase(e.Where()))
	}
	checked, _ := c.infer(e)
	return checked
}
