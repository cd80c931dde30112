package llvmgen

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// This file mirrors runtime/c/profile_memory.c.

// sample counts down an object's bytes, and reports the object if that passes zero.
func (t *translator) sample(s *ssa.Stmt, object, typeName, bytes value.Value) {
	if typ := t.f.TypeOf(s.Args[0]); t.Types[typ].Kind == ssa.ArrayKind {
		elements := t.elementBytes(typ, t.load(types.I64, object, arrayLengths()))
		padded := add(&t.builder, ir.NewAdd(elements, i64(rssa.ElementsOffset+rssa.TagMask)))
		bytes = add(&t.builder, ir.NewAnd(padded, i64(^rssa.TagMask)))
	}
	countdown := t.external("basalt_profile_countdown", writable)
	left := add(&t.builder, ir.NewSub(t.load(types.I64, countdown, cMemory()), bytes))
	t.store(left, countdown, cMemory())
	t.onlyIf(t.compare(enum.IPredSLT, left, i64(0)), func() {
		// The return address names the site, so no two of these calls may become one.
		attributes := []ir.FuncAttribute{enum.FuncAttrCold, enum.FuncAttrNoMerge}
		t.callRuntime("basalt_profile_allocation", t.slowPathConvention, attributes, object, bytes, typeName)
	})
}

// sampleRelease tells the profiler if an object that it follows lies at or above a region's mark.
func (t *translator) sampleRelease(mark value.Value) {
	youngest := t.load(types.I64, t.external("basalt_profile_youngest", writable), cMemory())
	t.onlyIf(t.compare(enum.IPredUGE, youngest, mark), func() { t.callCollector("basalt_profile_release", mark) })
}
