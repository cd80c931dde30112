package llvmgen

import (
	"slices"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"basalt/internal/prim"
	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// longestInlineArray keeps the size of an array that is tried against the nursery from overflowing.
const longestInlineArray = 1 << 24

func (t *translator) newObject(s *ssa.Stmt, fields []value.Value) value.Value {
	typ := t.f.TypeOf(s.Result)
	layout := &t.Layouts[typ]
	variant := &layout.Variants[s.Variant]
	switch variant.Form {
	case rssa.Constant:
		return t.wordLiteral(t.constantVariant(typ, s.Variant))
	case rssa.Transparent:
		return fields[0]
	case rssa.Packed:
		var bits value.Value = i64(variant.Tag)
		for i, field := range fields {
			shifted := add(&t.builder, ir.NewShl(t.convert(field, types.I64), i64(8*variant.Offsets[i])))
			bits = add(&t.builder, ir.NewOr(shifted, bits))
		}
		return t.convert(bits, pointer{})
	}
	var object value.Value
	if s.Mode == ssa.OnStack {
		if object = t.stackSlot(variant.Size); t.options.Stress {
			t.stackObjects = append(t.stackObjects, stackObject{object, variant.Size})
		}
	} else {
		object = t.nextIn(s)
		t.advanceIn(s, t.offset(object, variant.Size))
	}
	if layout.Dispatch == rssa.InObject {
		t.store(scalar(ssa.WordOf(8*layout.TagBytes), uint64(s.Variant)), object, variantTags())
	}
	if s.Op == prim.WeakNew {
		alive := 1
		if t.f.TypeOf(s.Args[0]).IsScalar() {
			alive = 0 // there is no object to point to
		}
		t.store(i64(alive), t.offset(object, rssa.WeakAliveOffset), variantTags())
	}
	for i, field := range fields {
		t.store(field, t.offset(object, variant.Offsets[i]), t.fieldClass(typ, s.Variant, int32(i)))
	}
	if rssa.IsPretenured(s) {
		t.rememberFields(s, object, fields)
	}
	return t.offset(object, variant.Tag)
}

// variantOf gives the layout of the object, or of the array's element, that a statement reads or writes.
func (t *translator) variantOf(s *ssa.Stmt) *rssa.Variant {
	return &t.Layouts[t.f.TypeOf(s.Args[0])].Variants[s.Variant]
}

func (t *translator) classOf(s *ssa.Stmt) aliasClass {
	return t.fieldClass(t.f.TypeOf(s.Args[0]), s.Variant, s.Index)
}

func (t *translator) fieldAddress(s *ssa.Stmt, object value.Value) value.Value {
	variant := t.variantOf(s)
	return t.offset(object, variant.Offsets[s.Index]-variant.Tag)
}

func (t *translator) getField(s *ssa.Stmt, object value.Value, result types.Type) value.Value {
	switch variant := t.variantOf(s); variant.Form {
	case rssa.Transparent:
		return object
	case rssa.Packed:
		return t.convert(add(&t.builder, ir.NewLShr(t.convert(object, types.I64), i64(8*variant.Offsets[s.Index]))), result)
	}
	return t.load(result, t.fieldAddress(s, object), t.classOf(s))
}

// storeField stores a statement's last operand in its first.
func (t *translator) storeField(s *ssa.Stmt, address value.Value, args []value.Value, class aliasClass) {
	object, v := args[0], args[len(args)-1]
	if s.Mode == ssa.Barrier {
		t.onlyIf(t.isYoung(object, false), func() {
			typ := t.f.TypeOf(s.Args[len(args)-1])
			previous, isNews := t.load(pointer{}, address, class), t.isYoung(v, true)
			// A slot that held a young pointer is remembered already. Only the runtime can tell one from a scalar like it.
			if !t.mayLookYoung(typ) {
				isNews = add(&t.builder, ir.NewAnd(isNews, t.isYoung(previous, false)))
			}
			t.onlyIf(isNews, func() { t.callRemembered("basalt_remember", address, t.shape(typ), previous) })
		})
	}
	t.store(v, address, class)
}

// mayLookYoung reports whether a value of the type that is no pointer may have the bits of one.
func (m *module) mayLookYoung(t ssa.TypeID) bool {
	shape := m.Layouts[t].Shape
	return shape == ssa.IntInf || slices.ContainsFunc(m.Layouts[shape].Variants, func(v rssa.Variant) bool { return v.Form == rssa.Packed })
}

func (t *translator) elementAddress(s *ssa.Stmt, args []value.Value) value.Value {
	element := t.variantOf(s)
	return t.index(t.offset(args[0], rssa.ElementsOffset+element.Offsets[s.Index]), args[1], element.Size)
}

func (t *translator) elementBytes(array ssa.TypeID, count value.Value) value.Value {
	return add(&t.builder, ir.NewMul(count, i64(t.Layouts[array].Variants[0].Size)))
}

// arrayEnd gives the allocation pointer as it would be after a new array. It may be far out of bounds.
func (t *translator) arrayEnd(array ssa.TypeID, start, length value.Value) value.Value {
	padded := add(&t.builder, ir.NewAdd(t.elementBytes(array, length), i64(rssa.ElementsOffset+rssa.TagMask)))
	bytes := add(&t.builder, ir.NewAnd(padded, i64(^rssa.TagMask)))
	return add(&t.builder, &ir.InstGetElementPtr{ElemType: types.I8, Src: start, Indices: []value.Value{bytes}, Typ: pointer{}})
}

func (t *translator) arrayFits(s *ssa.Stmt, array ssa.TypeID, length value.Value) value.Value {
	short := t.compare(enum.IPredULT, length, i64(longestInlineArray))
	return add(&t.builder, ir.NewAnd(short, t.compare(enum.IPredULE, t.arrayEnd(array, t.nextIn(s), length), t.limitIn(s))))
}

func (t *translator) newArray(s *ssa.Stmt, array ssa.TypeID, length value.Value) value.Value {
	object := t.nextIn(s)
	t.advanceIn(s, t.arrayEnd(array, object, length))
	t.store(length, object, arrayLengths())
	if len(t.Layouts[array].Variants[0].Pointers) > 0 {
		elements := t.offset(object, rssa.ElementsOffset)
		t.callC(types.Void, "llvm.memset.p0.i64", elements, scalar(ssa.Word8, 0), t.elementBytes(array, length), scalar(ssa.Bool, 0))
	}
	return object
}

func (t *translator) copyElements(s *ssa.Stmt, args []value.Value) {
	array, size := t.f.TypeOf(s.Args[0]), t.variantOf(s).Size
	to := t.index(t.offset(args[0], rssa.ElementsOffset), args[1], size)
	from := t.index(t.offset(args[2], rssa.ElementsOffset), args[3], size)
	if s.Mode == ssa.Barrier {
		t.callRuntime("basalt_copy_elements", enum.CallingConvNone, nil, to, from, args[4], t.shape(array))
	} else {
		t.callC(types.Void, "llvm.memmove.p0.p0.i64", to, from, t.elementBytes(array, args[4]), scalar(ssa.Bool, 0))
	}
}
