package ocaml

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"basalt/tests/generator/tree"
)

// typeName gives the OCaml type that stands for a kind. A program need not mean what it means in
// Standard ML: it is only compared with itself.
func typeName(t *tree.Type) string {
	return [...]string{
		tree.Unit: "unit", tree.Bool: "bool", tree.Int32: "int", tree.Int64: "int64", tree.BigInt: "int", tree.Word8: "char",
		tree.Word32: "int32", tree.Word64: "nativeint", tree.Real: "float", tree.String: "string", tree.List: "list",
		tree.Option: "option", tree.Ref: "ref", tree.Array: "array", tree.Vector: "array", tree.Abstract: "",
	}[t.Kind]
}

// module names the module with a type's arithmetic.
func module(t *tree.Type) string {
	if t.Kind == tree.Word8 {
		return "Byte"
	}
	return capitalised(typeName(t))
}

func capitalised(name string) string {
	first := min(1, len(name))
	return strings.ToUpper(name[:first]) + name[first:]
}

// templates gives each primitive's text. $0 to $2 are its arguments, $T is the first one's type,
// $S its module, and $R that of the result's.
func templates() map[string]string {
	templates := map[string]string{
		"hide": "$S.sub $0 ($S.of_int zero)", "negate": "$S.neg $0", "abs": "$S.abs $0", "convert": "$R.of_int ($S.to_int $0)",
		"equal": "$0 = $1", "less": "$0 < $1", "atMost": "compare $0 $1 <= 0", "greater": "$0 > $1", "atLeast": "$0 >= $1",
		"min": "min $0 $1", "max": "max $0 $1", "mod": "let a, b = $0, $1 in $S.(rem (add (rem a b) b) b)",
		"join": "join $0 $1", "mix": "mix $0 $1", "note": "note $0", "report": "report ()",
		"digest": "digest_$T $0", "digestAll": "digest_$T $0 $1",
		"load": "! $0", "store": "$0 := $1", "single": "[| $0 |]",
		"element": "$0.($1)", "update": "$0.($1) <- $2", "tabulate": "Array.init $0 $1",
		"cons": "$0 :: $1", "append": "clip $0 @ $1", "reverseOnto": "List.rev_append (clip $0) $1",
		"map": "List.map $0 (clip $1)", "filter": "List.filter $0 (clip $1)",
	}
	for name, member := range map[string]string{
		"add": "add", "subtract": "sub", "multiply": "mul", "divide": "div", "div": "div", "quot": "div",
		"rem": "rem", "and": "logand", "or": "logor", "xor": "logxor",
	} {
		templates[name] = "$S." + member + " $0 $1"
	}
	for name, member := range map[string]string{"shiftLeft": "shift_left", "shiftRight": "shift_right_logical", "shiftSigned": "shift_right"} {
		templates[name] = "$S." + member + " $0 ($1 land 31)"
	}
	return templates
}

func (p *printer) primitive(e *tree.Expr) string {
	first := e.FirstType()
	template := p.templates[e.Name]
	switch {
	case e.Name == "convert" && first.Kind == tree.Real: // the result is unspecified out of range
		template = "let x = $0 in if abs_float x < 4e18 then truncate x else 0"
	case e.Name == "hide" && first.Kind == tree.String:
		template = "$0 ^ zero_string"
	case e.Name == "equal" && (first.Kind == tree.Ref || first.Kind == tree.Array):
		template = "$0 == $1"
	}
	return p.Fill(template, e, "$T", typeName(first), "$S", module(first), "$R", module(e.Type))
}

func literal(e *tree.Expr) string {
	switch e.Type.Kind {
	case tree.Bool:
		return e.Name
	case tree.String:
		return `"` + e.Name + `"`
	case tree.Real:
		if strings.ContainsAny(e.Name, ".e") {
			return e.Name
		}
		return e.Name + "."
	default:
		n, _ := new(big.Int).SetString(e.Name, 10)
		return integer(e.Type.Kind, int64(n.And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()))
	}
}

func integer(kind tree.Kind, n int64) string {
	const near, shift = 300, 1<<62 - 1<<31
	switch {
	case kind == tree.Word8:
		return fmt.Sprintf(`'\%03d'`, n)
	case kind == tree.Word32:
		return fmt.Sprint(int32(n), "l")
	case kind == tree.Int64:
		return fmt.Sprint(n, "L")
	case kind == tree.Word64:
		return fmt.Sprint(n, "n")
	case kind == tree.Int32 && n > math.MaxInt32-near: // an edge of 32 bits becomes that of 63
		n += shift
	case kind == tree.Int32 && n < math.MinInt32+near:
		n -= shift
	}
	return fmt.Sprint(n << 1 >> 1)
}

func typeText(t *tree.Type) string {
	switch t.Kind {
	case tree.Tuple:
		return "(" + tree.Joined(t.Args, " * ", typeText) + ")"
	case tree.Arrow, tree.LeafArrow:
		return "(" + tree.Joined(t.Args, " -> ", typeText) + ")"
	case tree.Ref, tree.List, tree.Option, tree.Array, tree.Vector:
		return typeText(t.Args[0]) + " " + typeName(t)
	case tree.Data, tree.Abstract, tree.Variable:
		return t.Name
	default:
		return typeName(t)
	}
}
