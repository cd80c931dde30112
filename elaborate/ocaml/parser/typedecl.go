package parser

import (
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
)

// typeItem reads the declarations or the extension that the `type` here starts.
func (p *parser) typeItem(inSignature bool) ast.Item {
	opener := p.token
	attributes := p.keyword()
	item := &ast.TypeItem{NonRec: p.accept(lexer.Nonrec)}
	head := p.index
	params, name := p.typeParams(), p.typePath()
	if !item.NonRec && p.accept(lexer.PlusEquals) {
		extension := &ast.ExtensionItem{Name: name, Params: params, Private: p.accept(lexer.Private)}
		p.accept(lexer.Bar)
		extension.Constructors = separated(p, lexer.Bar, func() *ast.ConstructorDecl { return p.extensionConstructor(inSignature) })
		return finishItem(p, opener, extension, attributes)
	}
	if inSignature && !item.NonRec && p.at(lexer.Assign) {
		item.NonRec, item.Destructive = true, true
	}
	p.moveTo(head)
	item.Decls = group(p, opener, attributes, func() *ast.TypeDecl { return p.typeDecl(item.Destructive) })
	return finish(p, opener.Span, item)
}

func (p *parser) typeParams() []ast.TypeParam {
	switch opener := p.token; {
	case p.accept(lexer.LParen):
		params := separated(p, lexer.Comma, p.typeParam)
		p.close(lexer.RParen, opener)
		return params
	case p.at(lexer.Quote), p.at(lexer.Underscore), p.atVariance():
		return []ast.TypeParam{p.typeParam()}
	}
	return nil
}

func (p *parser) atVariance() bool {
	return p.at(lexer.Plus) || p.at(lexer.Minus) || p.at(lexer.Bang) || p.at(lexer.AddOp) || p.at(lexer.PrefixOp)
}

func (p *parser) typeParam() ast.TypeParam {
	start, marks := p.token.Span, ""
	for len(marks) < 2 && p.atVariance() {
		marks += p.advance().Text
	}
	sign := strings.Replace(marks, "!", "", 1)
	if sign != "" && sign != "+" && sign != "-" {
		failf(p.from(start), "syntax error: a type parameter may be marked + or -, and !")
	}
	param := ast.TypeParam{Covariant: sign == "+", Contravariant: sign == "-", Injective: sign != marks}
	if p.at(lexer.Underscore) {
		param.Name.Span = p.advance().Span
	} else {
		param.Name = p.marked(lexer.Quote)
	}
	return param
}

func (p *parser) typeDecl(destructive bool) *ast.TypeDecl {
	decl := &ast.TypeDecl{Params: p.typeParams(), Name: p.name(lexer.Lower, aTypeName)}
	if destructive {
		p.expect(lexer.Assign)
	}
	if (destructive || p.accept(lexer.Equals)) && !p.representation(decl) {
		decl.Manifest = p.typ()
		if !decl.Private && p.accept(lexer.Equals) && !p.representation(decl) {
			fail(p.unexpected("constructors or fields"))
		}
	}
	decl.Constraints = p.typeConstraints()
	return decl
}

// representation reads any `private`, and then constructors, fields or .. if they are here.
func (p *parser) representation(decl *ast.TypeDecl) bool {
	decl.Private = p.accept(lexer.Private)
	switch path := p.at(lexer.Upper) && (p.peek(1) == lexer.Dot || p.peek(1) == lexer.LParen); {
	case p.accept(lexer.DotDot):
		decl.Kind = ast.ExtensibleKind
	case p.at(lexer.LBrace):
		decl.Kind, decl.Fields = ast.RecordKind, p.fieldDecls()
	case p.accept(lexer.Bar), p.constructorLength() > 0 && !path:
		if decl.Kind = ast.VariantKind; p.constructorLength() > 0 || p.at(lexer.Lower) {
			decl.Constructors = separated(p, lexer.Bar, p.constructorDecl)
		}
	case p.at(lexer.Lower) && (p.peek(1) == lexer.Of || p.peek(1) == lexer.Bar):
		fail(p.unexpected(aConstructor))
	default:
		return false
	}
	return true
}

func (p *parser) typeConstraints() (constraints []ast.TypeConstraint) {
	for p.at(lexer.Constraint) {
		start, left := p.advance().Span, p.typ()
		p.expect(lexer.Equals)
		right := p.typ()
		constraints = append(constraints, ast.TypeConstraint{Node: p.node(start), Left: left, Right: right})
	}
	return constraints
}

func (p *parser) fieldDecls() (fields []*ast.FieldDecl) {
	opener := p.advance()
	for more := true; more; {
		start := p.token.Span
		field := &ast.FieldDecl{Mutable: p.accept(lexer.Mutable), Name: p.name(lexer.Lower, aFieldName)}
		p.expect(lexer.Colon)
		field.Type = p.polyType(p.bareType)
		p.attach(finish(p, start, field))
		more = p.accept(lexer.Semicolon)
		p.attach(field)
		fields, more = append(fields, field), more && !p.at(lexer.RBrace)
	}
	p.close(lexer.RBrace, opener)
	return fields
}

func (p *parser) constructorDecl() *ast.ConstructorDecl {
	c := &ast.ConstructorDecl{Name: p.constructorName()}
	switch {
	case p.accept(lexer.Of):
		p.constructorArgs(c)
	case p.accept(lexer.Colon):
		c.Vars = p.quantifiers()
		if p.constructorArgs(c); len(c.Args) == 1 && !p.at(lexer.Arrow) {
			c.Args, c.Result = nil, c.Args[0]
		} else {
			p.expect(lexer.Arrow)
			c.Result = p.appliedType()
		}
	}
	if p.at(lexer.Arrow) {
		fail(p.unexpected("the end of the constructor").Help("put a function type in parentheses here, and * between several arguments"))
	}
	p.attach(finish(p, c.Name.Span, c))
	return c
}

func (p *parser) constructorArgs(c *ast.ConstructorDecl) {
	if p.at(lexer.LBrace) {
		c.Fields = p.fieldDecls()
	} else {
		c.Args = separated(p, lexer.Star, p.appliedType)
	}
}

// extensionConstructor is constructorDecl, but in a structure it may also rename a constructor.
func (p *parser) extensionConstructor(inSignature bool) *ast.ConstructorDecl {
	if inSignature || p.peek(p.constructorLength()) != lexer.Equals {
		return p.constructorDecl()
	}
	c := &ast.ConstructorDecl{Name: p.constructorName()}
	p.advance()
	c.Rebind = p.constructorPath()
	p.attach(finish(p, c.Name.Span, c))
	return c
}
