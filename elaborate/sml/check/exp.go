package check

import (
	"slices"

	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

func (c *checker) exp(exp ast.Exp) coreml.Exp {
	if !c.enter(exp) {
		return c.invalid()
	}
	result := c.nonexpansive(exp)
	if result == nil {
		c.expansions++
		result = c.expansive(exp)
	}
	c.leave()
	return result
}

// expAt elaborates an expression that must have type t.
func (c *checker) expAt(exp ast.Exp, t *types.Type, message string) coreml.Exp {
	result := c.exp(exp)
	c.unify(t, c.typeOf(result), exp.At(), complaint{message, "expected", "found"})
	return result
}

// nonexpansive elaborates the forms that may be values, and gives nil for the others.
func (c *checker) nonexpansive(exp ast.Exp) coreml.Exp {
	switch exp := exp.(type) {
	case *ast.Ident:
		if !c.checkNonfix(exp) {
			return c.invalid()
		}
		return c.value(c.lookupValue(exp), exp.Pos)
	case *ast.Literal:
		constant := &coreml.Const{}
		return typed(c, c.literal(exp, &constant.Value), constant)
	case *ast.Flat:
		if c.explaining && c.reportForeignExp(exp) {
			return c.invalid()
		}
		resolved, ok := resolveInfix(c, expGrammar{}, exp.Items)
		if app, isApp := resolved.(*ast.App); ok && isApp {
			return c.app(app)
		} else if ok {
			return c.exp(resolved)
		}
		return c.invalid()
	case *ast.App:
		return c.app(exp)
	case *ast.Tuple:
		return c.tupleOf(c.exps(exp.Elements), c.origin(exp.Pos))
	case *ast.Record:
		return c.record(exp)
	case *ast.List:
		return c.list(exp)
	case *ast.Selector:
		return c.abstract(c.store.NewUnknown(), c.origin(exp.Pos), func(record coreml.Exp) coreml.Exp {
			return c.selection(exp, record, exp.Pos)
		})
	case *ast.Typed:
		inner, wanted := c.exp(exp.Exp), c.typ(exp.Type)
		if !c.unify(wanted, c.typeOf(inner), exp.Pos, complaint{"this expression does not have the type of its constraint", "constraint", "expression"}) {
			return typed(c, wanted, &coreml.Record{})
		}
		return inner
	case *ast.Fn:
		return c.fn(exp, "")
	case *ast.Foreign:
		return c.foreign(exp)
	}
	return nil
}

func (c *checker) expansive(exp ast.Exp) coreml.Exp {
	b := &c.builtins
	switch exp := exp.(type) {
	case *ast.Let:
		return c.letExp(exp)
	case *ast.If:
		test, then, otherwise := c.expAt(exp.Test, b.bool, "the test of an `if` must be a bool"), c.exp(exp.Then), c.exp(exp.Else)
		t := c.resultOf(then, exp.Then)
		if !c.unify(t, c.typeOf(otherwise), exp.Else.At(), complaint{"the branches of this `if` have different types", "then", "else"}) {
			t = c.store.Invalid
		}
		return typed(c, t, &coreml.If{Test: test, Then: then, Else: otherwise, Origin: c.origin(exp.Pos)})
	case *ast.Logical:
		const message = "an operand of `andalso` or `orelse` must be a bool"
		choice := &coreml.If{Test: c.expAt(exp.Left, b.bool, message), Origin: c.origin(exp.Pos)}
		if right := c.expAt(exp.Right, b.bool, message); exp.Operator == lexer.Andalso {
			choice.Then, choice.Else = right, c.nullary(b.false)
		} else {
			choice.Then, choice.Else = c.nullary(b.true), right
		}
		return typed(c, b.bool, choice)
	case *ast.Case:
		return c.caseExp(exp)
	case *ast.Handle:
		return c.handle(exp)
	case *ast.Raise:
		exn := c.expAt(exp.Exn, b.exn, "only an exception can be raised")
		return typed(c, c.store.NewUnknown(), &coreml.Raise{Exn: exn, Origin: c.origin(exp.Pos)})
	case *ast.While:
		return c.while(exp)
	}
	panic("unknown form of expression")
}

func (c *checker) exps(list []ast.Exp) []coreml.Exp {
	elaborated := make([]coreml.Exp, len(list))
	for i, exp := range list {
		elaborated[i] = c.exp(exp)
	}
	return elaborated
}

func (c *checker) record(exp *ast.Record) coreml.Exp {
	labels, order := sortFields(c, exp.Fields)
	values, inOrder := make([]coreml.Exp, len(exp.Fields)), slices.IsSorted(order)
	var decs []coreml.Dec
	for i, field := range exp.Fields {
		// Fields are evaluated as they are written, so those with effects are named first.
		before := c.expansions
		if values[i] = c.exp(field.Value); !inOrder && c.expansions != before {
			v, dec := c.named(values[i])
			values[i], decs = c.builder.Use(v), append(decs, dec)
		}
	}
	record := &coreml.Record{Fields: make([]coreml.Exp, len(order)), Origin: c.origin(exp.Pos)}
	fields := c.store.Slice(len(order))
	for i, written := range order {
		record.Fields[i], fields[i] = values[written], c.resultOf(values[written], exp.Fields[written].Value)
	}
	return c.let(decs, typed(c, c.from(c.store.Record(labels, fields), exp.Pos), record))
}

func (c *checker) selection(selector *ast.Selector, record coreml.Exp, at ast.Pos) coreml.Exp {
	label, t := selector.Label.Text, types.Resolve(c.typeOf(record))
	selected := &coreml.Select{Record: record}
	if t.Kind == types.Record {
		if index, has := t.FieldIndex(label); has {
			selected.Index = index
			return typed(c, t.Args[index], selected)
		}
	}
	field := c.store.NewUnknown()
	wanted := c.solver.NewFlex([]string{label}, []*types.Type{field}, c.span(selector))
	if !c.unify(wanted, t, at, complaint{"#" + label + " cannot be applied to this argument", "expects", "but got"}) {
		return c.invalid()
	}
	c.deferred = append(c.deferred, func() { selected.Index, _ = types.Resolve(wanted).FieldIndex(label) })
	return typed(c, field, selected)
}

// elements elaborates the elements of a list or vector, and gives their type.
func (c *checker) elements(list []ast.Exp) ([]coreml.Exp, *types.Type) {
	elements := c.exps(list)
	if len(list) == 0 {
		return nil, c.store.NewUnknown()
	}
	t := c.resultOf(elements[0], list[0])
	for i, element := range elements {
		if !c.unify(t, c.typeOf(element), list[i].At(), complaint{"this element's type differs from those before it", "before", "here"}) {
			return elements, c.store.Invalid
		}
	}
	return elements, t
}

func (c *checker) list(exp *ast.List) coreml.Exp {
	elements, element := c.elements(exp.Elements)
	if exp.Vector {
		return typed(c, c.store.Con(c.builtins.vector, element), &coreml.MakeVector{Elements: elements, Origin: c.origin(exp.Pos)})
	}
	t := c.store.Con(c.builtins.list, element)
	end := typed(c, t, &coreml.Construct{Con: c.builtins.nil.Ref.Con()})
	if len(elements) == 0 {
		return end
	}
	return typed(c, t, &coreml.List{Cons: c.builtins.cons.Ref.Con(), Elements: elements, Tail: end, Origin: c.origin(exp.Pos)})
}

func (c *checker) letExp(exp *ast.Let) coreml.Exp {
	outer, mark, start, datatypes := c.decs, c.scope.Mark(), c.store.Now(), c.datatypes
	c.decs = nil
	c.coreDecs(exp.Decs)
	last := len(exp.Body) - 1
	for _, statement := range exp.Body[:last] {
		effect := c.exp(statement)
		c.decs = append(c.decs, c.discard(effect))
		c.checkStatement(statement, c.typeOf(effect))
	}
	body := c.exp(exp.Body[last])
	result := c.let(c.decs, body)
	if c.datatypes != datatypes {
		if clash := c.store.Confine(c.typeOf(body), start); clash != nil {
			c.Report(diag.Errorf(c.span(exp), "the type of this `let` mentions a datatype that is declared inside it").
				Detail("its type is %s", c.typeText(c.typeOf(body))))
			result = c.invalid()
		}
	}
	c.decs = outer
	c.scope.Pop(mark)
	return result
}

func (c *checker) checkStatement(statement ast.Exp, t *types.Type) {
	if level := c.annotations.SequenceNonUnit; level != annotation.Ignore {
		c.deferred = append(c.deferred, func() {
			if !types.MayUnify(t, c.store.Unit) {
				c.reportAt(level, diag.Errorf(c.span(statement), "this discarded value has type %s, not unit", c.typeText(t)))
			}
		})
	}
}

// while gives `let fun loop () = if test then (body; loop ()) else () in loop () end`.
func (c *checker) while(exp *ast.While) coreml.Exp {
	unit, at := c.store.Unit, c.origin(exp.Pos)
	test, body := c.expAt(exp.Test, c.builtins.bool, "the test of a `while` must be a bool"), c.exp(exp.Body)
	c.checkStatement(exp.Body, c.typeOf(body))
	loop := c.builder.NewVar("while", types.Scheme{Body: c.store.Arrow(unit, unit)})
	again := func() coreml.Exp {
		return typed(c, unit, &coreml.App{Func: c.builder.Use(loop), Arg: c.unit(), Origin: at})
	}
	step := c.abstract(unit, at, func(coreml.Exp) coreml.Exp {
		return typed(c, unit, &coreml.If{Test: test, Then: c.let([]coreml.Dec{c.discard(body)}, again()), Else: c.unit(), Origin: at})
	})
	return c.let([]coreml.Dec{&coreml.Fun{Vars: []coreml.VarID{loop}, Lambdas: []*coreml.Lambda{step}}}, again())
}
