package parser

import (
	"basalt/elaborate/annotation"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
)

func (p *parser) exp() ast.Exp {
	p.enter()
	start := p.token.Pos
	exp := p.logical(lexer.Orelse)
	if p.accept(lexer.Handle) {
		rules := p.rules()
		exp = &ast.Handle{Pos: p.from(start), Body: exp, Rules: rules}
	}
	p.leave()
	return exp
}

// logical reads a chain of orelse or of andalso. Both are associative, and nest to the right.
func (p *parser) logical(operator lexer.Kind) (exp ast.Exp) {
	start := p.token.Pos
	if operator == lexer.Orelse {
		exp = p.logical(lexer.Andalso)
	} else {
		exp = p.operand()
	}
	if !p.accept(operator) {
		return exp
	}
	p.enter()
	right := p.logical(operator)
	p.leave()
	return &ast.Logical{Pos: p.from(start), Operator: operator, Left: exp, Right: right}
}

// operand reads an operand of andalso: a form that extends as far as it can, or a constrained application.
func (p *parser) operand() ast.Exp {
	switch p.token.Kind {
	case lexer.Fn, lexer.Case, lexer.If, lexer.While, lexer.Raise:
		return p.openEnded()
	}
	start, depth := p.token.Pos, p.depth
	exp := p.atomicExp()
	if p.atExp() {
		base := len(p.exps)
		p.exps = append(p.exps, exp)
		for p.atExp() {
			item := p.atomicExp()
			p.exps = append(p.exps, item)
		}
		exp = &ast.Flat{Pos: p.from(start), Items: popItems(&p.exps, base)}
	}
	switch p.token.Kind {
	case lexer.Fn, lexer.Case, lexer.If, lexer.While, lexer.Raise:
		p.failf(p.token.Pos, "syntax error: as an argument or operand, an expression that starts with %s needs parentheses", p.token.Kind)
	}
	for p.accept(lexer.Colon) {
		p.enter()
		t := p.typ()
		exp = &ast.Typed{Pos: p.from(start), Exp: exp, Type: t}
	}
	p.depth = depth
	return exp
}

func (p *parser) openEnded() ast.Exp {
	keyword := p.advance()
	if keyword.Kind == lexer.Fn {
		rules := p.rules()
		return &ast.Fn{Pos: p.from(keyword.Pos), Rules: rules}
	}
	first := p.exp()
	switch keyword.Kind {
	case lexer.Case:
		p.close(lexer.Of, keyword)
		rules := p.rules()
		return &ast.Case{Pos: p.from(keyword.Pos), Test: first, Rules: rules}
	case lexer.If:
		p.close(lexer.Then, keyword)
		then := p.exp()
		p.close(lexer.Else, keyword)
		otherwise := p.exp()
		return &ast.If{Pos: p.from(keyword.Pos), Test: first, Then: then, Else: otherwise}
	case lexer.While:
		p.close(lexer.Do, keyword)
		body := p.exp()
		return &ast.While{Pos: p.from(keyword.Pos), Test: first, Body: body}
	}
	return &ast.Raise{Pos: p.from(keyword.Pos), Exn: first}
}

func (p *parser) rules() []ast.Rule {
	p.optionalBar()
	return separated(p, lexer.Bar, func() ast.Rule {
		pat := p.pat()
		if p.at(lexer.Equals) {
			lexer.Fail(p.unexpected("`=>`").Help(p.equalsAdvice(pat)))
		}
		p.expect(lexer.DoubleArrow)
		return ast.Rule{Pat: pat, Body: p.exp()}
	})
}

func (p *parser) atExp() bool {
	switch p.token.Kind {
	case lexer.Equals, lexer.Let, lexer.Prim, lexer.Import, lexer.Address, lexer.Symbol, lexer.Export:
		return true
	}
	return p.atPat() && !p.at(lexer.Underscore)
}

func (p *parser) atomicExp() ast.Exp {
	start := p.token
	switch start.Kind {
	case lexer.Ident, lexer.LongID, lexer.Star, lexer.Equals, lexer.Op:
		return p.valueIdent()
	case lexer.Int, lexer.Word, lexer.Real, lexer.Char, lexer.String:
		return p.literal()
	case lexer.LParen:
		return p.parenthesized()
	case lexer.Hash, lexer.LBracket:
		vector := p.accept(lexer.Hash)
		if !p.at(lexer.LBracket) {
			label := p.label()
			return &ast.Selector{Pos: p.from(start.Pos), Label: label}
		}
		if vector {
			p.require(annotation.VectorExps, start.Pos, "a vector expression")
		}
		elements := enclosed(p, lexer.RBracket, p.exp)
		return &ast.List{Pos: p.from(start.Pos), Elements: elements, Vector: vector}
	case lexer.LBrace:
		fields := enclosed(p, lexer.RBrace, p.expField)
		return &ast.Record{Pos: p.from(start.Pos), Fields: fields}
	case lexer.Let:
		p.advance()
		decs := p.decs(coreLevel, start)
		p.close(lexer.In, start)
		body := p.sequence(p.exp(), lexer.End, start)
		return &ast.Let{Pos: p.from(start.Pos), Decs: decs, Body: body}
	case lexer.Prim, lexer.Import, lexer.Address, lexer.Symbol, lexer.Export:
		return p.foreign()
	}
	p.expected("an expression")
	return nil
}

func (p *parser) expField() ast.Field[ast.Exp] {
	numeric := p.at(lexer.Int)
	label := p.label()
	if !numeric && (p.at(lexer.Comma) || p.at(lexer.RBrace)) {
		p.require(annotation.RecordPunExps, label.Pos, "a field without a value")
		return ast.Field[ast.Exp]{Label: label, Value: punned(label)}
	}
	p.expect(lexer.Equals)
	return ast.Field[ast.Exp]{Label: label, Value: p.exp()}
}

func (p *parser) parenthesized() ast.Exp {
	opener := p.advance()
	if p.accept(lexer.RParen) {
		return &ast.Tuple{Pos: p.from(opener.Pos)}
	}
	first := p.exp()
	switch p.token.Kind {
	case lexer.Comma:
		elements := continued(p, first, lexer.Comma, p.exp)
		p.close(lexer.RParen, opener)
		return &ast.Tuple{Pos: p.from(opener.Pos), Elements: elements}
	case lexer.Semicolon:
		body := p.sequence(first, lexer.RParen, opener)
		return &ast.Let{Pos: p.from(opener.Pos), Body: body}
	}
	p.close(lexer.RParen, opener)
	if _, bare := first.(*ast.Ident); bare {
		return &ast.Flat{Pos: p.from(opener.Pos), Items: []ast.Exp{first}}
	}
	return first
}

// sequence gives first and the expressions that follow it after semicolons, up to closer.
func (p *parser) sequence(first ast.Exp, closer lexer.Kind, opener lexer.Token) []ast.Exp {
	exps := []ast.Exp{first}
	for p.at(lexer.Semicolon) {
		if semicolon := p.advance(); p.at(closer) {
			p.require(annotation.OptSemicolon, semicolon.Pos, "a semicolon after the last expression")
			break
		}
		exps = append(exps, p.exp())
	}
	p.close(closer, opener)
	return exps
}

func (p *parser) foreign() ast.Exp {
	keyword := p.advance()
	feature := annotation.FFI
	if keyword.Kind == lexer.Prim {
		feature = annotation.Prim
	}
	p.require(feature, keyword.Pos, keyword.Kind.String())
	exp := &ast.Foreign{Keyword: keyword.Kind}
	if exp.Indirect = (keyword.Kind == lexer.Import || keyword.Kind == lexer.Symbol) && p.accept(lexer.Star); !exp.Indirect {
		exp.Name = p.lexer.Bytes(p.expect(lexer.String))
	}
	for p.at(lexer.Ident) {
		exp.Attributes = append(exp.Attributes, p.takeName())
	}
	p.expect(lexer.Colon)
	exp.Type = p.typ()
	p.close(lexer.Semicolon, keyword)
	exp.Pos = p.from(keyword.Pos)
	return exp
}
