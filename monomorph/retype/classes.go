package retype

import "basalt/defunctorize/xml"

// classID indexes classes.all. Zero is invalid.
type classID int32

// A class is a set of places that must share a representation. In a node they have one head, and its
// edges lead to the slots of its parts. In a slot they may have any, and its edges lead to a node for each kind.
type class struct {
	parent classID // zero for a root
	head   headID  // zero for a slot
	edges  []edge
	index  map[key]int32 // of edges, once there are many

	static  xml.TypeID // of one of a node's variables
	changed bool       // a node cannot keep that type
	boxed   bool       // a slot is a datatype, with a constructor for each edge
	dummy   bool       // the type must have a dummy
	state   visit
	typ     xml.TypeID
}

// key names a part by its constructor and index, and a slot's node as kindKey says.
type key struct{ con, index int32 }

// The parts of functions, and of sequences and weak pointers.
var (
	parameter = key{0, 0}
	result    = key{0, 1}
	element   = key{0, 0}
)

// mentioned is the index of an edge that leads nowhere, and only says that its constructor is in use.
const mentioned = -1

type edge struct {
	key
	to      classID
	written bool // to a slot: values of this head go in, and are not just expected to come out
}

func (e edge) isPart() bool { return e.index != mentioned }

// manyEdges is the most edges that are searched one by one.
const manyEdges = 8

type classes struct {
	all     []class
	changes int // counts unions and new edges
	pending []flow
}

func (cs *classes) add(c class) classID {
	cs.all = append(cs.all, c)
	return classID(len(cs.all) - 1)
}

func (cs *classes) find(id classID) classID {
	for parent := cs.all[id].parent; parent != 0; parent = cs.all[id].parent {
		if grandparent := cs.all[parent].parent; grandparent != 0 {
			cs.all[id].parent, parent = grandparent, grandparent
		}
		id = parent
	}
	return id
}

// get gives a pointer that is good until a class is added.
func (cs *classes) get(id classID) *class { return &cs.all[cs.find(id)] }

func (cs *classes) isSlot(id classID) bool { return cs.all[id].head == 0 }

// position gives the index of an edge, or -1.
func (c *class) position(k key) int {
	if len(c.edges) > manyEdges {
		if c.index == nil {
			c.index = make(map[key]int32, len(c.edges))
			for i, e := range c.edges {
				c.index[e.key] = int32(i) + 1
			}
		}
		return int(c.index[k]) - 1
	}
	for i := range c.edges {
		if c.edges[i].key == k {
			return i
		}
	}
	return -1
}

// attach adds an edge to a root or, if that has one with the same key, leaves their ends to be unified.
func (cs *classes) attach(c *class, e edge) {
	if i := c.position(e.key); i >= 0 {
		c.edges[i].written = c.edges[i].written || e.written
		cs.pending = append(cs.pending, flow{c.edges[i].to, e.to})
		return
	}
	cs.changes++
	if c.edges = append(c.edges, e); c.index != nil {
		c.index[e.key] = int32(len(c.edges))
	}
}

// link gives a class an edge.
func (cs *classes) link(id classID, e edge) {
	cs.attach(cs.get(id), e)
	cs.settle()
}

// unify joins two slots, or two nodes of one head.
func (cs *classes) unify(a, b classID) {
	cs.pending = append(cs.pending, flow{a, b})
	cs.settle()
}

func (cs *classes) settle() {
	for len(cs.pending) > 0 {
		last := cs.pending[len(cs.pending)-1]
		cs.pending = cs.pending[:len(cs.pending)-1]
		kept, gone := cs.find(last.from), cs.find(last.to)
		if kept == gone {
			continue
		}
		if len(cs.all[kept].edges) < len(cs.all[gone].edges) {
			kept, gone = gone, kept
		}
		root, other := &cs.all[kept], &cs.all[gone]
		root.changed = root.changed || other.changed || root.static != other.static
		for _, e := range other.edges {
			cs.attach(root, e)
		}
		other.parent, other.edges, other.index = kept, nil, nil
		cs.changes++
	}
}

// part gives a slot of a node, which it makes on demand.
func (cs *classes) part(node classID, k key) classID {
	if i := cs.get(node).position(k); i >= 0 {
		return cs.get(node).edges[i].to
	}
	slot := cs.add(class{})
	cs.link(node, edge{key: k, to: slot})
	return slot
}

// parts gives the edges from a node to its slots.
func (cs *classes) parts(node classID) (parts []edge) {
	for _, e := range cs.get(node).edges {
		if e.isPart() {
			parts = append(parts, e)
		}
	}
	return parts
}

// contents gives the nodes whose values a class may hold.
func (cs *classes) contents(id classID) (nodes []classID) {
	if !cs.isSlot(id) {
		return []classID{id}
	}
	for _, e := range cs.get(id).edges {
		if e.written {
			nodes = append(nodes, e.to)
		}
	}
	return nodes
}
