package parser

import (
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
)

// keyword reads a reserved word and the attributes that follow it.
func (p *parser) keyword() []ast.Attribute {
	p.advance()
	return p.afterKeyword()
}

func (p *parser) afterKeyword() []ast.Attribute {
	if p.at(lexer.Percent) {
		fail(notSupported(p.token.Span, extensions))
	}
	return p.attributes(lexer.Attribute, nil)
}

// attributes adds to a list those here that open with a certain token.
func (p *parser) attributes(opener lexer.Kind, list []ast.Attribute) []ast.Attribute {
	for p.at(opener) {
		list = append(list, p.attribute())
	}
	return list
}

// attach gives a phrase the [@...] attributes that follow it.
func (p *parser) attach(phrase ast.Syntax) {
	node := phrase.Base()
	node.Attributes = p.attributes(lexer.Attribute, node.Attributes)
}

// finishItem is finish for a phrase that [@@...] attributes may follow.
func finishItem[T ast.Syntax](p *parser, start *token, item T, attributes []ast.Attribute) T {
	return finish(p, start.Span, item, p.attributes(lexer.ItemAttribute, attributes)...)
}

// attribute reads one attribute. A payload means nothing here, so only its brackets must be right.
func (p *parser) attribute() ast.Attribute {
	opener := p.advance()
	name := strings.Join(separated(p, lexer.Dot, func() string {
		if p.token.Kind.IsKeyword() {
			return p.advance().Text
		}
		return p.anyName("the name of an attribute").String()
	}), ".")
	attribute := ast.Attribute{Name: name}
	if p.peek(1) == lexer.RBracket {
		attribute.Payload = p.token.Text
	}
	for open := 0; !p.at(lexer.EOF) && !p.at(lexer.Bad) && (open > 0 || !p.at(lexer.RBracket)); p.advance() {
		switch p.token.Kind {
		case lexer.LBracket, lexer.LBracketLess, lexer.LBracketGreater, lexer.Attribute, lexer.ItemAttribute, lexer.FloatingAttribute:
			open++
		case lexer.Extension:
			open += strings.Count(p.token.Text, "[")
		case lexer.RBracket:
			open--
		}
	}
	p.close(lexer.RBracket, opener)
	attribute.Span = p.from(opener.Span)
	return attribute
}
