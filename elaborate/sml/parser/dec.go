package parser

import (
	"slices"

	"basalt/elaborate/annotation"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
)

// level says which declarations may stand in a place.
type level uint8

const (
	coreLevel level = iota
	structureLevel
	topLevel
)

func (p *parser) program() (topdecs [][]ast.Dec) {
	for !p.at(lexer.EOF) {
		var decs []ast.Dec
		for dec := p.dec(topLevel); dec != nil; dec = p.dec(topLevel) {
			decs = append(decs, dec)
		}
		if decs == nil && !p.at(lexer.Semicolon) {
			decs = append(decs, p.topExp())
		}
		if !p.accept(lexer.Semicolon) && !p.at(lexer.EOF) {
			p.expected("a declaration")
		}
		topdecs = append(topdecs, decs)
	}
	return topdecs
}

// topPhrase is one step of program, for a file that is read only for its errors.
func (p *parser) topPhrase() {
	r := p.recovery
	if p.at(lexer.Semicolon) {
		r.undivided = false
		p.advance()
		return
	}
	start, undivided := p.token.Start, r.undivided
	r.undivided = true
	if p.dec(topLevel) == nil && (!undivided || p.at(lexer.Let) && r.damage == start) {
		p.topExp()
		return
	}
	// A step must read something or fail. `include` and `eqtype` look like declarations, but start none here.
	if p.token.Start == start || !p.at(lexer.Semicolon) && !p.at(lexer.EOF) && !startsDeclaration(p.token.Kind) && !p.at(lexer.Do) && !p.at(lexer.Overload) {
		if p.at(lexer.In) || p.at(lexer.End) || p.at(lexer.RParen) || p.at(lexer.And) {
			p.doubt(0)
		}
		p.expected("a declaration")
	}
}

// topExp reads an expression at the top level, which declares `it`.
func (p *parser) topExp() ast.Dec {
	switch p.token.Kind {
	case lexer.Fn, lexer.Case, lexer.If, lexer.While, lexer.Raise:
	default:
		if !p.atExp() {
			p.expected("a declaration")
		}
	}
	dec := p.binding(&ast.Ident{Pos: p.token.Pos, Name: p.symbols.Intern("it"), Op: true})
	if !p.at(lexer.Semicolon) && !p.at(lexer.EOF) {
		p.expected("`;` after an expression at the top level")
	}
	return dec
}

// binding reads an expression, and gives the declaration that binds it to pat.
func (p *parser) binding(pat ast.Pat) ast.Dec {
	dec := &ast.ValDec{}
	dec.Tyvars.Unguarded = p.collectTyvars(func() { dec.Plain = []ast.ValBind{{Pat: pat, Exp: p.exp()}} })
	dec.Pos = p.from(pat.At())
	return dec
}

// decs reads the declarations of the phrase that opener began.
func (p *parser) decs(where level, opener lexer.Token) (decs []ast.Dec) {
	p.enter()
	for !p.endsByLayout(where, opener) {
		var dec ast.Dec
		read := p.attempt(func() {
			if dec = p.dec(where); dec != nil && p.recovery != nil {
				p.checkFollower(opener)
			}
		})
		if dec != nil {
			decs = append(decs, dec)
		} else if read && !p.accept(lexer.Semicolon) {
			break
		}
	}
	p.leave()
	return decs
}

// dec reads a declaration, or gives nil if none starts here.
func (p *parser) dec(where level) ast.Dec {
	start := p.token
	switch start.Kind {
	case lexer.Val:
		return p.valDec()
	case lexer.Fun:
		return p.funDec()
	case lexer.Type:
		p.advance()
		binds := p.typeBinds(true)
		return &ast.TypeDec{Pos: p.from(start.Pos), Binds: binds}
	case lexer.Datatype:
		if p.atReplication() {
			return p.replication()
		}
		return p.datatypeDec()
	case lexer.Abstype:
		datatype := p.datatypeDec()
		p.close(lexer.With, start)
		body := p.decs(coreLevel, start)
		p.close(lexer.End, start)
		return &ast.AbstypeDec{Pos: p.from(start.Pos), Datatype: datatype, Body: body}
	case lexer.Exception:
		return p.exceptionDec(true)
	case lexer.Local:
		return p.localDec(min(where, structureLevel))
	case lexer.Open:
		p.advance()
		structures := []*ast.Ident{p.structureIdent()}
		for p.atModuleName() {
			structures = append(structures, p.takeIdent())
		}
		return &ast.OpenDec{Pos: p.from(start.Pos), Structures: structures}
	case lexer.Infix, lexer.Infixr, lexer.Nonfix:
		return p.fixityDec()
	case lexer.Do:
		p.require(annotation.DoDecls, p.advance().Pos, "a `do` declaration")
		return p.binding(&ast.TuplePat{Pos: start.Pos})
	case lexer.Overload:
		return p.overloadDec()
	case lexer.Structure, lexer.Signature, lexer.Functor:
		return p.moduleDec(where)
	}
	return nil
}

func (p *parser) valDec() ast.Dec {
	start := p.advance()
	dec := &ast.ValDec{}
	dec.Tyvars.Explicit = p.tyvarSequence()
	dec.Tyvars.Unguarded = p.collectTyvars(func() {
		binds := &dec.Plain
		for more := true; more; more = p.accept(lexer.And) {
			for p.accept(lexer.Rec) {
				binds = &dec.Rec
			}
			pat := p.pat()
			p.expect(lexer.Equals)
			*binds = append(*binds, ast.ValBind{Pat: pat, Exp: p.exp()})
		}
	})
	dec.Pos = p.from(start.Pos)
	return dec
}

func (p *parser) funDec() ast.Dec {
	start := p.advance()
	dec := &ast.FunDec{}
	dec.Tyvars.Explicit = p.tyvarSequence()
	dec.Tyvars.Unguarded = p.collectTyvars(func() {
		dec.Functions = separated(p, lexer.And, func() []ast.Clause {
			p.optionalBar()
			return separated(p, lexer.Bar, p.clause)
		})
	})
	dec.Pos = p.from(start.Pos)
	return dec
}

func (p *parser) clause() ast.Clause {
	start := p.token.Pos
	clause := ast.Clause{Head: p.patItems(p.atomicPat())}
	clause.Pos = p.from(start)
	clause.Result = p.optionalType(lexer.Colon)
	p.expect(lexer.Equals)
	inner := max(len(clause.Head)-2, 0) // each parameter after the first is a function within a function
	if p.depth += inner; p.depth > ast.MaxDepth {
		p.failf(clause.Pos, "phrases are nested more than %d deep", ast.MaxDepth)
	}
	clause.Body = p.exp()
	p.depth -= inner
	return clause
}

func (p *parser) typeBinds(mustDefine bool) []ast.TypeBind {
	return separated(p, lexer.And, func() ast.TypeBind {
		bind := ast.TypeBind{Params: p.tyvarSequence(), Name: p.tyconName()}
		if mustDefine || p.at(lexer.Equals) {
			p.expect(lexer.Equals)
			p.underParams(bind.Params, func() { bind.Type = p.typ() })
		}
		return bind
	})
}

// atReplication reports whether `datatype t = datatype` starts here.
func (p *parser) atReplication() bool {
	ahead := p.lexer
	return ahead.Next().Kind == lexer.Ident && ahead.Next().Kind == lexer.Equals && ahead.Next().Kind == lexer.Datatype
}

func (p *parser) replication() *ast.ReplicationDec {
	start := p.advance()
	name := p.tyconName()
	p.expect(lexer.Equals)
	p.expect(lexer.Datatype)
	original := p.tyconIdent()
	return &ast.ReplicationDec{Pos: p.from(start.Pos), Name: name, Original: original}
}

func (p *parser) datatypeDec() *ast.DatatypeDec {
	start := p.advance()
	dec := &ast.DatatypeDec{}
	dec.Binds = separated(p, lexer.And, func() ast.DataBind {
		bind := ast.DataBind{Params: p.tyvarSequence(), Name: p.tyconName()}
		p.expect(lexer.Equals)
		p.optionalBar()
		p.underParams(bind.Params, func() { bind.Cons = separated(p, lexer.Bar, p.conBind) })
		return bind
	})
	if p.accept(lexer.Withtype) {
		dec.Withtype = p.typeBinds(true)
	}
	dec.Pos = p.from(start.Pos)
	return dec
}

func (p *parser) conBind() ast.ConBind {
	return ast.ConBind{Name: p.valueName(), Arg: p.optionalType(lexer.Of)}
}

func (p *parser) exceptionDec(mayReplicate bool) *ast.ExceptionDec {
	start := p.advance()
	binds := separated(p, lexer.And, func() ast.ConBind {
		bind := p.conBind()
		if mayReplicate && bind.Arg == nil && p.accept(lexer.Equals) {
			bind.Copy = p.valueIdent()
		}
		return bind
	})
	return &ast.ExceptionDec{Pos: p.from(start.Pos), Binds: binds}
}

func (p *parser) localDec(where level) ast.Dec {
	start := p.advance()
	hidden := p.decs(where, start)
	p.close(lexer.In, start)
	body := p.decs(where, start)
	p.close(lexer.End, start)
	isModular := func(dec ast.Dec) bool { return !ast.IsCore(dec) }
	modular := slices.ContainsFunc(hidden, isModular) || slices.ContainsFunc(body, isModular)
	return &ast.LocalDec{Pos: p.from(start.Pos), Hidden: hidden, Body: body, Modular: modular}
}

func (p *parser) fixityDec() ast.Dec {
	start := p.advance()
	dec := &ast.FixityDec{Keyword: start.Kind}
	if start.Kind != lexer.Nonfix && p.at(lexer.Int) {
		pos := p.advance().Pos
		if len(p.text(pos)) != 1 {
			p.failf(pos, "a precedence is one digit")
		}
		dec.Precedence = int(p.text(pos)[0] - '0')
	}
	for more := true; more; more = p.atValueName() {
		dec.Names = append(dec.Names, p.valueName())
	}
	dec.Pos = p.from(start.Pos)
	return dec
}

// overloadDec reads `_overload [priority] name : type as candidate and ...`.
func (p *parser) overloadDec() ast.Dec {
	start := p.advance()
	p.require(annotation.Overload, start.Pos, start.Kind.String())
	p.accept(lexer.Int)
	desc := p.valDesc()
	p.expect(lexer.As)
	candidates := separated(p, lexer.And, p.valueIdent)
	return &ast.OverloadDec{Pos: p.from(start.Pos), Name: desc.Name, Tyvars: desc.Tyvars, Type: desc.Type, Candidates: candidates}
}
