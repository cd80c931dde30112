package cfa

import "basalt/defunctorize/xml"

// Value is a class of run-time values that flow to the same places, and so need one representation.
// A type that holds functions has many classes, which are joined as their values meet. Any other
// type has one, whose number is the type's. So has exn, since a raise may get to any handler.
type Value int32

// values is a union-find forest. The first nodes, one for each type, are never joined with another.
// For a type that is split, that node is the class of no value at all.
type values struct {
	shapes []shape // by type
	nodes  []node
	solved bool // no more nodes are made
	joins  [][2]Value
}

// shape lists what the values of a type are made of.
type shape struct {
	parts []part
	cons  []int // where the parts of each constructor start
	split bool
}

type part struct {
	typ     xml.TypeID
	mutable bool
}

type node struct {
	parent Value // zero for a root
	rank   uint8
	typ    xml.TypeID
	parts  []Value // made on demand
	set    *Set
}

func newValues(p *xml.Program) values {
	count := p.Types.Len()
	vs := values{shapes: make([]shape, count), nodes: make([]node, count)}
	holders := make([][]xml.TypeID, count)
	var split []xml.TypeID
	for t := xml.TypeID(1); int(t) < count; t++ {
		vs.nodes[t].typ, vs.shapes[t] = t, shapeOf(p, t)
		s := &vs.shapes[t]
		if p.Types.Get(t).Kind == xml.ArrowType {
			s.split, split = true, append(split, t)
		} else if p.Types.Get(t).Tycon != p.Exn && (s.cons == nil || len(s.cons)+len(s.parts) <= p.Limits.FlowSplitParts) {
			for _, part := range s.parts {
				holders[part.typ] = append(holders[part.typ], t)
			}
		}
	}
	for i := 0; i < len(split); i++ {
		for _, t := range holders[split[i]] {
			if !vs.shapes[t].split {
				vs.shapes[t].split, split = true, append(split, t)
			}
		}
	}
	return vs
}

func shapeOf(p *xml.Program, t xml.TypeID) shape {
	var s shape
	tycon := p.TyconOf(t)
	for _, arg := range p.Types.Get(t).Args {
		s.parts = append(s.parts, part{arg, tycon.Kind == xml.Array})
	}
	for _, con := range tycon.Cons {
		s.cons = append(s.cons, len(s.parts))
		for _, field := range con.Fields {
			s.parts = append(s.parts, part{field.Type, field.Mutable})
		}
	}
	return s
}

// ValueCount is one more than the largest Value.
func (vs *values) ValueCount() int { return len(vs.nodes) }

// TypeOf gives the type of the values in a class.
func (vs *values) TypeOf(v Value) xml.TypeID { return vs.nodes[v].typ }

// fresh gives a class that nothing has flowed to yet, unless the type has only one.
func (vs *values) fresh(t xml.TypeID) Value {
	if !vs.shapes[t].split || vs.solved {
		return Value(t)
	}
	vs.nodes = append(vs.nodes, node{typ: t})
	return Value(len(vs.nodes) - 1)
}

// held gives the class that is kept in place, which is zero until it is first asked for.
func (vs *values) held(place *Value, t xml.TypeID) Value {
	if *place == 0 {
		*place = vs.fresh(t)
	}
	return vs.find(*place)
}

func (vs *values) find(v Value) Value {
	root := v
	for vs.nodes[root].parent != 0 {
		root = vs.nodes[root].parent
	}
	for v != root {
		v, vs.nodes[v].parent = vs.nodes[v].parent, root
	}
	return root
}

// Part gives the class of a field of a record, the element of an array, vector or weak pointer,
// or the argument or result of a function.
func (vs *values) Part(v Value, index int) Value {
	v = vs.find(v)
	n := &vs.nodes[v]
	parts := vs.shapes[n.typ].parts
	switch t := parts[index].typ; {
	case !vs.shapes[t].split:
		return Value(t)
	case t == n.typ: // a list and its tail are one class
		return v
	default:
		if n.parts == nil {
			n.parts = make([]Value, len(parts))
		}
		return vs.held(&n.parts[index], t)
	}
}

// Field gives the class of a constructor's field.
func (vs *values) Field(v Value, con, index int) Value {
	return vs.Part(v, vs.shapes[vs.TypeOf(v)].cons[con]+index)
}

// unify makes one class of two of the same type, and so of their parts.
func (vs *values) unify(a, b Value) {
	vs.joins = append(vs.joins, [2]Value{a, b})
	for len(vs.joins) > 0 {
		pair := vs.joins[len(vs.joins)-1]
		vs.joins = vs.joins[:len(vs.joins)-1]
		a, b = vs.find(pair[0]), vs.find(pair[1])
		if a == b {
			continue
		}
		if vs.nodes[a].rank < vs.nodes[b].rank {
			a, b = b, a
		}
		root, child := &vs.nodes[a], &vs.nodes[b]
		if root.typ != child.typ {
			panic("values of two types flow to one place")
		}
		child.parent, root.rank = a, max(root.rank, child.rank+1)
		if root.parts == nil {
			root.parts, child.parts = child.parts, nil
		}
		for i, part := range child.parts {
			if root.parts[i] == 0 {
				root.parts[i] = part
			} else if part != 0 {
				vs.joins = append(vs.joins, [2]Value{root.parts[i], part})
			}
		}
		child.parts = nil
	}
}
