package llvmgen

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// convention is how a function takes its parameters and gives its results. If it uses the heap, both
// start with the allocation pointer and the top of the root stack.
type convention struct{ params, results passing }

// passing puts a list of values in registers and, as nothing may go on the native stack, the rest in a
// buffer that the receiver empties at once.
type passing struct {
	types []types.Type // of the values
	*registers
}

// registers are LLVM's parameters or results: words, then reals. The functions on a cycle of tail calls
// share them, since LLVM guarantees a jump only between equal signatures.
type registers struct {
	words, reals []types.Type
	machine      *machine
}

const overflowBuffer = "ml$overflow"

func (r *registers) all() []types.Type {
	return append(r.words[:len(r.words):len(r.words)], r.reals...)
}

// each says where each value goes: in the nth of its class of registers, or else in the nth word of the buffer.
func (p passing) each(visit func(i int, class *[]types.Type, n int)) {
	var words, reals, overflow int
	for i, t := range p.types {
		switch {
		case isReal(t) && reals < p.machine.realRegisters:
			visit(i, &p.reals, reals)
			reals++
		case !isReal(t) && words < p.machine.wordRegisters:
			visit(i, &p.words, words)
			words++
		default:
			visit(i, nil, overflow)
			overflow++
		}
	}
}

// position gives the index in all() of a register.
func (r *registers) position(class *[]types.Type, n int) int {
	if class == &r.reals {
		return len(r.words) + n
	}
	return n
}

// claim widens the registers to hold the values, and gives the size of buffer that they need.
func (p passing) claim() (overflow int) {
	p.each(func(i int, class *[]types.Type, n int) {
		switch t := p.types[i]; {
		case class == nil:
			overflow++
		case n == len(*class):
			*class = append(*class, t)
		case (*class)[n] == t:
		case isReal(t):
			(*class)[n] = types.Double
		default:
			(*class)[n] = types.I64
		}
	})
	return overflow
}

func (p passing) overflows() (found bool) {
	p.each(func(_ int, class *[]types.Type, _ int) { found = found || class == nil })
	return found
}

func (p *program) chooseConventions() {
	p.conventions = make([]convention, len(p.Funcs))
	cycles := map[int32]convention{}
	for id, f := range p.Funcs {
		summary := p.Summaries[id]
		c, ok := cycles[summary.TailCycle]
		if !ok {
			c.params.registers, c.results.registers = &registers{machine: p.machine}, &registers{machine: p.machine}
		}
		if summary.TailCycle != 0 {
			cycles[summary.TailCycle] = c
		}
		if summary.UsesHeap {
			c.params.types, c.results.types = []types.Type{pointer{}, pointer{}}, []types.Type{pointer{}, pointer{}}
		}
		for _, v := range f.Params() {
			c.params.types = append(c.params.types, llvmType(f.TypeOf(v)))
		}
		for _, t := range f.Results {
			c.results.types = append(c.results.types, llvmType(t))
		}
		p.overflowWords = max(p.overflowWords, c.params.claim(), c.results.claim())
		p.conventions[id] = c
	}
}

func (c convention) resultType() types.Type {
	switch all := c.results.all(); len(all) {
	case 0:
		return types.Void
	case 1:
		return all[0]
	default:
		return types.NewStruct(all...)
	}
}

func (b *builder) overflowSlot(n int) value.Value {
	return b.data(overflowBuffer, threadLocal).plus(n * rssa.WordBytes)
}

// send gives the contents of the registers, of which those that the values leave unused are undefined.
func (b *builder) send(p passing, values []value.Value) []value.Value {
	all := p.all()
	sent := make([]value.Value, len(all))
	for i, t := range all {
		sent[i] = undefined(t)
	}
	p.each(func(i int, class *[]types.Type, n int) {
		if class == nil {
			b.store(values[i], b.overflowSlot(n), threadState())
		} else {
			sent[p.position(class, n)] = b.convert(values[i], (*class)[n])
		}
	})
	return sent
}

func (b *builder) receive(p passing, register func(position int, t types.Type) value.Value) []value.Value {
	values := make([]value.Value, len(p.types))
	p.each(func(i int, class *[]types.Type, n int) {
		if class == nil {
			values[i] = b.load(p.types[i], b.overflowSlot(n), threadState())
		} else {
			values[i] = b.convert(register(p.position(class, n), (*class)[n]), p.types[i])
		}
	})
	return values
}

// callML calls function id, or a stub that stands for it.
func (b *builder) callML(id ssa.FuncID, address value.Value, args []value.Value) *ir.InstCall {
	c := b.conventions[id]
	call := b.call(c.resultType(), address, b.send(c.params, args)...)
	call.CallingConv, call.FuncAttrs = b.mlConvention, []ir.FuncAttribute{b.mlGroup}
	return call
}

func (b *builder) receiveResults(id ssa.FuncID, call *ir.InstCall) []value.Value {
	return b.receive(b.conventions[id].results, func(position int, t types.Type) value.Value {
		if _, several := call.Typ.(*types.StructType); several {
			return b.extract(call, position, t)
		}
		return call
	})
}

func (b *builder) returnResults(id ssa.FuncID, values []value.Value) {
	c := b.conventions[id]
	sent := b.send(c.results, values)
	var result value.Value
	switch len(sent) {
	case 0:
	case 1:
		result = sent[0]
	default:
		t := c.resultType()
		result = undefined(t)
		for i, v := range sent {
			result = add(b, &ir.InstInsertValue{X: result, Elem: v, Indices: []uint64{uint64(i)}, Typ: t})
		}
	}
	b.block.Term = ir.NewRet(result)
}

// signature gives a function with no body.
func (m *module) signature(id ssa.FuncID) *ir.Func {
	c, summary := m.conventions[id], m.Summaries[id]
	f := newFunc(m.functionNames[id], c.resultType(), c.params.all())
	// SSA has done the inlining.
	f.CallingConv, f.FuncAttrs = m.mlConvention, []ir.FuncAttribute{m.mlGroup, enum.FuncAttrNoInline}
	// LLVM drops the results of an internal function that makes or takes a guaranteed tail call.
	if m.isShared[id] || summary.TailCycle != 0 {
		f.Visibility = enum.VisibilityHidden
	} else {
		f.Linkage = enum.LinkageInternal
	}
	if m.entryCounts[id] == ssa.Never {
		f.FuncAttrs = append(f.FuncAttrs, enum.FuncAttrCold)
	}
	if !summary.Recursive {
		f.FuncAttrs = append(f.FuncAttrs, enum.FuncAttrNoRecurse)
	}
	writes := summary.Writes || m.roundingMode // see pin
	if !summary.UsesHeap && !summary.Raises && !writes && !c.params.overflows() && !c.results.overflows() {
		f.FuncAttrs = append(f.FuncAttrs, enum.FuncAttrReadOnly)
	}
	return f
}

func (m *module) functionSymbol(id ssa.FuncID) literal {
	if m.chunkOf[id] == m.chunk {
		return symbol(m.functionNames[id])
	}
	return m.declare(m.functionNames[id], func() *ir.Func { return m.signature(id) })
}
