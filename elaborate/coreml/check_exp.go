package coreml

import (
	"maps"
	"slices"
)

// exp checks an expression, and gives its type.
func (c *checker) exp(exp Exp) TypeID {
	if exp == nil {
		failf("an expression is missing")
	}
	t := c.typ(exp.TypeOf())
	switch e := exp.(type) {
	case *Const:
		c.constant(e.Value, t)
	case *Use:
		args := make([]TypeID, len(e.TypeArgs))
		for i, arg := range e.TypeArgs {
			args[i] = c.typ(arg)
		}
		c.expect(c.Vars[e.Var].Name, c.use(e.Var, args), t)
	case *Lambda:
		c.scoped(func() {
			from := c.typ(c.Vars[e.Param].Type)
			c.variable(e.Param, nil, from)
			c.expect("a function", c.arrow(from, c.exp(e.Body)), t)
		})
	case *App:
		c.expect("an applied function", c.exp(e.Func), c.arrow(c.exp(e.Arg), t))
	case *Record:
		c.operands("a field", e.Fields, c.record(t))
	case *Select:
		c.expect("a selected field", at(c.record(c.exp(e.Record)), e.Index), t)
	case *MakeVector:
		c.operands("an element", e.Elements, slices.Repeat([]TypeID{c.element(t)}, len(e.Elements)))
	case *Construct:
		c.operands("a constructor's field", e.Fields, c.fields(e.Con, nil, t))
	case *List:
		cell := c.fields(e.Cons, nil, t)
		if len(cell) == 1 {
			cell = c.record(cell[0])
		}
		c.operands("an element", e.Elements, slices.Repeat([]TypeID{at(cell, 0)}, len(e.Elements)))
		c.expect("a list's tail", c.exp(e.Tail), at(cell, 1))
	case *GetField:
		c.expect("a field", at(c.fields(e.Con, nil, c.exp(e.Object)), e.Index), t)
	case *SetField:
		c.expect("an assigned field", at(c.fields(e.Con, nil, c.exp(e.Object)), e.Index), c.exp(e.Value))
		if c.expect("an assignment", t, c.unit); !c.Cons[e.Con].Fields[e.Index].Mutable {
			failf("the field of %s is not mutable", c.Cons[e.Con].Name)
		}
	case *If:
		c.operands("a part of an if", []Exp{e.Test, e.Then, e.Else}, []TypeID{c.bool, t, t})
	case *Case:
		c.cases(e, t)
	case *Let:
		c.scoped(func() {
			c.decs(e.Decs)
			c.expect("the body of a let", c.exp(e.Body), t)
		})
	case *Raise:
		c.expect("what is raised", c.exp(e.Exn), c.exn)
	case *Handle:
		c.expect("what is handled", c.exp(e.Body), t)
		c.scoped(func() {
			c.variable(e.Exn, nil, c.exn)
			c.expect("a handler", c.exp(e.Handler), t)
		})
	case *Prim:
		for _, arg := range e.Args {
			c.exp(arg)
		}
	}
	return t
}

func at(fields []TypeID, index int) TypeID {
	if index < 0 || index >= len(fields) {
		failf("there is no field %d", index)
	}
	return fields[index]
}

func (c *checker) operands(what string, exps []Exp, wanted []TypeID) {
	if len(exps) != len(wanted) {
		failf("there are %d operands, not %d", len(exps), len(wanted))
	}
	for i, exp := range exps {
		c.expect(what, c.exp(exp), wanted[i])
	}
}

func (c *checker) record(t TypeID) []TypeID {
	if c.normal.Get(t).Kind != RecordType {
		failf("a record does not have a record type")
	}
	return c.normal.Get(t).Args
}

func (c *checker) element(t TypeID) TypeID {
	if kind := c.tyconOf(t).Kind; kind != Vector && kind != Array {
		failf("a vector does not have a vector type")
	}
	return c.normal.Get(t).Args[0]
}

func (c *checker) constant(value Constant, t TypeID) {
	switch tycon := c.tyconOf(t); {
	case value.Kind == Scalar && tycon.Bits > 0 && value == ScalarOf(tycon.Bits, value.Bits):
	case value.Kind == BigInt && tycon.Kind == IntInf && value.Big != nil:
	case value.Kind == Bytes && c.tyconOf(c.element(t)).Bits > 0:
	default:
		failf("a constant is not of its type %s", tycon.Name)
	}
}

func (c *checker) cases(e *Case, t TypeID) {
	test := c.exp(e.Test)
	for _, rule := range e.Rules {
		c.scoped(func() {
			if c.bindPat(rule.Pat, test, nil); rule.Guard != nil {
				c.expect("a guard", c.exp(rule.Guard), c.bool)
			}
			c.expect("a rule", c.exp(rule.Body), t)
		})
	}
	if e.Default != nil {
		c.expect("a default", c.exp(e.Default), t)
	}
}

// bindPat checks a pattern for values of type t, and binds its variables.
func (c *checker) bindPat(pat Pat, t TypeID, tyvars []TyvarID) {
	bound := map[VarID]TypeID{}
	c.pat(pat, t, bound)
	for _, v := range slices.Sorted(maps.Keys(bound)) {
		c.variable(v, tyvars, bound[v])
	}
}

func (c *checker) pat(pat Pat, t TypeID, bound map[VarID]TypeID) {
	if pat == nil {
		failf("a pattern is missing")
	}
	c.expect("a pattern", c.typ(pat.TypeOf()), t)
	note := func(v VarID, t TypeID) {
		if bound[v] != 0 {
			failf("%q is bound twice", c.Vars[v].Name)
		}
		bound[v] = t
	}
	switch p := pat.(type) {
	case *VarPat:
		if note(p.Var, t); p.Pat != nil {
			c.pat(p.Pat, t, bound)
		}
	case *ConstPat:
		c.constant(p.Value, t)
	case *ConPat:
		fields := c.fields(p.Con, nil, t)
		if len(fields) != len(p.Fields) {
			failf("a pattern gives %s %d fields", c.Cons[p.Con].Name, len(p.Fields))
		}
		for i, field := range p.Fields {
			c.pat(field, fields[i], bound)
		}
	case *RecordPat:
		fields := c.record(t)
		for i, field := range p.Fields {
			if c.pat(field.Pat, at(fields, field.Index), bound); i > 0 && p.Fields[i-1].Index >= field.Index {
				failf("the fields of a pattern are out of order")
			}
		}
	case *VectorPat:
		for _, element := range p.Elements {
			c.pat(element, c.element(t), bound)
		}
	case *ViewPat:
		seen := c.typ(p.Pat.TypeOf())
		c.expect("a view", c.exp(p.Func), c.arrow(t, seen))
		c.pat(p.Pat, seen, bound)
	case *OrPat:
		first := map[VarID]TypeID{}
		c.pat(p.Alternatives[0], t, first)
		for _, alternative := range p.Alternatives[1:] {
			other := map[VarID]TypeID{}
			if c.pat(alternative, t, other); !maps.Equal(first, other) {
				failf("the alternatives of a pattern bind different variables")
			}
		}
		for _, v := range slices.Sorted(maps.Keys(first)) {
			note(v, first[v])
		}
	}
}
