package mlb

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"basalt/elaborate/modules"
	"basalt/elaborate/sml/lexer"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/source"
	"basalt/internal/spelling"
)

// dec is a basis declaration.
type dec interface{ isDec() }

// word is a name, a path or an annotation, as it is written.
type word struct {
	text string
	span source.Span
}

type (
	// fileDec names a file. Loading replaces it by a *Source, a *unit or a *group.
	fileDec struct{ path word }
	primDec struct{}
	openDec struct{ names []word }
	// seqDec is declarations in sequence.
	seqDec struct {
		decs []dec
		span source.Span // of its first word
	}
	localDec struct{ hidden, body *seqDec }
	annDec   struct {
		annotations []word
		body        *seqDec
	}
	// bindDec renames modules, or names bases. A basis expression is held as the declaration that opens it.
	bindDec struct {
		space     modules.Space
		names     []word
		originals []word
		bases     []*seqDec
	}
)

func (*fileDec) isDec()  {}
func (*primDec) isDec()  {}
func (*openDec) isDec()  {}
func (*seqDec) isDec()   {}
func (*localDec) isDec() {}
func (*annDec) isDec()   {}
func (*bindDec) isDec()  {}

type parser struct {
	lexer  lexer.Lexer
	token  word // empty and not quoted at the end of the file
	quoted bool
	depth  int
}

func parse(file *source.File) (decs *seqDec, diagnostics []diag.Diagnostic) {
	p := &parser{lexer: lexer.Lexer{Text: &lexer.Text{File: file}}}
	diagnostics = lexer.Catch(func() {
		p.advance()
		parsed := p.decs()
		if !p.at("") {
			p.expected("a file name or a basis declaration")
		}
		decs = parsed
	})
	return decs, diagnostics
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNameCharacter(c byte) bool {
	return isLetter(c) || '0' <= c && c <= '9' || c == '_' || c == '\''
}

// wordLength gives the length of the name or unquoted path at the start of text.
func wordLength(text string) (n int) {
	for n < len(text) {
		switch c := text[n]; {
		case isNameCharacter(c) || c == '-' || c == '/' || c == '.':
			n++
		case strings.HasPrefix(text[n:], "$(") && strings.Contains(text[n:], ")"):
			n += strings.IndexByte(text[n:], ')') + 1
		default:
			r, size := utf8.DecodeRuneInString(text[n:])
			if !unicode.In(r, unicode.Letter, unicode.Mark) {
				return n
			}
			n += size
		}
	}
	return n
}

func (p *parser) advance() word {
	previous, l := p.token, &p.lexer
	l.SkipBlanks()
	start, rest := l.Offset, l.Text.File.Text[l.Offset:]
	n := wordLength(rest)
	if p.quoted = strings.HasPrefix(rest, `"`); p.quoted {
		p.token.text = l.Bytes(l.Next())
	} else {
		if n == 0 && rest != "" {
			if n = 1; rest[0] != '=' && rest[0] != ';' {
				l.Reject(start)
			}
		}
		p.token.text, l.Offset = rest[:n], start+n
	}
	p.token.span = l.Text.Span(lexer.Pos{Start: int32(start), End: int32(l.Offset)})
	return previous
}

func (p *parser) at(text string) bool { return !p.quoted && p.token.text == text }

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected("`" + text + "`")
	}
}

// close expects a word of the phrase that opener began.
func (p *parser) close(text string, opener word) {
	if !p.accept(text) {
		lexer.Fail(p.unexpected("`"+text+"`").With(opener.span, "this `%s` has no `%s`", opener.text, text))
	}
}

func (p *parser) expected(what string) { lexer.Fail(p.unexpected(what)) }

func (p *parser) unexpected(what string) diag.Diagnostic {
	found := "`" + p.token.text + "`"
	if p.at("") {
		found = lexer.EOF.String()
	}
	return diag.Errorf(p.token.span, "syntax error: expected %s, found %s", what, found).DidYouMean(spelling.Nearest(p.token.text, keywords))
}

var keywords = strings.Fields("and ann bas basis end functor in let local open signature structure")

func (p *parser) atName() bool {
	text := p.token.text
	return !p.quoted && text != "" && isLetter(text[0]) && !strings.ContainsAny(text, "-/.$") && !slices.Contains(keywords, text)
}

func (p *parser) name() word {
	if !p.atName() {
		p.expected("a name")
	}
	return p.advance()
}

func tooDeep(at source.Span) diag.Diagnostic {
	return diag.Errorf(at, "ML Basis files and their phrases are nested more than %d deep", limit.BasisNesting)
}

func (p *parser) decs() *seqDec {
	if p.depth++; p.depth > limit.BasisNesting {
		lexer.Fail(tooDeep(p.token.span))
	}
	seq := &seqDec{span: p.token.span}
	for {
		if d := p.dec(); d != nil {
			seq.decs = append(seq.decs, d)
		} else if !p.accept(";") {
			p.depth--
			return seq
		}
	}
}

// body reads `in decs end`.
func (p *parser) body(opener word) *seqDec {
	p.close("in", opener)
	body := p.decs()
	p.close("end", opener)
	return body
}

func (p *parser) dec() dec {
	switch opener := p.token; {
	case p.quoted || strings.ContainsAny(p.token.text, "/.$"):
		return &fileDec{path: p.advance()}
	case p.accept("_prim"):
		return &primDec{}
	case p.accept("local"):
		return &localDec{hidden: p.decs(), body: p.body(opener)}
	case p.accept("open"):
		open := &openDec{names: []word{p.name()}}
		for p.atName() {
			open.names = append(open.names, p.advance())
		}
		return open
	case p.accept("ann"):
		ann := &annDec{}
		for p.quoted {
			ann.annotations = append(ann.annotations, p.advance())
		}
		if ann.annotations == nil {
			p.expected("an annotation in quotes")
		}
		ann.body = p.body(opener)
		return ann
	}
	for _, space := range []modules.Space{modules.ValueSpace, modules.TypeSpace, modules.FixitySpace} {
		if p.accept("_" + space.String()) {
			return p.coreNames(space)
		}
	}
	for space := modules.StructureSpace; space <= modules.BasisSpace; space++ {
		if space != modules.FixitySpace && p.accept(space.String()) {
			return p.binds(space)
		}
	}
	return nil
}

// coreNames reads the rest of `_value "+ -"`, which binds names to what they are already. The library
// makes its fragments so, since no declaration of Standard ML could pass on an overloaded name or `=`.
func (p *parser) coreNames(space modules.Space) dec {
	if !p.quoted {
		p.expected("names in quotes")
	}
	bind, list := &bindDec{space: space}, p.advance()
	for name := range strings.FieldsSeq(list.text) {
		bind.names = append(bind.names, word{name, list.span})
	}
	bind.originals = bind.names
	return bind
}

func (p *parser) binds(space modules.Space) dec {
	bind := &bindDec{space: space}
	for more := true; more; more = p.accept("and") {
		name := p.name()
		bind.names = append(bind.names, name)
		if space == modules.BasisSpace {
			p.expect("=")
			bind.bases = append(bind.bases, p.basis())
		} else if p.accept("=") {
			bind.originals = append(bind.originals, p.name())
		} else {
			bind.originals = append(bind.originals, name)
		}
	}
	return bind
}

func (p *parser) basis() *seqDec {
	switch opener := p.token; {
	case p.accept("bas"):
		body := p.decs()
		p.close("end", opener)
		return body
	case p.accept("let"):
		hidden := p.decs()
		p.close("in", opener)
		p.depth++
		body := p.basis()
		p.depth--
		p.close("end", opener)
		return &seqDec{span: opener.span, decs: []dec{&localDec{hidden: hidden, body: body}}}
	}
	name := p.name()
	return &seqDec{span: name.span, decs: []dec{&openDec{names: []word{name}}}}
}
