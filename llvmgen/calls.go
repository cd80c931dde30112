package llvmgen

import (
	"slices"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"basalt/internal/origin"
	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// publishNext puts the allocation pointer where a handler, or the runtime at exit, will look for it.
func (t *translator) publishNext() {
	if t.usesHeap {
		t.storeThread(threadNext, t.next)
	}
}

// takeFrame gives the top of the root stack for a call that may collect, and the size of the frame below it.
func (t *translator) takeFrame() (top value.Value, bytes int) {
	bytes, t.frameBytes = t.frameBytes, 0
	return t.offset(t.roots, bytes), bytes
}

// startCall makes the call of an exit, through the address given.
func (t *translator) startCall(e *ssa.Exit, address value.Value) (call *ir.InstCall, frameBytes int) {
	args := t.valuesOf(e.Args)
	if callee := t.Summaries[e.Callee]; callee.UsesHeap {
		var top value.Value
		top, frameBytes = t.takeFrame()
		args = append([]value.Value{t.next, top}, args...)
	} else if callee.Raises || callee.CallsC {
		t.publishNext()
	}
	return t.callML(e.Callee, address, args), frameBytes
}

// finishCall gives a call's results, and takes back the heap registers.
func (t *translator) finishCall(e *ssa.Exit, call *ir.InstCall, frameBytes int) []value.Value {
	results := t.receiveResults(e.Callee, call)
	if t.Summaries[e.Callee].UsesHeap {
		t.next, t.roots, results = results[0], t.offset(results[1], -frameBytes), results[2:]
	}
	return results
}

func (t *translator) callExit(e *ssa.Exit) {
	address := t.functionSymbol(e.Callee)
	if e.Handler != 0 {
		t.storeThread(threadCallee, address)
		address = t.stub("basalt_try")
	}
	call, frameBytes := t.startCall(e, address)
	if e.Handler != 0 {
		raised, returned := &ir.Block{}, &ir.Block{}
		t.branch(t.compare(enum.IPredNE, t.loadThread(types.I64, threadRaised), i64(0)), raised, returned)
		t.start(raised)
		t.storeThread(threadRaised, i64(0))
		next := t.next
		if t.Summaries[e.Callee].UsesHeap {
			t.next = t.loadThread(pointer{}, threadNext)
		}
		t.block.Term = ir.NewBr(t.edge(e.Handler, t.loadThread(pointer{}, threadResult)))
		t.next = next
		t.start(returned)
	}
	if e.Target == 0 {
		t.block.Term = ir.NewUnreachable()
		return
	}
	results := t.finishCall(e, call, frameBytes)
	t.block.Term = ir.NewBr(t.edge(e.Target, results...))
}

// tailCall is a jump on a cycle of tail calls. Elsewhere it need not be: a chain of such calls is
// no longer than the program, and the frames that it leaves hold no roots.
func (t *translator) tailCall(e *ssa.Exit) {
	call, _ := t.startCall(e, t.functionSymbol(e.Callee))
	switch cycle := t.Summaries[t.id].TailCycle; {
	case cycle != 0 && cycle == t.Summaries[e.Callee].TailCycle:
		call.Tail = enum.TailMustTail
		if call.Typ == types.Void {
			t.block.Term = ir.NewRet(nil)
		} else {
			t.block.Term = ir.NewRet(call)
		}
	case slices.Equal(t.f.Results, t.Funcs[e.Callee].Results):
		results := t.finishCall(e, call, 0)
		t.returnResults(t.id, t.withHeap(results...))
	default:
		t.block.Term = ir.NewUnreachable()
	}
}

// copyStacks calls a stub that does so. The copy holds any register that must survive the call.
func (t *translator) copyStacks(stub string) value.Value {
	top, _ := t.takeFrame()
	t.publishNext()
	t.storeThread(threadRoots, top)
	call := t.call(types.Void, t.stub(stub))
	call.CallingConv, call.FuncAttrs = t.mlConvention, []ir.FuncAttribute{t.mlGroup}
	t.next = t.loadThread(pointer{}, threadNext)
	return t.loadThread(pointer{}, threadResult)
}

// raiseBlock raises one exception for all the guards of a function that name it.
type raiseBlock struct {
	exception value.Value
	block     *ir.Block
	next      *ir.InstPhi
}

// Guards are grouped only with this many before them, which keeps the search short.
const raisesSearched = 8

func (t *translator) guard(condition, exception value.Value, from origin.ID) {
	if t.TracesRaises {
		t.tracedGuard(condition, exception, from)
		return
	}
	recent := t.raises[max(0, len(t.raises)-raisesSearched):]
	var raise *raiseBlock
	if i := slices.IndexFunc(recent, func(r *raiseBlock) bool { return r.exception == exception }); i >= 0 {
		raise = recent[i]
	} else {
		raise = &raiseBlock{exception: exception, block: &ir.Block{}, next: &ir.InstPhi{Typ: pointer{}}}
		t.raises = append(t.raises, raise)
	}
	raise.next.Incs = append(raise.next.Incs, ir.NewIncoming(t.next, t.block))
	passed := &ir.Block{}
	t.branch(condition, raise.block, passed)
	t.start(passed)
}

func (t *translator) finishRaises() {
	for _, raise := range t.raises {
		if t.start(raise.block); t.usesHeap {
			t.next = add(&t.builder, raise.next)
			t.publishNext()
		}
		t.callRaise(raise.exception)
	}
}

func (t *translator) foreignCall(s *ssa.Stmt, args []value.Value) value.Value {
	foreign := t.Foreigns[s.Index]
	readsObjects := false
	for i, v := range s.Args {
		readsObjects = readsObjects || !t.f.TypeOf(v).IsScalar()
		if t.Types[t.f.TypeOf(v)].Kind == ssa.ArrayKind {
			args[i] = t.offset(args[i], rssa.ElementsOffset)
		}
	}
	var result types.Type = types.Void
	if s.Result != 0 {
		result = llvmType(t.f.TypeOf(s.Result))
	}
	if !foreign.Pure {
		t.publishNext()
	}
	if foreign.Reentrant {
		top, _ := t.takeFrame()
		t.storeThread(threadRoots, top)
	}
	var call *ir.InstCall
	if foreign.Symbol == "" {
		call = t.call(result, t.convert(args[0], pointer{}), args[1:]...)
	} else {
		call = t.call(result, t.declare(foreign.Symbol, func() *ir.Func {
			// A symbol may be imported at several types. LLVM would bend each call to the first, unless it is a "thunk".
			f := newFunc(foreign.Symbol, result, typesOf(args))
			f.FuncAttrs = []ir.FuncAttribute{ir.AttrString("thunk")}
			return f
		}), args...)
	}
	call.FuncAttrs = []ir.FuncAttribute{enum.FuncAttrNoUnwind}
	switch {
	case foreign.Reentrant:
		t.next = t.loadThread(pointer{}, threadNext)
	case foreign.Pure && readsObjects:
		call.FuncAttrs = append(call.FuncAttrs, enum.FuncAttrReadOnly, enum.FuncAttrWillReturn)
	case foreign.Pure:
		call.FuncAttrs = append(call.FuncAttrs, enum.FuncAttrReadNone, enum.FuncAttrWillReturn)
		// LLVM would swap some mathematical functions for others that round differently. These two it
		// only joins into sincos, which gives the same.
		if foreign.Symbol != "sin" && foreign.Symbol != "cos" || t.roundingMode {
			call.FuncAttrs = append(call.FuncAttrs, enum.FuncAttrNoBuiltin)
		}
	}
	if s.Result != 0 && t.Types[t.f.TypeOf(s.Result)].Kind == ssa.ArrayKind {
		return t.offset(call, -rssa.ElementsOffset)
	}
	return call
}
