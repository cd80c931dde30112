// Package parser reads Standard ML by recursive descent. A file with a syntax error is read again, to find the rest.
// It imports the lexer, the syntax tree, elaborate/{symbol,annotation} and internal/.
package parser

import (
	"fmt"
	"slices"
	"strings"

	"basalt/elaborate/annotation"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/elaborate/symbol"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// File parses a whole file. It gives nil and the syntax errors if there are any.
func File(file *source.File, features annotation.Feature, symbols *symbol.Table) (*ast.File, []diag.Diagnostic) {
	var p *parser
	var parsed *ast.File
	text := &lexer.Text{File: file}
	first := lexer.Catch(func() {
		p = newParser(text, 0, features, symbols)
		parsed = &ast.File{Text: text, Topdecs: p.program()}
	})
	if first == nil || p == nil || p.depth > ast.MaxDepth {
		return parsed, first
	}
	p = newParser(text, 0, features, symbols)
	p.recovery = &recovery{}
	for !p.at(lexer.EOF) {
		p.recovering(func() { p.topPhrase() })
	}
	if p.recovery.diagnostics == nil {
		return nil, first
	}
	return nil, p.recovery.diagnostics
}

type parser struct {
	lexer    lexer.Lexer
	symbols  symbol.Cache
	token    lexer.Token
	lastEnd  int32 // of the token before
	depth    int
	recovery *recovery  // nil on the first reading
	tyvars   []ast.Name // met so far, and unguarded, in the enclosing value declaration

	// Stacks on which the items of unfinished Flat and FlatPat nodes wait.
	exps []ast.Exp
	pats []ast.Pat
}

func newParser(text *lexer.Text, offset int32, features annotation.Feature, symbols *symbol.Table) *parser {
	p := &parser{lexer: lexer.Lexer{Text: text, Features: features, Offset: int(offset)}, symbols: symbol.Cache{Table: symbols}}
	p.advance()
	return p
}

func (p *parser) advance() lexer.Token {
	token := p.token
	p.lastEnd = token.End
	p.token = p.lexer.Next()
	return token
}

// peek gives the kind of the token after the current one.
func (p *parser) peek() lexer.Kind {
	ahead := p.lexer
	return ahead.Next().Kind
}

func (p *parser) at(kind lexer.Kind) bool { return p.token.Kind == kind }

func (p *parser) accept(kind lexer.Kind) bool {
	if !p.at(kind) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind lexer.Kind) lexer.Token {
	if !p.at(kind) {
		p.expected(kind.String())
	}
	return p.advance()
}

func (p *parser) expected(what string) { lexer.Fail(p.unexpected(what)) }

func (p *parser) unexpected(what string) diag.Diagnostic {
	found, pos := p.token.Kind.String(), p.token.Pos
	switch p.token.Kind {
	case lexer.Ident, lexer.LongID, lexer.Tyvar:
		found = fmt.Sprintf("`%s`", p.text(pos))
	case lexer.EOF:
		pos = ast.Pos{Start: p.lastEnd, End: p.lastEnd}
	}
	return diag.Errorf(p.lexer.Text.Span(pos), "syntax error: expected %s, found %s", what, found).Help(p.advice(what))
}

func (p *parser) failf(pos ast.Pos, format string, args ...any) {
	lexer.Fail(diag.Errorf(p.lexer.Text.Span(pos), format, args...))
}

// require fails unless the annotation for an extension is on.
func (p *parser) require(feature annotation.Feature, pos ast.Pos, what string) {
	if !p.lexer.Features.Has(feature) {
		lexer.Fail(diag.Errorf(p.lexer.Text.Span(pos), "%s is not Standard ML", what).
			Detail("change it, or allow it with -default-ann '%[1]s true', or with ann \"%[1]s true\" in an ML Basis file", feature))
	}
}

// enter counts a level of nesting, until leave.
func (p *parser) enter() {
	if p.depth++; p.depth > ast.MaxDepth {
		p.failf(p.token.Pos, "phrases are nested more than %d deep", ast.MaxDepth)
	}
}

func (p *parser) leave() { p.depth-- }

// from gives the place from start to the last token read.
func (p *parser) from(start ast.Pos) ast.Pos { return ast.Pos{Start: start.Start, End: p.lastEnd} }

func (p *parser) text(pos ast.Pos) string { return p.lexer.Text.File.Text[pos.Start:pos.End] }

// takeName reads the current token as a name, whatever it is.
func (p *parser) takeName() ast.Name {
	pos := p.advance().Pos
	return ast.Name{Pos: pos, Symbol: p.symbols.Intern(p.text(pos))}
}

func (p *parser) atValueName() bool {
	return p.at(lexer.Ident) || p.at(lexer.Star) || p.at(lexer.Equals)
}

// valueName reads the name in a binding or specification, where `op` makes no difference.
func (p *parser) valueName() ast.Name {
	if p.accept(lexer.Op); !p.atValueName() {
		p.expected("an identifier")
	}
	return p.takeName()
}

func (p *parser) tyconName() ast.Name {
	if !p.at(lexer.Ident) {
		p.expected("the name of a type")
	}
	return p.takeName()
}

func (p *parser) atModuleName() bool {
	if !p.at(lexer.Ident) && !p.at(lexer.LongID) {
		return false
	}
	text := p.text(p.token.Pos)
	initial := text[strings.LastIndexByte(text, '.')+1] | 0x20
	return 'a' <= initial && initial <= 'z'
}

func (p *parser) moduleName(what string) ast.Name {
	if !p.at(lexer.Ident) || !p.atModuleName() {
		p.expected("the name of a " + what)
	}
	return p.takeName()
}

func (p *parser) label() ast.Name {
	text := p.text(p.token.Pos)
	numeric := p.at(lexer.Int) && text[0] != '0' && strings.Trim(text, "0123456789") == ""
	if !numeric && !p.at(lexer.Ident) && !p.at(lexer.Star) {
		p.expected("a label")
	}
	return p.takeName()
}

// takeIdent reads the current token as an identifier that may be qualified.
func (p *parser) takeIdent() *ast.Ident {
	token := p.advance()
	id, text := &ast.Ident{Pos: token.Pos}, p.text(token.Pos)
	if token.Kind == lexer.LongID {
		for part, rest, more := strings.Cut(text, "."); more; part, rest, more = strings.Cut(rest, ".") {
			id.Path, text = append(id.Path, p.symbols.Intern(part)), rest
		}
	}
	id.Name = p.symbols.Intern(text)
	return id
}

func (p *parser) valueIdent() *ast.Ident {
	start := p.token.Pos
	op := p.accept(lexer.Op)
	if !p.atValueName() && !p.at(lexer.LongID) {
		p.expected("an identifier")
	}
	id := p.takeIdent()
	id.Pos, id.Op = p.from(start), op
	return id
}

func (p *parser) atTycon() bool { return p.at(lexer.Ident) || p.at(lexer.LongID) }

func (p *parser) tyconIdent() *ast.Ident {
	if !p.atTycon() {
		p.expected("the name of a type")
	}
	return p.takeIdent()
}

func (p *parser) structureIdent() *ast.Ident {
	if !p.atModuleName() {
		p.expected("the name of a structure")
	}
	return p.takeIdent()
}

func (p *parser) literal() *ast.Literal {
	token := p.advance()
	literal := &ast.Literal{Pos: token.Pos, Kind: token.Kind, Text: p.text(token.Pos)}
	if token.Kind == lexer.String || token.Kind == lexer.Char {
		literal.Codes = p.lexer.Codes(token)
	}
	if token.Kind == lexer.Char && len(literal.Codes) != 1 {
		p.failf(token.Pos, "a character constant must hold one character, but this holds %d", len(literal.Codes))
	}
	return literal
}

// optionalBar reads the bar that Successor ML allows before the first of several alternatives.
func (p *parser) optionalBar() {
	if p.at(lexer.Bar) {
		p.require(annotation.OptBar, p.advance().Pos, "a bar before the first alternative")
	}
}

// separated reads one or more items with a separator between them.
func separated[T any](p *parser, separator lexer.Kind, item func() T) []T {
	return continued(p, item(), separator, item)
}

// continued is separated, once the first item has been read.
func continued[T any](p *parser, first T, separator lexer.Kind, item func() T) []T {
	if !p.at(separator) {
		return []T{first}
	}
	items := append(make([]T, 0, 2), first)
	for p.accept(separator) {
		items = append(items, item())
	}
	return items
}

// enclosed reads the current token, any items with commas between them, and closer.
func enclosed[T any](p *parser, closer lexer.Kind, item func() T) (items []T) {
	opener := p.advance()
	if !p.at(closer) {
		items = separated(p, lexer.Comma, item)
	}
	p.close(closer, opener)
	return items
}

// popItems takes a stack's items from base on.
func popItems[T any](stack *[]T, base int) []T {
	items := slices.Clone((*stack)[base:])
	*stack = (*stack)[:base]
	return items
}
