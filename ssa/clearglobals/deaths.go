package clearglobals

import (
	"iter"
	"math/bits"
	"slices"

	"basalt/ssa/ir"
)

// Globals are analysed a batch at a time, so that memory stays linear however many there are.
const batchSize = 512

// set is a set of the globals of one batch.
type set [batchSize / 64]uint64

func (s *set) add(other *set) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *set) remove(other *set) {
	for i := range s {
		s[i] &^= other[i]
	}
}

func (s *set) insert(member int32) { s[member/64] |= 1 << (member % 64) }

func (s *set) members() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// effect is what some code and all that it calls may do to a batch.
type effect struct{ reads, writes set }

type analysis struct {
	*timeline
	order      []int32
	components []access // of the call graph, callees first
	pointers   []int32  // the globals that hold pointers, and may be cleared
	ranks      []int32  // by global, its index in pointers, or -1

	called  []effect // by component
	effects []effect // by step; reads grows to include all later steps
	held    []set    // by step, the globals that may hold something at its start, and then those to clear there
}

// findDeaths gives, by step, the globals to clear before it.
func findDeaths(t *timeline) [][]int32 {
	a := &analysis{
		timeline: t, order: t.order(), components: make([]access, len(t.calls.Components)),
		called: make([]effect, len(t.calls.Components)), effects: make([]effect, len(t.steps)), held: make([]set, len(t.steps)),
	}
	kept := readOutOfOrder(t.p)
	for i, global := range t.p.Globals {
		if a.ranks = append(a.ranks, -1); !global.Type.IsScalar() && !kept[i] {
			a.ranks[i], a.pointers = int32(len(a.pointers)), append(a.pointers, int32(i))
		}
	}
	for id, f := range t.p.Funcs {
		if t.entries[id] == 0 {
			a.summarise(ir.FuncID(id), f)
		}
	}
	deaths := make([][]int32, len(t.steps))
	for first := 0; first < len(a.pointers); first += batchSize {
		a.solve(int32(first))
		var stores [batchSize]int
		var spent set
		for _, at := range slices.Backward(a.order) {
			a.held[at].remove(&spent)
			for member := range a.held[at].members() {
				deaths[at] = append(deaths[at], a.pointers[first+int(member)])
				if stores[member]++; stores[member] == max(a.p.Limits.ClearLeast, a.p.Limits.ClearStores/len(a.pointers)) {
					spent.insert(member)
				}
			}
		}
	}
	return deaths
}

func (a *analysis) summarise(id ir.FuncID, f *ir.Func) {
	component := &a.components[a.calls.Component[id]]
	for b := range f.Blocks {
		for i := range f.Blocks[b].Stmts {
			component.note(&f.Blocks[b].Stmts[i])
		}
	}
	for _, callee := range a.calls.Callees[id] {
		if to := a.calls.Component[callee]; to != a.calls.Component[id] {
			component.calls = append(component.calls, to)
		}
	}
}

// effectOf gives the effect of some code on the batch that starts at first.
func (a *analysis) effectOf(code *access, first int32) (e effect) {
	insert := func(s *set, globals []int32) {
		for _, global := range globals {
			if member := a.ranks[global] - first; 0 <= member && member < batchSize {
				s.insert(member)
			}
		}
	}
	insert(&e.reads, code.reads)
	insert(&e.writes, code.writes)
	for _, callee := range code.calls {
		e.reads.add(&a.called[callee].reads)
		e.writes.add(&a.called[callee].writes)
	}
	return e
}

// solve leaves in held the members of a batch that are dead, but may hold something, at each costly step.
func (a *analysis) solve(first int32) {
	for i := range a.components {
		a.called[i] = a.effectOf(&a.components[i], first)
	}
	for _, at := range slices.Backward(a.order) {
		a.effects[at], a.held[at] = a.effectOf(&a.steps[at].access, first), set{}
		for _, to := range a.steps[at].next {
			a.effects[at].reads.add(&a.effects[to].reads)
		}
	}
	for _, at := range a.order {
		after, dead := a.held[at], set{}
		if a.steps[at].costly {
			dead = after
			dead.remove(&a.effects[at].reads)
			after.remove(&dead)
		}
		after.add(&a.effects[at].writes)
		for _, to := range a.steps[at].next {
			a.held[to].add(&after)
		}
		a.held[at] = dead
	}
}
