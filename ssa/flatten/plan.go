package flatten

import (
	"slices"
	"strings"

	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
)

// reason says why a type is boxed, at least in some places. It follows the type's name in a sentence.
type reason string

const (
	isMutable     reason = "is mutable"
	isPinned      reason = "is an exception, or is seen by physical equality, a weak pointer or C"
	isRecursive   reason = "is recursive"
	isEmpty       reason = "is a constant"
	isNullable    reason = "is one pointer or a constant"
	isTooLarge    reason = "is too large"
	isUneven      reason = "has variants too large or unlike to lie inline"
	isShared      reason = "is large, and the array is given objects that are kept elsewhere too"
	isNeededWhole reason = "is large, and is needed as an object elsewhere"
	isTurnedOff   reason = "needs a kind of flattening that is turned off"
)

// plan says which places are flat, and what the declarations become.
type plan struct {
	p       *ir.Program
	g       *flow.Graph
	options Options
	old     []ir.Type // as they were

	shapes     []*shape // by type; nil if it is flat nowhere
	everywhere []bool   // by type
	flat       []bool   // by place, for the types that are not flat everywhere
	reasons    []reason // by type
	shared     []bool   // by place; see positions.go
	variants   [][]ir.Variant
	offsets    []int32 // by place, the new index of a field's or a global's first leaf
	reshaped   []bool  // by type, whether it has a flat field
	moves      *moves
}

func (pl *plan) isFlat(at flow.Place) bool { return pl.everywhere[pl.g.Type(at)] || pl.flat[at] }

// leaves appends the types of the values that stand for a place.
func (pl *plan) leaves(list []ir.TypeID, at flow.Place) []ir.TypeID {
	if pl.isFlat(at) {
		return append(list, pl.shapes[pl.g.Type(at)].leaves...)
	}
	return append(list, pl.g.Type(at))
}

// width gives the number of values that stand for a place.
func (pl *plan) width(at flow.Place) int {
	if pl.isFlat(at) {
		return len(pl.shapes[pl.g.Type(at)].leaves)
	}
	return 1
}

// newPlan decides on each type after the types of its fields, whose flattening gives it its size.
func newPlan(p *ir.Program, options Options) *plan {
	g, n := flow.New(p), len(p.Types)
	pl := &plan{
		p: p, g: g, options: options, old: slices.Clone(p.Types),
		shapes: make([]*shape, n), everywhere: make([]bool, n), reasons: make([]reason, n),
		variants: make([][]ir.Variant, n), reshaped: make([]bool, n),
		flat: make([]bool, g.Len()), shared: make([]bool, g.Len()), offsets: make([]int32, g.Len()),
	}
	pl.ruleOut()
	order := pl.candidates()
	pl.moves = findMoves(pl)
	elements, held := pl.elements(order), make([]bool, n)
	for t := range p.Types {
		pl.eachField(ir.TypeID(t), func(field ir.TypeID) { held[field] = true })
	}
	for _, t := range order {
		pl.layOut(t)
		pl.decide(t, elements[t], held[t])
	}
	for t := ir.FirstObjectType; int(t) < n; t++ {
		if pl.variants[t] == nil {
			pl.layOut(t)
		}
	}
	return pl
}

func (pl *plan) eachField(t ir.TypeID, visit func(ir.TypeID)) {
	for _, variant := range pl.old[t].Variants {
		for _, field := range variant.Fields {
			visit(field.Type)
		}
	}
}

// ruleOut gives reasons to the data types that can be flat nowhere.
func (pl *plan) ruleOut() {
	pins, recursive := flow.Pins(pl.p), flow.RecursiveTypes(pl.p)
	for t := range pins {
		if pins[t]&flow.Raw != 0 {
			pl.eachField(ir.TypeID(t), func(field ir.TypeID) { pins[field] |= flow.Watched })
		}
	}
	for t := range pl.old {
		switch variants := pl.old[t].Variants; {
		case pl.old[t].Kind != ir.DataKind:
		case slices.ContainsFunc(variants, func(v ir.Variant) bool { return v.HasMutableField() }):
			pl.reasons[t] = isMutable
		case pins[t] != 0:
			pl.reasons[t] = isPinned
		case len(variants) == 0, len(variants) == 1 && len(variants[0].Fields) == 0:
			pl.reasons[t] = isEmpty // and a ref to it must keep a field, to have an identity
		case len(variants) > 1 && recursive[t]:
			pl.reasons[t] = isRecursive
		}
	}
}

func (pl *plan) isCandidate(t ir.TypeID) bool {
	return pl.old[t].Kind == ir.DataKind && pl.reasons[t] == ""
}

// candidates lists the types that may be flat, each after those of its fields. It rules out one type
// on each cycle of tuples alone.
func (pl *plan) candidates() []ir.TypeID {
	const unseen, open, done = 0, 1, 2
	type task struct {
		t      ir.TypeID
		finish bool
	}
	var order []ir.TypeID
	var work []task
	state := make([]uint8, len(pl.old))
	for root := range pl.old {
		for work = append(work, task{t: ir.TypeID(root)}); len(work) > 0; {
			switch next := flow.Pop(&work); {
			case !pl.isCandidate(next.t):
			case next.finish:
				state[next.t], order = done, append(order, next.t)
			case state[next.t] == open:
				pl.reasons[next.t] = isRecursive
			case state[next.t] == unseen:
				state[next.t], work = open, append(work, task{next.t, true})
				pl.eachField(next.t, func(field ir.TypeID) { work = append(work, task{t: field}) })
			}
		}
	}
	return order
}

// elements finds the pointer-free tuples within Limits.FlattenElementBytes that arrays hold, and the types inside those.
func (pl *plan) elements(order []ir.TypeID) []bool {
	elements := make([]bool, len(pl.old))
	if !pl.options.Arrays {
		return elements
	}
	tooMany := pl.p.Limits.FlattenElementBytes + 1
	sizes := make([]int, len(pl.old))
	for t := range sizes {
		if sizes[t] = tooMany; ir.TypeID(t).IsScalar() {
			sizes[t] = bytesOf(ir.TypeID(t))
		}
	}
	for _, t := range order {
		size := 0
		if variants := len(pl.old[t].Variants); variants > 1 {
			size = bytesOf(tagType(variants))
		}
		pl.eachField(t, func(field ir.TypeID) { size += sizes[field] })
		sizes[t] = min(size, tooMany)
	}
	for t := range pl.old {
		if pl.old[t].Kind == ir.ArrayKind {
			pl.eachField(ir.TypeID(t), func(field ir.TypeID) {
				elements[field] = sizes[field] < tooMany && len(pl.old[field].Variants) == 1
			})
		}
	}
	for _, t := range slices.Backward(order) {
		if elements[t] {
			pl.eachField(t, func(field ir.TypeID) { elements[field] = true })
		}
	}
	return elements
}

// layOut gives a type's objects their new fields.
func (pl *plan) layOut(t ir.TypeID) {
	variants := make([]ir.Variant, len(pl.old[t].Variants))
	var leaves []ir.TypeID
	for v, old := range pl.old[t].Variants {
		fields := make([]ir.Field, 0, len(old.Fields))
		for i, field := range old.Fields {
			at := pl.g.Field(t, int32(v), i)
			pl.offsets[at], leaves = int32(len(fields)), pl.leaves(leaves[:0], at)
			for _, leaf := range leaves {
				fields = append(fields, ir.Field{Type: leaf, Mutable: field.Mutable})
			}
			pl.reshaped[t] = pl.reshaped[t] || pl.isFlat(at)
		}
		variants[v] = ir.Variant{Name: old.Name, Fields: fields}
	}
	pl.variants[t] = variants
}

// decide says where a type is flat, given whether it is part of an array's elements and whether any field holds it.
func (pl *plan) decide(t ir.TypeID, isElement, isHeld bool) {
	limit := pl.p.Limits.FlattenLarge
	if isElement {
		limit = pl.p.Limits.FlattenElementBytes
	}
	s := shapeOf(pl.variants[t], limit)
	if s == nil {
		pl.reasons[t] = isTooLarge
		return
	}
	isSmall := len(s.leaves) <= pl.p.Limits.FlattenSmall
	allowed := pl.options.Tuples
	if s.isSum() {
		allowed = pl.options.Sums
	}
	switch {
	case s.isNullable():
		pl.reasons[t] = isNullable
	case isElement, allowed && isSmall && (s.isCompact() || !isHeld):
		pl.shapes[t], pl.everywhere[t] = s, true
	case !allowed || !pl.options.Large:
		pl.reasons[t] = isTurnedOff
	default:
		if pl.reasons[t] = isNeededWhole; s.isSum() {
			pl.reasons[t] = isUneven
		}
		if len(s.slots) <= pl.p.Limits.FlattenVariants && pl.choosePositions(t, s) {
			pl.shapes[t] = s
		}
	}
}

// declare gives the program its new types and globals.
func (pl *plan) declare() {
	p := pl.p
	for t := ir.FirstObjectType; int(t) < len(p.Types); t++ {
		if p.Types[t].Variants = pl.variants[t]; p.Types[t].Kind == ir.ArrayKind {
			p.Types[t].Boxed = pl.whyBoxed(t)
		}
	}
	var globals []ir.Global
	for i, global := range p.Globals {
		at := pl.g.Global(i)
		pl.offsets[at] = int32(len(globals))
		for _, leaf := range pl.leaves(nil, at) {
			globals = append(globals, ir.Global{Name: global.Name, Type: leaf, Mutable: global.Mutable})
		}
	}
	p.Globals = globals
}

// whyBoxed explains the pointers to data in the elements of an array.
func (pl *plan) whyBoxed(array ir.TypeID) string {
	var sentences []string
	shared := map[ir.TypeID]bool{}
	for i, field := range pl.old[array].Variants[0].Fields {
		shared[field.Type] = shared[field.Type] || pl.shared[pl.g.Field(array, 0, i)]
	}
	for _, field := range pl.variants[array][0].Fields {
		why := pl.reasons[field.Type]
		if why == isNeededWhole && shared[field.Type] {
			why = isShared
		}
		if sentence := pl.old[field.Type].Name + " " + string(why); why != "" && !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return strings.Join(sentences, "; ")
}

// affects reports whether a function has to be rewritten.
func (pl *plan) affects(f *ir.Func) bool {
	changes := func(t ir.TypeID) bool { return pl.shapes[t] != nil || pl.reshaped[t] }
	if slices.ContainsFunc(f.Results, changes) || slices.ContainsFunc(f.Vars, func(v ir.VarInfo) bool { return changes(v.Type) }) {
		return true
	}
	for b := range f.Blocks {
		for i := range f.Blocks[b].Stmts {
			s := &f.Blocks[b].Stmts[i]
			if (s.Op == prim.GlobalGet || s.Op == prim.GlobalSet) && pl.offsets[pl.g.Global(int(s.Index))] != s.Index {
				return true
			}
		}
	}
	return false
}
