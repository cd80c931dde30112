package llvmgen

import (
	"basalt/internal/prim"
	ssa "basalt/ssa/ir"
)

// group is the functions of one chunk.
type group struct {
	functions []ssa.FuncID
	effort    Effort
}

// groupFunctions cuts the program into chunks, in an order that has callees near their callers. A chunk is enough
// to pay for starting clang, and little enough to recompile after an edit. No size depends on the machine.
func (p *program) groupFunctions() {
	var order []ssa.FuncID
	for _, component := range p.CallGraph().Components {
		order = append(order, component...)
	}
	switch total := p.Size(); {
	case p.options.Readable || total <= p.Limits.TinyProgram:
		p.groups = []group{{order, p.options.MostEffort}}
	case total <= p.Limits.SmallProgram:
		half := 1
		for size := p.Funcs[order[0]].Size(); half < len(order) && size+p.Funcs[order[half]].Size()/2 < total/2; half++ {
			size += p.Funcs[order[half]].Size()
		}
		p.groups = []group{{order[:half], p.options.MostEffort}, {order[half:], p.options.MostEffort}}
	default:
		p.groupByEffort(order)
	}
}

// groupByEffort leaves the first chunk to the data. Whether a chunk ends at a function depends on that
// function's symbol, so an edit does not move the cuts that follow it.
func (p *program) groupByEffort(order []ssa.FuncID) {
	efforts := make([]Effort, len(p.Funcs))
	p.EachFunc(func(id ssa.FuncID, _ *ssa.Func) { efforts[id] = min(p.effortFor(id), p.options.MostEffort) })
	p.groups = []group{{effort: Quick}}
	var open, sizes [Full + 1]int // by effort: the chunk being filled, or 0
	for _, id := range order {
		effort, size := efforts[id], p.Funcs[id].Size()
		if open[effort] == 0 {
			open[effort], sizes[effort], p.groups = len(p.groups), 0, append(p.groups, group{effort: effort})
		}
		chunk := &p.groups[open[effort]]
		chunk.functions = append(chunk.functions, id)
		// Quick code takes a third of the time, so its chunks hold more.
		if effort == Quick {
			size = 1 + size/3
		}
		sizes[effort] += size
		if sizes[effort] >= p.Limits.LargestChunk || sizes[effort] >= p.Limits.LeastChunk && int(uint64(hashOf(p.functionNames[id]))%uint64(max(1, p.Limits.MeanChunk-p.Limits.LeastChunk))) < size {
			open[effort] = 0
		}
	}
}

func (p *program) deservedEffort(f *ssa.Func) Effort {
	g, size := f.CFG(), f.Size()
	loops := g.Loops(g.Dominators())
	switch {
	case size > p.Limits.LargestPlain, f.TopLevel && len(loops.Headers) == 0:
		return Quick
	case size > p.Limits.LargestFull:
		return Plain
	}
	// By loop header, where 0 stands for the rest of the function.
	calls, computes := make([]bool, len(f.Blocks)), make([]int, len(f.Blocks))
	for _, b := range g.Order {
		loop := loops.Innermost[b]
		calls[loop] = calls[loop] || f.Blocks[b].Exit.Kind == ssa.Call
		for i := range f.Blocks[b].Stmts {
			switch s := &f.Blocks[b].Stmts[i]; {
			case s.Op == prim.ArrayGet, s.Op == prim.VectorGet, s.Op == prim.ArraySet, s.Op == prim.BytesGet, s.Op == prim.BytesSet,
				s.Op == prim.Mul, s.Op.IsScalar() && f.TypeOf(s.Result).IsReal():
				computes[loop]++
			}
		}
	}
	worth := 0
	for _, loop := range loops.Headers {
		if !calls[loop] || computes[loop] >= 4 {
			worth += computes[loop]
		}
	}
	if size <= worth*p.Limits.SizePerComputation {
		return Full
	}
	return Plain
}
