package parser

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
)

// The levels of patterns, from the loosest.
const (
	aliasPattern level = iota + 1
	orPattern
	tuplePattern
	attributePattern
	consPattern
	appliedPattern
)

func patternLevel(kind lexer.Kind) level {
	switch kind {
	case lexer.As:
		return aliasPattern
	case lexer.Bar:
		return orPattern
	case lexer.Comma:
		return tuplePattern
	case lexer.Attribute:
		return attributePattern
	case lexer.Cons:
		return consPattern
	}
	return noLevel
}

func startsSimplePattern(kind lexer.Kind) bool {
	switch kind {
	case lexer.Lower, lexer.Upper, lexer.Underscore, lexer.True, lexer.False, lexer.Backquote, lexer.Hash, lexer.Minus, lexer.Plus,
		lexer.LParen, lexer.LBracket, lexer.LArray, lexer.LBrace:
		return true
	}
	return isConstant(kind)
}

func (p *parser) pattern() ast.Pattern { return p.infixPattern(aliasPattern) }

func (p *parser) infixPattern(least level) ast.Pattern {
	outer, start := p.enter(), p.token.Span
	left := p.constructedPattern()
	for here := patternLevel(p.token.Kind); here >= least; here = patternLevel(p.token.Kind) {
		tighter := func() ast.Pattern { return p.infixPattern(here + 1) }
		switch here {
		case aliasPattern:
			p.enter()
			p.advance()
			left = finish(p, start, &ast.AliasPat{Pattern: left, Name: p.valueName()})
		case orPattern:
			left = finish(p, start, &ast.OrPat{Alternatives: continued(p, left, lexer.Bar, tighter)})
		case tuplePattern:
			left = finish(p, start, &ast.TuplePat{Elems: continued(p, left, lexer.Comma, tighter)})
		case attributePattern:
			p.attach(left)
		default:
			name := qualify(nil, p.takeName())
			pair := finish(p, start, &ast.TuplePat{Elems: []ast.Pattern{left, p.infixPattern(consPattern)}})
			left = &ast.ConstructPat{Node: pair.Node, Name: name, Arg: pair}
		}
	}
	p.leave(outer)
	return left
}

func (p *parser) constructedPattern() ast.Pattern {
	start, first := p.token.Span, p.token.Kind
	switch first {
	case lexer.Exception:
		attributes := p.keyword()
		return finish(p, start, &ast.ExceptionPat{Pattern: p.infixPattern(appliedPattern)}, attributes...)
	case lexer.Lazy:
		attributes := p.keyword()
		return finish(p, start, &ast.LazyPat{Pattern: p.simplePattern()}, attributes...)
	}
	// OCaml 5.3 reserves this word, but older programs use it as a name.
	if first == lexer.Lower && p.token.Text == "effect" && startsSimplePattern(p.peek(1)) {
		fail(notSupported(start, effects))
	}
	bare := first == lexer.Backquote || p.constructorLength() > 0
	head := p.simplePattern()
	if !bare || !startsSimplePattern(p.token.Kind) && !p.at(lexer.Lazy) && !p.at(lexer.Exception) {
		return head
	}
	switch head := head.(type) {
	case *ast.VariantPat:
		head.Arg = p.infixPattern(appliedPattern)
	case *ast.ConstructPat:
		if !p.at(lexer.LParen) || p.peek(1) != lexer.Type {
			head.Arg = p.infixPattern(appliedPattern)
			break
		}
		opener := p.advance()
		head.Types = p.newTypes()
		p.close(lexer.RParen, opener)
		head.Arg = p.simplePattern()
	}
	return finish(p, start, head)
}

func (p *parser) simplePattern() ast.Pattern {
	start := p.token.Span
	switch {
	case p.valueNameLength() > 0:
		return varPat(p.valueName())
	case p.accept(lexer.Underscore):
		return finish(p, start, &ast.AnyPat{})
	case isConstant(p.token.Kind), p.at(lexer.Minus), p.at(lexer.Plus):
		return p.constantPattern()
	case p.at(lexer.Backquote):
		return finish(p, start, &ast.VariantPat{Tag: p.marked(lexer.Backquote)})
	case p.accept(lexer.Hash):
		return finish(p, start, &ast.TypePat{Name: p.typePath()})
	case p.constructorLength() > 0:
		path := p.constructorPath()
		if !p.accept(lexer.Dot) {
			return finish(p, start, &ast.ConstructPat{Name: path})
		}
		return finish(p, start, &ast.OpenPat{Module: path, Pattern: p.enclosedPattern(aConstructor)})
	}
	return p.enclosedPattern("a pattern")
}

func (p *parser) constantPattern() ast.Pattern {
	start, low := p.token.Span, p.signedConstant()
	if !p.accept(lexer.DotDot) {
		return &ast.ConstantPat{Node: p.node(start), Value: low}
	}
	high := p.signedConstant()
	if low.Kind != ast.Char || high.Kind != ast.Char {
		failf(p.from(start), "only characters can form a range in a pattern")
	}
	return &ast.RangePat{Node: p.node(start), Low: byte(low.Int), High: byte(high.Int)}
}

func (p *parser) signedConstant() ast.Constant {
	if isConstant(p.token.Kind) {
		return p.constant()
	}
	sign := p.token
	if !p.accept(lexer.Minus) && !p.accept(lexer.Plus) || !p.at(lexer.Int) && !p.at(lexer.Float) {
		fail(p.unexpected("a constant"))
	}
	value := p.constant()
	applySign(sign, &value)
	return value
}

func (p *parser) enclosedPattern(wanted string) ast.Pattern {
	opener := p.token
	if p.constructorLength() == 2 {
		return finish(p, opener.Span, &ast.ConstructPat{Name: p.constructorPath()})
	}
	var pattern ast.Pattern
	switch {
	case p.accept(lexer.LParen):
		if p.at(lexer.Module) {
			attributes := p.keyword()
			pattern = finish(p, opener.Span, &ast.UnpackPat{Name: p.moduleBinder()}, attributes...)
			pattern = constrainPat(pattern, optional(p, lexer.Colon, p.packageType))
		} else {
			pattern = constrainPat(p.pattern(), optional(p, lexer.Colon, p.typ))
		}
		p.close(lexer.RParen, opener)
	case p.accept(lexer.LBracket):
		pattern = &ast.ListPat{Elems: elements(p, opener, lexer.RBracket, p.pattern)}
	case p.accept(lexer.LArray):
		if pattern = (&ast.ArrayPat{}); !p.accept(lexer.RArray) {
			pattern = &ast.ArrayPat{Elems: elements(p, opener, lexer.RArray, p.pattern)}
		}
	case p.accept(lexer.LBrace):
		pattern = p.recordPattern(opener)
	default:
		fail(p.unexpected(wanted))
	}
	return finish(p, opener.Span, pattern)
}

func (p *parser) recordPattern(opener *token) ast.Pattern {
	record := &ast.RecordPat{}
	for {
		name := p.fieldPath()
		annotation := optional(p, lexer.Colon, p.typ)
		value := optional(p, lexer.Equals, p.pattern)
		if value == nil {
			value = varPat(lastName(name))
		}
		record.Fields = append(record.Fields, ast.FieldPat{Name: name, Pattern: constrainPat(value, annotation)})
		if !p.accept(lexer.Semicolon) || p.at(lexer.RBrace) {
			break
		}
		if record.Open = p.accept(lexer.Underscore); record.Open {
			p.accept(lexer.Semicolon)
			break
		}
	}
	p.close(lexer.RBrace, opener)
	return record
}

// constrainPat gives (pattern : annotation), or the pattern if there is no annotation.
func constrainPat(pattern ast.Pattern, annotation ast.Type) ast.Pattern {
	if annotation == nil {
		return pattern
	}
	span := pattern.Where()
	span.End = max(span.End, annotation.Where().End)
	return &ast.ConstraintPat{Node: ast.Node{Span: span}, Pattern: pattern, Type: annotation}
}
