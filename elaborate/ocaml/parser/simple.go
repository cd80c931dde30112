package parser

import (
	"strconv"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/source"
)

// Simple expressions are those that can be arguments.

func startsSimpleExpr(kind lexer.Kind) bool {
	switch kind {
	case lexer.Lower, lexer.Upper, lexer.True, lexer.False, lexer.Backquote, lexer.Bang, lexer.PrefixOp, lexer.Begin,
		lexer.LParen, lexer.LBracket, lexer.LArray, lexer.LBrace, lexer.New, lexer.Object, lexer.LBraceLess, lexer.Extension:
		return true
	}
	return isConstant(kind)
}

func (p *parser) simpleExpr() ast.Expr { return p.hashOperators(p.token.Span, p.selected()) }

// selected reads an atom with its fields and indices.
func (p *parser) selected() ast.Expr {
	start := p.token.Span
	e, _ := p.atom()
	e, _ = p.selections(start, e, false)
	return e
}

func (p *parser) hashOperators(start source.Span, left ast.Expr) ast.Expr {
	outer := p.depth
	for p.at(lexer.HashOp) {
		p.enter()
		left = p.call(start, identOf(p.takeName()), left, p.selected())
	}
	if p.leave(outer); p.at(lexer.Hash) {
		fail(notSupported(p.token.Span, objects))
	}
	return left
}

// atom reads a simple expression with no selections. It is bare if it is a constructor or tag that could take an argument.
func (p *parser) atom() (e ast.Expr, bare bool) {
	start := p.token.Span
	switch {
	case p.valueNameLength() > 0:
		return identOf(p.valueName()), false
	case isConstant(p.token.Kind):
		return finish(p, start, &ast.Literal{Value: p.constant()}), false
	case p.at(lexer.Backquote):
		return finish(p, start, &ast.Variant{Tag: p.marked(lexer.Backquote)}), true
	case p.constructorLength() > 0:
		path := p.constructorPath()
		if !p.accept(lexer.Dot) {
			return finish(p, start, &ast.Construct{Name: path}), true
		}
		if p.valueNameLength() > 0 {
			return longIdent(qualify(path, p.valueName())), false
		}
		if p.at(lexer.Begin) {
			fail(p.unexpected("a name"))
		}
		module := &ast.ModuleIdent{Node: ast.Node{Span: path.Span}, Name: path}
		return finish(p, start, &ast.LetOpen{Module: module, Body: p.enclosed("a name")}), false
	case p.at(lexer.Bang), p.at(lexer.PrefixOp):
		outer, operator := p.enter(), identOf(p.takeName())
		operand, _ := p.atom()
		p.leave(outer)
		return p.call(start, operator, operand), false
	}
	return p.enclosed("an expression"), false
}

// enclosed reads an expression between brackets of any kind.
func (p *parser) enclosed(wanted string) ast.Expr {
	opener := p.token
	if p.constructorLength() == 2 {
		return finish(p, opener.Span, &ast.Construct{Name: p.constructorPath()})
	}
	switch opener.Kind {
	case lexer.LParen:
		if p.advance(); p.at(lexer.Module) {
			return p.pack(opener)
		}
		e := p.constrained(p.sequence())
		p.close(lexer.RParen, opener)
		return p.widen(opener, e, nil)
	case lexer.Begin:
		attributes := p.keyword()
		if p.accept(lexer.End) {
			return p.widen(opener, &ast.Construct{Name: qualify(nil, p.nameOf("()", p.from(opener.Span)))}, attributes)
		}
		return p.widen(opener, p.sequenceUpTo(lexer.End, opener), attributes)
	case lexer.LBracket:
		return finish(p, opener.Span, &ast.List{Elems: elements(p, p.advance(), lexer.RBracket, p.expr)})
	case lexer.LArray:
		array := &ast.Array{}
		if p.advance(); !p.accept(lexer.RArray) {
			array.Elems = elements(p, opener, lexer.RArray, p.expr)
		}
		return finish(p, opener.Span, array)
	case lexer.LBrace:
		return p.record()
	case lexer.Extension:
		if opener.Text == "[%" && p.peek(1) == lexer.Lower {
			if e := p.extensionName(); e != nil {
				return e
			}
		}
	}
	fail(p.unexpected(wanted))
	return nil
}

// extensionName reads the one extension node that needs no ppx, or reads nothing and gives nil.
func (p *parser) extensionName() ast.Expr {
	length := 2
	if p.tokens[p.index+1].Text == "ocaml" && p.peek(2) == lexer.Dot {
		length = 4
	}
	if p.peek(length-1) != lexer.Lower || p.tokens[p.index+length-1].Text != "extension_constructor" {
		return nil
	}
	opener := p.token
	for range length {
		p.advance()
	}
	if p.constructorLength() == 0 {
		fail(p.unexpected("a constructor"))
	}
	name := p.constructorPath()
	p.close(lexer.RBracket, opener)
	return finish(p, opener.Span, &ast.ExtensionName{Name: name})
}

// widen makes the place of e include its brackets, as Match_failure reports it. Assert_failure leaves them out.
func (p *parser) widen(opener *token, e ast.Expr, attributes []ast.Attribute) ast.Expr {
	if _, ok := e.(*ast.Assert); ok {
		return e
	}
	return finish(p, opener.Span, e, attributes...)
}

func (p *parser) pack(opener *token) ast.Expr {
	attributes := p.keyword()
	packed := finish(p, opener.Span, &ast.Pack{Module: p.moduleExpr()}, attributes...)
	signature := optional(p, lexer.Colon, p.packageType)
	p.close(lexer.RParen, opener)
	return p.constrain(opener.Span, finish(p, opener.Span, packed), signature, nil)
}

func (p *parser) record() ast.Expr {
	outer, opener, record := p.enter(), p.advance(), &ast.Record{}
	if !p.atField() {
		record.From = p.simpleExpr()
		p.expect(lexer.With)
	}
	record.Fields = elements(p, opener, lexer.RBrace, func() ast.FieldExpr {
		name := p.fieldPath()
		from, to := p.annotation()
		value := optional(p, lexer.Equals, p.expr)
		if value == nil {
			value = identOf(lastName(name))
		}
		return ast.FieldExpr{Name: name, Expr: p.constrain(name.Span, value, from, to)}
	})
	p.leave(outer)
	return finish(p, opener.Span, record)
}

// atField tells the first field of a record from an expression that `with` follows.
func (p *parser) atField() bool {
	n := 0
	for p.peek(n) == lexer.Upper && p.peek(n+1) == lexer.Dot {
		n += 2
	}
	if next := p.peek(n + 1); p.peek(n) == lexer.Lower {
		return next != lexer.With && next != lexer.Dot && next != lexer.DotOp && next != lexer.Hash && next != lexer.HashOp
	}
	return !startsSimpleExpr(p.token.Kind)
}

// selections reads the fields and indices after e. If it is assignable, the last may have <- and a value.
func (p *parser) selections(start source.Span, e ast.Expr, assignable bool) (_ ast.Expr, assigned bool) {
	outer := p.depth
	for !assigned && (p.at(lexer.Dot) || p.at(lexer.DotOp)) {
		p.enter()
		var field *ast.LongName
		var index indexing
		if p.atIndex() {
			index = p.indexing()
		} else {
			p.advance()
			field = p.fieldPath()
		}
		var value ast.Expr
		if assigned = assignable && p.accept(lexer.LeftArrow); assigned {
			value = p.expr()
		}
		switch {
		case field == nil:
			e = p.indexCall(start, e, index, value)
		case assigned:
			e = &ast.SetField{Node: p.node(start), Record: e, Name: field, Value: value}
		default:
			e = &ast.Field{Node: p.node(start), Record: e, Name: field}
		}
	}
	p.leave(outer)
	return e, assigned
}

// indexCloser gives the bracket that closes an index, or EOF if none opens with this one.
func indexCloser(opener lexer.Kind) lexer.Kind {
	switch opener {
	case lexer.LParen:
		return lexer.RParen
	case lexer.LBracket:
		return lexer.RBracket
	case lexer.LBrace:
		return lexer.RBrace
	}
	return lexer.EOF
}

func (p *parser) atIndex() bool {
	n := 0
	for p.peek(n) == lexer.Dot && p.peek(n+1) == lexer.Upper {
		n += 2
	}
	return p.peek(n) == lexer.DotOp || indexCloser(p.peek(1)) != lexer.EOF
}

// indexing is an index, and the function that it stands for.
type indexing struct {
	span     source.Span
	module   *ast.LongName
	get, set string
	indices  []ast.Expr
}

func (p *parser) indexing() (index indexing) {
	start := p.token.Span
	if p.peek(1) == lexer.Upper && p.accept(lexer.Dot) {
		index.module = p.modulePath()
	}
	dot := p.advance()
	closer := indexCloser(p.token.Kind)
	if closer == lexer.EOF {
		fail(p.unexpected("an index in brackets"))
	}
	opener := p.advance()
	several := false
	if dot.Kind == lexer.DotOp {
		index.indices = elements(p, opener, closer, p.expr)
		index.get = dot.Text + opener.Text
		if several = len(index.indices) > 1; several {
			index.get += ";.."
		}
		index.get += p.previous().Text
		index.set = index.get + "<-"
	} else {
		index.indices = []ast.Expr{p.sequenceUpTo(closer, opener)}
		index.get, index.set = "get", "set"
	}
	index.span = p.from(start)
	within := func(name string) { index.module = qualify(index.module, p.nameOf(name, index.span)) }
	switch {
	case dot.Kind == lexer.DotOp:
	case closer == lexer.RParen:
		within("Array")
	case closer == lexer.RBracket:
		within("String")
	default:
		if tuple, ok := index.indices[0].(*ast.Tuple); ok {
			index.indices = tuple.Elems
		}
		within("Bigarray")
		if several = len(index.indices) > 3; several {
			within("Genarray")
		} else {
			within("Array" + strconv.Itoa(len(index.indices)))
		}
	}
	if several {
		index.indices = []ast.Expr{&ast.Array{Node: p.node(opener.Span), Elems: index.indices}}
	}
	return index
}

// indexCall reads an element, or writes it if there is a value.
func (p *parser) indexCall(start source.Span, subject ast.Expr, index indexing, value ast.Expr) ast.Expr {
	name, operands := index.get, append([]ast.Expr{subject}, index.indices...)
	if value != nil {
		name, operands = index.set, append(operands, value)
	}
	return p.call(start, longIdent(qualify(index.module, p.nameOf(name, index.span))), operands...)
}
