package generator

import (
	"math/big"
	"slices"
	"strconv"

	"basalt/tests/generator/tree"
)

func isInteger(t *typ) bool { return tree.Int32 <= t.Kind && t.Kind <= tree.BigInt }
func isWord(t *typ) bool    { return tree.Word8 <= t.Kind && t.Kind <= tree.Word64 }

// maybeHidden often keeps a number from constant folding.
func (g *generator) maybeHidden(e *expr) *expr {
	if g.oneIn(2) {
		return primitive(e.Type, "hide", e)
	}
	return e
}

func (g *generator) literal(t *typ) *expr {
	var text string
	switch {
	case t.Kind == tree.Bool:
		return tree.New(tree.Literal, t, strconv.FormatBool(g.oneIn(2)))
	case t.Kind == tree.String:
		text = pick(g, "", "a", "ab", "b", "basalt", "0123456789abcdef")
	case t.Kind == tree.Real:
		text = pick(g, "0", "-0", "1", "-1", "0.1", "0.5", "-2.5", "3", "1e16", "2147483647.5", "-2147483648.5",
			"1.7976931348623157e308", "2.2250738585072014e-308", "9007199254740993")
	case g.oneIn(4):
		text = g.edge(t).String()
	case isWord(t):
		text = strconv.Itoa(g.IntN(10))
	default:
		text = strconv.Itoa(g.IntN(12) - 3)
	}
	return g.maybeHidden(tree.New(tree.Literal, t, text))
}

// edge returns a number of type t near a power of two.
func (g *generator) edge(t *typ) *big.Int {
	bits := map[tree.Kind]int{tree.Int32: 31, tree.Int64: 63, tree.Word8: 8, tree.Word32: 32, tree.Word64: 64}[t.Kind]
	exponent := pick(g, bits, bits, bits-1, (bits+1)/2)
	if t.Kind == tree.BigInt {
		bits, exponent = 200, pick(g, 31, 32, 62, 62, 63, 64, 128)
	}
	n := new(big.Int).Lsh(big.NewInt(1), uint(exponent))
	n.Sub(n, big.NewInt(int64(g.IntN(3))))
	if isInteger(t) && g.oneIn(2) {
		return n.Neg(n)
	}
	if n.BitLen() > bits {
		n.Sub(n, big.NewInt(1))
	}
	return n
}

// arithmetic computes a scalar from others.
func (g *generator) arithmetic(s scope, t *typ, size int) *expr {
	operand := func(t *typ) *expr { return g.expr(s, t, size/2) }
	binary := func(names ...string) *expr { return primitive(t, pick(g, names...), operand(t), operand(t)) }
	switch {
	case t.Kind == tree.Bool:
		return g.test(s, size)
	case t.Kind == tree.String:
		return binary("join")
	case g.oneIn(6):
		from := g.scalar()
		if isInteger(from) || isWord(from) && t.Kind != tree.Real || from.Kind == tree.Real && t.Kind == tree.Int32 {
			if t.Kind != tree.Real || from.Kind == tree.Int32 {
				return primitive(t, "convert", operand(from))
			}
		}
		return primitive(t, "convert", operand(intType()))
	case isWord(t) && g.oneIn(4):
		distance := g.maybeHidden(integer(pick(g, 0, 1, 3, 7, 8, 31, 32, 33, 63, 64)))
		return primitive(t, pick(g, "shiftLeft", "shiftRight", "shiftSigned"), operand(t), bound(distance))
	case isWord(t):
		return binary("add", "subtract", "multiply", "and", "or", "xor", "add", "div", "mod")
	case g.oneIn(7):
		return primitive(t, pick(g, "negate", "abs"), operand(t))
	case t.Kind == tree.Real:
		return binary("add", "subtract", "multiply", "divide")
	case g.oneIn(4):
		return binary("div", "mod", "quot", "rem", "min", "max")
	}
	return binary("add", "add", "subtract", "multiply")
}

// test returns a condition that is seldom constant.
func (g *generator) test(s scope, size int) *expr {
	if size > 3 && g.oneIn(4) {
		first, second, constant := g.test(s, size/2), g.test(s, size/2), g.literal(boolType())
		if g.oneIn(2) {
			return conditional(first, constant, second)
		}
		return conditional(first, second, constant)
	}
	if t := g.someType(s); g.oneIn(3) && hasEquality(t) {
		return primitive(boolType(), "equal", g.expr(s, t, size/2), g.expr(s, t, size/2))
	}
	t := g.scalar()
	if t.Kind == tree.Bool {
		t = intType()
	}
	return primitive(boolType(), pick(g, "less", "atMost", "greater", "atLeast", "equal"), g.expr(s, t, size/2), g.expr(s, t, size/3))
}

// hasEquality leaves out the places that may hold functions: MLton fails to compile their comparison.
func hasEquality(t *typ) bool {
	if t.Kind == tree.Ref || t.Kind == tree.Array {
		contents := t.Args[0]
		if contents.Kind == tree.Data {
			return !slices.ContainsFunc(contents.Variants, func(v binding) bool { return v.Type != nil && v.Type.Contains(tree.LeafArrow) })
		}
		return !contents.Contains(tree.LeafArrow, tree.Data, tree.Variable, tree.Abstract)
	}
	return !t.Contains(tree.Real, tree.Arrow, tree.LeafArrow, tree.Data, tree.Variable, tree.Abstract)
}

// relatedTests tests one integer twice near one value, or steps it under a test, so that the
// first test nearly decides what follows.
func (g *generator) relatedTests(s scope, t *typ, size int) *expr {
	x, at := g.fresh(intType()), pick(g, 0, 0, 1, 5, maxInt-1, minInt+1)
	near := func() *expr { return integer(at + g.IntN(3) - 1) }
	test := func() *expr {
		return primitive(boolType(), pick(g, "less", "atMost", "greater", "atLeast", "equal"), x.Use(), near())
	}
	branch := func() *expr {
		step := primitive(x.Type, pick(g, "add", "subtract"), x.Use(), integer(1))
		return sequence(g.observe(conditional(test(), step, g.literal(x.Type))), g.expr(s, t, size/3))
	}
	return let(value(x, primitive(x.Type, "hide", near())), conditional(test(), branch(), branch()))
}
