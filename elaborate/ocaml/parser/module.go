package parser

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/source"
)

func (p *parser) moduleExpr() ast.ModuleExpr {
	defer p.leave(p.enter())
	opener := p.token
	var m ast.ModuleExpr
	switch opener.Kind {
	case lexer.Functor:
		attributes := p.keyword()
		params := p.arrowParams()
		return finish(p, opener.Span, p.functor(opener.Span, params, p.moduleExpr()), attributes...)
	case lexer.Struct:
		attributes := p.keyword()
		m = finish(p, opener.Span, &ast.Structure{Items: p.items(opener, p.structureItem)}, attributes...)
	case lexer.LParen:
		m = p.enclosedModule()
	default:
		m = finish(p, opener.Span, &ast.ModuleIdent{Name: p.modulePath()})
	}
	for p.attach(m); p.at(lexer.LParen); p.attach(m) {
		p.enter()
		apply := &ast.ModuleApply{Functor: m}
		if p.peek(1) == lexer.RParen {
			p.moveTo(p.index + 2)
		} else {
			apply.Arg = p.enclosedModule()
		}
		m = finish(p, opener.Span, apply)
	}
	return m
}

func (p *parser) enclosedModule() ast.ModuleExpr {
	opener := p.advance()
	if p.at(lexer.Val) {
		attributes := p.keyword()
		e := p.expr()
		e = p.constrain(e.Where(), e, optional(p, lexer.Colon, p.packageType), optional(p, lexer.Subtype, p.packageType))
		p.close(lexer.RParen, opener)
		return finish(p, opener.Span, &ast.Unpack{Expr: e}, attributes...)
	}
	m, signature := p.moduleExpr(), optional(p, lexer.Colon, p.moduleType)
	if p.close(lexer.RParen, opener); signature == nil {
		return m
	}
	return finish(p, opener.Span, &ast.ModuleConstraint{Module: m, Type: signature})
}

// functorParams reads any parameters. Each is a level of nesting, which the caller must leave.
func (p *parser) functorParams() (params []ast.FunctorParam) {
	for p.at(lexer.LParen) {
		p.enter()
		opener := p.advance()
		param := ast.FunctorParam{Name: ast.Name{Span: opener.Span}}
		if !p.at(lexer.RParen) {
			param.Name = p.moduleBinder()
			p.expect(lexer.Colon)
			param.Type = p.moduleType()
		}
		p.close(lexer.RParen, opener)
		params = append(params, param)
	}
	return params
}

// arrowParams reads one or more parameters, and an arrow.
func (p *parser) arrowParams() []ast.FunctorParam {
	if !p.at(lexer.LParen) {
		fail(p.unexpected("a parameter, such as (X : S)"))
	}
	params := p.functorParams()
	p.expect(lexer.Arrow)
	return params
}

func (p *parser) functor(start source.Span, params []ast.FunctorParam, body ast.ModuleExpr) ast.ModuleExpr {
	for _, param := range slices.Backward(params) {
		body = &ast.Functor{Node: p.node(start), Param: param, Body: body}
	}
	return body
}

func (p *parser) functorType(start source.Span, params []ast.FunctorParam, result ast.ModuleType) ast.ModuleType {
	for _, param := range slices.Backward(params) {
		result = &ast.FunctorType{Node: p.node(start), Param: param, Result: result}
	}
	return result
}

// moduleDefinition reads what follows the name of a module in a structure.
func (p *parser) moduleDefinition() ast.ModuleExpr {
	defer p.leave(p.depth)
	start, params := p.token.Span, p.functorParams()
	if p.at(lexer.Subtype) {
		fail(p.unexpected("`:` or `=`").Help("a signature after `:` is already opaque"))
	}
	signature := optional(p, lexer.Colon, p.moduleType)
	p.expect(lexer.Equals)
	body := p.moduleExpr()
	if signature != nil {
		body = &ast.ModuleConstraint{Node: p.node(body.Where()), Module: body, Type: signature}
	}
	return p.functor(start, params, body)
}

// moduleDeclaration reads what follows the name of a module in a signature.
func (p *parser) moduleDeclaration() ast.ModuleType {
	defer p.leave(p.depth)
	start, params := p.token.Span, p.functorParams()
	p.expect(lexer.Colon)
	return p.functorType(start, params, p.moduleType())
}

func (p *parser) moduleType() ast.ModuleType { return p.moduleTypeTaking(true, true) }

// moduleTypeTaking reads a module type, and says whether an arrow or a `with` after it is part of it.
func (p *parser) moduleTypeTaking(arrow, with bool) ast.ModuleType {
	defer p.leave(p.enter())
	start := p.token.Span
	t := p.simpleModuleType()
	for p.attach(t); ; p.attach(t) {
		switch {
		case arrow && p.accept(lexer.Arrow):
			return p.functorType(start, []ast.FunctorParam{{Name: ast.Name{Span: t.Where()}, Type: t}}, p.moduleType())
		case with && p.accept(lexer.With):
			p.enter()
			t = finish(p, start, &ast.With{Type: t, Constraints: separated(p, lexer.And, p.withConstraint)})
		default:
			return t
		}
	}
}

func (p *parser) simpleModuleType() ast.ModuleType {
	opener := p.token
	start := opener.Span
	switch {
	case p.at(lexer.Sig):
		attributes := p.keyword()
		return finish(p, start, &ast.Signature{Items: p.items(opener, p.signatureItem)}, attributes...)
	case p.at(lexer.Functor):
		attributes := p.keyword()
		return finish(p, start, p.functorType(start, p.arrowParams(), p.moduleType()), attributes...)
	case p.at(lexer.LParen) && (p.peek(1) == lexer.RParen || p.peek(2) == lexer.Colon):
		return p.functorType(start, p.arrowParams(), p.moduleType())
	case p.accept(lexer.LParen):
		t := p.moduleType()
		p.close(lexer.RParen, opener)
		return t
	case p.accept(lexer.Module):
		p.expect(lexer.Type)
		p.expect(lexer.Of)
		attributes := p.afterKeyword()
		return finish(p, start, &ast.TypeOf{Module: p.moduleExpr()}, attributes...)
	}
	return finish(p, start, &ast.ModuleTypeIdent{Name: p.moduleTypePath()})
}

func (p *parser) withConstraint() *ast.WithConstraint {
	start, c := p.token.Span, &ast.WithConstraint{}
	equals := func() {
		if c.Destructive = p.accept(lexer.Assign); !c.Destructive {
			p.expect(lexer.Equals)
		}
	}
	switch {
	case p.accept(lexer.Type):
		decl := &ast.TypeDecl{Params: p.typeParams()}
		c.Name = p.lowerPath(false, aTypeName)
		equals()
		decl.Name, decl.Private = lastName(c.Name), !c.Destructive && p.accept(lexer.Private)
		if decl.Manifest = p.bareType(); !c.Destructive {
			decl.Constraints = p.typeConstraints()
		}
		c.Type = finish(p, start, decl)
	case !p.accept(lexer.Module):
		fail(p.unexpected("`type` or `module`"))
	case p.accept(lexer.Type):
		c.Name = p.moduleTypePath()
		equals()
		c.ModuleType = p.moduleTypeTaking(c.Destructive, false)
	default:
		c.Name = p.modulePath()
		equals()
		c.Module = p.appliedPath()
	}
	return finish(p, start, c)
}
