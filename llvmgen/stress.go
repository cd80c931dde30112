package llvmgen

import (
	"slices"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// This file mirrors runtime/c/stress.h. Stress leaves RSSA as it is, so that the limit checks, barriers and
// roots under test are those of an ordinary build.

// stackObject is the memory of an allocation on the stack.
type stackObject struct {
	address value.Value
	bytes   int
}

// stressCount counts a limit check, and compares the checks that are left before a collection with 0.
func (t *translator) stressCount(predicate enum.IPred) value.Value {
	countdown := t.external("basalt_stress_countdown", writable)
	left := add(&t.builder, ir.NewSub(t.load(types.I64, countdown, threadState()), i64(1)))
	t.store(left, countdown, threadState())
	return t.compare(predicate, left, i64(0))
}

// orStressed makes a limit check fail when stress wants a collection.
func (t *translator) orStressed(short value.Value) value.Value {
	if !t.options.Stress {
		return short
	}
	return add(&t.builder, ir.NewOr(short, t.stressCount(enum.IPredSLE)))
}

// unlessStressed does the same for a test that there is room.
func (t *translator) unlessStressed(fits value.Value) value.Value {
	if !t.options.Stress {
		return fits
	}
	return add(&t.builder, ir.NewAnd(fits, t.stressCount(enum.IPredSGT)))
}

func (t *translator) releaseStressed(mark value.Value) {
	t.next = t.callC(pointer{}, "basalt_stress_release", t.next, t.convert(mark, pointer{}))
}

// poisonStackObjects does so at each return of a finished function. A tail jump must stay next to its return.
func (t *translator) poisonStackObjects() {
	if t.stackObjects == nil {
		return
	}
	isJump := func(inst ir.Instruction) bool {
		call, ok := inst.(*ir.InstCall)
		return ok && call.Tail == enum.TailMustTail
	}
	for _, block := range t.function.Blocks {
		if _, returns := block.Term.(*ir.TermRet); returns && !slices.ContainsFunc(block.Insts, isJump) {
			t.block = block
			for _, object := range t.stackObjects {
				t.callC(types.Void, "basalt_stress_poison", object.address, i64(object.bytes))
			}
		}
	}
}

// withEveryTag gives, under stress, a type's shapes with an entry for each tag that the type lacks.
func (m *module) withEveryTag(t ssa.TypeID, byTag []constant.Constant) []constant.Constant {
	if !m.options.Stress {
		return byTag
	}
	layout := &m.Layouts[t]
	all := slices.Repeat([]constant.Constant{shapeEntry(shapeImmediate, 1, 0, 0, immediate(0))}, rssa.TagMask+1)
	for tag, entry := range byTag {
		hasTag := func(v rssa.Variant) bool { return v.Form != rssa.Constant && v.Tag == tag }
		if t == ssa.IntInf && (tag == 0 || tag%2 == 1) || m.Types[t].Kind == ssa.ArrayKind || slices.ContainsFunc(layout.Variants, hasTag) {
			all[tag] = entry
		}
	}
	return all
}
