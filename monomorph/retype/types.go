package retype

import (
	"slices"

	"basalt/defunctorize/xml"
)

type visit uint8

const (
	unvisited visit = iota
	visiting
	visited
)

// chooseTypes gives a type to every class, and so to every variable.
func (r *retyper) chooseTypes() {
	var roots []classID
	for id := classID(1); int(id) < len(r.all); id++ {
		if r.all[id].parent == 0 {
			roots = append(roots, id)
			r.dropUnwritten(id)
		}
	}
	order := r.structuralOrder(roots)
	r.markDummies()
	r.markChanged(roots)
	for _, id := range roots {
		r.declare(id)
	}
	for _, id := range order {
		r.compose(id)
	}
	for _, id := range roots {
		r.define(id)
	}
	for v, id := range r.ofVar {
		if id != 0 {
			r.Vars[v].Type = r.get(id).typ
		}
	}
}

// dropUnwritten leaves a slot only the heads that go into it. If none does, it is never read, and those that are expected do.
func (r *retyper) dropUnwritten(id classID) {
	if c := &r.all[id]; r.isSlot(id) {
		if r.settleKinds(c); slices.ContainsFunc(c.edges, func(e edge) bool { return e.written }) {
			c.edges, c.index = slices.DeleteFunc(c.edges, func(e edge) bool { return !e.written }), nil
		}
		for i := range c.edges {
			c.edges[i].written = true
		}
		c.boxed = len(c.edges) > 1
	}
}

// isNominal reports whether the type of a root can be named before those of its parts.
func (r *retyper) isNominal(id classID) bool {
	kind := r.headOf(id).kind
	return r.all[id].boxed || kind == xml.Data || kind == xml.Exn
}

// structuralOrder lists the other roots, each after its parts. It boxes a slot on each cycle of them.
func (r *retyper) structuralOrder(roots []classID) (order []classID) {
	type frame struct {
		id   classID
		next int
	}
	var stack []frame
	enter := func(id classID) {
		if r.all[id].state == unvisited && !r.isNominal(id) {
			r.all[id].state, stack = visiting, append(stack, frame{id: id})
		}
	}
	for _, root := range roots {
		for enter(root); len(stack) > 0; {
			top := &stack[len(stack)-1]
			c := &r.all[top.id]
			if top.next == len(c.edges) {
				c.state, order, stack = visited, append(order, top.id), stack[:len(stack)-1]
				continue
			}
			to := r.find(c.edges[top.next].to)
			top.next++
			switch {
			case r.all[to].state != visiting:
				enter(to)
			case r.isSlot(to):
				r.all[to].boxed = true
			default:
				c.boxed = true
			}
		}
	}
	return order
}

func (r *retyper) partType(t xml.TypeID, k key) xml.TypeID {
	if r.TyconOf(t).Kind == xml.Data {
		return r.FieldType(t, int(k.con), int(k.index))
	}
	return r.Types.Get(t).Args[k.index]
}

// markChanged finds the nodes that have a part that is not as their static type says, however deep.
func (r *retyper) markChanged(roots []classID) {
	holders := make([][]classID, len(r.all))
	var changed []classID
	for _, id := range roots {
		c := &r.all[id]
		if r.isSlot(id) || r.headOf(id).single {
			continue
		}
		for _, part := range c.edges {
			if c.changed {
				break
			}
			slot := r.get(part.to)
			c.changed = slot.boxed || len(slot.edges) == 0 || r.get(slot.edges[0].to).static != r.partType(c.static, part.key)
			if !c.changed {
				node := r.find(slot.edges[0].to)
				holders[node] = append(holders[node], id)
			}
		}
		if c.changed {
			changed = append(changed, id)
		}
	}
	for i := 0; i < len(changed); i++ {
		for _, holder := range holders[changed[i]] {
			if !r.all[holder].changed {
				r.all[holder].changed, changed = true, append(changed, holder)
			}
		}
	}
}

func (r *retyper) newDatatype(name string) xml.TypeID {
	return r.Types.Apply(r.NewTycon(xml.Tycon{Name: name, Kind: xml.Data}))
}

// boxedTarget gives the slot of a weak pointer if that is boxed, and otherwise zero.
func (r *retyper) boxedTarget(id classID) classID {
	if c := &r.all[id]; r.headOf(id).kind == xml.Weak && len(c.edges) > 0 && r.get(c.edges[0].to).boxed {
		return r.find(c.edges[0].to)
	}
	return 0
}

func (r *retyper) declare(id classID) {
	switch c := &r.all[id]; {
	case c.boxed:
		c.typ = r.newDatatype("any")
	case !c.changed:
		c.typ = c.static
	case r.isNominal(id) || r.boxedTarget(id) != 0:
		c.typ = r.newDatatype(r.TypeString(c.static))
	}
}

// typeOfPart gives unit for a part that nothing touches.
func (r *retyper) typeOfPart(c *class, k key) xml.TypeID {
	if i := c.position(k); i >= 0 {
		return r.get(c.edges[i].to).typ
	}
	return r.Types.Tuple()
}

func (r *retyper) compose(id classID) {
	switch c := &r.all[id]; {
	case c.typ != 0:
	case !r.isSlot(id):
		shape := r.Types.Get(c.static)
		shape.Args = slices.Clone(shape.Args)
		for i := range shape.Args {
			if k := (key{0, int32(i)}); c.dummy || c.position(k) >= 0 { // any other keeps its name
				shape.Args[i] = r.typeOfPart(c, k)
			}
		}
		c.typ = r.Types.Intern(shape)
	case len(c.edges) == 0:
		c.typ = r.Types.Tuple()
	default:
		c.typ = r.get(c.edges[0].to).typ
	}
}

// define gives its constructors to a datatype that declare made, and to exn its new fields.
func (r *retyper) define(id classID) {
	c := &r.all[id]
	var cons []xml.Con
	switch h := r.headOf(id); {
	case h.kind == xml.Exn:
		for _, part := range c.edges {
			h.cons[part.con].Fields[part.index].Type = r.get(part.to).typ
		}
		return
	case c.boxed:
		cons = r.boxes(c, func(t xml.TypeID) xml.TypeID { return t })
	case r.boxedTarget(id) != 0:
		weak := r.Types.Get(c.static).Tycon
		cons = r.boxes(r.get(r.boxedTarget(id)), func(t xml.TypeID) xml.TypeID { return r.Types.Apply(weak, t) })
	case c.changed && h.kind == xml.Data:
		cons = r.constructors(id)
	default:
		return
	}
	if c.dummy || len(cons) == 0 {
		cons = append(cons, xml.Con{Name: "dummy"})
	}
	r.TyconOf(c.typ).Cons = cons
}

func (r *retyper) boxes(slot *class, field func(xml.TypeID) xml.TypeID) (cons []xml.Con) {
	for _, e := range slot.edges {
		fields := []xml.Field{{Type: field(r.get(e.to).typ)}}
		cons = append(cons, xml.Con{Name: r.headOf(e.to).name, Form: xml.Boxed, Fields: fields})
	}
	return cons
}

// constructors gives fields only to those that the program applies or takes apart.
func (r *retyper) constructors(id classID) []xml.Con {
	c, h := &r.all[id], r.headOf(id)
	var used []int
	for _, e := range c.edges {
		used = append(used, int(e.con))
	}
	slices.Sort(used)
	used = slices.Compact(used)
	static := r.ConsOf(c.static)
	var cons []xml.Con
	add := func(index int) {
		con := static[index]
		con.Fields = nil
		if _, isUsed := slices.BinarySearch(used, index); isUsed {
			con.Fields = slices.Clone(h.cons[index].Fields)
		}
		for i := range con.Fields {
			con.Fields[i].Type = r.typeOfPart(c, key{int32(index), int32(i)})
		}
		cons = append(cons, con)
	}
	if h.hashed {
		r.kept[id] = used
		for _, index := range used {
			add(index)
		}
		return cons
	}
	for index := range static {
		add(index)
	}
	return cons
}
