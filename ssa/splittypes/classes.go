package splittypes

import (
	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
)

// node is a place or, beyond the places, a field of a class. Zero is none.
type node = flow.Place

// classes is a union-find forest over the places that hold objects. A class has its own node for each
// field that the program touches, so two classes that meet make their fields meet.
type classes struct {
	g      *flow.Graph
	p      *ir.Program
	parent []node      // zero for a place that nothing flows to or from
	types  []ir.TypeID // by node
	fields []int32     // by root, where its fields start in pool; zero until one is touched
	pool   []node
	widths []int32 // by type, the fields of all its variants
	whole  []node  // by type, its only class if it is not split
	work   [][2]node
}

func findClasses(p *ir.Program, g *flow.Graph) *classes {
	c := &classes{
		g: g, p: p, pool: make([]node, 1),
		parent: make([]node, g.Len()), types: make([]ir.TypeID, g.Len()), fields: make([]int32, g.Len()),
		widths: make([]int32, len(p.Types)), whole: make([]node, len(p.Types)),
	}
	for at := range c.types {
		c.types[at] = g.Type(flow.Place(at))
	}
	for t := ir.FirstObjectType; int(t) < len(p.Types); t++ {
		for _, variant := range p.Types[t].Variants {
			c.widths[t] += int32(len(variant.Fields))
		}
		if t == p.Exn || int(c.widths[t])+len(p.Types[t].Variants) > p.Limits.SplitTypesSize {
			c.whole[t] = c.add(t)
		}
	}
	c.keepForeignResultsWhole()
	g.Walk(c)
	return c
}

// An object that C returns may be any that it was given, so no part of its type is apart from the rest.
func (c *classes) keepForeignResultsWhole() {
	for _, f := range c.p.Funcs {
		for b := range f.Blocks {
			for i := range f.Blocks[b].Stmts {
				s := &f.Blocks[b].Stmts[i]
				if s.Op != prim.CCall || s.Result == 0 {
					continue
				}
				if t := f.TypeOf(s.Result); t >= ir.FirstObjectType && c.whole[t] == 0 {
					c.whole[t] = c.add(t)
				}
			}
		}
	}
}

func (c *classes) add(t ir.TypeID) node {
	n := node(len(c.parent))
	c.parent, c.types, c.fields = append(c.parent, n), append(c.types, t), append(c.fields, 0)
	return n
}

// find gives the root of a node's class, and starts a class for a place that has none.
func (c *classes) find(n node) node {
	if c.parent[n] == 0 {
		c.parent[n] = n
		if whole := c.whole[c.types[n]]; whole != 0 {
			c.parent[n] = whole
		}
	}
	for c.parent[n] != n {
		c.parent[n] = c.parent[c.parent[n]]
		n = c.parent[n]
	}
	return n
}

// fieldsOf gives the nodes of the fields of a root, if any was touched.
func (c *classes) fieldsOf(root node) []node {
	if start := c.fields[root]; start != 0 {
		return c.pool[start : start+c.widths[c.types[root]]]
	}
	return nil
}

// field gives the node of a field of the objects at a place.
func (c *classes) field(object, field flow.Place) node {
	root, t := c.find(object), c.g.Type(object)
	if c.g.Type(field) == t {
		return root // else a list of known length would have a type for each cell
	}
	if c.fields[root] == 0 {
		c.fields[root] = int32(len(c.pool))
		c.pool = append(c.pool, make([]node, c.widths[t])...)
	}
	slot := &c.fieldsOf(root)[field-c.g.Field(t, 0, 0)]
	if *slot == 0 {
		if *slot = c.whole[c.g.Type(field)]; *slot == 0 {
			*slot = c.add(c.g.Type(field))
		}
	}
	return *slot
}

func (c *classes) unify(x, y node) {
	for c.work = append(c.work, [2]node{x, y}); len(c.work) > 0; {
		pair := flow.Pop(&c.work)
		root, other := c.find(pair[0]), c.find(pair[1])
		if root == other {
			continue
		}
		if c.fields[root] == 0 && other != flow.Limbs || root == flow.Limbs {
			root, other = other, root // a root keeps the fields, and has a type
		}
		c.parent[other] = root
		kept := c.fieldsOf(root)
		for i, field := range c.fieldsOf(other) {
			if kept[i] == 0 {
				kept[i] = field
			} else if field != 0 {
				c.work = append(c.work, [2]node{kept[i], field})
			}
		}
	}
}

// carries reports whether the values at a place bind the type of where they go.
func (c *classes) carries(from flow.Place) bool {
	if i := c.g.StaticAt(from); i != 0 {
		return !isLeaf(c.p, ir.Const{Type: c.g.Type(from), Bits: uint64(i)})
	}
	return from == flow.Limbs || c.g.Type(from) >= ir.FirstObjectType
}

func (c *classes) Move(from, to flow.Place) {
	if c.carries(from) {
		c.unify(to, from)
	}
}

func (c *classes) Tie(a, b flow.Place) { c.Move(a, b) }

func (c *classes) Load(object, field, to flow.Place) { c.Store(to, object, field) }

func (c *classes) Store(from, object, field flow.Place) {
	if c.find(object); c.carries(from) {
		c.unify(c.field(object, field), from)
	}
}
