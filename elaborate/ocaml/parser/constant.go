package parser

import (
	"strconv"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/lexer"
)

func isConstant(kind lexer.Kind) bool {
	return kind == lexer.Int || kind == lexer.Float || kind == lexer.Char || kind == lexer.String
}

func (p *parser) constant() ast.Constant {
	switch literal := p.advance(); literal.Kind {
	case lexer.Char:
		return ast.Constant{Kind: ast.Char, Int: int64(literal.Text[0])}
	case lexer.String:
		return ast.Constant{Kind: ast.String, Text: literal.Text}
	case lexer.Float:
		text := strings.ToLower(strings.ReplaceAll(literal.Text, "_", ""))
		if strings.HasPrefix(text, "0x") && !strings.Contains(text, "p") {
			text += "p0"
		}
		value, _ := strconv.ParseFloat(text, 64) // too large is infinity
		return ast.Constant{Kind: ast.Float, Float: value, Text: literal.Text}
	default:
		return integer(literal)
	}
}

var integerTypes = [...]struct {
	name string
	bits int
}{ast.Int: {"int", 63}, ast.Int32: {"int32", 32}, ast.Int64: {"int64", 64}, ast.Nativeint: {"nativeint", 64}}

// integer decodes a literal. A decimal one may reach the size of the least integer; others may fill the sign bit.
func integer(literal *token) ast.Constant {
	digits := strings.ReplaceAll(literal.Text, "_", "")
	kind := ast.Int
	if suffix := strings.IndexByte("lLn", digits[len(digits)-1]); suffix >= 0 {
		kind, digits = ast.Int32+ast.ConstantKind(suffix), digits[:len(digits)-1]
	}
	base, bits := 10, integerTypes[kind].bits
	if strings.ContainsAny(digits, "xXoObB") {
		base = 0
	}
	value, err := strconv.ParseUint(digits, base, bits)
	if err != nil || base == 10 && value > 1<<(bits-1) {
		failf(literal.Span, "this number is too large for the type %s, which has %d bits", integerTypes[kind].name, bits)
	}
	return ast.Constant{Kind: kind, Int: wrap(int64(value), kind), Text: literal.Text}
}

func wrap(value int64, kind ast.ConstantKind) int64 {
	spare := 64 - integerTypes[kind].bits
	return value << spare >> spare
}

// applySign folds + - +. or -. into a constant, if that is a number of the right type.
func applySign(sign *token, c *ast.Constant) bool {
	dotted := sign.Kind == lexer.MinusDot || sign.Kind == lexer.PlusDot
	if c.Kind == ast.Char || c.Kind == ast.String || dotted && c.Kind != ast.Float {
		return false
	}
	if sign.Text[0] == '+' {
		return true
	}
	if c.Kind == ast.Float {
		c.Float = -c.Float
	} else {
		c.Int = wrap(-c.Int, c.Kind)
	}
	var negative bool
	if c.Text, negative = strings.CutPrefix(c.Text, "-"); !negative {
		c.Text = "-" + c.Text
	}
	return true
}
