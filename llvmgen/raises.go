package llvmgen

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"basalt/internal/origin"
)

// This file mirrors runtime/c/raises.h. A trace is made of return addresses, so LLVM must not merge these calls.

func (t *translator) raise(exception value.Value, from origin.ID) {
	if !t.TracesRaises {
		t.publishNext()
		t.callRaise(exception)
		return
	}
	name, next := "basalt_raise_traced", t.next
	if t.Origins.RaisesAgain(from) {
		name = "basalt_raise_again"
	}
	if !t.usesHeap {
		next = t.convert(i64(0), pointer{})
	}
	t.callRuntime(name, enum.CallingConvNone, []ir.FuncAttribute{enum.FuncAttrNoReturn, enum.FuncAttrNoMerge}, exception, next)
	t.block.Term = ir.NewUnreachable()
}

// tracedGuard has a raise of its own, at its own place.
func (t *translator) tracedGuard(condition, exception value.Value, from origin.ID) {
	raise, passed := tracedRaise{&ir.Block{}, exception, t.next, from}, &ir.Block{}
	t.tracedRaises = append(t.tracedRaises, raise)
	t.branch(condition, raise.block, passed)
	t.start(passed)
}

type tracedRaise struct {
	block           *ir.Block
	exception, next value.Value
	origin          origin.ID
}

func (t *translator) finishTracedRaises() {
	for _, raise := range t.tracedRaises {
		t.start(raise.block)
		t.at(raise.origin)
		t.next = raise.next
		t.raise(raise.exception, raise.origin)
	}
}

func (t *translator) noteRaise() {
	t.callC(types.Void, "basalt_note_raise").FuncAttrs = []ir.FuncAttribute{
		enum.FuncAttrNoUnwind, enum.FuncAttrNoMerge, enum.FuncAttrInaccessibleMemOnly,
	}
}

// traceAttributes keeps each call of a program that traces raises in its place, and its caller on the stack.
func (p *program) traceAttributes() []ir.FuncAttribute {
	if !p.TracesRaises {
		return nil
	}
	return []ir.FuncAttribute{enum.FuncAttrNoMerge, ir.AttrPair{Key: "disable-tail-calls", Value: "true"}}
}
