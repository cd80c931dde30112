package prim

import "math"

// Term is a scalar operand: a variable, by the caller's own numbering, or a constant.
type Term struct {
	Var   int32 // zero for a constant
	Width int32
	Bits  uint64 // of a constant
}

// Expr is a scalar operation with a result of some width. If Op is zero, it is just Args[0].
type Expr struct {
	Op    Op
	Width int32
	Args  [3]Term
}

// Facts tells what is known of variables.
type Facts interface {
	// Definition gives the scalar operation that defines a variable, or else an Expr whose Op is zero.
	Definition(variable int32) Expr
	// Range bounds a term that is not a constant.
	Range(variable Term) Range
}

// Simplify folds constants and applies algebraic identities, and puts a constant operand last where
// it can. The result needs no new operation but its own. It never regroups sums or products, so that
// each stays recognisable beside its overflow test.
func Simplify(e Expr, facts Facts) Expr {
	for e.Op != 0 {
		simpler := rewriter{e, facts}.step()
		if simpler == e {
			break
		}
		e = simpler
	}
	return e
}

// IsConst reports whether the term is a constant.
func (t Term) IsConst() bool { return t.Var == 0 }

func (t Term) is(value int64) bool {
	return t.IsConst() && t.Bits == Truncate(uint64(value), int(t.Width))
}

func constant(width int32, value uint64) Term {
	return Term{Width: width, Bits: Truncate(value, int(width))}
}

func just(t Term) Expr { return Expr{Width: t.Width, Args: [3]Term{t}} }

// rewriter is an expression on its way to a simpler one. A method with nothing to offer gives it back.
type rewriter struct {
	Expr
	facts Facts
}

func (r rewriter) value(word uint64) Expr { return just(constant(r.Width, word)) }

func (r rewriter) apply(op Op, x, y Term) Expr {
	return Expr{Op: op, Width: r.Width, Args: [3]Term{x, y}}
}

func (r rewriter) definition(t Term) Expr {
	if t.IsConst() {
		return Expr{}
	}
	return r.facts.Definition(t.Var)
}

func (r rewriter) step() Expr {
	x, y, z := r.Args[0], r.Args[1], r.Args[2]
	if x.IsConst() && y.IsConst() && z.IsConst() {
		if result, ok := Fold(r.Op, int(x.Width), int(r.Width), x.Bits, y.Bits, z.Bits); ok {
			return r.value(result)
		}
		return r.Expr
	}
	if r.Op.Commutes() && x.IsConst() {
		return r.apply(r.Op, y, x)
	}
	switch r.Op {
	case Add, Sub, Mul, Add63, Sub63, Mul63, MulHighU, QuotS, QuotU, RemS, RemU:
		return r.arithmetic(x, y)
	case And, Or, Xor:
		return r.logic(x, y)
	case Shl, ShrS, ShrU, Rol:
		if x.is(0) || y.IsConst() && y.Bits%uint64(x.Width) == 0 {
			return just(x)
		}
	case Eq, LtS, LeS, LtU, LeU:
		return r.comparison(x, y)
	case AddOverflows, SubOverflows, MulOverflows:
		return r.overflow(x, y)
	case ResizeS, ResizeU:
		return r.resize(x)
	case Choose:
		return r.choice(x, y, z)
	case FResize:
		if x.Width == r.Width {
			return just(x)
		}
	default:
		if inner := r.definition(x); inner.Op != 0 && inner.Op == inverse(r.Op) {
			return just(inner.Args[0])
		}
	}
	return r.Expr
}

// inverse gives the operation that op undoes, if any.
func inverse(op Op) Op {
	switch op {
	case FNeg, ByteSwap:
		return op
	case RealToBits:
		return BitsToReal
	case BitsToReal:
		return RealToBits
	case IntInfBits:
		return IntInfFromBits
	case IntInfFromBits:
		return IntInfBits
	}
	return 0
}

func (r rewriter) arithmetic(x, y Term) Expr {
	switch op := r.Op.Unwrapped(); {
	case (op == Add || op == Sub) && y.is(0), (op == Mul || op == QuotS || op == QuotU) && y.is(1):
		return just(x)
	case op == Sub && x == y, (op == Mul || op == MulHighU) && y.is(0), (op == RemS || op == RemU || op == MulHighU) && y.is(1):
		return r.value(0)
	}
	return r.Expr
}

func (r rewriter) logic(x, y Term) Expr {
	switch op := r.Op; {
	case op == Xor && x == y:
		return r.value(0)
	case x == y, op != And && y.is(0), op == And && y.is(-1):
		return just(x)
	case op == And && y.is(0), op == Or && y.is(-1):
		return just(y)
	case !y.IsConst():
		return r.Expr
	}
	inner := r.definition(x)
	if inner.Op == r.Op && inner.Args[1].IsConst() {
		both, _ := foldWord(r.Op, int(r.Width), inner.Args[1].Bits, y.Bits)
		return r.apply(r.Op, inner.Args[0], constant(r.Width, both))
	}
	if r.Op == And && inner.Op == Or && inner.Args[1].IsConst() && inner.Args[1].Bits&y.Bits == y.Bits {
		return just(y)
	}
	if converse := inner.Op.Converse(); r.Op == Xor && converse != 0 {
		return r.apply(converse, inner.Args[1], inner.Args[0])
	}
	return r.Expr
}

// Converse gives the comparison that holds of y and x just when op fails of x and y, or else zero.
func (op Op) Converse() Op {
	switch op {
	case LtS:
		return LeS
	case LeS:
		return LtS
	case LtU:
		return LeU
	case LeU:
		return LtU
	}
	return 0
}

// ordered gives bounds as keys that compare, unsigned, as the operation compares the words.
func (r rewriter) ordered(t Term) (low, high uint64) {
	bounds := t.Range(r.facts)
	least, greatest := bounds.Low, bounds.High
	if r.Op == LtS || r.Op == LeS || r.Op == Eq {
		return uint64(least) ^ 1<<63, uint64(greatest) ^ 1<<63
	}
	if least < 0 && greatest >= 0 {
		return 0, math.MaxUint64
	}
	return uint64(least), uint64(greatest)
}

func (r rewriter) comparison(x, y Term) Expr {
	isStrict := r.Op == LtS || r.Op == LtU
	if x == y {
		return r.value(truth(!isStrict))
	}
	xLow, xHigh := r.ordered(x)
	yLow, yHigh := r.ordered(y)
	switch {
	case xLow > yHigh, isStrict && xLow == yHigh:
		return r.value(0)
	case xHigh < yLow:
		return r.value(truth(r.Op != Eq))
	case xHigh == yLow && (r.Op == LeS || r.Op == LeU):
		return r.value(1)
	case r.Op == Eq && x.Width == 1 && y.IsConst():
		return r.apply(Xor, x, constant(1, ^y.Bits))
	}
	if r.Op != Eq {
		return r.Expr
	}
	// Widening keeps words distinct, and a constant that got here is within the narrow range.
	left, right := r.definition(x), r.definition(y)
	if narrow := left.Args[0]; (left.Op == ResizeS || left.Op == ResizeU) && narrow.Width < x.Width {
		if y.IsConst() {
			return r.apply(Eq, narrow, constant(narrow.Width, y.Bits))
		}
		if right.Op == left.Op && right.Args[0].Width == narrow.Width {
			return r.apply(Eq, narrow, right.Args[0])
		}
	}
	return r.Expr
}

func (r rewriter) overflow(x, y Term) Expr {
	if _, fits := exactRange(r.Op, x.Width, x.Range(r.facts), y.Range(r.facts)); fits || r.Op == SubOverflows && x == y {
		return r.value(0)
	}
	return r.Expr
}

func (r rewriter) resize(x Term) Expr {
	if x.Width == r.Width {
		return just(x)
	}
	inner := r.definition(x)
	isResized := inner.Op == ResizeS || inner.Op == ResizeU
	switch source := inner.Args[0]; {
	case isResized && r.Width < x.Width,
		isResized && source.Width < x.Width && (inner.Op == r.Op || inner.Op == ResizeU):
		return r.apply(inner.Op, source, Term{})
	case r.Width < x.Width:
		return r.apply(ResizeU, x, Term{})
	}
	return r.Expr
}

func (r rewriter) choice(condition, yes, no Term) Expr {
	switch {
	case yes == no, condition.is(1):
		return just(yes)
	case condition.is(0):
		return just(no)
	case r.Width == 1 && yes.IsConst() && no.IsConst():
		return r.apply(Xor, condition, no)
	}
	return r.Expr
}
