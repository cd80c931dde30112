package parser

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/source"
)

func (p *parser) typ() ast.Type {
	t := p.bareType()
	p.attach(t)
	return t
}

// bareType reads a type, and leaves the attributes after it to the enclosing phrase.
func (p *parser) bareType() ast.Type {
	outer, start := p.depth, p.token.Span
	t := p.arrowType()
	for p.accept(lexer.As) {
		p.enter()
		t = finish(p, start, &ast.AliasType{Type: t, Name: p.marked(lexer.Quote)})
	}
	p.leave(outer)
	return t
}

// quantifiers reads "'a 'b.", if that is here.
func (p *parser) quantifiers() (vars []ast.Name) {
	n := 0
	for p.peek(n) == lexer.Quote {
		n += 2
	}
	if n == 0 || p.peek(n) != lexer.Dot {
		return nil
	}
	for !p.accept(lexer.Dot) {
		vars = append(vars, p.marked(lexer.Quote))
	}
	return vars
}

func (p *parser) polyType(body func() ast.Type) ast.Type {
	start := p.token.Span
	if vars := p.quantifiers(); vars != nil {
		return finish(p, start, &ast.PolyType{Vars: vars, Body: body()})
	}
	return body()
}

func (p *parser) arrowType() ast.Type {
	outer, start := p.enter(), p.token.Span
	var label ast.Label
	if label.Optional = p.at(lexer.OptLabel); label.Optional {
		label.Name = p.takeName().Symbol
	} else if label.Optional = p.accept(lexer.Question); label.Optional || p.at(lexer.Lower) && p.peek(1) == lexer.Colon {
		label.Name = p.name(lexer.Lower, "a label").Symbol
		p.expect(lexer.Colon)
	}
	t := p.appliedType()
	if p.at(lexer.Star) {
		t = finish(p, t.Where(), &ast.TupleType{Elems: continued(p, t, lexer.Star, p.appliedType)})
	}
	if label.Name != nil || p.at(lexer.Arrow) {
		p.expect(lexer.Arrow)
		t = finish(p, start, &ast.ArrowType{Label: label, Param: t, Result: p.arrowType()})
	}
	p.leave(outer)
	return t
}

// appliedType reads a type with no arrow or star outside brackets.
func (p *parser) appliedType() ast.Type {
	outer, start := p.depth, p.token.Span
	t := p.atomicType()
	for p.at(lexer.Lower) || p.at(lexer.Upper) || p.at(lexer.Hash) {
		p.enter()
		t = p.applyType(start, []ast.Type{t})
	}
	p.leave(outer)
	return t
}

func (p *parser) applyType(start source.Span, args []ast.Type) ast.Type {
	if p.at(lexer.Hash) {
		fail(notSupported(p.token.Span, objects))
	}
	return finish(p, start, &ast.ConType{Name: p.typePath(), Args: args})
}

func (p *parser) atomicType() ast.Type {
	opener := p.token
	start := opener.Span
	switch opener.Kind {
	case lexer.Quote:
		return finish(p, start, &ast.VarType{Name: p.marked(lexer.Quote)})
	case lexer.Underscore:
		return finish(p, p.advance().Span, &ast.AnyType{})
	case lexer.Lower, lexer.Hash:
		return p.applyType(start, nil)
	case lexer.Upper:
		if p.peek(1) != lexer.Dot && p.peek(1) != lexer.LParen {
			fail(p.unexpected(aTypeName))
		}
		module := p.appliedPath()
		if p.expect(lexer.Dot); p.at(lexer.LParen) || p.at(lexer.LBracket) || p.at(lexer.LBracketLess) || p.at(lexer.LBracketGreater) {
			return finish(p, start, &ast.OpenType{Module: module, Type: p.atomicType()})
		}
		return finish(p, start, &ast.ConType{Name: qualify(module, p.name(lexer.Lower, aTypeName))})
	case lexer.LBracket, lexer.LBracketLess, lexer.LBracketGreater:
		return p.variantType()
	case lexer.Less:
		fail(notSupported(start, objects))
	}
	if !p.accept(lexer.LParen) {
		fail(p.unexpected("a type"))
	}
	if p.at(lexer.Module) {
		attributes := p.keyword()
		t := p.packageType()
		p.close(lexer.RParen, opener)
		return finish(p, start, t, attributes...)
	}
	types := separated(p, lexer.Comma, p.typ)
	if p.close(lexer.RParen, opener); len(types) > 1 {
		return p.applyType(start, types)
	}
	return finish(p, start, types[0])
}

func (p *parser) variantType() ast.Type {
	opener := p.advance()
	t := &ast.VariantType{Open: opener.Kind == lexer.LBracketGreater, Bounded: opener.Kind == lexer.LBracketLess}
	if !t.Open || !p.at(lexer.RBracket) {
		barred := p.accept(lexer.Bar)
		t.Fields = separated(p, lexer.Bar, p.rowField)
		if opener.Kind == lexer.LBracket && !barred && len(t.Fields) == 1 && t.Fields[0].Inherit != nil {
			fail(p.unexpected("`|`").Help("the type of lists is written `t list`"))
		}
	}
	if t.Bounded && p.accept(lexer.Greater) {
		for t.Present == nil || p.at(lexer.Backquote) {
			t.Present = append(t.Present, p.marked(lexer.Backquote))
		}
	}
	p.close(lexer.RBracket, opener)
	return finish(p, opener.Span, t)
}

func (p *parser) rowField() *ast.RowField {
	start := p.token.Span
	if !p.at(lexer.Backquote) {
		return finish(p, start, &ast.RowField{Inherit: p.typ()})
	}
	field := &ast.RowField{Tag: p.marked(lexer.Backquote), Constant: true}
	if p.accept(lexer.Of) {
		field.Constant = p.accept(lexer.Ampersand)
		field.Args = separated(p, lexer.Ampersand, p.bareType)
	}
	p.attach(field)
	return finish(p, start, field)
}

// packageType reads a module type that must be a name, with only plain type equations.
func (p *parser) packageType() ast.Type {
	signature := p.moduleType()
	t := &ast.PackageType{Node: *signature.Base()}
	if with, ok := signature.(*ast.With); ok {
		signature = with.Type
		for _, c := range with.Constraints {
			if c.Type == nil || c.Destructive || c.Type.Params != nil || c.Type.Private || c.Type.Constraints != nil {
				failf(c.Span, "the type of a first-class module allows only constraints of the form `type t = ...`")
			}
			t.Constraints = append(t.Constraints, ast.PackageConstraint{Name: c.Name, Type: c.Type.Manifest})
		}
	}
	name, ok := signature.(*ast.ModuleTypeIdent)
	if !ok {
		failf(signature.Where(), "the type of a first-class module must be the name of a module type")
	}
	t.Name = name.Name
	return t
}
