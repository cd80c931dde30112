// Package retype removes unchecked changes of type from a monomorphic program, by inferring anew how its
// values are represented. Only a place where values of several heads meet gets a box:
//
//	val r = ref (coerce 1 : any)             datatype any = int of int | string of string
//	val _ = r := coerce "a"           =>     val r = ref (int 1)
//	val s = coerce (!r) : string             val _ = r := string "a"
//	                                         val s = case !r of string s => s | other => coerce other
//
// A variable keeps the head of its type: the number, the arrow, the tuple or the datatype's declaration.
// The parts of its value, and variables of type any, are slots. Classes of both are found by unification,
// in near-linear time. A class that meets no change of type keeps the type that it had.
//
// Each Coerce that is left reads a value at a head that it lacks. That converts a number, and else fails.
//
// It imports defunctorize/xml and internal/.
package retype

import (
	"basalt/defunctorize/xml"
	"basalt/internal/graph"
)

// Declared gives the constructors of a datatype as the source has them, with all their fields.
// The copies of one declaration share the slice.
type Declared func(xml.TyconID) []xml.Con

// retyper walks the program twice with the same code: to unify, and once that is solved to rewrite.
type retyper struct {
	xml.Builder
	declared Declared
	index    xml.TypeID
	classes
	heads
	kinds

	ofVar     []classID
	canonical map[xml.TypeID]classID
	tailCalls []flow // from the caller to the callee
	readings  []flow // to a node, from a slot or a node of another head
	openings  []flow // from the operand of a FieldOf to its result
	returns   map[*xml.Lambda]classID
	opened    map[*xml.Val]classID // the slot of a FieldOf
	joins     map[xml.VarID]*xml.Join

	solved   bool
	kept     map[classID][]int // the constructors that a node of a hashed head uses, in order
	prologue []xml.Dec         // builds the dummies
	nothing  xml.TypeID        // see failing
	dummies  map[xml.TypeID]xml.VarID
}

type flow struct{ from, to classID }

// Run changes p in place. Afterwards no value has the type any. Index is the type of lengths.
func Run(p *xml.Program, declared Declared, index xml.TypeID) {
	r := &retyper{
		Builder:   xml.Builder{Program: p},
		declared:  declared,
		index:     index,
		classes:   classes{all: make([]class, 1, len(p.Vars))},
		heads:     newHeads(p),
		kinds:     kinds{alike: map[[2]xml.TypeID]bool{}, recast: map[xml.TypeID]xml.TypeID{}, partless: make([]bool, len(p.Vars))},
		ofVar:     make([]classID, len(p.Vars)),
		canonical: map[xml.TypeID]classID{},
		returns:   map[*xml.Lambda]classID{},
		joins:     map[xml.VarID]*xml.Join{},
		opened:    map[*xml.Val]classID{},
		kept:      map[classID][]int{},
		dummies:   map[xml.TypeID]xml.VarID{},
	}
	r.fresh(p.BoolType()) // so that no other type of its head stands for it
	r.pin(p.Uncaught)
	r.decs(p.Decs)
	for before := -1; before != r.changes; {
		before = r.changes
		r.joinKinds()
		r.joinTailCalls()
		r.joinSequences()
		if r.joinFields(); before == r.changes {
			r.joinStrays()
		}
	}
	r.chooseTypes()
	r.solved = true
	r.decs(p.Decs)
	p.Decs = append(r.prologue, r.Code...)
}

// joinTailCalls gives one result slot to the functions on a cycle of tail calls, so that none of those
// calls is followed by a conversion. The other tail calls can only add a bounded number of frames.
func (r *retyper) joinTailCalls() {
	var functions []classID
	vertices, calls := map[classID]int{}, graph.New(0)
	vertex := func(function classID) int {
		function = r.find(function)
		if _, known := vertices[function]; !known {
			vertices[function], functions = calls.AddVertex(), append(functions, function)
		}
		return vertices[function]
	}
	for _, call := range r.tailCalls {
		calls.AddEdge(vertex(call.from), vertex(call.to))
	}
	for _, cycle := range calls.Components() {
		for _, member := range cycle[1:] {
			r.unify(r.part(functions[cycle[0]], result), r.part(functions[member], result))
		}
	}
}

// joinSequences lets one kind of array or vector be read as another, which needs no copy.
func (r *retyper) joinSequences() {
	for _, reading := range r.readings {
		if from := r.castable(reading.from, reading.to); from != 0 {
			r.joinElements(from, reading.to)
		}
	}
}

// castable gives the only node that from can hold, if that and the node to are different kinds of sequence.
// A text is only cast to a text, so its characters are never boxed.
func (r *retyper) castable(from, to classID) classID {
	target := r.headOf(to)
	if !target.isSequence() {
		return 0
	}
	if nodes := r.contents(from); len(nodes) == 1 {
		if source := r.headOf(nodes[0]); source.isSequence() && source != target && source.text == target.text {
			return nodes[0]
		}
	}
	return 0
}

// joinFields gives the representation of its result to every field that a FieldOf of an any may take.
func (r *retyper) joinFields() {
	for _, opening := range r.openings {
		for _, node := range r.contents(opening.from) {
			if h := r.headOf(node); h.form == xml.ArrowType || h.text {
				continue
			}
			for _, part := range r.parts(node) {
				r.unify(part.to, opening.to)
			}
		}
	}
}
