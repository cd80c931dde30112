package llvmgen

import (
	"slices"
	"strconv"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	ssa "basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
)

// translator translates one function, block by block in reverse postorder.
type translator struct {
	builder
	id       ssa.FuncID
	f        *ssa.Func
	g        *cfg.Graph[ssa.BlockID]
	usesHeap bool

	values  []value.Value // by variable
	entries []entry       // by block
	raises  []*raiseBlock
	lines   lines
	// tracedRaises takes the place of raises if the program traces them.
	tracedRaises []tracedRaise

	// next and roots are the allocation pointer and the base of this function's frame on the root stack.
	// They are nil unless the function uses the heap.
	next, roots value.Value
	// frameBytes is the size of the frame that the last Frame statement described.
	frameBytes int
	// checked holds the arithmetic of this block whose overflow has been tested.
	checked []checkedOperation
	// test is the Switch that is being translated.
	test *ssa.Exit
	// stackObjects is empty but under stress.
	stackObjects []stackObject
}

// entry is what is known of the ways into a block.
type entry struct {
	block    *ir.Block
	arrivals []arrival
	phis     []*ir.InstPhi // once a block that starts a loop is translated
}

// arrival is an edge. It brings the heap registers, if the function has them, and then the block's arguments.
type arrival struct {
	from   *ir.Block
	values []value.Value
}

func (m *module) defineFunction(id ssa.FuncID) {
	f := m.Funcs[id]
	t := &translator{
		builder: builder{module: m, function: m.signature(id)}, id: id, f: f, g: f.CFG(), usesHeap: m.Summaries[id].UsesHeap,
		values: make([]value.Value, len(f.Vars)), entries: make([]entry, len(f.Blocks)),
	}
	t.start(&ir.Block{})
	t.startLines()
	t.bind(0, t.receive(m.conventions[id].params, func(position int, _ types.Type) value.Value {
		return t.function.Params[position]
	}))
	origins := m.attribute(f.Origin)
	for _, b := range t.g.Order {
		if b != 0 && !t.enter(b) {
			continue
		}
		origins.claim(t.function, 0)
		block := &f.Blocks[b]
		t.checked = t.checked[:0]
		t.atStartOf(block)
		for i := range block.Stmts {
			t.atStatement(&block.Stmts[i])
			if s := &block.Stmts[i]; s.Result == 0 {
				t.statement(s)
			} else {
				t.set(s.Result, t.statement(s))
			}
			origins.claim(t.function, block.Stmts[i].Origin)
		}
		t.at(block.Exit.Origin)
		t.exit(&block.Exit)
		origins.claim(t.function, block.Exit.Origin)
	}
	t.poisonStackObjects()
	t.finishRaises()
	t.finishTracedRaises()
	t.finishLines()
	m.printFunction(t.function, origins, t.lines.scope)
}

func (t *translator) set(v ssa.Var, to value.Value) {
	t.values[v] = to
	if name := t.f.Vars[v].Name; (t.options.Readable || t.options.Listed) && name != "" {
		if local, ok := to.(value.Named); ok {
			local.SetName(name + "." + strconv.Itoa(int(v)))
		}
	}
}

func (t *translator) value(v ssa.Var) value.Value {
	if c, ok := t.f.ConstOf(v); ok && t.values[v] == nil {
		t.values[v] = t.constant(c)
	}
	return t.values[v]
}

func (t *translator) valuesOf(vars []ssa.Var) []value.Value {
	values := make([]value.Value, len(vars))
	for i, v := range vars {
		values[i] = t.value(v)
	}
	return values
}

// withHeap puts the heap registers in front of some values, if the function has them.
func (t *translator) withHeap(values ...value.Value) []value.Value {
	if !t.usesHeap {
		return values
	}
	return append([]value.Value{t.next, t.roots}, values...)
}

func (t *translator) bind(b ssa.BlockID, values []value.Value) {
	if t.usesHeap {
		t.next, t.roots, values = values[0], values[1], values[2:]
	}
	for i, v := range t.f.Blocks[b].Params {
		t.set(v, values[i])
	}
}

// enter starts a block, unless every edge has gone round it.
func (t *translator) enter(b ssa.BlockID) bool {
	e := &t.entries[b]
	if e.block == nil {
		return false
	}
	t.start(e.block)
	closesLoop := slices.ContainsFunc(t.g.Preds(b), func(pred ssa.BlockID) bool { return t.g.Retreats(pred, b) })
	values := slices.Clone(e.arrivals[0].values)
	for i, first := range values {
		if !closesLoop && !slices.ContainsFunc(e.arrivals, func(a arrival) bool { return a.values[i] != first }) {
			continue
		}
		phi := add(&t.builder, &ir.InstPhi{Typ: first.Type()})
		for _, a := range e.arrivals {
			phi.Incs = append(phi.Incs, ir.NewIncoming(a.values[i], a.from))
		}
		if values[i] = phi; closesLoop {
			e.phis = append(e.phis, phi)
		}
	}
	t.bind(b, values)
	return true
}

// edge gives the LLVM block to branch to, and notes what the branch brings.
func (t *translator) edge(to ssa.BlockID, args ...value.Value) *ir.Block {
	e := &t.entries[to]
	if e.block == nil {
		e.block = &ir.Block{}
	}
	values := t.withHeap(args...)
	for i, phi := range e.phis {
		phi.Incs = append(phi.Incs, ir.NewIncoming(values[i], t.block))
	}
	e.arrivals = append(e.arrivals, arrival{from: t.block, values: values})
	return e.block
}

func (t *translator) exit(e *ssa.Exit) {
	switch e.Kind {
	case ssa.Unreachable:
		t.block.Term = ir.NewUnreachable()
	case ssa.Goto:
		t.block.Term = ir.NewBr(t.edge(e.Target, t.valuesOf(e.Args)...))
	case ssa.Switch:
		t.switchExit(e)
	case ssa.Call:
		t.callExit(e)
	case ssa.TailCall:
		t.tailCall(e)
	case ssa.Return:
		t.returnResults(t.id, t.withHeap(t.valuesOf(e.Args)...))
	case ssa.Raise:
		t.raise(t.value(e.Args[0]), e.Origin)
	}
}
