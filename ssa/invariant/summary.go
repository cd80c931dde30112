package invariant

import (
	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// places is a set of mutable places. Several share each bit, which only makes more of them seem to meet.
type places uint64

const (
	everywhere = ^places(0)
	// Only a C call changes the rounding mode, and that writes everywhere, so any place can stand for it.
	roundingMode places = 1 << 63
)

// summary is what a statement, or a function with its callees, may do.
type summary struct {
	reads, writes places
	unrepeatable  bool // it makes something with an identity, or depends on more than places
	loops         bool
}

func (s summary) worthRemembering() bool { return s.loops && s.writes == 0 && !s.unrepeatable }

func (s *summary) add(other summary) {
	*s = summary{s.reads | other.reads, s.writes | other.writes, s.unrepeatable || other.unrepeatable, s.loops || other.loops}
}

func summarise(p *ir.Program) []summary {
	summaries := make([]summary, len(p.Funcs))
	p.EachFunc(func(id ir.FuncID, f *ir.Func) {
		for b := range f.Blocks {
			for i := range f.Blocks[b].Stmts {
				summaries[id].add(summariseStmt(p, f, &f.Blocks[b].Stmts[i]))
			}
		}
		if graph := f.CFG(); summaries[id].writes == 0 {
			summaries[id].loops = len(graph.Loops(graph.Dominators()).Headers) > 0
		}
	})
	calls := p.CallGraph()
	for _, component := range calls.Components {
		whole := summary{loops: calls.Recursive[component[0]]}
		for _, id := range component {
			whole.add(summaries[id])
			for _, callee := range calls.Callees[id] {
				whole.add(summaries[callee])
			}
		}
		for _, id := range component {
			summaries[id] = whole
		}
	}
	return summaries
}

func summariseStmt(p *ir.Program, f *ir.Func, s *ir.Stmt) (does summary) {
	effects, place := p.Effects(f, s), everywhere
	switch s.Op {
	case prim.Guard:
		return summary{}
	case prim.GlobalGet, prim.GlobalSet:
		place = 1 << (s.Index % 64)
	case prim.Get, prim.Set, prim.ArrayGet, prim.ArraySet, prim.BytesGet, prim.BytesSet:
		place = 1 << (f.TypeOf(s.Args[0]) % 64)
	}
	if effects&prim.Reads != 0 {
		does.reads = place
	}
	if effects&prim.Writes != 0 {
		does.writes = place
	}
	does.unrepeatable = effects&prim.Fresh != 0 || does.reads == everywhere
	if prim.FAdd <= s.Op && s.Op <= prim.WordToRealS || s.Op == prim.CCall {
		does.reads |= roundingMode
	}
	return does
}
