package llvmgen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/constant"

	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// The tables from which the collector learns layouts: Type, Shape and Frame in runtime/c/basalt.h.

// shape gives the collector's description of a traced type.
func (m *module) shape(t ssa.TypeID) literal {
	return m.data(m.shapeNames[m.Layouts[t].Shape], readOnly)
}

func (m *module) defineShapes(t ssa.TypeID) {
	name, layout := m.shapeNames[t], &m.Layouts[t]
	immediateShape := shapeEntry(shapeImmediate, 0, 0, 0, immediate(0))
	var byTag []constant.Constant
	switch {
	case t == ssa.IntInf:
		byTag = append(byTag, sharing{allowed: true}.entry(shapeArray, rssa.WordBytes, 0, 0, immediate(0)))
		for range rssa.TagMask {
			byTag = append(byTag, immediateShape)
		}
	case m.Types[t].Kind == ssa.ArrayKind:
		byTag = append(byTag, m.variantShape(shapeArray, t, 0))
		if layout.Stacks {
			byTag = append(byTag, shapeEntry(shapeStack, rssa.WordBytes, 0, 0, immediate(0)))
		}
		if layout.HasVectors {
			m.define(name+"$vector", arrayOf(immediateShape.Type(), m.withEveryTag(t, []constant.Constant{m.variantEntry(shapeArray, t, 0, true)})), readOnly)
		}
	case m.Types[t].Kind == ssa.WeakKind:
		byTag = append(byTag, m.variantShape(shapeWeak, t, 0))
	case layout.Dispatch == rssa.InObject:
		variants := make([]constant.Constant, len(layout.Variants))
		for i := range variants {
			variants[i] = m.variantShape(shapePlain, t, i)
		}
		m.define(name+"$variants", arrayOf(immediateShape.Type(), variants), private)
		byTag = append(byTag, shapeEntry(shapeVariants, layout.TagBytes, len(variants), 0, symbol(name+"$variants")))
	default:
		// A constant is never mistaken for an address, so it needs no entry.
		for i, variant := range layout.Variants {
			for variant.Form != rssa.Constant && len(byTag) <= variant.Tag {
				byTag = append(byTag, immediateShape)
			}
			if variant.Form == rssa.Boxed {
				byTag[variant.Tag] = m.variantShape(shapePlain, t, i)
			}
		}
	}
	m.define(name, arrayOf(immediateShape.Type(), m.withEveryTag(t, byTag)), readOnly)
}

func (m *module) variantShape(kind int, t ssa.TypeID, index int) constant.Constant {
	variant := &m.Layouts[t].Variants[index]
	if len(variant.Pointers) > 0 {
		list := make([]constant.Constant, len(variant.Pointers))
		for i, field := range variant.Pointers {
			if list[i] = m.shape(field); variant.Vectors != nil && variant.Vectors[i] {
				list[i] = m.data(m.shapeNames[field]+"$vector", readOnly)
			}
		}
		m.define(m.fieldsName(t, index), arrayOf(pointer{}, list), private)
	}
	return m.variantEntry(kind, t, index, variant.Shareable)
}

func (m *module) fieldsName(t ssa.TypeID, index int) string {
	return m.shapeNames[t] + "$fields" + strconv.Itoa(index)
}

func (m *module) variantEntry(kind int, t ssa.TypeID, index int, shareable bool) constant.Constant {
	variant := &m.Layouts[t].Variants[index]
	fields := immediate(0)
	if len(variant.Pointers) > 0 {
		fields = symbol(m.fieldsName(t, index))
	}
	var how sharing
	if shareable && len(variant.Offsets) > 0 {
		last := slices.Index(variant.Offsets, slices.Max(variant.Offsets))
		end := variant.Offsets[last] + m.Layouts[m.Fields(t, int32(index))[last].Type].Size
		how = sharing{allowed: true, unusedBefore: slices.Min(variant.Offsets), unusedAfter: variant.Size - end}
	}
	return how.entry(kind, variant.Size, variant.PointerOffset/rssa.WordBytes, len(variant.Pointers), fields)
}

// sharing is what a Shape says to basalt_share.
type sharing struct {
	allowed                   bool
	unusedBefore, unusedAfter int
}

func (s sharing) entry(kind, bytes, first, pointers int, table literal) constant.Constant {
	i8 := func(n int) constant.Constant { return scalar(ssa.WordOf(8), uint64(n)) }
	allowed := 0
	if s.allowed {
		allowed = 1
	}
	return structOf(i8(kind), i8(allowed), i8(s.unusedBefore), i8(s.unusedAfter), i32(bytes), i32(first), i32(pointers), table)
}

func shapeEntry(kind, bytes, first, pointers int, table literal) constant.Constant {
	return sharing{}.entry(kind, bytes, first, pointers, table)
}

// frame gives the descriptor of a frame whose slots have these types. A slot of an untraced type is dead.
func (m *module) frame(slots []ssa.TypeID) literal {
	words := []constant.Constant{immediate(uint64(len(slots)))}
	var key strings.Builder
	for _, t := range slots {
		entry := immediate(0)
		if m.Layouts[t].Traced {
			entry = m.shape(t)
		}
		words = append(words, entry)
		key.WriteString(entry.text)
	}
	address, ok := m.frames[key.String()]
	if !ok {
		name := "frame." + strconv.Itoa(len(m.frames))
		m.define(name, arrayOf(pointer{}, words), private)
		address = symbol(name)
		m.frames[key.String()] = address
	}
	return address
}
