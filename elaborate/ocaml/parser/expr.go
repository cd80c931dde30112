package parser

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// level is how tightly an infix operator binds.
type level uint8

const (
	noLevel level = iota
	assignLevel
	commaLevel
	orLevel
	andLevel
	compareLevel
	concatLevel
	attributeLevel
	consLevel
	addLevel
	multiplyLevel
	powerLevel
)

func infixLevel(kind lexer.Kind) level {
	switch kind {
	case lexer.Assign:
		return assignLevel
	case lexer.Comma:
		return commaLevel
	case lexer.Or, lexer.OrElse:
		return orLevel
	case lexer.Ampersand, lexer.AndAlso:
		return andLevel
	case lexer.CompareOp, lexer.Equals, lexer.Less, lexer.Greater:
		return compareLevel
	case lexer.ConcatOp:
		return concatLevel
	case lexer.Attribute:
		return attributeLevel
	case lexer.Cons:
		return consLevel
	case lexer.AddOp, lexer.Plus, lexer.PlusDot, lexer.PlusEquals, lexer.Minus, lexer.MinusDot:
		return addLevel
	case lexer.MultiplyOp, lexer.Star, lexer.Percent:
		return multiplyLevel
	case lexer.PowerOp:
		return powerLevel
	}
	return noLevel
}

func startsExpr(kind lexer.Kind) bool {
	switch kind {
	case lexer.Let, lexer.LetOp, lexer.Fun, lexer.Function, lexer.Match, lexer.Try, lexer.If, lexer.While, lexer.For,
		lexer.Assert, lexer.Lazy, lexer.Minus, lexer.MinusDot, lexer.Plus, lexer.PlusDot:
		return true
	}
	return startsSimpleExpr(kind)
}

// sequence reads expressions with semicolons between them, and perhaps one after them.
func (p *parser) sequence() ast.Expr { return p.sequenceAfter(p.expr()) }

func (p *parser) sequenceAfter(first ast.Expr) ast.Expr {
	if !p.at(lexer.Semicolon) {
		return first
	}
	steps := []ast.Expr{first}
	for p.accept(lexer.Semicolon) && startsExpr(p.token.Kind) {
		steps = append(steps, p.expr())
	}
	if p.at(lexer.Percent) {
		fail(notSupported(p.token.Span, extensions))
	}
	if len(steps) == 1 {
		return first
	}
	return &ast.Sequence{Node: p.node(first.Where()), Exprs: steps}
}

// expr reads an expression, up to a semicolon that no let, fun or match takes.
func (p *parser) expr() ast.Expr { return p.infix(assignLevel) }

// infix reads an expression whose operators bind at least this tightly.
func (p *parser) infix(least level) ast.Expr {
	outer, start := p.enter(), p.token.Span
	left := p.operand()
	for here := infixLevel(p.token.Kind); here >= least; here = infixLevel(p.token.Kind) {
		switch here {
		case attributeLevel:
			p.attach(left)
		case commaLevel:
			left = finish(p, start, &ast.Tuple{Elems: continued(p, left, lexer.Comma, func() ast.Expr { return p.infix(orLevel) })})
		case consLevel:
			name := qualify(nil, p.takeName())
			pair := finish(p, start, &ast.Tuple{Elems: []ast.Expr{left, p.infix(here)}})
			left = &ast.Construct{Node: pair.Node, Name: name, Arg: pair}
		case compareLevel, addLevel, multiplyLevel:
			p.enter()
			left = p.call(start, identOf(p.takeName()), left, p.infix(here+1))
		default:
			left = p.call(start, identOf(p.takeName()), left, p.infix(here))
		}
	}
	p.leave(outer)
	return left
}

func identOf(name ast.Name) *ast.Ident { return longIdent(qualify(nil, name)) }

func longIdent(name *ast.LongName) *ast.Ident {
	return &ast.Ident{Node: ast.Node{Span: name.Span}, Name: name}
}

// call applies a function to operands that have been read.
func (p *parser) call(start source.Span, function ast.Expr, operands ...ast.Expr) ast.Expr {
	args := make([]ast.Arg, len(operands))
	for i, operand := range operands {
		args[i].Expr = operand
	}
	return &ast.Apply{Node: p.node(start), Func: function, Args: args}
}

// operand reads what may stand between operators. One that starts with a keyword reaches as far right as it can.
func (p *parser) operand() ast.Expr {
	switch p.token.Kind {
	case lexer.Let:
		return p.letIn()
	case lexer.LetOp:
		return p.letOperator()
	case lexer.Minus, lexer.MinusDot, lexer.Plus, lexer.PlusDot:
		return p.signed()
	case lexer.Fun, lexer.Function, lexer.Match, lexer.Try, lexer.If, lexer.While, lexer.For, lexer.Assert, lexer.Lazy:
		opener := p.token
		attributes := p.keyword()
		return finish(p, opener.Span, p.keywordExpr(opener), attributes...)
	}
	return p.application()
}

func (p *parser) signed() ast.Expr {
	sign := p.advance()
	operand := p.infix(powerLevel + 1)
	if literal, ok := operand.(*ast.Literal); ok && literal.Attributes == nil && applySign(sign, &literal.Value) {
		return finish(p, sign.Span, literal)
	}
	return p.call(sign.Span, identOf(p.nameOf("~"+sign.Text, sign.Span)), operand)
}

// keywordExpr reads what follows a keyword and its attributes.
func (p *parser) keywordExpr(opener *token) ast.Expr {
	switch opener.Kind {
	case lexer.Fun:
		function := &ast.Function{Params: p.params()}
		function.Result = optional(p, lexer.Colon, p.appliedType)
		p.expect(lexer.Arrow)
		return p.functionBody(opener.Span, function)
	case lexer.Function:
		return &ast.Function{Keyword: opener.Span, Cases: p.cases()}
	case lexer.Match:
		return &ast.Match{Subject: p.sequenceUpTo(lexer.With, opener), Cases: p.cases()}
	case lexer.Try:
		return &ast.Try{Body: p.sequenceUpTo(lexer.With, opener), Cases: p.cases()}
	case lexer.If:
		return &ast.If{Cond: p.sequenceUpTo(lexer.Then, opener), Then: p.expr(), Else: optional(p, lexer.Else, p.expr)}
	case lexer.While:
		return &ast.While{Cond: p.sequenceUpTo(lexer.Do, opener), Body: p.sequenceUpTo(lexer.Done, opener)}
	case lexer.For:
		return p.forLoop(opener)
	case lexer.Assert:
		return &ast.Assert{Cond: p.simpleExpr()}
	}
	return &ast.Lazy{Expr: p.simpleExpr()}
}

func (p *parser) sequenceUpTo(closer lexer.Kind, opener *token) ast.Expr {
	e := p.sequence()
	p.close(closer, opener)
	return e
}

func (p *parser) forLoop(opener *token) ast.Expr {
	loop := &ast.For{}
	switch index := p.pattern().(type) {
	case *ast.VarPat:
		loop.Var = index.Name
	case *ast.AnyPat:
		loop.Var.Span = index.Span
	default:
		failf(index.Where(), "the index of a `for` loop must be a variable or _")
	}
	p.expect(lexer.Equals)
	loop.From = p.sequence()
	if loop.Down = p.accept(lexer.Downto); !loop.Down {
		p.close(lexer.To, opener)
	}
	loop.To = p.sequenceUpTo(lexer.Do, opener)
	loop.Body = p.sequenceUpTo(lexer.Done, opener)
	return loop
}

func (p *parser) cases() []*ast.Case {
	p.accept(lexer.Bar)
	return separated(p, lexer.Bar, func() *ast.Case {
		c := &ast.Case{Pattern: p.pattern(), Guard: optional(p, lexer.When, p.sequence)}
		if p.expect(lexer.Arrow); p.at(lexer.Dot) && c.Guard == nil {
			c.Body = finish(p, p.advance().Span, &ast.Unreachable{})
		} else {
			c.Body = p.sequence()
		}
		return c
	})
}

// application reads a function or constructor with any arguments, or an assignment with <-.
func (p *parser) application() ast.Expr {
	start := p.token.Span
	head, bare := p.atom()
	if bare && startsSimpleExpr(p.token.Kind) {
		return p.construction(start, head)
	}
	head, assigned := p.selections(start, head, true)
	if assigned {
		return head
	}
	if head = p.hashOperators(start, head); !p.atArgument() {
		return head
	}
	apply := &ast.Apply{Func: head}
	for p.atArgument() {
		apply.Args = append(apply.Args, p.argument())
	}
	return finish(p, start, apply)
}

// construction gives a constructor or tag its argument.
func (p *parser) construction(start source.Span, head ast.Expr) ast.Expr {
	switch argument := p.simpleExpr(); head := head.(type) {
	case *ast.Construct:
		head.Arg = argument
	case *ast.Variant:
		head.Arg = argument
	}
	if p.atArgument() && p.unsupported() == "" {
		fail(diag.Errorf(p.token.Span, "syntax error: a constructor takes one argument, but this is a second").With(start, "the constructor").
			Help("write several as `C (a, b)`, and an application as `C (f a)`"))
	}
	return finish(p, start, head)
}

func isLabel(kind lexer.Kind) bool {
	return kind == lexer.Label || kind == lexer.OptLabel || kind == lexer.Tilde || kind == lexer.Question
}

func (p *parser) atArgument() bool { return startsSimpleExpr(p.token.Kind) || isLabel(p.token.Kind) }

func (p *parser) argument() ast.Arg {
	if !isLabel(p.token.Kind) {
		return ast.Arg{Expr: p.simpleExpr()}
	}
	mark := p.advance()
	label := ast.Label{Optional: mark.Kind == lexer.OptLabel || mark.Kind == lexer.Question}
	if mark.Kind == lexer.Label || mark.Kind == lexer.OptLabel {
		label.Name = p.symbols.Intern(mark.Text)
		return ast.Arg{Label: label, Expr: p.simpleExpr()}
	}
	opener := p.token
	annotated := !label.Optional && p.accept(lexer.LParen)
	name := p.name(lexer.Lower, "a label")
	label.Name = name.Symbol
	var value ast.Expr = identOf(name)
	if annotated {
		value = p.constrained(value)
		p.close(lexer.RParen, opener)
	}
	return ast.Arg{Label: label, Expr: value}
}

// annotation reads any ": from" and any ":> to".
func (p *parser) annotation() (from, to ast.Type) {
	return optional(p, lexer.Colon, p.typ), optional(p, lexer.Subtype, p.typ)
}

// constrained gives e with the annotation that follows it, if any.
func (p *parser) constrained(e ast.Expr) ast.Expr {
	from, to := p.annotation()
	return p.constrain(e.Where(), e, from, to)
}

func (p *parser) constrain(start source.Span, e ast.Expr, from, to ast.Type) ast.Expr {
	switch {
	case to != nil:
		return &ast.Coerce{Node: p.node(start), Expr: e, From: from, To: to}
	case from != nil:
		return &ast.Constraint{Node: p.node(start), Expr: e, Type: from}
	}
	return e
}
