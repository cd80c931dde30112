package parser

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/source"
)

func (p *parser) nameOf(text string, span source.Span) ast.Name {
	return ast.Name{Symbol: p.symbols.Intern(text), Span: span}
}

// takeName reads the current token as a name, whatever it is.
func (p *parser) takeName() ast.Name {
	taken := p.advance()
	return p.nameOf(taken.Text, taken.Span)
}

func (p *parser) name(kind lexer.Kind, wanted string) ast.Name {
	if !p.at(kind) {
		fail(p.unexpected(wanted))
	}
	return p.takeName()
}

// anyName reads a name of either case.
func (p *parser) anyName(wanted string) ast.Name {
	if p.at(lexer.Upper) {
		return p.takeName()
	}
	return p.name(lexer.Lower, wanted)
}

// marked reads 'name or `name.
func (p *parser) marked(mark lexer.Kind) ast.Name {
	start := p.expect(mark).Span
	name := p.anyName("a name")
	name.Span = p.from(start)
	return name
}

// moduleBinder reads the name that a module is given, which may be _.
func (p *parser) moduleBinder() ast.Name {
	if p.at(lexer.Underscore) {
		return ast.Name{Span: p.advance().Span}
	}
	return p.name(lexer.Upper, aModuleName)
}

// operatorLength counts the tokens of the operator in parentheses that starts here, as ( + ) or ( .%{;..}<- ).
// It is zero if there is none.
func (p *parser) operatorLength() int {
	if !p.at(lexer.LParen) {
		return 0
	}
	n := 2
	switch kind := p.peek(1); {
	case kind == lexer.DotOp:
		closer := indexCloser(p.peek(2))
		if n = 3; p.peek(3) == lexer.Semicolon && p.peek(4) == lexer.DotDot {
			n = 5
		}
		if closer == lexer.EOF || p.peek(n) != closer {
			return 0
		}
		if n++; p.peek(n) == lexer.LeftArrow {
			n++
		}
	case kind == lexer.PrefixOp, kind == lexer.Bang, kind == lexer.HashOp, kind == lexer.LetOp, kind == lexer.AndOp:
	case infixLevel(kind) == noLevel, kind == lexer.Comma, kind == lexer.Cons, kind == lexer.Attribute:
		return 0
	}
	if p.peek(n) != lexer.RParen {
		return 0
	}
	return n + 1
}

// valueNameLength counts the tokens of the name of a value that starts here, if one does.
func (p *parser) valueNameLength() int {
	if p.at(lexer.Lower) {
		return 1
	}
	return p.operatorLength()
}

// joined reads several tokens as one name, less any parentheses around them.
func (p *parser) joined(length int) ast.Name {
	start, parts, text := p.token.Span, p.tokens[p.index:p.index+length], ""
	if length > 2 {
		parts = parts[1 : length-1]
	}
	for i := range parts {
		text += parts[i].Text
	}
	p.moveTo(p.index + length)
	return p.nameOf(text, p.from(start))
}

func (p *parser) valueName() ast.Name {
	length := p.valueNameLength()
	if length == 0 {
		fail(p.unexpected(aValueName))
	}
	return p.joined(length)
}

func (p *parser) atConsName() bool {
	return p.at(lexer.LParen) && p.peek(1) == lexer.Cons && p.peek(2) == lexer.RParen
}

// constructorLength counts the tokens of the unqualified constructor that starts here, if one does.
func (p *parser) constructorLength() int {
	switch {
	case p.at(lexer.Upper), p.at(lexer.True), p.at(lexer.False):
		return 1
	case p.at(lexer.LParen) && p.peek(1) == lexer.RParen, p.at(lexer.LBracket) && p.peek(1) == lexer.RBracket:
		return 2
	case p.atConsName():
		return 3
	}
	return 0
}

func (p *parser) constructorName() ast.Name {
	length := p.constructorLength()
	if length == 0 {
		fail(p.unexpected(aConstructor))
	}
	return p.joined(length)
}

// qualify gives prefix.name. prefix may be nil.
func qualify(prefix *ast.LongName, name ast.Name) *ast.LongName {
	long := &ast.LongName{Span: name.Span, Prefix: prefix, Symbol: name.Symbol}
	if prefix != nil {
		long.Span.File, long.Span.Start = prefix.Span.File, prefix.Span.Start
	}
	return long
}

// lastName gives the name that a pun stands for.
func lastName(long *ast.LongName) ast.Name { return ast.Name{Symbol: long.Symbol, Span: long.Span} }

// modulePath reads A.B.C, and leaves a dot that no capitalized name follows.
func (p *parser) modulePath() *ast.LongName { return p.path(false) }

// appliedPath is modulePath with applications, as in F(A).B.
func (p *parser) appliedPath() *ast.LongName { return p.path(true) }

func (p *parser) path(applications bool) *ast.LongName {
	defer p.leave(p.depth)
	path := qualify(nil, p.name(lexer.Upper, aModuleName))
	for p.enter(); ; p.enter() {
		switch {
		case p.at(lexer.Dot) && p.peek(1) == lexer.Upper:
			p.advance()
			path = qualify(path, p.takeName())
		case applications && p.at(lexer.LParen):
			opener := p.advance()
			argument := p.appliedPath()
			p.close(lexer.RParen, opener)
			path = &ast.LongName{Span: p.from(path.Span), Prefix: path, Arg: argument}
		default:
			return path
		}
	}
}

// lowerPath reads a name that starts with a small letter, after any module path.
func (p *parser) lowerPath(applications bool, wanted string) *ast.LongName {
	var prefix *ast.LongName
	if p.at(lexer.Upper) && (p.peek(1) == lexer.Dot || applications && p.peek(1) == lexer.LParen) {
		prefix = p.path(applications)
		p.expect(lexer.Dot)
	}
	return qualify(prefix, p.name(lexer.Lower, wanted))
}

func (p *parser) fieldPath() *ast.LongName { return p.lowerPath(false, aFieldName) }

func (p *parser) typePath() *ast.LongName { return p.lowerPath(true, aTypeName) }

func (p *parser) moduleTypePath() *ast.LongName {
	const wanted = "the name of a module type"
	if !p.at(lexer.Upper) {
		return qualify(nil, p.name(lexer.Lower, wanted))
	}
	path := p.appliedPath()
	if path.Arg != nil || p.at(lexer.Dot) {
		p.expect(lexer.Dot)
		return qualify(path, p.name(lexer.Lower, wanted))
	}
	return path
}

func (p *parser) constructorPath() *ast.LongName {
	if !p.at(lexer.Upper) {
		return qualify(nil, p.constructorName())
	}
	path := p.modulePath()
	if p.at(lexer.Dot) && p.peek(1) == lexer.LParen && p.peek(2) == lexer.Cons {
		p.advance()
		return qualify(path, p.constructorName())
	}
	return path
}
