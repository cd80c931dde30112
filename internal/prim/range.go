package prim

import "math"

// Range bounds a word, read as signed, so a true one-bit word is -1.
type Range struct{ Low, High int64 }

// FullRange gives the range of every word of a width.
func FullRange(width int32) Range { return Range{minSigned(int(width)), maxSigned(int(width))} }

// Meet gives the values that are in both ranges. If there are none, Low exceeds High.
func (r Range) Meet(other Range) Range { return Range{max(r.Low, other.Low), min(r.High, other.High)} }

// Range bounds a word.
func (t Term) Range(facts Facts) Range {
	if t.IsConst() {
		value := Signed(t.Bits, int(t.Width))
		return Range{value, value}
	}
	return facts.Range(t)
}

// exactRange bounds the result that an overflow test is about, if it always fits. Sums, differences and
// products are extreme at the corners of their operands' ranges.
func exactRange(test Op, width int32, x, y Range) (Range, bool) {
	bounds := Range{math.MaxInt64, math.MinInt64}
	for _, corner := range [...][2]int64{{x.Low, y.Low}, {x.High, y.High}, {x.Low, y.High}, {x.High, y.Low}} {
		result, fits := exact(test, int(width), corner[0], corner[1])
		if !fits {
			return FullRange(width), false
		}
		bounds = Range{min(bounds.Low, result), max(bounds.High, result)}
	}
	return bounds, true
}

// Range63 bounds the result of an operation that wraps at 63 bits, and reports whether it never has to.
func (e Expr) Range63(facts Facts) (bounds Range, fits bool) {
	all := FullRange(63)
	if bounds = e.Args[0].Range(facts); e.Op != Wrap63 {
		bounds, _ = exactRange(e.Op-Add63+AddOverflows, 64, bounds.Meet(all), e.Args[1].Range(facts).Meet(all))
	}
	if bounds.Low > bounds.High || bounds != bounds.Meet(all) {
		return all, false
	}
	return bounds, true
}

// Range bounds the result of an operation on words, given the bounds of its operands.
func (e Expr) Range(facts Facts) Range {
	full := FullRange(e.Width)
	if e.Op < Add || e.Op > ResizeU || e.Width == 1 {
		return full
	}
	x, y := e.Args[0].Range(facts), Range{}
	if e.Args[1].Width != 0 {
		y = e.Args[1].Range(facts)
	}
	isShift := y.Low == y.High && 0 < y.Low && y.Low < int64(e.Width)
	switch op := e.Op; {
	case op == Add || op == Sub || op == Mul:
		bounds, _ := exactRange(op-Add+AddOverflows, e.Width, x, y)
		return bounds
	case Wrap63 <= op && op <= Mul63:
		bounds, _ := e.Range63(facts)
		return bounds
	case op == ResizeS && x == x.Meet(full), op == ResizeU && x == x.Meet(full) && (x.Low >= 0 || e.Width <= e.Args[0].Width):
		return x
	case op == ResizeU && e.Args[0].Width < e.Width:
		return Range{0, maxSigned(int(e.Args[0].Width) + 1)}
	case op == And && y.Low >= 0:
		return Range{0, y.High}
	case op == And && x.Low >= 0, op == QuotU && x.Low >= 0:
		return Range{0, x.High}
	case op == RemU && y.Low > 0, op == RemS && y.Low > 0 && x.Low >= 0:
		return Range{0, y.High - 1}
	case op == RemS && y.Low > 0:
		return Range{1 - y.High, y.High - 1}
	case op == QuotS && y.Low > 0:
		return Range{min(0, x.Low/y.Low), max(0, x.High/y.Low)}
	case isShift && (op == ShrS || op == ShrU && x.Low >= 0):
		return Range{x.Low >> y.Low, x.High >> y.Low}
	case isShift && op == ShrU:
		return Range{0, full.High >> (y.Low - 1)}
	case op == Clz || op == Ctz || op == Popcount:
		return Range{0, int64(e.Width)}
	}
	return full
}
