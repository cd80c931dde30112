package parser

import (
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/source"
)

// recovery lets one reading find several errors. The grammar cannot say where the damage ends, but layout can:
// reading resumes at the next item that is indented no more than the broken one. The skipped text may have
// opened or closed anything, so nothing more is said about the closing of a phrase that was open at the error.
type recovery struct {
	diagnostics []diag.Diagnostic
	damage      int32 // the offset up to which text has been skipped
	// stolen is the latest opener to be closed by a token that is indented less than its line.
	stolen, thief *token
}

const maxErrors = 50

// failure abandons an item. It is doubtful if an earlier error would explain it.
type failure struct {
	diag.Diagnostic
	doubtful bool
}

func fail(d diag.Diagnostic) { panic(failure{Diagnostic: d}) }

func failf(span source.Span, format string, args ...any) { fail(diag.Errorf(span, format, args...)) }

// recovering runs read on the item that starts here. If it fails, the error is recorded and the item skipped.
func (p *parser) recovering(read func()) {
	start, depth := p.index, p.depth
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			if p.diagnostics == nil || !cause.doubtful && cause.Span.Start > p.damage {
				p.diagnostics = append(p.diagnostics, cause.Diagnostic)
			}
			if p.depth > limit.Nesting || len(p.diagnostics) >= maxErrors {
				p.moveTo(len(p.tokens))
			}
			p.skipItem(start)
			p.depth, p.damage = depth, p.token.Span.Start
		default:
			panic(cause)
		}
	}()
	read()
}

// skipItem moves on to the first word that the layout puts outside the item which began at the token start.
func (p *parser) skipItem(start int) {
	indent := p.tokens[start].Indent
	for p.moveTo(max(p.index, start+1)); !p.at(lexer.EOF); p.advance() {
		if !p.token.First || p.token.Indent > indent {
			continue
		}
		if startsItem(p.token.Kind) && !p.inPhrase() || p.at(lexer.End) && p.token.Indent < indent {
			return
		}
	}
}

// inPhrase reports whether the token before leaves a phrase open.
func (p *parser) inPhrase() bool {
	switch p.previous().Kind {
	case lexer.In, lexer.Semicolon, lexer.Equals, lexer.Arrow, lexer.Then, lexer.Else, lexer.Do, lexer.Begin, lexer.Try, lexer.Struct, lexer.Sig:
		return true
	}
	return false
}

func startsItem(kind lexer.Kind) bool {
	switch kind {
	case lexer.Let, lexer.Val, lexer.External, lexer.Type, lexer.Exception, lexer.Module, lexer.Open, lexer.Include, lexer.Class:
		return true
	}
	return false
}

// close expects the token that ends, or goes on with, the phrase which opener began.
func (p *parser) close(kind lexer.Kind, opener *token) {
	if !p.at(kind) {
		p.failToClose(kind, opener)
	}
	if (kind == lexer.End || kind == lexer.Done) && p.token.First && p.token.Indent < opener.Indent &&
		(p.thief == nil || p.thief.Span.Start < opener.Span.Start) {
		p.stolen, p.thief = opener, p.token
	}
	p.advance()
}

func (p *parser) failToClose(kind lexer.Kind, opener *token) {
	d := p.unexpected(kind.String())
	switch {
	case d.Notes != nil || p.at(lexer.Bad) || p.unsupported() != "": // the token is a fault of its own
	case p.stolen != nil && p.stolen.Span.Start > opener.Span.Start && p.thief.Kind == kind:
		d = d.With(p.stolen.Span, "by the indentation, this `%s` is the one that lacks its %s", p.stolen.Text, kind).
			With(p.thief.Span, "it took this %s", kind)
	default:
		d = d.With(opener.Span, "this `%s` has no %s", opener.Text, kind)
	}
	panic(failure{d, p.damage > opener.Span.Start})
}

// closeLet expects the `in` of the `let` at the token start.
func (p *parser) closeLet(start int) {
	opener, before := &p.tokens[start], &p.tokens[max(start-1, 0)]
	if ended := p.at(lexer.EOF) || p.at(lexer.End) || p.at(lexer.DoubleSemicolon) || startsItem(p.token.Kind); ended &&
		start > 0 && opener.First && (opener.Indent == 0 || opener.Indent < before.Indent) {
		fail(p.unexpected("`in`").With(opener.Span, "this `%s` has no `in`", opener.Text).
			With(before.Span, "if it starts a new definition, the one before must not end with `%s`", before.Text))
	}
	p.close(lexer.In, opener)
}

// unexpected gives the error for the current token, where something else was wanted.
func (p *parser) unexpected(wanted string) diag.Diagnostic {
	found := "`" + p.token.Text + "`"
	switch feature := p.unsupported(); {
	case p.at(lexer.Bad):
		return diag.Errorf(p.token.Span, "%s", p.token.Text)
	case feature != "":
		return notSupported(p.token.Span, feature)
	case p.at(lexer.EOF), p.at(lexer.String), p.at(lexer.Char), p.at(lexer.Label), p.at(lexer.OptLabel):
		found = p.token.Kind.String()
	}
	return diag.Errorf(p.token.Span, "syntax error: expected %s, found %s", wanted, found).Help(p.advice(wanted))
}

// The features that are out of scope.
const (
	objects    = "classes and objects"
	effects    = "effect handlers"
	extensions = "ppx extensions"
	directives = "toplevel directives"
)

func notSupported(span source.Span, feature string) diag.Diagnostic {
	return diag.Errorf(span, "%s are not supported", feature)
}

// unsupported names the feature to which the current token belongs, if that is out of scope.
func (p *parser) unsupported() string {
	if p.atMisusedKeyword() {
		return ""
	}
	switch p.token.Kind {
	case lexer.Class, lexer.Object, lexer.New, lexer.LBraceLess:
		return objects
	case lexer.Extension:
		return extensions
	}
	return ""
}

// atMisusedKeyword reports whether the current token is a reserved word that seems meant as a name.
func (p *parser) atMisusedKeyword() bool {
	next := p.peek(1)
	return p.token.Kind.IsKeyword() && (next == lexer.Equals || next == lexer.Colon || next == lexer.Arrow)
}

// advice proposes a fix for the usual slips.
func (p *parser) advice(wanted string) string {
	switch kind := p.token.Kind; {
	case p.atMisusedKeyword():
		return "`" + p.token.Text + "` is a reserved word; choose another name, or write \\#" + p.token.Text
	case kind == lexer.Else:
		return "a `;` ends an `if`; put a branch with several steps between `begin` and `end`"
	case kind == lexer.LeftArrow:
		return "`<-` assigns to a mutable field or an element; a reference takes `:=`"
	case p.token.Text == "=>" && kind == lexer.CompareOp:
		return "OCaml's arrow is `->`"
	case kind == lexer.Of && wanted == "`with`":
		return "write `match e with ...`"
	case kind == lexer.Star && p.peek(1) == lexer.RParen, kind == lexer.RParen && p.previous().Kind == lexer.Star:
		return "this `*)` closes no comment"
	case kind == lexer.Upper && (wanted == aTypeName || wanted == aFieldName || wanted == aValueName):
		return "it must start with a small letter"
	case kind == lexer.Lower && (wanted == aModuleName || wanted == aConstructor):
		return "it must start with a capital letter"
	case kind == lexer.Comma && wanted == "`}`":
		return "fields have `;` between them"
	case kind == lexer.In && wanted == aDefinition:
		return "a `let ... in` cannot follow a definition; start it with `let () =`, or put `;;` before it"
	case wanted == aDefinition && (kind == lexer.Fun || kind == lexer.Val):
		return "values and functions are defined with `let`"
	case wanted == aDefinition && startsExpr(kind):
		return "an expression cannot follow a definition; start it with `let () =`, or put `;;` before it"
	case wanted == aSpecification && kind == lexer.Let:
		return "a signature declares a value with `val name : type`"
	}
	return ""
}

// What may be wanted, where advice depends on it.
const (
	aTypeName      = "the name of a type"
	aFieldName     = "the name of a field"
	aValueName     = "the name of a value"
	aModuleName    = "the name of a module"
	aConstructor   = "a constructor"
	aDefinition    = "a definition"
	aSpecification = "a specification"
)
