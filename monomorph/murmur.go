package monomorph

import (
	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// The leaves of prim.BoundedHash are mixed by the steps of MurmurHash3, for 32 bits.

func (h hasher) word32() xml.TypeID { return h.types.builtin("word32", xml.Word, 32) }

func (h hasher) constant(n uint32) xml.VarID { return h.Emit(h.word32(), &xml.Scalar{Bits: uint64(n)}) }

func (h hasher) op(op prim.Op, v xml.VarID, n uint32) xml.VarID {
	return h.Prim(h.word32(), op, v, h.constant(n))
}

func (h hasher) xor(a, b xml.VarID) xml.VarID { return h.Prim(h.word32(), prim.Xor, a, b) }

func (h hasher) low(v xml.VarID) xml.VarID { return h.Prim(h.word32(), prim.ResizeU, v) }

func (h hasher) above(v xml.VarID, bits int) xml.VarID {
	return h.low(h.Prim(h.TypeOf(v), prim.ShrS, v, h.number(bits)))
}

// folded gives 32 bits of a signed 64-bit number, which are the number itself if it fits.
func (h hasher) folded(v xml.VarID) xml.VarID {
	return h.xor(h.xor(h.above(v, 32), h.above(v, 63)), h.low(v))
}

func (h hasher) boxedBits(v xml.VarID) xml.VarID {
	switch tycon := *h.TyconOf(h.TypeOf(v)); {
	case tycon.Bits == 32:
		return h.low(v)
	case tycon.Kind == xml.Int:
		return h.xor(h.low(v), h.above(v, 32))
	}
	return h.folded(v)
}

func (h hasher) mix32(hash, word xml.VarID) xml.VarID {
	scrambled := h.op(prim.Mul, h.op(prim.Rol, h.op(prim.Mul, word, 0xCC9E2D51), 15), 0x1B873593)
	return h.op(prim.Add, h.op(prim.Mul, h.op(prim.Rol, h.xor(hash, scrambled), 13), 5), 0xE6546B64)
}

// finish spreads every bit over all the others, and keeps 30.
func (h hasher) finish(hash xml.VarID) xml.VarID {
	fold := func(v xml.VarID, bits uint32) xml.VarID { return h.xor(v, h.op(prim.ShrU, v, bits)) }
	hash = h.op(prim.Mul, fold(hash, 16), 0x85EBCA6B)
	hash = h.op(prim.Mul, fold(hash, 13), 0xC2B2AE35)
	return h.op(prim.And, fold(hash, 16), 1<<30-1)
}

// mixReal takes the two zeros for one, and all NaNs for one.
func (h hasher) mixReal(hash, v xml.VarID) xml.VarID {
	const nan = 0x7FF0000000000001
	t := h.int64Type()
	isZero := h.Test(prim.FEq, v, h.Emit(h.TypeOf(v), &xml.Scalar{}))
	bits := h.Prim(t, prim.Choose, isZero, h.number(0), h.Prim(t, prim.RealToBits, v))
	bits = h.Prim(t, prim.Choose, h.Test(prim.FEq, v, v), bits, h.number(nan))
	return h.mix32(h.mix32(hash, h.low(bits)), h.above(bits, 32))
}

// mixText mixes four characters at a time, then any that are left, and then the length.
func (h hasher) mixText(v, start xml.VarID) xml.VarID {
	t, length := h.int64Type(), h.length(v)
	last := func(hash, i xml.VarID) xml.VarID {
		// Of one to three characters, these are all; some may be read twice, to the same place.
		at := func(offset xml.VarID) xml.VarID {
			character := h.low(h.element(v, h.Prim(t, prim.Add, i, offset)))
			return h.Prim(h.word32(), prim.Shl, character, h.Prim(t, prim.Mul, offset, h.number(8)))
		}
		count := h.Prim(t, prim.Sub, length, i)
		word := h.Prim(h.word32(), prim.Or, at(h.number(0)), at(h.Prim(t, prim.ShrS, count, h.number(1))))
		return h.mix32(hash, h.Prim(h.word32(), prim.Or, word, at(h.less(count))))
	}
	mixed := h.loopTo(h.word32(), h.Tuple(start, h.number(0)), func(again, param xml.VarID) xml.VarID {
		hash, i := h.Select(param, 0), h.Select(param, 1)
		next := h.Prim(t, prim.Add, i, h.number(4))
		return h.If(h.Test(prim.LeS, next, length), func() xml.VarID {
			return h.Call(again, h.Tuple(h.mix32(hash, h.Prim(h.word32(), prim.BytesGet, v, i)), next))
		}, func() xml.VarID {
			return h.If(h.Test(prim.LtS, i, length), func() xml.VarID { return last(hash, i) }, func() xml.VarID { return hash })
		})
	})
	return h.xor(mixed, h.low(length))
}
