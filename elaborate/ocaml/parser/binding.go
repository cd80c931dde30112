package parser

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/source"
)

// atLocalItem reports whether the `let` here binds a module or an exception, or opens a module.
func (p *parser) atLocalItem() bool {
	next := p.peek(1)
	return next == lexer.Module || next == lexer.Exception || next == lexer.Open
}

func (p *parser) letIn() ast.Expr {
	index, start := p.index, p.token.Span
	if !p.atLocalItem() {
		return p.letWith(index, p.letItem())
	}
	p.advance()
	var e ast.Expr
	var attributes []ast.Attribute
	switch p.token.Kind {
	case lexer.Module:
		attributes = p.keyword()
		e = &ast.LetModule{Name: p.moduleBinder(), Module: p.moduleDefinition(), Body: p.letBody(index)}
	case lexer.Exception:
		attributes = p.keyword()
		e = &ast.LetException{Constructor: p.constructorDecl(), Body: p.letBody(index)}
	default:
		attributes = p.openKeyword()
		e = &ast.LetOpen{Module: p.moduleExpr(), Body: p.letBody(index)}
	}
	return finish(p, start, e, attributes...)
}

// letBody reads the `in` of the `let` at the token start, and what follows.
func (p *parser) letBody(start int) ast.Expr {
	p.closeLet(start)
	return p.sequence()
}

func (p *parser) letWith(start int, item *ast.LetItem) ast.Expr {
	return finish(p, item.Span, &ast.Let{Rec: item.Rec, Bindings: item.Bindings, Body: p.letBody(start)})
}

func (p *parser) letItem() *ast.LetItem {
	opener := p.token
	attributes := p.keyword()
	item := &ast.LetItem{Rec: p.accept(lexer.Rec)}
	item.Bindings = group(p, opener, attributes, p.binding)
	return finish(p, opener.Span, item)
}

// group reads declarations joined by `and`. The keyword and attributes of the first have been read.
func group[T ast.Syntax](p *parser, opener *token, attributes []ast.Attribute, read func() T) (all []T) {
	for {
		if all = append(all, finishItem(p, opener, read(), attributes)); !p.at(lexer.And) {
			return all
		}
		opener = p.token
		attributes = p.keyword()
	}
}

func varPat(name ast.Name) *ast.VarPat {
	return &ast.VarPat{Node: ast.Node{Span: name.Span}, Name: name}
}

func (p *parser) binding() *ast.Binding {
	b := &ast.Binding{}
	length := p.valueNameLength()
	switch next := p.peek(length); {
	case length > 0 && startsParam(next):
		b.Pattern = varPat(p.valueName())
		start, function := p.token.Span, &ast.Function{Params: p.params()}
		function.Result, function.ResultTo = p.annotation()
		p.expect(lexer.Equals)
		b.Expr = p.functionBody(start, function)
		return b
	case length > 0 && (next == lexer.Colon || next == lexer.Subtype):
		b.Pattern = varPat(p.valueName())
		p.variableAnnotation(b)
	case p.at(lexer.Exception):
		fail(p.unexpected("a pattern"))
	default:
		b.Pattern = p.pattern()
		b.Type = optional(p, lexer.Colon, p.typ)
	}
	p.expect(lexer.Equals)
	b.Expr = p.sequence()
	return b
}

func (p *parser) variableAnnotation(b *ast.Binding) {
	if p.at(lexer.Colon) && p.peek(1) == lexer.Type {
		p.advance()
		b.NewTypes = p.newTypes()
		p.expect(lexer.Dot)
		b.Type = p.typ()
		return
	}
	b.Type = optional(p, lexer.Colon, func() ast.Type { return p.polyType(p.typ) })
	if _, polymorphic := b.Type.(*ast.PolyType); !polymorphic {
		b.CoerceTo = optional(p, lexer.Subtype, p.typ)
	}
}

// newTypes reads "type a b".
func (p *parser) newTypes() []ast.Name {
	p.expect(lexer.Type)
	names := []ast.Name{p.name(lexer.Lower, aTypeName)}
	for p.at(lexer.Lower) {
		names = append(names, p.takeName())
	}
	return names
}

func (p *parser) letOperator() ast.Expr {
	index, start, let := p.index, p.token.Span, &ast.LetOp{}
	for let.Bindings == nil || p.at(lexer.AndOp) {
		b := &ast.OpBinding{Op: p.takeName()}
		if n := p.valueNameLength(); n > 0 && (p.peek(n) == lexer.In || p.peek(n) == lexer.AndOp) {
			name := p.valueName()
			b.Pattern, b.Expr = varPat(name), identOf(name)
		} else {
			plain := p.binding()
			if _, polymorphic := plain.Type.(*ast.PolyType); polymorphic || plain.NewTypes != nil || plain.CoerceTo != nil {
				failf(plain.Pattern.Where(), "syntax error: `%s` allows only a plain type annotation", b.Op)
			}
			b.Pattern, b.Expr = constrainPat(plain.Pattern, plain.Type), plain.Expr
		}
		let.Bindings = append(let.Bindings, finish(p, b.Op.Span, b))
	}
	let.Body = p.letBody(index)
	return finish(p, start, let)
}

func startsParam(kind lexer.Kind) bool { return isLabel(kind) || startsSimplePattern(kind) }

// params reads one or more parameters. Each is a level of nesting in what later stages make of them.
func (p *parser) params() (params []*ast.Param) {
	defer p.leave(p.depth)
	for params == nil || startsParam(p.token.Kind) {
		p.enter()
		if !p.at(lexer.LParen) || p.peek(1) != lexer.Type {
			start := p.token.Span
			params = append(params, finish(p, start, p.param()))
			continue
		}
		opener := p.advance()
		for _, name := range p.newTypes() {
			p.enter()
			params = append(params, &ast.Param{Node: ast.Node{Span: name.Span}, NewType: name})
		}
		p.close(lexer.RParen, opener)
	}
	return params
}

func (p *parser) param() *ast.Param {
	if !isLabel(p.token.Kind) {
		return &ast.Param{Pattern: p.simplePattern()}
	}
	mark := p.advance()
	param := &ast.Param{Label: ast.Label{Optional: mark.Kind == lexer.OptLabel || mark.Kind == lexer.Question}}
	punned := mark.Kind == lexer.Tilde || mark.Kind == lexer.Question
	if !punned {
		param.Label.Name = p.symbols.Intern(mark.Text)
		if !param.Label.Optional || p.at(lexer.Lower) || p.at(lexer.Underscore) {
			param.Pattern = p.simplePattern()
			return param
		}
	}
	opener := p.token
	enclosed := p.accept(lexer.LParen)
	if enclosed && !punned {
		param.Pattern = p.pattern()
	} else {
		name := p.name(lexer.Lower, "a variable")
		param.Label.Name, param.Pattern = name.Symbol, varPat(name)
	}
	if enclosed {
		if param.Pattern = constrainPat(param.Pattern, optional(p, lexer.Colon, p.typ)); param.Label.Optional {
			param.Default = optional(p, lexer.Equals, p.sequence)
		}
		p.close(lexer.RParen, opener)
	}
	return param
}

// functionBody reads the body of a function whose parameters and result have been read.
func (p *parser) functionBody(start source.Span, function *ast.Function) ast.Expr {
	if p.at(lexer.Function) {
		function.Keyword = p.token.Span
		function.Attributes = p.keyword()
		function.Cases = p.cases()
	} else {
		function.Body = p.sequence()
	}
	if function.Cases != nil || slices.ContainsFunc(function.Params, func(param *ast.Param) bool { return param.Pattern != nil }) {
		return finish(p, start, function)
	}
	e := p.constrain(start, function.Body, function.Result, function.ResultTo)
	for _, param := range slices.Backward(function.Params) {
		e = &ast.NewType{Node: p.node(start), Name: param.NewType, Body: e}
	}
	return e
}
