package check

import (
	"cmp"
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
	"basalt/internal/spelling"
)

// newArrow gives a function type of which only the label is known.
func (c *checker) newArrow(label types.Label) *types.Type {
	param := c.store.NewUnknown()
	if label.Optional {
		param = c.con(c.world.Option, param)
	}
	return c.store.LabelledArrow(label, param, c.store.NewUnknown())
}

func (c *checker) function(e *ast.Function, expected *types.Type) typed.Expr {
	defer c.scope.Restore(c.scope.Mark())
	f, equations := &typed.Function{}, c.store.Equations()
	f.Node = typed.Node{Span: e.Span, Type: c.parameters(f, e, e.Params, expected)}
	c.store.Retract(equations)
	c.requireArity(f)
	return f
}

// requireArity checks that a function's type shows all its parameters without the equations that they bring,
// since it matches none of them until it has the last.
func (c *checker) requireArity(f *typed.Function) {
	t := f.Type
	for _, param := range f.Params {
		t = c.arrowFor(f.Span, param.Label, t).Args[1]
	}
	if f.Cases != nil {
		c.arrowFor(f.Span, types.Label{}, t)
	}
}

// parameters checks the rest of a function from one of its parameters on, and gives the type of that.
func (c *checker) parameters(f *typed.Function, e *ast.Function, params []*ast.Param, expected *types.Type) *types.Type {
	if len(params) == 0 {
		return c.functionBody(f, e, expected)
	}
	tree := params[0]
	if tree.Pattern == nil {
		t := c.withNewType(tree.NewType, func() *types.Type {
			defer c.store.Retract(c.store.Equations())
			return c.parameters(f, e, params[1:], c.store.NewUnknown())
		})
		return c.has(e, t, expected).Type
	}
	arrow := c.arrowFor(e.Span, labelOf(tree.Label), expected)
	param, matched := &typed.Param{Node: typed.Node{Span: tree.Span, Type: arrow.Args[0]}, Label: arrow.ArrowLabel()}, arrow.Args[0]
	if tree.Default != nil {
		matched = c.store.NewUnknown()
		c.store.Unify(c.con(c.world.Option, matched), param.Type)
	}
	equations, names := c.store.Equations(), &patternState{refines: true, since: c.store.Tick()}
	param.Pattern, param.Exhaustive = c.bindingPattern(tree.Pattern, matched, names)
	if tree.Default != nil { // it sees neither the pattern's names nor its equations
		later := c.store.Retract(equations)
		param.Default = c.expr(tree.Default, matched)
		c.store.Assume(later)
	}
	c.unpackModules(names)
	c.bindAll(names.items)
	f.Params = append(f.Params, param)
	c.parameters(f, e, params[1:], arrow.Args[1])
	return arrow
}

// arrowFor gives the expected type as an arrow with a label.
func (c *checker) arrowFor(at source.Span, label types.Label, expected *types.Type) *types.Type {
	if t := c.store.Expand(expected); t.Kind == types.Arrow && t.ArrowLabel() == label {
		return t
	}
	arrow := c.newArrow(label)
	c.expect("this function does not have the expected form", at, arrow, expected)
	return arrow
}

func (c *checker) functionBody(f *typed.Function, e *ast.Function, expected *types.Type) *types.Type {
	result := expected
	if e.ResultTo != nil {
		body := e.Body
		if body == nil {
			body = &ast.Function{Node: e.Node, Cases: e.Cases}
		}
		f.Body = c.coerce(&ast.Coerce{Node: ast.Node{Span: body.Where()}, Expr: body, From: e.Result, To: e.ResultTo}, expected)
		return expected
	}
	if e.Result != nil {
		result = c.annotation(e.Result)
	}
	switch {
	case e.Body != nil && e.Result != nil:
		f.Body = c.argument(e.Body, result)
	case e.Body != nil:
		f.Body = c.expr(e.Body, result)
	default:
		arrow := c.arrowFor(e.Span, types.Label{}, result)
		f.Cases = c.valueCases(e.Span, e.Cases, arrow.Args[0], arrow.Args[1])
		f.Cases.Span = cmp.Or(e.Keyword, e.Span)
		if e.Result == nil {
			return arrow
		}
	}
	if e.Result != nil {
		c.expect("this result has the wrong type", e.Result.Where(), result, expected)
	}
	return result
}

// isInferred reports whether an expression makes no use of the type that is expected of it.
func isInferred(tree ast.Expr) bool {
	switch e := tree.(type) {
	case *ast.Ident, *ast.Apply, *ast.Field, *ast.Constraint, *ast.Coerce:
		return true
	case *ast.Sequence:
		return isInferred(e.Exprs[len(e.Exprs)-1])
	case *ast.LetOpen:
		return isInferred(e.Body)
	case *ast.If:
		return e.Else != nil && isInferred(e.Then) && isInferred(e.Else)
	}
	return false
}

// argument is expr, but a function that is wanted without its optional parameters gets None for them.
func (c *checker) argument(e ast.Expr, expected *types.Type) typed.Expr {
	if wanted := c.store.Expand(expected); wanted.Kind != types.Arrow || wanted.ArrowLabel().Name != "" || !isInferred(e) {
		return c.expr(e, expected)
	}
	checked, whole := c.infer(e)
	var absent []typed.Arg
	rest := c.store.Expand(whole)
	for ; rest.Kind == types.Arrow && rest.ArrowLabel().Optional; rest = c.store.Expand(rest.Args[1]) {
		absent = append(absent, c.absent(e.Where(), rest))
	}
	if absent == nil || rest.Kind != types.Unknown && (rest.Kind != types.Arrow || rest.ArrowLabel().Name != "") {
		c.has(e, whole, expected)
		return checked
	}
	return &typed.Apply{Node: c.has(e, rest, expected), Func: checked, Args: absent}
}

// absent gives None for the parameter of an arrow.
func (c *checker) absent(at source.Span, arrow *types.Type) typed.Arg {
	none := &typed.Construct{Node: typed.Node{Span: at, Type: arrow.Args[0]}, Constructor: c.world.Option.Constructors[0]}
	return typed.Arg{Label: arrow.ArrowLabel(), Type: arrow.Args[0], Expr: none}
}

func primitiveOf(e typed.Expr) string {
	if use, ok := e.(*typed.Var); ok && use.Value.Primitive != nil {
		return use.Value.Primitive[0]
	}
	return ""
}

// pipedCall gives f x for x |> f and f @@ x, where that lets f's labels be heeded; else nil.
func pipedCall(e *ast.Apply, callee typed.Expr) *ast.Apply {
	side := slices.Index([]string{"%apply", "%revapply"}, primitiveOf(callee))
	if side < 0 || len(e.Args) != 2 || e.Args[0].Label.Name != nil || e.Args[1].Label.Name != nil || !isInferred(e.Args[side].Expr) {
		return nil
	}
	if !passesAnything(callee.(*typed.Var).Value.Scheme.Body, side) {
		return nil
	}
	return &ast.Apply{Node: ast.Node{Span: e.Span}, Func: e.Args[side].Expr, Args: []ast.Arg{e.Args[1-side]}}
}

// passesAnything reports whether the parameter on one side of an operator's type is 'a -> 'b.
func passesAnything(t *types.Type, side int) bool {
	if arrowsOf(t) != 2 {
		return false
	}
	if t = types.Resolve(t); side == 1 {
		t = types.Resolve(t.Args[1])
	}
	f := types.Resolve(t.Args[0])
	return f.Kind == types.Arrow && types.Resolve(f.Args[0]).Kind == types.Var && types.Resolve(f.Args[1]).Kind == types.Var
}

func (c *checker) apply(e *ast.Apply, expected *types.Type) typed.Expr {
	callee, t := c.infer(e.Func)
	if direct := pipedCall(e, callee); direct != nil {
		return c.apply(direct, expected)
	}
	args, given, result := c.arrange(e, t)
	if result == nil {
		for _, arg := range e.Args {
			c.expr(arg.Expr, c.store.Invalid)
		}
		return c.abandon(e, expected)
	}
	for i, arg := range given {
		switch to := &args[i]; {
		case arg.Expr == nil:
		case to.Label.Optional && !arg.Label.Optional:
			contents := c.store.NewUnknown()
			c.store.Unify(c.con(c.world.Option, contents), to.Type)
			to.Expr = &typed.Construct{
				Node: typed.Node{Span: arg.Expr.Where(), Type: to.Type}, Constructor: c.world.Option.Constructors[1],
				Args: []typed.Expr{c.argument(arg.Expr, contents)},
			}
		default:
			to.Expr = c.argument(arg.Expr, to.Type)
		}
	}
	for _, arg := range slices.Backward(args) {
		if arg.Expr == nil {
			result = c.store.LabelledArrow(arg.Label, arg.Type, result)
		}
	}
	return &typed.Apply{Node: c.has(e, result, expected), Func: callee, Args: args}
}

// arrange puts the arguments in the order of the parameters. given has what the source says for each of args, if
// anything. The result is what follows the last of them, or nil after an error.
func (c *checker) arrange(e *ast.Apply, whole *types.Type) (args []typed.Arg, given []ast.Arg, result *types.Type) {
	left, positional := slices.Clone(e.Args), c.takesAllInOrder(e.Args, whole)
	isPlain := func(arg ast.Arg) bool { return arg.Label.Name == nil }
	for result = whole; len(left) > 0; {
		t := c.store.Expand(result)
		if t.Kind == types.Unknown {
			t = c.newArrow(labelOf(left[0].Label))
			c.store.Unify(result, t)
		}
		if t.Kind != types.Arrow {
			if t.Kind != types.Invalid {
				c.fail(c.surplus(e, left[0], whole, args))
			}
			return nil, nil, nil
		}
		label, arg := t.ArrowLabel(), ast.Arg{}
		to := typed.Arg{Label: label, Type: t.Args[0]}
		at := slices.IndexFunc(left, func(arg ast.Arg) bool { return labelOf(arg.Label).Name == label.Name || positional && !label.Optional })
		switch {
		case at == 0:
			arg, left = left[0], left[1:]
		case at > 0:
			arg = left[at]
			left = slices.Delete(left, at, at+1)
		case label.Optional && slices.ContainsFunc(left, isPlain):
			to = c.absent(e.Span, t)
		}
		args, given, result = append(args, to), append(given, arg), t.Args[1]
	}
	return args, given, result
}

// takesAllInOrder reports whether a call has no labels and every argument, so that labels do not count.
func (c *checker) takesAllInOrder(args []ast.Arg, t *types.Type) bool {
	if slices.ContainsFunc(args, func(arg ast.Arg) bool { return arg.Label.Name != nil }) {
		return false
	}
	needed := 0
	for t = c.store.Expand(t); t.Kind == types.Arrow && needed <= len(args); t = c.store.Expand(t.Args[1]) {
		if !t.ArrowLabel().Optional {
			needed++
		}
	}
	return needed == len(args) && t.Kind != types.Unknown
}

// surplus explains an argument that no parameter takes.
func (c *checker) surplus(e *ast.Apply, arg ast.Arg, whole *types.Type, params []typed.Arg) diag.Diagnostic {
	switch {
	case params == nil:
		return diag.Errorf(e.Func.Where(), "this expression has type %s, so it cannot be applied", c.typeText(whole)).
			Help("if a statement ends here, add `;`")
	case arg.Label.Name == nil:
		return diag.Errorf(arg.Expr.Where(), "this argument is one too many").With(e.Func.Where(), "this has type %s", c.typeText(whole)).
			Help("if a statement ends before it, add `;`; if it belongs to the argument before it, add parentheses")
	}
	var labels []string
	for _, param := range params {
		labels = append(labels, param.Label.Name)
	}
	return diag.Errorf(arg.Expr.Where(), "the function has no parameter ~%s left for this argument", arg.Label.Name.Text).
		With(e.Func.Where(), "this has type %s", c.typeText(whole)).DidYouMean(spelling.Nearest(arg.Label.Name.Text, labels))
}
