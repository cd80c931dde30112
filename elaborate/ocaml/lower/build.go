package lower

import (
	"math"
	"slices"

	"basalt/elaborate/coreml"
	"basalt/internal/origin"
	"basalt/internal/prim"
)

// block is declarations that are being written.
type block struct{ decs []coreml.Dec }

// slot keeps a place in a block for declarations that are written later, but before the block ends.
type slot struct {
	coreml.Dec
	block
}

func (b *block) add(dec coreml.Dec) { b.decs = append(b.decs, dec) }

func (b *block) reserve() *block {
	reserved := &slot{}
	b.add(reserved)
	return &reserved.block
}

func (b *block) appendTo(decs []coreml.Dec) []coreml.Dec {
	for _, dec := range b.decs {
		if reserved, ok := dec.(*slot); ok {
			decs = reserved.appendTo(decs)
		} else {
			decs = append(decs, dec)
		}
	}
	return decs
}

func ofType(t coreml.TypeID) coreml.Typed { return coreml.Typed{Type: t} }

// nested gives an expression together with the declarations that are written for it.
func (s *site) nested(build func(*site) coreml.Exp) coreml.Exp {
	var code block
	body := build(s.writingTo(&code))
	if decs := code.appendTo(nil); decs != nil {
		return &coreml.Let{Typed: ofType(body.TypeOf()), Decs: decs, Body: body}
	}
	return body
}

func (l *lowering) newVar(name string, t coreml.TypeID) coreml.VarID {
	return l.AddVar(&coreml.Var{Name: name, Type: t})
}

func (l *lowering) useVar(v coreml.VarID) coreml.Exp {
	return &coreml.Use{Typed: ofType(l.Var(v).Type), Var: v}
}

func (l *lowering) varPat(v coreml.VarID) coreml.Pat {
	return &coreml.VarPat{Typed: ofType(l.Var(v).Type), Var: v}
}

func wild(t coreml.TypeID) coreml.Pat { return &coreml.WildPat{Typed: ofType(t)} }

func (s *site) bindVar(v coreml.VarID, e coreml.Exp) {
	s.code.add(&coreml.Val{Pat: s.varPat(v), Exp: e})
}

// run evaluates an expression for its effect.
func (s *site) run(e coreml.Exp) { s.code.add(&coreml.Val{Pat: wild(e.TypeOf()), Exp: e}) }

// atom evaluates an expression now, and gives one that may be used any number of times.
func (s *site) atom(e coreml.Exp) coreml.Exp {
	switch e.(type) {
	case *coreml.Const, *coreml.Use:
		return e
	}
	v := s.newVar("", e.TypeOf())
	s.bindVar(v, e)
	return s.useVar(v)
}

// settled has an expression's effects happen now, and gives one that may be used once, at any later time.
func (s *site) settled(e coreml.Exp) coreml.Exp {
	if isInert(e) {
		return e
	}
	return s.atom(e)
}

// isInert relies on the operands of records and constructors having been settled.
func isInert(e coreml.Exp) bool {
	switch e := e.(type) {
	case *coreml.Const, *coreml.Use, *coreml.Lambda, *coreml.Record, *coreml.Construct, *coreml.List:
		return true
	case *coreml.Prim:
		return e.Op == prim.Coerce && isInert(e.Args[0])
	}
	return false
}

// as gives an expression the type t.
func (l *lowering) as(e coreml.Exp, t coreml.TypeID) coreml.Exp {
	if e.TypeOf() == t {
		return e
	}
	switch e := e.(type) {
	case *coreml.Raise:
		return &coreml.Raise{Typed: ofType(t), Exn: e.Exn, Origin: e.Origin}
	case *coreml.Prim:
		if e.Op == prim.Unreachable {
			return unreachable(t)
		}
	}
	return primitive(prim.Coerce, t, e)
}

func primitive(op prim.Op, t coreml.TypeID, args ...coreml.Exp) *coreml.Prim {
	return &coreml.Prim{Typed: ofType(t), Op: op, Args: args}
}

func unreachable(t coreml.TypeID) coreml.Exp { return primitive(prim.Unreachable, t) }

func (l *lowering) unitValue() coreml.Exp { return l.tuple() }

func (l *lowering) boolean(holds bool) coreml.Exp {
	if holds {
		return &coreml.Construct{Typed: ofType(l.bool), Con: l.true}
	}
	return &coreml.Construct{Typed: ofType(l.bool), Con: l.false}
}

func (l *lowering) integer(t coreml.TypeID, n int64) *coreml.Const {
	return &coreml.Const{Typed: ofType(t), Value: coreml.ScalarOf(l.Tycon(l.head(t)).Bits, uint64(n))}
}

func (l *lowering) real(x float64) *coreml.Const {
	return l.integer(l.float, int64(math.Float64bits(x)))
}

func (l *lowering) text(data string) *coreml.Const {
	return &coreml.Const{Typed: ofType(l.string), Value: coreml.Constant{Kind: coreml.Bytes, Data: data}}
}

func (l *lowering) tuple(fields ...coreml.Exp) *coreml.Record {
	return &coreml.Record{Typed: ofType(l.tupleType(mapped(fields, coreml.Exp.TypeOf)...)), Fields: fields}
}

func (l *lowering) tuplePat(fields ...coreml.Pat) coreml.Pat {
	pat := &coreml.RecordPat{Typed: ofType(l.tupleType(mapped(fields, coreml.Pat.TypeOf)...))}
	for i, field := range fields {
		pat.Fields = append(pat.Fields, coreml.FieldPat{Index: i, Pat: field})
	}
	return pat
}

func (l *lowering) selection(tuple coreml.Exp, index int) coreml.Exp {
	return &coreml.Select{Typed: ofType(l.parts(tuple.TypeOf())[index]), Record: tuple, Index: index}
}

// fieldsOf takes apart a tuple, which is an atom.
func (l *lowering) fieldsOf(tuple coreml.Exp) []coreml.Exp {
	fields := make([]coreml.Exp, len(l.parts(tuple.TypeOf())))
	for i := range fields {
		fields[i] = l.selection(tuple, i)
	}
	return fields
}

func choice(test, then, otherwise coreml.Exp, from origin.ID) coreml.Exp {
	return &coreml.If{Typed: ofType(then.TypeOf()), Test: test, Then: then, Else: otherwise, Origin: from}
}

func (l *lowering) abstraction(param coreml.VarID, body coreml.Exp, from origin.ID) *coreml.Lambda {
	return &coreml.Lambda{Typed: ofType(l.arrow(l.Var(param).Type, body.TypeOf())), Param: param, Body: body, Origin: from}
}

// lambda gives a function of a t.
func (s *site) lambda(t coreml.TypeID, from origin.ID, body func(s *site, param coreml.Exp) coreml.Exp) *coreml.Lambda {
	param := s.newVar("", t)
	return s.abstraction(param, s.nested(func(s *site) coreml.Exp { return body(s, s.useVar(param)) }), from)
}

// call applies a function of any type to an argument of any type.
func (l *lowering) call(f, arg coreml.Exp, from origin.ID) coreml.Exp {
	f = l.as(f, l.like(l.arrow(arg.TypeOf(), l.any), f.TypeOf()))
	param, result := l.asArrow(f.TypeOf())
	return &coreml.App{Typed: ofType(result), Func: f, Arg: l.as(arg, param), Origin: from}
}

// construct builds a value from operands of any types. Any further fields get placeholders.
func (s *site) construct(c constructor, from origin.ID, operands ...coreml.Exp) coreml.Exp {
	operands = slices.Concat(operands, mapped(c.fields[len(operands):], s.placeholder))
	fields := make([]coreml.Exp, len(operands))
	for i, operand := range operands {
		fields[i] = s.as(operand, c.fields[i])
	}
	switch {
	case c.packed != nil:
		return s.call(s.packedFunction(c.packed, 0), s.tuple(fields...), from)
	case c.id == 0:
		return s.unitValue()
	}
	return &coreml.Construct{Typed: ofType(c.typ), Con: c.id, Fields: fields, Origin: from}
}

func (s *site) conPat(c constructor, fields ...coreml.Pat) coreml.Pat {
	switch {
	case c.packed != nil:
		return s.packedPat(c.packed, fields)
	case c.id == 0:
		return wild(c.typ)
	}
	return &coreml.ConPat{Typed: ofType(c.typ), Con: c.id, Fields: append(fields, mapped(c.fields[len(fields):], wild)...)}
}

// getField reads a field of a value that c built.
func (s *site) getField(c constructor, object coreml.Exp, index int) coreml.Exp {
	if object = s.as(object, c.typ); c.packed == nil {
		return &coreml.GetField{Typed: ofType(c.fields[index]), Object: object, Con: c.id, Index: index}
	}
	fields, v := mapped(c.fields, wild), s.newVar("", c.fields[index])
	fields[index] = s.varPat(v)
	return &coreml.Case{Typed: ofType(c.fields[index]), Test: object, Rules: []coreml.Rule{{Pat: s.conPat(c, fields...), Body: s.useVar(v)}}}
}

func (l *lowering) setField(c constructor, object coreml.Exp, index int, value coreml.Exp) coreml.Exp {
	return &coreml.SetField{Typed: ofType(l.unitType), Object: l.as(object, c.typ), Con: c.id, Index: index, Value: l.as(value, c.fields[index])}
}
