package defunctorize

import (
	"basalt/defunctorize/xml"
	"basalt/elaborate/coreml"
	"basalt/internal/origin"
	"basalt/internal/prim"
)

// A place is a part of the value being matched. It is fetched where it is first needed on each path.
type place struct {
	path
	valueType xml.TypeID
	// certain places exist whatever the value is, and never change.
	certain bool
	// A place that is inOrder lies in a view, so it is tested only after what is to its left.
	inOrder bool
	view    coreml.Exp // the function that gives a viewed place
	parts   []*place   // of an unbuilt record
	origin  origin.ID  // likewise, if it is written out
	value   xml.VarID  // zero unless it has been fetched on the path to the code being emitted
}

// path says how a place is reached.
type path struct {
	step       step
	parent     *place
	con, index int
}

type step uint8

const (
	givenValue    step = iota
	unbuiltRecord      // built from its parts only if a variable names it
	recordField
	conField
	vectorElement
	vectorLength
	intInfBits
	viewed // con is the view's key, and index its type
)

func (m *matcher) given(v xml.VarID) *place {
	return &place{valueType: m.TypeOf(v), certain: true, value: v}
}

// scrutinee evaluates e, but leaves the records that are written out in it unbuilt.
func (m *matcher) scrutinee(e coreml.Exp) *place {
	e = m.enter(e)
	record, ok := e.(*coreml.Record)
	if !ok {
		return m.given(m.exp(e))
	}
	parts := mapped(record.Fields, m.scrutinee)
	return &place{path: path{step: unbuiltRecord}, valueType: m.typeOf(record.Type), certain: true, parts: parts, origin: record.Origin}
}

// reach gives the one place that has the given path.
func (m *matcher) reach(by path, t xml.TypeID, certain bool) *place {
	found := m.places[by]
	if found == nil {
		if m.places == nil {
			m.places = map[path]*place{}
		}
		found = &place{path: by, valueType: t, certain: certain && by.parent.certain, inOrder: by.parent.inOrder}
		m.places[by] = found
	}
	return found
}

func (m *matcher) recordField(record *place, index int) *place {
	if record.step == unbuiltRecord {
		return record.parts[index]
	}
	return m.reach(path{step: recordField, parent: record, index: index}, m.Types.Get(record.valueType).Args[index], true)
}

// isOnly reports whether con builds every value of its type.
func (con *constructor) isOnly() bool {
	return con.datatype != nil && len(con.datatype.source.Cons) == 1
}

// conField gives a field, of type t, as CoreML sees it: a constructor that is spread has one, a record.
func (m *matcher) conField(object *place, con *constructor, index int, t xml.TypeID) *place {
	certain := con.isOnly() && !con.source.Fields[index].Mutable
	if !con.spread {
		return m.reach(path{conField, object, con.number, index}, t, certain)
	}
	record := m.reach(path{step: unbuiltRecord, parent: object, con: con.number}, t, certain)
	if record.parts == nil {
		for i, field := range m.Types.Get(t).Args {
			record.parts = append(record.parts, m.reach(path{conField, object, con.number, i}, field, certain))
		}
	}
	return record
}

// fetch gives the variable that holds a place, and emits what that takes.
func (m *matcher) fetch(p *place) xml.VarID {
	if p.value != 0 {
		return p.value
	}
	var parent xml.VarID
	if p.step != unbuiltRecord {
		parent = m.fetch(p.parent)
	}
	if lambda, inPlace := p.view.(*coreml.Lambda); inPlace {
		m.bind(lambda.Param, parent)
		return m.keep(p, m.exp(lambda.Body))
	}
	var rhs xml.Rhs
	switch p.step {
	case viewed:
		rhs = &xml.App{Func: m.exp(p.view), Arg: parent}
	case unbuiltRecord:
		rhs = &xml.Record{Fields: mapped(p.parts, m.fetch)}
	case recordField:
		rhs = &xml.Select{Record: parent, Index: p.index}
	case conField:
		rhs = &xml.GetField{Object: parent, Con: p.con, Index: p.index}
	case vectorElement:
		rhs = m.element(parent, p.index)
	case vectorLength:
		rhs = &xml.Prim{Op: prim.Length, Args: []xml.VarID{parent}}
	case intInfBits:
		rhs = &xml.Prim{Op: prim.IntInfBits, Args: []xml.VarID{parent}}
	}
	if m.Origin = p.origin; p.origin == 0 {
		m.Origin = m.from
	}
	return m.keep(p, m.Emit(p.valueType, rhs))
}

// keep notes that value holds a place on the present path.
func (m *matcher) keep(p *place, value xml.VarID) xml.VarID {
	p.value, m.fetched = value, append(m.fetched, p)
	return value
}

func (m *matcher) element(vector xml.VarID, index int) xml.Rhs {
	at := m.Emit(m.indexType(), &xml.Scalar{Bits: uint64(index)})
	if m.TyconOf(m.TypeOf(vector)).Kind == xml.Array {
		return &xml.Prim{Op: prim.ArrayGet, Args: []xml.VarID{vector, at}}
	}
	return &xml.Prim{Op: prim.VectorGet, Args: []xml.VarID{vector, at}}
}

// branch gathers one path of the match, and forgets what was fetched on it.
func (m *matcher) branch(build func() xml.VarID) xml.Exp {
	mark := len(m.fetched)
	e := m.Block(build)
	for _, p := range m.fetched[mark:] {
		p.value = 0
	}
	m.fetched = m.fetched[:mark]
	return e
}
