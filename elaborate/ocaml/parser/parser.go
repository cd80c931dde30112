// Package parser reads OCaml by recursive descent. It imports the lexer, the syntax tree, elaborate/symbol and internal/.
package parser

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
	"basalt/elaborate/symbol"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/source"
)

// Implementation parses a .ml file. It gives nil and the syntax errors if there are any.
func Implementation(file *source.File, symbols *symbol.Table) (*ast.Structure, []diag.Diagnostic) {
	p := newParser(file, symbols)
	if items := p.items(nil, p.structureItem); p.diagnostics == nil {
		return &ast.Structure{Node: wholeFile(file), Items: items}, nil
	}
	return nil, p.diagnostics
}

// Interface parses a .mli file. It gives nil and the syntax errors if there are any.
func Interface(file *source.File, symbols *symbol.Table) (*ast.Signature, []diag.Diagnostic) {
	p := newParser(file, symbols)
	if items := p.items(nil, p.signatureItem); p.diagnostics == nil {
		return &ast.Signature{Node: wholeFile(file), Items: items}, nil
	}
	return nil, p.diagnostics
}

func wholeFile(file *source.File) ast.Node {
	return ast.Node{Span: source.Span{File: file, End: int32(len(file.Text))}}
}

type token = lexer.Token

type parser struct {
	tokens  []token
	index   int
	token   *token // tokens[index]
	symbols symbol.Cache
	depth   int
	recovery
}

func newParser(file *source.File, symbols *symbol.Table) *parser {
	p := &parser{tokens: lexer.Tokens(file), symbols: symbol.Cache{Table: symbols}}
	p.moveTo(0)
	return p
}

func (p *parser) moveTo(index int) {
	p.index = min(index, len(p.tokens)-1)
	p.token = &p.tokens[p.index]
}

func (p *parser) advance() *token {
	taken := p.token
	p.moveTo(p.index + 1)
	return taken
}

// peek gives the kind of the token that is this far ahead.
func (p *parser) peek(distance int) lexer.Kind {
	return p.tokens[min(p.index+distance, len(p.tokens)-1)].Kind
}

func (p *parser) previous() *token { return &p.tokens[max(p.index-1, 0)] }

func (p *parser) at(kind lexer.Kind) bool { return p.token.Kind == kind }

func (p *parser) accept(kind lexer.Kind) bool {
	if !p.at(kind) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind lexer.Kind) *token {
	if !p.at(kind) {
		fail(p.unexpected(kind.String()))
	}
	return p.advance()
}

// enter counts a level of nesting, and gives the depth to leave to. Each operator of a chain is a level.
func (p *parser) enter() (outer int) {
	if p.depth++; p.depth > limit.Nesting {
		failf(p.token.Span, "phrases are nested more than %d deep", limit.Nesting)
	}
	return p.depth - 1
}

func (p *parser) leave(outer int) { p.depth = outer }

// from gives the place from start to the last token read.
func (p *parser) from(start source.Span) source.Span {
	start.End = max(start.Start, p.previous().Span.End)
	return start
}

func (p *parser) node(start source.Span) ast.Node { return ast.Node{Span: p.from(start)} }

// finish gives a phrase, whose parts have been read, its place and more attributes.
func finish[T ast.Syntax](p *parser, start source.Span, phrase T, attributes ...ast.Attribute) T {
	node := phrase.Base()
	node.Span, node.Attributes = p.from(start), append(node.Attributes, attributes...)
	return phrase
}

// separated reads one or more items with a separator between them.
func separated[T any](p *parser, separator lexer.Kind, item func() T) []T {
	return continued(p, item(), separator, item)
}

// continued is separated, once the first item has been read.
func continued[T any](p *parser, first T, separator lexer.Kind, item func() T) []T {
	items := []T{first}
	for p.accept(separator) {
		items = append(items, item())
	}
	return items
}

// elements reads one or more items with semicolons between them and perhaps after them, and then closer.
func elements[T any](p *parser, opener *token, closer lexer.Kind, item func() T) []T {
	items := []T{item()}
	for p.accept(lexer.Semicolon) && !p.at(closer) {
		items = append(items, item())
	}
	p.close(closer, opener)
	return items
}

// optional reads a phrase if its marker is here.
func optional[T any](p *parser, marker lexer.Kind, read func() T) (phrase T) {
	if p.accept(marker) {
		return read()
	}
	return phrase
}
