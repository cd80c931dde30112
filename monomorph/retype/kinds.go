package retype

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// A slot may get an int list and a string list, as a parser's stack does. To give those one node would box the
// elements of both, and of every list that meets either in some function. But what goes in at one type comes
// out at the same, or at a vaguer one. So a slot keeps a node for each static type, and joins only those that
// could describe one value.

// manyKinds is the most nodes of one head that a slot keeps apart.
const manyKinds = 256

type kinds struct {
	alike    map[[2]xml.TypeID]bool
	recast   map[xml.TypeID]xml.TypeID // leads to one of all the types that stripped coercions join
	examined []classID                 // what they lead to is compared or marshalled, which needs one node for each head
	partless []bool                    // by variable: it is known to be a constant with no parts
}

// kindKey names the edge from a slot to a node until the types are chosen; after that, nodeKey does.
func (r *retyper) kindKey(node classID) key {
	return key{int32(r.all[node].head), int32(r.all[node].static)}
}

func (r *retyper) nodeKey(node classID) key { return key{int32(r.all[node].head), int32(r.find(node))} }

func (r *retyper) recastRoot(t xml.TypeID) xml.TypeID {
	for r.recast[t] != 0 {
		t = r.recast[t]
	}
	return t
}

// noteRecast is for a value that may go into a slot at one type and come out at the other.
func (r *retyper) noteRecast(a, b xml.TypeID) {
	if r.headOfType(a) == r.headOfType(b) && r.recastRoot(a) != r.recastRoot(b) && !r.mayBeOne(a, b) {
		r.recast[r.recastRoot(a)] = r.recastRoot(b)
	}
}

// noteComparison leaves out one with a constant, which looks at no part.
func (r *retyper) noteComparison(val *xml.Val) {
	switch rhs := val.Rhs.(type) {
	case *xml.Scalar:
		r.partless[val.Var] = true
	case *xml.Record:
		r.partless[val.Var] = len(rhs.Fields) == 0
	case *xml.Construct:
		r.partless[val.Var] = len(rhs.Fields) == 0
	case *xml.Instance:
		r.partless[val.Var] = r.partless[rhs.Var]
	case *xml.Prim:
		compares := rhs.Op == prim.Equal || prim.Compare <= rhs.Op && rhs.Op <= prim.PartialGe
		if rhs.Op == prim.Coerce {
			r.partless[val.Var] = r.partless[rhs.Args[0]]
		} else if compares && !r.partless[rhs.Args[0]] && !r.partless[rhs.Args[1]] {
			r.examined = append(r.examined, r.classOf(rhs.Args[0]))
		}
	}
}

// mayBeOne reports whether two types agree wherever neither is any. All numbers agree.
func (r *retyper) mayBeOne(a, b xml.TypeID) bool {
	start := [2]xml.TypeID{a, b}
	if answer, known := r.alike[start]; known {
		return answer
	}
	seen := map[[2]xml.TypeID]bool{start: true}
	work := [][2]xml.TypeID{start}
	add := func(a, b xml.TypeID) {
		if pair := [2]xml.TypeID{a, b}; a != b && !seen[pair] {
			seen[pair], work = true, append(work, pair)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		a, b := work[0][0], work[0][1]
		if left, right := r.table[r.headOfType(a)], r.table[r.headOfType(b)]; left != right {
			if left == r.table[0] || right == r.table[0] || left.number && right.number || left.isSequence() && right.isSequence() {
				continue
			}
			r.alike[start] = false
			return false
		}
		for i, arg := range r.Types.Get(a).Args {
			add(arg, r.Types.Get(b).Args[i])
		}
		for con, left := range r.TyconOf(a).Cons {
			right := r.TyconOf(b).Cons[con] // it has no fields if it is not in use
			for i := range min(len(left.Fields), len(right.Fields)) {
				add(left.Fields[i].Type, right.Fields[i].Type)
			}
		}
	}
	r.alike[start] = true
	return true
}

// eachGroup visits, for each slot that has several nodes of one head, the edges to those.
func (r *retyper) eachGroup(visit func(slot classID, group []edge)) {
	for id := classID(1); int(id) < len(r.all); id++ {
		if !r.isSlot(id) || len(r.all[id].edges) < 2 {
			continue
		}
		edges := slices.Clone(r.all[id].edges)
		slices.SortStableFunc(edges, func(a, b edge) int { return int(a.con - b.con) })
		for len(edges) > 0 {
			count := 1
			for count < len(edges) && edges[count].con == edges[0].con {
				count++
			}
			if count > 1 {
				visit(id, edges[:count])
			}
			edges = edges[count:]
		}
	}
}

func (r *retyper) joinKinds() {
	examined := r.reachedFrom(r.examined)
	r.eachGroup(func(slot classID, group []edge) {
		all := examined[slot] || len(group) > manyKinds
		for i, a := range group {
			for _, b := range group[:i] {
				s, t := xml.TypeID(a.index), xml.TypeID(b.index)
				if r.find(a.to) != r.find(b.to) && (all || r.recastRoot(s) == r.recastRoot(t) || r.mayBeOne(s, t)) {
					r.unify(a.to, b.to)
				}
				if all {
					break
				}
			}
		}
	})
}

// joinStrays is for a read at a type that nothing is written at, as after Obj.magic. It may get any node of its head.
func (r *retyper) joinStrays() {
	r.eachGroup(func(_ classID, group []edge) {
		written := map[classID]bool{}
		for _, e := range group {
			written[r.find(e.to)] = written[r.find(e.to)] || e.written
		}
		if slices.ContainsFunc(group, func(e edge) bool { return !written[r.find(e.to)] }) {
			for _, e := range group {
				r.unify(group[0].to, e.to)
			}
		}
	})
}

func (r *retyper) reachedFrom(starts []classID) []bool {
	reached := make([]bool, len(r.all))
	for work := slices.Clone(starts); len(work) > 0; {
		id := r.find(work[len(work)-1])
		if work = work[:len(work)-1]; id == 0 || reached[id] || r.headOf(id).form == xml.ArrowType {
			continue
		}
		reached[id] = true
		for _, e := range r.all[id].edges {
			work = append(work, e.to)
		}
	}
	return reached
}

// settleKinds leaves a slot one edge for each node, under its nodeKey.
func (r *retyper) settleKinds(slot *class) {
	edges := slot.edges
	slot.edges, slot.index = nil, nil
	for _, e := range edges {
		e.key = r.nodeKey(e.to)
		r.attach(slot, e)
	}
	r.pending = r.pending[:0]
}
