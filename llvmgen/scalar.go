package llvmgen

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"basalt/internal/prim"
	ssa "basalt/ssa/ir"
)

// checkedOperation is an Add, Sub or Mul that an overflow test has already computed.
type checkedOperation struct {
	op         prim.Op
	x, y, pair value.Value
}

// scalarOperation translates a primitive that touches no memory.
func (t *translator) scalarOperation(op prim.Op, args []value.Value, result types.Type) value.Value {
	b, x, y := &t.builder, args[0], args[len(args)-1]
	for _, c := range t.checked[max(0, len(t.checked)-4):] {
		if c.op == op && c.x == x && c.y == y {
			return t.extract(c.pair, 0, result)
		}
	}
	switch op {
	case prim.Add:
		return add(b, ir.NewAdd(x, y))
	case prim.Sub:
		return add(b, ir.NewSub(x, y))
	case prim.Mul:
		return add(b, ir.NewMul(x, y))
	case prim.Add63, prim.Sub63, prim.Mul63:
		return t.scalarOperation(prim.Wrap63, []value.Value{t.scalarOperation(op.Unwrapped(), args, result)}, result)
	case prim.Wrap63:
		return add(b, ir.NewAShr(add(b, ir.NewShl(x, i64(1))), i64(1)))
	case prim.MulHighU:
		wide := types.NewInt(uint64(2 * bitsOf(result)))
		product := add(b, ir.NewMul(t.convert(x, wide), t.convert(y, wide)))
		return t.convert(add(b, ir.NewLShr(product, integer(wide, int64(bitsOf(result))))), result)
	case prim.QuotS:
		return add(b, ir.NewSDiv(x, y))
	case prim.QuotU:
		return add(b, ir.NewUDiv(x, y))
	case prim.RemS:
		return add(b, ir.NewSRem(x, y))
	case prim.RemU:
		return add(b, ir.NewURem(x, y))
	case prim.And:
		return add(b, ir.NewAnd(x, y))
	case prim.Or:
		return add(b, ir.NewOr(x, y))
	case prim.Xor:
		return add(b, ir.NewXor(x, y))
	case prim.Shl:
		return add(b, ir.NewShl(x, t.shiftCount(y, result)))
	case prim.ShrS:
		return add(b, ir.NewAShr(x, t.shiftCount(y, result)))
	case prim.ShrU:
		return add(b, ir.NewLShr(x, t.shiftCount(y, result)))
	case prim.Rol:
		return t.intrinsic(result, "fshl", x, x, t.convert(y, result))
	case prim.Clz:
		return t.intrinsic(result, "ctlz", x, scalar(ssa.Bool, 0))
	case prim.Ctz:
		return t.intrinsic(result, "cttz", x, scalar(ssa.Bool, 0))
	case prim.Popcount:
		return t.intrinsic(result, "ctpop", x)
	case prim.ByteSwap:
		if bitsOf(result) <= 8 {
			return x
		}
		return t.intrinsic(result, "bswap", x)
	case prim.Eq:
		return t.compare(enum.IPredEQ, x, y)
	case prim.LtS:
		return t.compare(enum.IPredSLT, x, y)
	case prim.LeS:
		return t.compare(enum.IPredSLE, x, y)
	case prim.LtU:
		return t.compare(enum.IPredULT, x, y)
	case prim.LeU:
		return t.compare(enum.IPredULE, x, y)
	case prim.AddOverflows:
		return t.overflows(prim.Add, x, y)
	case prim.SubOverflows:
		return t.overflows(prim.Sub, x, y)
	case prim.MulOverflows:
		return t.overflows(prim.Mul, x, y)
	case prim.ResizeS:
		if bitsOf(x.Type()) < bitsOf(result) {
			return add(b, &ir.InstSExt{From: x, To: result})
		}
		return t.convert(x, result)
	case prim.ResizeU, prim.RealToBits, prim.BitsToReal, prim.Freeze,
		prim.IntInfBits, prim.IntInfFromBits, prim.IntInfLimbs, prim.IntInfFromLimbs:
		return t.convert(x, result)
	case prim.Choose:
		return add(b, &ir.InstSelect{Cond: x, ValueTrue: args[1], ValueFalse: y, Typ: result})
	case prim.Same:
		if isReal(x.Type()) {
			x, y = t.convert(x, types.I64), t.convert(y, types.I64)
		}
		return t.compare(enum.IPredEQ, x, y)
	}
	if t.roundingMode && op.Rounds() {
		pinned := make([]value.Value, len(args))
		for i, arg := range args {
			pinned[i] = t.pin(arg)
		}
		return t.pin(t.realOperation(op, pinned, result))
	}
	return t.realOperation(op, args, result)
}

// pin gives the same value, as the result of an effect. LLVM assumes rounding to nearest, but can
// neither fold an operation between pins nor move it past a change of mode.
func (t *translator) pin(v value.Value) value.Value {
	nothing := &ir.InlineAsm{Constraint: "=r,0", SideEffect: true, Typ: pointer{}}
	return t.convert(t.call(types.I64, nothing, t.convert(v, types.I64)), v.Type())
}

func (t *translator) realOperation(op prim.Op, args []value.Value, result types.Type) value.Value {
	b, x, y := &t.builder, args[0], args[len(args)-1]
	switch op {
	case prim.FAdd:
		return add(b, ir.NewFAdd(x, y))
	case prim.FSub:
		return add(b, ir.NewFSub(x, y))
	case prim.FMul:
		return add(b, ir.NewFMul(x, y))
	case prim.FDiv:
		return add(b, ir.NewFDiv(x, y))
	case prim.FNeg:
		return add(b, ir.NewFNeg(x))
	case prim.FAbs:
		return t.intrinsic(result, "fabs", x)
	case prim.FSqrt:
		return t.intrinsic(result, "sqrt", x)
	case prim.FMulAdd:
		return t.intrinsic(result, "fma", args...)
	case prim.FCopySign:
		return t.intrinsic(result, "copysign", x, y)
	case prim.FEq:
		return add(b, ir.NewFCmp(enum.FPredOEQ, x, y))
	case prim.FLt:
		return add(b, ir.NewFCmp(enum.FPredOLT, x, y))
	case prim.FLe:
		return add(b, ir.NewFCmp(enum.FPredOLE, x, y))
	case prim.FResize:
		switch {
		case x.Type() == result:
			return x
		case result == types.Double:
			return add(b, ir.NewFPExt(x, result))
		}
		return add(b, ir.NewFPTrunc(x, result))
	case prim.WordToRealS:
		return add(b, ir.NewSIToFP(x, result))
	case prim.RealToWordS:
		return add(b, ir.NewFPToSI(x, result))
	}
	panic("no translation for the primitive " + op.String())
}

func (t *translator) shiftCount(count value.Value, shifted types.Type) value.Value {
	return add(&t.builder, ir.NewAnd(t.convert(count, shifted), integer(shifted, int64(bitsOf(shifted)-1))))
}

func (t *translator) overflows(op prim.Op, x, y value.Value) value.Value {
	pair := t.intrinsic(types.NewStruct(x.Type(), types.I1), "s"+op.String()+".with.overflow", x, y)
	t.checked = append(t.checked, checkedOperation{op: op, x: x, y: y, pair: pair})
	return t.extract(pair, 1, types.I1)
}

func withoutWrapping(v value.Value) value.Value {
	fits := []enum.OverflowFlag{enum.OverflowFlagNSW}
	switch inst := v.(type) {
	case *ir.InstAdd:
		inst.OverflowFlags = fits
	case *ir.InstSub:
		inst.OverflowFlags = fits
	case *ir.InstMul:
		inst.OverflowFlags = fits
	}
	return v
}
