package parser

import (
	"slices"
	"strings"

	"basalt/elaborate/sml/lexer"
	"basalt/internal/diag"
)

// recovery is the state of the second reading of a file, which happens only if the first fails.
//
// After an error the grammar cannot say where the damage ends, but layout can: reading resumes at the next
// declaration that is indented no more than the broken one. The skipped text may have opened or closed
// anything, so from then on nothing is said about the closing of a phrase that was open at the error.
type recovery struct {
	diagnostics []diag.Diagnostic
	damage      int32       // the offset up to which text has been skipped, or zero
	doubtful    bool        // the failure under way may follow from an earlier one
	start       lexer.Token // of the innermost declaration that starts a line
	undivided   bool        // a declaration has come since the last semicolon at the top level
	// stolen is the latest opener to be closed by an `end` that is indented less than its line.
	stolen, thief lexer.Token
}

// attempt runs read on the phrase that starts here. If the file is being read for its errors and the phrase
// starts a line, a failure is recorded, the phrase is skipped, and attempt reports false.
func (p *parser) attempt(read func()) bool {
	if p.recovery == nil || !p.lexer.Text.StartsLine(p.token.Start) {
		read()
		return true
	}
	return p.recovering(read)
}

func (p *parser) recovering(read func()) bool {
	r, start, depth := p.recovery, p.token, p.depth
	outer := r.start
	r.start = start
	failure := lexer.Catch(read)
	if r.start = outer; failure == nil {
		return true
	}
	if !r.doubtful && (r.diagnostics == nil || failure[0].Span.Start > r.damage) {
		r.diagnostics = append(r.diagnostics, failure...)
	}
	p.depth, r.doubtful = depth, false
	p.skipPhrase(start)
	r.damage = p.token.Start
	return false
}

// skipPhrase moves on to the first word that the layout puts outside the phrase which began at start.
func (p *parser) skipPhrase(start lexer.Token) {
	text := p.lexer.Text
	column := text.Indent(start.Start)
	p.lexer.Offset = int(max(p.token.Start, start.End))
	for {
		if failure := lexer.Catch(func() { p.advance() }); failure != nil {
			at := int(failure[0].Span.Start)
			rest := text.File.Text[at:]
			if line, _, _ := strings.Cut(rest, "\n"); !strings.HasPrefix(rest, "(*") {
				rest = line
			}
			p.lexer.Offset = at + len(rest)
			continue
		}
		if p.at(lexer.EOF) {
			return
		}
		if !text.StartsLine(p.token.Start) {
			continue
		}
		switch here := text.Column(p.token.Start); {
		case here <= column && (startsDeclaration(p.token.Kind) || p.at(lexer.Let) && start.Kind == lexer.Let),
			here < column && (p.at(lexer.In) || p.at(lexer.End)):
			return
		}
	}
}

func startsDeclaration(kind lexer.Kind) bool {
	switch kind {
	case lexer.Val, lexer.Fun, lexer.Type, lexer.Eqtype, lexer.Datatype, lexer.Abstype, lexer.Exception, lexer.Local, lexer.Open,
		lexer.Infix, lexer.Infixr, lexer.Nonfix, lexer.Structure, lexer.Signature, lexer.Functor, lexer.Include:
		return true
	}
	return false
}

// checkFollower fails if the current token can neither start a declaration nor end those that opener began.
// So the fault is laid on the declaration before it, and reading resumes inside the enclosing phrase.
func (p *parser) checkFollower(opener lexer.Token) {
	switch kind := p.token.Kind; {
	case startsDeclaration(kind), kind == lexer.RParen, kind == lexer.With && opener.Kind == lexer.Abstype:
	case slices.Contains([]lexer.Kind{lexer.Semicolon, lexer.In, lexer.End, lexer.EOF, lexer.Do, lexer.Overload}, kind):
	case !p.outdented(opener):
		p.expected("a declaration")
	}
}

// doubt marks the coming failure as one that an earlier error would explain, if there was one after offset.
func (p *parser) doubt(offset int32) {
	if r := p.recovery; r != nil {
		r.doubtful = r.diagnostics != nil && r.damage > offset
	}
}

// close expects the token that ends, or goes on with, the phrase which opener began.
func (p *parser) close(kind lexer.Kind, opener lexer.Token) {
	if !p.at(kind) {
		p.failToClose(kind, opener)
	}
	if r, text := p.recovery, p.lexer.Text; r != nil && kind == lexer.End && text.StartsLine(p.token.Start) && r.thief.End <= opener.Start &&
		text.Column(p.token.Start) < text.Indent(opener.Start) {
		r.stolen, r.thief = opener, p.token
	}
	p.advance()
}

func (p *parser) failToClose(kind lexer.Kind, opener lexer.Token) {
	d, text := p.unexpected(kind.String()), p.lexer.Text
	advice := p.closingAdvice(kind, opener)
	p.doubt(opener.Start)
	switch r := p.recovery; {
	case advice != "":
		if d.Notes = nil; opener.Kind != lexer.Let || kind != lexer.In {
			d = d.With(text.Span(opener.Pos), "to go with this %s", opener.Kind)
		}
		lexer.Fail(d.Help(advice))
	case len(d.Notes) > 0: // the token is a slip of its own, and the phrase may well be closed later
	case r != nil && r.stolen.Start > opener.Start:
		d = d.With(text.Span(r.stolen.Pos), "by the indentation, this %s is the one that lacks its `end`", r.stolen.Kind).
			With(text.Span(r.thief.Pos), "it took this `end`")
	default:
		d = d.With(text.Span(opener.Pos), "this %s has no %s", opener.Kind, kind)
	}
	lexer.Fail(d)
}

// endsByLayout reports whether the current token is a module declaration that cannot stand here, and is laid
// out as if the enclosing phrase, which opener began, had ended.
func (p *parser) endsByLayout(where level, opener lexer.Token) bool {
	return (p.at(lexer.Structure) && where == coreLevel || p.at(lexer.Signature) || p.at(lexer.Functor)) && p.outdented(opener)
}
