package parser

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
)

// items reads up to the `end` of what opener began, or to the end of the file if opener is nil.
// read is told whether it is at the start or after ;; where an expression may stand.
func (p *parser) items(opener *token, read func(fresh bool) ast.Item) (items []ast.Item) {
	fresh := true
	next := func() { items = append(items, read(fresh)) }
	for !p.at(lexer.EOF) && (opener == nil || !p.endsItems(opener, fresh)) {
		switch {
		case p.accept(lexer.DoubleSemicolon):
			fresh = true
			continue
		case p.at(lexer.End) && p.diagnostics != nil: // its opener may have been skipped
			p.advance()
		case opener == nil || p.token.First:
			p.recovering(next)
		default:
			next()
		}
		fresh = p.previous().Kind == lexer.DoubleSemicolon // which recovery may have skipped
	}
	if opener != nil {
		p.close(lexer.End, opener)
	}
	return items
}

// endsItems reports whether the current token is an `end`, or shows that one is missing.
func (p *parser) endsItems(opener *token, fresh bool) bool {
	outdented := p.token.First && p.token.Indent <= opener.Indent
	return p.at(lexer.End) || p.at(lexer.RParen) || opener.Kind == lexer.Sig && (p.at(lexer.Equals) || p.at(lexer.Let) && outdented && !fresh)
}

func (p *parser) structureItem(fresh bool) ast.Item {
	index, opener := p.index, p.token
	var e ast.Expr
	switch {
	case p.at(lexer.Let) && !p.atLocalItem():
		item := p.letItem()
		if !fresh || !p.at(lexer.In) {
			p.checkFollower(opener)
			return item
		}
		e = p.letWith(index, item)
	case fresh && startsExpr(opener.Kind):
		e = p.sequence()
	case p.at(lexer.Module):
		return p.moduleItem(false)
	case p.at(lexer.Open):
		attributes := p.openKeyword()
		return finishItem(p, opener, &ast.OpenItem{Module: p.moduleExpr()}, attributes)
	case p.at(lexer.Include):
		attributes := p.keyword()
		return finishItem(p, opener, &ast.IncludeItem{Module: p.moduleExpr()}, attributes)
	default:
		return p.commonItem(false)
	}
	return finishItem(p, opener, &ast.EvalItem{Expr: e}, nil)
}

// checkFollower lays a stray token on the definition before it, whose layout then says where to resume.
func (p *parser) checkFollower(let *token) {
	switch kind := p.token.Kind; {
	case startsItem(kind), kind == lexer.EOF, kind == lexer.End, kind == lexer.RParen, kind == lexer.DoubleSemicolon, kind == lexer.FloatingAttribute:
	case kind == lexer.In:
		fail(p.unexpected(aDefinition).With(let.Span, "this `let` starts a definition, so it takes no `in`"))
	default:
		fail(p.unexpected(aDefinition))
	}
}

func (p *parser) signatureItem(bool) ast.Item {
	switch opener := p.token; opener.Kind {
	case lexer.Val:
		return p.valueItem()
	case lexer.Module:
		return p.moduleItem(true)
	case lexer.Open:
		attributes := p.openKeyword()
		start := p.token.Span
		return finishItem(p, opener, &ast.OpenItem{Module: finish(p, start, &ast.ModuleIdent{Name: p.appliedPath()})}, attributes)
	case lexer.Include:
		attributes := p.keyword()
		return finishItem(p, opener, &ast.IncludeItem{Type: p.moduleType()}, attributes)
	}
	return p.commonItem(true)
}

// commonItem reads an item that structures and signatures write alike.
func (p *parser) commonItem(inSignature bool) ast.Item {
	switch opener := p.token; {
	case p.at(lexer.External):
		return p.valueItem()
	case p.at(lexer.Type):
		return p.typeItem(inSignature)
	case p.at(lexer.Exception):
		attributes := p.keyword()
		return finishItem(p, opener, &ast.ExceptionItem{Constructor: p.extensionConstructor(inSignature)}, attributes)
	case p.at(lexer.FloatingAttribute):
		return finish(p, opener.Span, &ast.AttributeItem{}, p.attribute())
	case p.at(lexer.Hash):
		fail(notSupported(opener.Span, directives))
	case inSignature:
		fail(p.unexpected(aSpecification))
	}
	fail(p.unexpected(aDefinition))
	return nil
}

// openKeyword reads `open` or `open!`, which differ only in warnings.
func (p *parser) openKeyword() []ast.Attribute {
	p.advance()
	p.accept(lexer.Bang)
	return p.afterKeyword()
}

func (p *parser) valueItem() ast.Item {
	opener := p.token
	attributes := p.keyword()
	item := &ast.ValueItem{Name: p.valueName()}
	p.expect(lexer.Colon)
	if item.Type = p.polyType(p.typ); opener.Kind == lexer.External {
		for p.expect(lexer.Equals); item.Primitive == nil || p.at(lexer.String); {
			item.Primitive = append(item.Primitive, p.expect(lexer.String).Text)
		}
	}
	return finishItem(p, opener, item, attributes)
}

func (p *parser) moduleItem(inSignature bool) ast.Item {
	opener := p.token
	if p.peek(1) == lexer.Type {
		p.advance()
		attributes := p.keyword()
		item := &ast.ModuleTypeItem{Name: p.anyName("the name of a module type")}
		if item.Destructive = inSignature && p.accept(lexer.Assign); item.Destructive || p.accept(lexer.Equals) {
			item.Type = p.moduleType()
		}
		return finishItem(p, opener, item, attributes)
	}
	module := func() *ast.ModuleItem {
		if inSignature {
			return &ast.ModuleItem{Name: p.moduleBinder(), Type: p.moduleDeclaration()}
		}
		return &ast.ModuleItem{Name: p.moduleBinder(), Module: p.moduleDefinition()}
	}
	switch attributes := p.keyword(); {
	case p.accept(lexer.Rec):
		return finish(p, opener.Span, &ast.RecModuleItem{Modules: group(p, opener, attributes, module)})
	case inSignature && p.peek(1) == lexer.Assign:
		name := p.name(lexer.Upper, aModuleName)
		p.advance()
		return finishItem(p, opener, &ast.ModuleSubstItem{Name: name, Module: p.appliedPath()}, attributes)
	case inSignature && p.peek(1) == lexer.Equals:
		name := p.moduleBinder()
		p.advance()
		start := p.token.Span
		alias := finish(p, start, &ast.AliasModuleType{Name: p.modulePath()})
		return finishItem(p, opener, &ast.ModuleItem{Name: name, Type: alias}, attributes)
	default:
		return finishItem(p, opener, module(), attributes)
	}
}
