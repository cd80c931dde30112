package check

import (
	"encoding/binary"
	"math"
	"math/big"
	"strconv"
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// literal gives a constant's type, and fills in its value once that type is settled.
func (c *checker) literal(literal *ast.Literal, value *coreml.Constant) *types.Type {
	class := types.Chars
	switch literal.Kind {
	case lexer.Int:
		class = types.Ints
	case lexer.Word:
		class = types.Words
	case lexer.Real:
		class = types.Reals
	}
	scalar := c.store.NewOverloaded(class)
	c.deferred = append(c.deferred, func() {
		if t := c.defaulted(scalar); t.Kind == types.Con {
			*value = c.constant(literal, t.Tycon)
		}
	})
	if literal.Kind == lexer.String {
		return c.from(c.store.Con(c.builtins.vector, scalar), literal.Pos)
	}
	return c.from(scalar, literal.Pos)
}

// defaulted resolves t, to its class's default if it is still overloaded.
func (c *checker) defaulted(t *types.Type) *types.Type {
	if t = types.Resolve(t); t.Kind == types.Unknown {
		b := &c.builtins
		for i, choice := range [...]*types.Type{b.int, b.word, b.real, b.char, b.string} {
			if t.Class&(1<<i) != 0 {
				c.store.Unify(t, choice)
				break
			}
		}
	}
	return types.Resolve(t)
}

// constant gives a literal's value at a scalar type, which for a string is that of its characters.
func (c *checker) constant(literal *ast.Literal, tc *types.Tycon) coreml.Constant {
	var value coreml.Constant
	var fits bool
	switch literal.Kind {
	case lexer.Int, lexer.Word:
		value, fits = integerConstant(literal.Text, tc)
	case lexer.Real:
		value, fits = realConstant(literal.Text, tc.Bits)
	default:
		value, fits = textConstant(literal, tc.Bits)
	}
	if !fits {
		what := "this constant"
		if literal.Kind == lexer.String {
			what = "a character of this string"
		}
		d := diag.Errorf(c.span(literal), "%s is out of range for type %s", what, c.tyconName(tc))
		if tc.Kind != coreml.Real {
			d = d.Detail("that type has %d bits", tc.Bits)
		}
		c.Report(d)
	}
	return value
}

func integerConstant(text string, tc *types.Tycon) (coreml.Constant, bool) {
	digits, negative := strings.CutPrefix(strings.ReplaceAll(text, "_", ""), "~")
	base := 10
	if rest := strings.TrimLeft(digits, "0w"); strings.HasPrefix(rest, "x") {
		digits, base = rest[1:], 16
	} else if strings.HasPrefix(rest, "b") {
		digits, base = rest[1:], 2
	} else {
		digits = strings.TrimPrefix(digits, "0w")
	}
	if tc.Kind == coreml.IntInf {
		value, _ := new(big.Int).SetString(digits, base)
		if negative {
			value.Neg(value)
		}
		return coreml.Constant{Kind: coreml.BigInt, Big: value}, true
	}
	magnitude, err := strconv.ParseUint(digits, base, tc.Bits)
	limit := uint64(1) << (tc.Bits - 1)
	if negative {
		return coreml.ScalarOf(tc.Bits, -magnitude), err == nil && magnitude <= limit
	}
	return coreml.ScalarOf(tc.Bits, magnitude), err == nil && (tc.Kind == coreml.Word || magnitude < limit)
}

func realConstant(text string, bits int) (coreml.Constant, bool) {
	value, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(text, "_", ""), "~", "-"), bits)
	if bits == 32 {
		return coreml.ScalarOf(bits, uint64(math.Float32bits(float32(value)))), err == nil
	}
	return coreml.ScalarOf(bits, math.Float64bits(value)), err == nil
}

func textConstant(literal *ast.Literal, bits int) (coreml.Constant, bool) {
	data, fits := make([]byte, 0, len(literal.Codes)*bits/8), true
	for _, code := range literal.Codes {
		if bits == 8 {
			data, fits = append(data, byte(code)), fits && code <= math.MaxUint8
		} else {
			data = binary.LittleEndian.AppendUint32(data, code)
		}
	}
	if literal.Kind == lexer.Char {
		return coreml.ScalarOf(bits, uint64(literal.Codes[0])), fits
	}
	return coreml.Constant{Kind: coreml.Bytes, Data: string(data)}, fits
}
