package llvmgen

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// A statement allocates in the nursery or, by its mode, in a packing group: a Group of runtime/c/basalt.h.

// groupLimit is the offset of Group's limit, which follows its allocation pointer.
const groupLimit = rssa.WordBytes

func (t *translator) group(s *ssa.Stmt) literal {
	return t.external("basalt_groups", writable).plus(int(s.Index) * rssa.GroupBytes)
}

func (t *translator) nextIn(s *ssa.Stmt) value.Value {
	if s.Mode == ssa.InGroup {
		return t.load(pointer{}, t.group(s), threadState())
	}
	return t.next
}

func (t *translator) advanceIn(s *ssa.Stmt, next value.Value) {
	if s.Mode == ssa.InGroup {
		t.store(next, t.group(s), threadState())
	} else {
		t.next = next
	}
}

func (t *translator) limitIn(s *ssa.Stmt) value.Value {
	if s.Mode == ssa.InGroup {
		return t.load(pointer{}, t.group(s).plus(groupLimit), threadState())
	}
	return t.loadThread(pointer{}, threadLimit)
}

// isShort translates a limit check. A group without a chunk has null pointers, so its sum is not in bounds.
func (t *translator) isShort(s *ssa.Stmt, bytes value.Value) value.Value {
	var end value.Value
	if s.Mode == ssa.InGroup {
		end = add(&t.builder, &ir.InstGetElementPtr{ElemType: types.I8, Src: t.nextIn(s), Indices: []value.Value{bytes}, Typ: pointer{}})
	} else {
		extra, _ := t.f.ConstOf(s.Args[0])
		end = t.offset(t.next, int(extra.Bits))
	}
	return t.compare(enum.IPredUGT, end, t.limitIn(s))
}

// collectIn calls the slow path for the nursery, or the one that first takes a group.
func (t *translator) collectIn(s *ssa.Stmt, forNursery, forGroup string, args ...value.Value) {
	if s.Mode == ssa.InGroup {
		t.collect(forGroup, append([]value.Value{t.group(s)}, args...)...)
	} else {
		t.collect(forNursery, args...)
	}
}

// rememberFields is the write barrier of a new object in the old generation.
func (t *translator) rememberFields(s *ssa.Stmt, object value.Value, fields []value.Value) {
	offsets := t.Layouts[t.f.TypeOf(s.Result)].Variants[s.Variant].Offsets
	for i, v := range s.Args {
		if t.Traced(t.f, v) {
			t.onlyIf(t.isYoung(fields[i], true), func() {
				t.callRemembered("basalt_remember", t.offset(object, offsets[i]), t.shape(t.f.TypeOf(v)), immediate(0))
			})
		}
	}
}
