package prim

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestFold(t *testing.T) {
	single := func(x float32) uint64 { return uint64(math.Float32bits(x)) }
	double := math.Float64bits
	const undefined = 0xdead
	for _, c := range []struct {
		op                 Op
		width, resultWidth int
		args               []uint64
		want               uint64
	}{
		{Add, 8, 8, []uint64{200, 100}, 44},
		{MulHighU, 16, 16, []uint64{0xffff, 0xffff}, 0xfffe},
		{MulHighU, 64, 64, []uint64{1 << 63, 6}, 3},
		{QuotS, 8, 8, []uint64{0xf9, 2}, 0xfd},
		{RemS, 8, 8, []uint64{0xf9, 2}, 0xff},
		{QuotS, 8, 8, []uint64{0x80, 0xff}, undefined},
		{RemU, 32, 32, []uint64{1, 0}, undefined},
		{ShrS, 8, 8, []uint64{0x80, 9}, 0xc0},
		{Rol, 16, 16, []uint64{0x8001, 1}, 3},
		{Clz, 16, 16, []uint64{0}, 16},
		{Ctz, 32, 32, []uint64{0}, 32},
		{ByteSwap, 16, 16, []uint64{0x1234}, 0x3412},
		{Add63, 64, 64, []uint64{1<<62 - 1, 1}, 3 << 62},
		{Mul63, 64, 64, []uint64{1 << 61, 4}, 0},
		{Wrap63, 64, 64, []uint64{1<<63 + 5}, 5},
		{LtS, 32, 1, []uint64{1 << 31, 0}, 1},
		{ResizeS, 8, 32, []uint64{0x80}, 0xffffff80},
		{FDiv, 32, 32, []uint64{single(1), single(3)}, single(1.0 / 3)},
		{FDiv, 64, 64, []uint64{0, 0}, undefined},
		{FEq, 64, 1, []uint64{0, 1 << 63}, 1},
		{FLe, 64, 1, []uint64{double(math.NaN()), 0}, 0},
		{FNeg, 32, 32, []uint64{0}, 1 << 31},
		{FResize, 64, 32, []uint64{double(0.1)}, single(0.1)},
		{RealToWordS, 64, 8, []uint64{double(-128.9)}, 0x80},
		{RealToWordS, 64, 64, []uint64{double(1 << 63)}, undefined},
		// These two would be wrong if they were rounded to a double first.
		{WordToRealS, 64, 32, []uint64{1<<60 + 1<<36 + 1}, single(1<<60 + 1<<37)},
		{FMulAdd, 32, 32, []uint64{single(4097), single(4097), single(1e-20)}, single(4097*4097 + 1)},
		{Choose, 1, 64, []uint64{0, 5, 6}, 6},
		{Length, 64, 64, []uint64{1}, undefined},
	} {
		got, ok := Fold(c.op, c.width, c.resultWidth, c.args...)
		if !ok {
			got = undefined
		}
		if got != c.want {
			t.Errorf("%v at %d bits of %#x gives %#x, not %#x", c.op, c.width, c.args, got, c.want)
		}
	}
}

// edgyWord favours the values at which arithmetic changes its behaviour.
func edgyWord(random *rand.Rand, width int32) uint64 {
	if random.IntN(4) == 0 {
		return Truncate(random.Uint64(), int(width))
	}
	base := []uint64{0, 0, 1 << (width - 1), 1 << random.Int32N(width)}[random.IntN(4)]
	return Truncate(base+random.Uint64N(3)-1, int(width))
}

func TestOverflowIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	precise := map[Op]func(z, x, y *big.Int) *big.Int{
		AddOverflows: (*big.Int).Add, SubOverflows: (*big.Int).Sub, MulOverflows: (*big.Int).Mul,
	}
	for range 20_000 {
		op, width := AddOverflows+Op(random.IntN(3)), 8<<random.IntN(4)
		x, y := edgyWord(random, int32(width)), edgyWord(random, int32(width))
		result := precise[op](new(big.Int), big.NewInt(Signed(x, width)), big.NewInt(Signed(y, width)))
		fits := result.IsInt64() && Signed(uint64(result.Int64()), width) == result.Int64()
		if got, _ := Fold(op, width, 1, x, y); got != truth(!fits) {
			t.Fatalf("%v at %d bits of %#x and %#x gives %d", op, width, x, y, got)
		}
	}
}

// computation is variables with their definitions and their values in one run.
type computation struct {
	defs   []Expr
	values []uint64
}

func (c *computation) Definition(v int32) Expr { return c.defs[v] }

func (c *computation) Range(t Term) Range {
	if c.defs[t.Var].Op == 0 {
		return FullRange(t.Width)
	}
	return c.defs[t.Var].Range(c)
}

func (c *computation) evaluate(e Expr) (uint64, bool) {
	var args [3]uint64
	for i, t := range e.Args {
		if args[i] = t.Bits; !t.IsConst() {
			args[i] = c.values[t.Var]
		}
	}
	if e.Op == 0 {
		return args[0], e.Args[0].Width == e.Width
	}
	return Fold(e.Op, int(e.Args[0].Width), int(e.Width), args[:]...)
}

func (c *computation) term(random *rand.Rand, width int32) Term {
	for v := len(c.defs) - 1; v > 0; v-- {
		if c.defs[v].Width == width && random.IntN(3) > 0 {
			return Term{Var: int32(v), Width: width}
		}
	}
	if random.IntN(2) == 0 {
		return constant(width, edgyWord(random, width))
	}
	c.defs, c.values = append(c.defs, Expr{Width: width}), append(c.values, edgyWord(random, width))
	return Term{Var: int32(len(c.defs) - 1), Width: width}
}

func TestSimplifyKeepsValues(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	widths := []int32{1, 8, 32, 64}
	for range 10_000 {
		c := &computation{defs: make([]Expr, 1), values: make([]uint64, 1)}
		for range 30 {
			e := Expr{Op: Add + Op(random.IntN(int(ResizeU)+4))}
			if e.Op > ResizeU {
				e.Op = []Op{ResizeS, ResizeU, Xor, Choose}[e.Op-ResizeU-1]
			}
			width := widths[random.IntN(4)]
			widthOf := map[Shape]int32{Word: width, Scalar: width, Word2: widths[random.IntN(4)], Bool: 1, Index: 64}
			for i, shape := range e.Op.Info().Params {
				e.Args[i] = c.term(random, widthOf[shape])
			}
			e.Width = widthOf[e.Op.Info().Result]
			want, defined := c.evaluate(e)
			if !defined {
				continue
			}
			if got, ok := c.evaluate(Simplify(e, c)); !ok || got != want {
				t.Fatalf("%+v became %+v, which is %#x and not %#x, given %+v", e, Simplify(e, c), got, want, c)
			}
			if bounds, value := e.Range(c), Signed(want, int(e.Width)); value < bounds.Low || value > bounds.High {
				t.Fatalf("%+v is %d, outside %v, given %+v", e, value, bounds, c)
			}
			c.defs, c.values = append(c.defs, e), append(c.values, want)
		}
	}
}

func TestIdentities(t *testing.T) {
	x, b := Term{Var: 1, Width: 32}, Term{Var: 2, Width: 8}
	wide, less := Term{Var: 3, Width: 32}, Term{Var: 4, Width: 1}
	c := &computation{defs: []Expr{3: {ResizeU, 32, [3]Term{b}}, 4: {LtU, 1, [3]Term{x, wide}}}}
	for _, pair := range [][2]Expr{
		{{Add, 32, [3]Term{constant(32, 0), x}}, just(x)},
		{{MulOverflows, 1, [3]Term{x, constant(32, 1)}}, just(constant(1, 0))},
		{{AddOverflows, 1, [3]Term{wide, wide}}, just(constant(1, 0))},
		{{LeS, 1, [3]Term{x, x}}, just(constant(1, 1))},
		{{LtU, 1, [3]Term{wide, constant(32, 256)}}, just(constant(1, 1))},
		{{ResizeS, 8, [3]Term{wide}}, just(b)},
		{{ResizeS, 64, [3]Term{wide}}, {ResizeU, 64, [3]Term{b}}},
		{{Eq, 1, [3]Term{less, constant(1, 0)}}, {LeU, 1, [3]Term{wide, x}}},
	} {
		if got := Simplify(pair[0], c); got != pair[1] {
			t.Errorf("%+v became %+v, not %+v", pair[0], got, pair[1])
		}
	}
}
