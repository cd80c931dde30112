package llvmgen

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	ssa "basalt/ssa/ir"
)

// This file mirrors runtime/c/basalt.h.

// threadField is the offset of a field of Thread.
type threadField int

const (
	threadLimit threadField = 8 * iota
	threadNext
	threadRoots
	threadHandler
	threadCallee
	threadRaised
	threadResult
	threadReleased
	threadEpoch
	threadOnStack
	threadPollLimit
)

// The values of ShapeKind.
const (
	shapePlain = iota
	shapeImmediate
	shapeArray
	shapeVariants
	shapeWeak
	shapeStack
)

func (b *builder) threadAddress(field threadField) value.Value {
	return b.external("basalt_thread", threadLocal).plus(int(field))
}

func (b *builder) loadThread(t types.Type, field threadField) value.Value {
	return b.load(t, b.threadAddress(field), threadState())
}

func (b *builder) storeThread(field threadField, v value.Value) {
	b.store(v, b.threadAddress(field), threadState())
}

func (b *builder) addToThread(field threadField, n value.Value) {
	b.storeThread(field, add(b, ir.NewAdd(b.loadThread(types.I64, field), n)))
}

// callRuntime calls a function of the runtime that gives nothing.
func (b *builder) callRuntime(name string, convention enum.CallingConv, attributes []ir.FuncAttribute, args ...value.Value) {
	callee := b.declare(name, func() *ir.Func {
		f := newFunc(name, types.Void, typesOf(args))
		f.Visibility, f.CallingConv = enum.VisibilityHidden, convention
		f.FuncAttrs = append(attributes, enum.FuncAttrNoUnwind)
		return f
	})
	b.call(types.Void, callee, args...).CallingConv = convention
}

func (b *builder) callCollector(name string, args ...value.Value) {
	b.callRuntime(name, b.slowPathConvention, []ir.FuncAttribute{enum.FuncAttrCold}, args...)
}

// callRemembered calls a function that touches only the remembered set.
func (b *builder) callRemembered(name string, args ...value.Value) {
	b.callRuntime(name, b.slowPathConvention, []ir.FuncAttribute{enum.FuncAttrInaccessibleMemOnly, enum.FuncAttrWillReturn}, args...)
}

func (b *builder) callRaise(exception value.Value) {
	b.callRuntime("basalt_raise", enum.CallingConvNone, []ir.FuncAttribute{enum.FuncAttrNoReturn}, exception)
	b.block.Term = ir.NewUnreachable()
}

// stub gives a function of the runtime that is called as ML functions are. As a "thunk", it may have any signature.
func (m *module) stub(name string) literal {
	return m.declare(name, func() *ir.Func {
		f := newFunc(name, types.Void, nil)
		f.Visibility, f.CallingConv = enum.VisibilityHidden, m.mlConvention
		f.FuncAttrs = []ir.FuncAttribute{m.mlGroup, ir.AttrString("thunk")}
		return f
	})
}

// isYoung tests whether a value looks like an address in the nursery.
func (b *builder) isYoung(v value.Value, want bool) value.Value {
	predicate := enum.IPredNE
	if want {
		predicate = enum.IPredEQ
	}
	return b.compare(predicate, add(b, ir.NewLShr(b.convert(v, types.I64), i64(b.areaShift))), i64(b.nurseryArea))
}

// defineEntries defines the functions through which C calls ML: basalt_main, and any for threads and signals.
func (m *module) defineEntries() {
	m.defineEntry("basalt_main", m.Main)
	for _, id := range m.Roots()[1:] {
		m.defineEntry(m.Funcs[id].Name, id)
	}
}

func (m *module) defineEntry(name string, id ssa.FuncID) {
	m.known[name] = symbol(name)
	b := &builder{module: m, function: newFunc(name, types.Void, nil)}
	b.start(&ir.Block{})
	var args []value.Value
	usesHeap := m.Summaries[id].UsesHeap
	if usesHeap {
		args = []value.Value{b.loadThread(pointer{}, threadNext), b.loadThread(pointer{}, threadRoots)}
	}
	results := b.receiveResults(id, b.callML(id, m.functionSymbol(id), args))
	if usesHeap {
		b.storeThread(threadNext, results[0])
	}
	b.block.Term = ir.NewRet(nil)
	m.print(b.function)
}
