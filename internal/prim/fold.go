package prim

import (
	"math"
	"math/big"
	"math/bits"
)

// Truncate gives the low bits of a word, zero-extended, which is how constants are held.
func Truncate(word uint64, width int) uint64 { return word & (math.MaxUint64 >> (64 - width)) }

// Signed reads a word of some width as a signed integer.
func Signed(word uint64, width int) int64 { return int64(word<<(64-width)) >> (64 - width) }

// Commutes reports whether the operation's two operands may change places.
func (op Op) Commutes() bool {
	switch op {
	case Add, Mul, Add63, Mul63, MulHighU, And, Or, Xor, Eq, AddOverflows, MulOverflows, FEq, Same:
		return true
	}
	return false
}

// Unwrapped gives the 64-bit operation under Add63, Sub63 or Mul63, and any other as it is.
func (op Op) Unwrapped() Op {
	if Add63 <= op && op <= Mul63 {
		return op - Add63 + Add
	}
	return op
}

// Rounds reports whether the operation's result depends on the rounding mode.
func (op Op) Rounds() bool {
	switch op {
	case FAdd, FSub, FMul, FDiv, FSqrt, FMulAdd, FResize, WordToRealS:
		return true
	}
	return false
}

// IsScalar reports whether the operation computes a scalar from scalars alone. A small IntInf counts
// as its word.
func (op Op) IsScalar() bool { return Add <= op && op <= IntInfFromBits }

// Fold applies a scalar operation to constants; reals are given by their bits, and round to nearest.
// width is that of the first operand. It fails where the operation is undefined, and where
// arithmetic gives a NaN, whose bits are the target's choice.
func Fold(op Op, width, resultWidth int, args ...uint64) (result uint64, ok bool) {
	var operands [3]uint64
	copy(operands[:], args)
	x, y, z := operands[0], operands[1], operands[2]
	switch {
	case !op.IsScalar():
		return 0, false
	case op <= ResizeU:
		result, ok = foldWord(op, width, x, y)
	case op == Choose && x != 0:
		return y, true
	case op == Choose:
		return z, true
	case op == IntInfBits || op == IntInfFromBits:
		return x, x&1 == 1
	default:
		result, ok = foldReal(op, width, resultWidth, x, y, z)
	}
	return Truncate(result, resultWidth), ok
}

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

func minSigned(width int) int64 { return math.MinInt64 >> (64 - width) }
func maxSigned(width int) int64 { return math.MaxInt64 >> (64 - width) }

// exact gives the signed result that an overflow test is about, if it fits the width.
func exact(op Op, width int, a, b int64) (result int64, fits bool) {
	var wrapped bool
	switch op {
	case AddOverflows:
		result = a + b
		wrapped = (result < a) != (b < 0)
	case SubOverflows:
		result = a - b
		wrapped = (result > a) != (b < 0)
	default:
		result = a * b
		wrapped = a != 0 && (result/a != b || a == -1 && b == math.MinInt64)
	}
	return result, !wrapped && minSigned(width) <= result && result <= maxSigned(width)
}

func foldWord(op Op, width int, x, y uint64) (uint64, bool) {
	a, b, count := Signed(x, width), Signed(y, width), int(y%uint64(width))
	switch op {
	case QuotS, RemS:
		if b == 0 || b == -1 && a == minSigned(width) {
			return 0, false
		}
	case QuotU, RemU:
		if y == 0 {
			return 0, false
		}
	case Add63, Sub63, Mul63:
		if a != Signed(x, 63) || b != Signed(y, 63) {
			return 0, false
		}
	}
	switch op {
	case Add:
		x += y
	case Sub:
		x -= y
	case Mul:
		x *= y
	case MulHighU:
		high, low := bits.Mul64(x, y)
		x = high<<(64-width) | low>>width
	case QuotS:
		x = uint64(a / b)
	case QuotU:
		x /= y
	case RemS:
		x = uint64(a % b)
	case RemU:
		x %= y
	case And:
		x &= y
	case Or:
		x |= y
	case Xor:
		x ^= y
	case Shl:
		x <<= count
	case ShrS:
		x = uint64(a >> count)
	case ShrU:
		x >>= count
	case Rol:
		x = x<<count | x>>(width-count)
	case Clz:
		x = uint64(width - bits.Len64(x))
	case Ctz:
		x = uint64(min(width, bits.TrailingZeros64(x)))
	case Popcount:
		x = uint64(bits.OnesCount64(x))
	case ByteSwap:
		x = bits.ReverseBytes64(x) >> (64 - max(width, 8))
	case Wrap63:
		x = uint64(Signed(x, 63))
	case Add63, Sub63, Mul63:
		x, _ = foldWord(op.Unwrapped(), width, x, y)
		x = uint64(Signed(x, 63))
	case Eq:
		x = truth(x == y)
	case LtS:
		x = truth(a < b)
	case LeS:
		x = truth(a <= b)
	case LtU:
		x = truth(x < y)
	case LeU:
		x = truth(x <= y)
	case AddOverflows, SubOverflows, MulOverflows:
		_, fits := exact(op, width, a, b)
		x = truth(!fits)
	case ResizeS:
		x = uint64(a)
	}
	return x, true
}

func realOf(word uint64, width int) float64 {
	if width == 32 {
		return float64(math.Float32frombits(uint32(word)))
	}
	return math.Float64frombits(word)
}

// foldReal computes in double precision. For one operation on singles, rounding twice does no harm,
// except in the two cases that it treats apart.
func foldReal(op Op, width, resultWidth int, x, y, z uint64) (uint64, bool) {
	a, b, sign := realOf(x, width), realOf(y, width), uint64(1)<<(width-1)
	switch op {
	case FNeg:
		return x ^ sign, true
	case FAbs:
		return x &^ sign, true
	case FCopySign:
		return x&^sign | y&sign, true
	case RealToBits, BitsToReal:
		return x, true
	case FEq:
		return truth(a == b), true
	case FLt:
		return truth(a < b), true
	case FLe:
		return truth(a <= b), true
	case RealToWordS:
		a = math.Trunc(a)
		if limit := -float64(minSigned(resultWidth)); -limit <= a && a < limit {
			return uint64(int64(a)), true
		}
		return 0, false
	case WordToRealS:
		if a = float64(Signed(x, width)); resultWidth == 32 {
			a = float64(float32(Signed(x, width)))
		}
	case FAdd:
		a += b
	case FSub:
		a -= b
	case FMul:
		a *= b
	case FDiv:
		a /= b
	case FSqrt:
		a = math.Sqrt(a)
	case FMulAdd:
		a = mulAdd(width, a, b, realOf(z, width))
	}
	if resultWidth == 32 {
		return uint64(math.Float32bits(float32(a))), !math.IsNaN(a)
	}
	return math.Float64bits(a), !math.IsNaN(a)
}

// mulAdd gives a*b+c, rounded once to the width.
func mulAdd(width int, a, b, c float64) float64 {
	double := math.FMA(a, b, c)
	if width == 64 || double == 0 || math.IsNaN(double) || math.IsInf(double, 0) {
		return double
	}
	const precision = 1024 // bits enough for any sum of a single and a product of singles
	single, _ := new(big.Float).SetPrec(precision).Add(big.NewFloat(a*b), big.NewFloat(c)).Float32()
	return float64(single)
}
