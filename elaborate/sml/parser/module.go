package parser

import (
	"basalt/elaborate/annotation"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
)

func (p *parser) moduleDec(where level) ast.Dec {
	start := p.advance()
	switch {
	case start.Kind == lexer.Structure && where == coreLevel:
		p.failf(start.Pos, "syntax error: a structure cannot be declared inside an expression or an abstype")
	case start.Kind == lexer.Structure:
		binds := separated(p, lexer.And, func() ast.StructureBind {
			name := p.moduleName("structure")
			return ast.StructureBind{Name: name, Body: p.moduleBody(name)}
		})
		return &ast.StructureDec{Pos: p.from(start.Pos), Binds: binds}
	case where != topLevel:
		p.doubt(0)
		p.failf(start.Pos, "syntax error: %s may be declared only at the top level; is an `end` missing before it?", start.Kind)
	case start.Kind == lexer.Signature:
		binds := p.signatureBinds("signature", lexer.Equals)
		return &ast.SignatureDec{Pos: p.from(start.Pos), Binds: binds}
	}
	binds := separated(p, lexer.And, p.functorBind)
	return &ast.FunctorDec{Pos: p.from(start.Pos), Binds: binds}
}

func (p *parser) signatureBinds(what string, between lexer.Kind) []ast.SignatureBind {
	return separated(p, lexer.And, func() ast.SignatureBind {
		name := p.moduleName(what)
		p.expect(between)
		return ast.SignatureBind{Name: name, Sig: p.sigExp()}
	})
}

func (p *parser) functorBind() ast.FunctorBind {
	bind := ast.FunctorBind{Name: p.moduleName("functor")}
	opener := p.expect(lexer.LParen)
	if p.at(lexer.Ident) {
		bind.Param = p.moduleName("structure")
		p.expect(lexer.Colon)
		bind.Sig = p.sigExp()
	} else {
		specs := p.specs()
		bind.Sig = &ast.Sig{Pos: p.from(opener.Pos), Specs: specs}
	}
	p.close(lexer.RParen, opener)
	bind.Body = p.moduleBody(bind.Name)
	return bind
}

// moduleBody reads `[: sigexp] = strexp`.
func (p *parser) moduleBody(name ast.Name) ast.StrExp {
	ascription := p.ascription()
	p.expect(lexer.Equals)
	body := p.strExp()
	if ascription == nil {
		return body
	}
	ascription.Pos, ascription.Body = name.Pos, body
	return ascription
}

// ascription reads `: sigexp` or `:> sigexp`, if one is here.
func (p *parser) ascription() *ast.Ascription {
	if !p.at(lexer.Colon) && !p.at(lexer.Seal) {
		return nil
	}
	start := p.advance()
	sig := p.sigExp()
	return &ast.Ascription{Pos: p.from(start.Pos), Sig: sig, Opaque: start.Kind == lexer.Seal}
}

func (p *parser) strExp() ast.StrExp {
	depth := p.depth
	p.enter()
	exp := p.atomicStrExp()
	for ascription := p.ascription(); ascription != nil; ascription = p.ascription() {
		p.enter()
		ascription.Body, exp = exp, ascription
	}
	p.depth = depth
	return exp
}

func (p *parser) atomicStrExp() ast.StrExp {
	start := p.token
	switch {
	case p.accept(lexer.Struct):
		decs := p.decs(structureLevel, start)
		p.close(lexer.End, start)
		return &ast.Struct{Pos: p.from(start.Pos), Decs: decs}
	case p.accept(lexer.Let):
		decs := p.decs(structureLevel, start)
		p.close(lexer.In, start)
		body := p.strExp()
		p.close(lexer.End, start)
		return &ast.LetStr{Pos: p.from(start.Pos), Decs: decs, Body: body}
	case p.at(lexer.Ident) && p.peek() == lexer.LParen:
		app := &ast.FunctorApp{Functor: p.moduleName("functor")}
		opener := p.advance()
		if p.at(lexer.Struct) || p.at(lexer.Let) || p.atModuleName() {
			app.Arg = p.strExp()
		} else {
			decs := p.decs(structureLevel, opener)
			app.Arg = &ast.Struct{Pos: p.from(opener.Pos), Decs: decs}
		}
		p.close(lexer.RParen, opener)
		app.Pos = p.from(start.Pos)
		return app
	case !p.atModuleName():
		p.expected("a structure")
	}
	return p.takeIdent()
}

func (p *parser) sigExp() (sig ast.SigExp) {
	p.enter()
	start := p.token
	if p.accept(lexer.Sig) {
		specs := p.specs()
		p.close(lexer.End, start)
		sig = &ast.Sig{Pos: p.from(start.Pos), Specs: specs}
	} else {
		sig = &ast.SigName{Name: p.moduleName("signature")}
	}
	var constraints []ast.WhereType
	for p.at(lexer.Where) || constraints != nil && p.at(lexer.And) && p.peek() == lexer.Type {
		p.advance()
		p.expect(lexer.Type)
		constraint := ast.WhereType{Params: p.tyvarSequence(), Tycon: p.tyconIdent()}
		p.expect(lexer.Equals)
		p.collectTyvars(func() { constraint.Type = p.typ() })
		constraints = append(constraints, constraint)
	}
	p.leave()
	if constraints == nil {
		return sig
	}
	return &ast.Where{Pos: p.from(start.Pos), Sig: sig, Types: constraints}
}

func (p *parser) specs() (specs []ast.Spec) {
	for {
		var spec ast.Spec
		if read := p.attempt(func() { spec = p.spec() }); spec != nil {
			specs = append(specs, spec)
		} else if read && !p.accept(lexer.Semicolon) {
			return specs
		}
	}
}

// spec reads a specification, or gives nil if none starts here.
func (p *parser) spec() ast.Spec {
	start := p.token
	switch start.Kind {
	case lexer.Val:
		p.advance()
		descs := separated(p, lexer.And, p.valDesc)
		return &ast.ValSpec{Pos: p.from(start.Pos), Descs: descs}
	case lexer.Type, lexer.Eqtype:
		return p.typeSpec()
	case lexer.Datatype:
		if p.atReplication() {
			return p.replication()
		}
		spec := p.datatypeDec()
		if spec.Withtype != nil {
			p.require(annotation.SigWithtype, spec.Withtype[0].Name.Pos, "`withtype` in a signature")
		}
		return spec
	case lexer.Exception:
		return p.exceptionDec(false)
	case lexer.Structure:
		p.advance()
		descs := p.signatureBinds("structure", lexer.Colon)
		return &ast.StructureSpec{Pos: p.from(start.Pos), Descs: descs}
	case lexer.Include:
		p.advance()
		sigs := []ast.SigExp{p.sigExp()}
		for _, named := sigs[0].(*ast.SigName); named && p.at(lexer.Ident); {
			sigs = append(sigs, &ast.SigName{Name: p.moduleName("signature")})
		}
		return &ast.IncludeSpec{Pos: p.from(start.Pos), Sigs: sigs}
	case lexer.Sharing:
		p.advance()
		spec, path := &ast.SharingSpec{Types: p.accept(lexer.Type)}, p.structureIdent
		if spec.Types {
			path = p.tyconIdent
		}
		if spec.Paths = separated(p, lexer.Equals, path); len(spec.Paths) < 2 {
			p.expected("`=`")
		}
		spec.Pos = p.from(start.Pos)
		return spec
	}
	return nil
}

func (p *parser) valDesc() ast.ValDesc {
	desc := ast.ValDesc{Name: p.valueName()}
	p.expect(lexer.Colon)
	desc.Tyvars = p.collectTyvars(func() { desc.Type = p.typ() })
	return desc
}

func (p *parser) typeSpec() ast.Spec {
	start := p.advance()
	spec := &ast.TypeDec{Equality: start.Kind == lexer.Eqtype, Binds: p.typeBinds(false)}
	for _, bind := range spec.Binds {
		if spec.Equality && bind.Type != nil {
			p.failf(bind.Name.Pos, "syntax error: an `eqtype` cannot be defined; write `type`")
		}
		if (bind.Type == nil) != (spec.Binds[0].Type == nil) {
			p.failf(bind.Name.Pos, "syntax error: `and` cannot join types with and without definitions")
		}
	}
	spec.Pos = p.from(start.Pos)
	return spec
}
