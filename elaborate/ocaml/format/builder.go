package format

import (
	"strconv"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/symbol"
)

// builder makes syntax, all of it at the literal's span.
type builder struct {
	symbols   *symbol.Table
	node      ast.Node
	variables int
}

func (b *builder) fresh() string {
	b.variables++
	return "x" + strconv.Itoa(b.variables)
}

func (b *builder) name(prefix *ast.LongName, text string) *ast.LongName {
	return &ast.LongName{Span: b.node.Span, Prefix: prefix, Symbol: b.symbols.Intern(text)}
}

// shared is a name in Format_.
func (b *builder) shared(text string) *ast.LongName { return b.name(b.name(nil, "Format_"), text) }

func (b *builder) variable(name string) ast.Expr {
	return &ast.Ident{Node: b.node, Name: b.name(nil, name)}
}

func (b *builder) apply(function ast.Expr, args ...ast.Expr) ast.Expr {
	if len(args) == 0 {
		return function
	}
	result := &ast.Apply{Node: b.node, Func: function}
	for _, arg := range args {
		result.Args = append(result.Args, ast.Arg{Expr: arg})
	}
	return result
}

func (b *builder) call(unit, function string, args ...ast.Expr) ast.Expr {
	return b.apply(&ast.Ident{Node: b.node, Name: b.name(b.name(nil, unit), function)}, args...)
}

func (b *builder) string(text string) ast.Expr {
	return &ast.Literal{Node: b.node, Value: ast.Constant{Kind: ast.String, Text: text}}
}

func (b *builder) int(n int) ast.Expr {
	return &ast.Literal{Node: b.node, Value: ast.Constant{Kind: ast.Int, Int: int64(n), Text: strconv.Itoa(n)}}
}

func (b *builder) char(c byte) ast.Expr {
	return &ast.Literal{Node: b.node, Value: ast.Constant{Kind: ast.Char, Int: int64(c)}}
}

// pattern binds a name, or is _ for an empty one. Several make a tuple.
func (b *builder) pattern(names ...string) ast.Pattern {
	if len(names) > 1 {
		tuple := &ast.TuplePat{Node: b.node}
		for _, name := range names {
			tuple.Elems = append(tuple.Elems, b.pattern(name))
		}
		return tuple
	}
	if names[0] == "" {
		return &ast.AnyPat{Node: b.node}
	}
	return &ast.VarPat{Node: b.node, Name: ast.Name{Symbol: b.symbols.Intern(names[0]), Span: b.node.Span}}
}

func (b *builder) function(body ast.Expr, params ...ast.Pattern) ast.Expr {
	result := &ast.Function{Node: b.node, Body: body}
	for _, param := range params {
		result.Params = append(result.Params, &ast.Param{Node: b.node, Pattern: param})
	}
	return result
}

// continued is fun k params -> k (fun state -> body).
func (b *builder) continued(params []string, state ast.Pattern, body ast.Expr) ast.Expr {
	patterns := []ast.Pattern{b.pattern("k")}
	for _, param := range params {
		patterns = append(patterns, b.pattern(param))
	}
	return b.function(b.apply(b.variable("k"), b.function(body, state)), patterns...)
}

// step is an expression to evaluate, and the name of its value, if it has one.
type step struct {
	name string
	expr ast.Expr
}

// block evaluates steps in order, and then last.
func (b *builder) block(steps []step, last ast.Expr) ast.Expr {
	for end := len(steps); end > 0; {
		if s := steps[end-1]; s.name != "" {
			binding := &ast.Binding{Node: b.node, Pattern: b.pattern(s.name), Expr: s.expr}
			last = &ast.Let{Node: b.node, Bindings: []*ast.Binding{binding}, Body: last}
			end--
			continue
		}
		start := end
		for start > 0 && steps[start-1].name == "" {
			start--
		}
		sequence := &ast.Sequence{Node: b.node}
		for _, s := range steps[start:end] {
			sequence.Exprs = append(sequence.Exprs, s.expr)
		}
		sequence.Exprs = append(sequence.Exprs, last)
		last, end = sequence, start
	}
	return last
}
