package sml

import (
	"strings"

	"basalt/tests/generator/tree"
)

// structure names the Basis structure of a type.
func structure(t *tree.Type) string {
	return [...]string{
		tree.Bool: "Bool", tree.Int32: "Int32", tree.Int64: "Int64", tree.BigInt: "IntInf", tree.Word8: "Word8",
		tree.Word32: "Word32", tree.Word64: "Word64", tree.Real: "Real", tree.String: "String", tree.List: "List",
		tree.Option: "Option", tree.Array: "Array", tree.Vector: "Vector", tree.Abstract: "",
	}[t.Kind]
}

// templates gives each primitive's text. $0 to $2 are its arguments, $S is the structure of the
// first one's type, and $R that of the result's.
func templates() map[string]string {
	templates := map[string]string{
		"hide": "$S.- ($0, zero$S)", "negate": "$S.~ $0", "abs": "$S.abs $0", "equal": "$0 = $1",
		"join": "join ($0, $1)", "mix": "mix ($0, $1)", "note": "note $0", "report": "report ()",
		"digest": "digest$S $0", "digestAll": "digest$S ($0, $1)",
		"load": "! $0", "store": "$0 := $1", "single": "$R.fromList [$0]",
		"element": "$S.sub ($0, Int32.toInt $1)", "update": "Array.update ($0, Int32.toInt $1, $2)",
		"tabulate": "$R.tabulate (Int32.toInt $0, $1 o Int32.fromInt)",
		"cons":     "$0 :: $1", "append": "clip $0 @ $1", "reverseOnto": "List.revAppend (clip $0, $1)",
		"map": "List.map $0 (clip $1)", "filter": "List.filter $0 (clip $1)",
	}
	for name, member := range map[string]string{
		"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "div": "div", "mod": "mod", "quot": "quot",
		"rem": "rem", "min": "min", "max": "max", "and": "andb", "or": "orb", "xor": "xorb",
		"less": "<", "atMost": "<=", "greater": ">", "atLeast": ">=",
	} {
		templates[name] = "$S." + member + " ($0, $1)"
	}
	for name, member := range map[string]string{"shiftLeft": "<<", "shiftRight": ">>", "shiftSigned": "~>>"} {
		templates[name] = "$S." + member + " ($0, Word.fromInt (Int32.toInt $1))"
	}
	return templates
}

func (p *printer) primitive(e *tree.Expr) string {
	first := e.FirstType()
	template := p.templates[e.Name]
	switch {
	case e.Name == "convert":
		template = conversion(first, e.Type)
	case e.Name == "hide" && first.Kind == tree.String:
		template = "$0 ^ zeroString"
	case e.Name == "equal" && first.Kind == tree.Real:
		template = "Real.== ($0, $1)"
	case e.Name == "multiply" && first.Kind == tree.BigInt:
		template = "bigProduct ($0, $1)"
	}
	return p.Fill(template, e, "$S", structure(first), "$R", structure(e.Type))
}

func conversion(from, to *tree.Type) string {
	suffix := func(t *tree.Type) string {
		if strings.HasPrefix(structure(t), "Word") {
			return "LargeInt"
		}
		return "Large"
	}
	switch {
	case from.Kind == tree.Real:
		return "Int32.fromInt (Real.floor $0)"
	case to.Kind == tree.Real:
		return "Real.fromInt (Int32.toInt $0)"
	}
	return "$R.from" + suffix(to) + " ($S.to" + suffix(from) + " $0)"
}

func literal(e *tree.Expr) string {
	text := strings.ReplaceAll(e.Name, "-", "~")
	switch e.Type.Kind {
	case tree.String:
		return `"` + e.Name + `"`
	case tree.Word8, tree.Word32, tree.Word64:
		text = "0w" + text
	case tree.Real:
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
	default:
	}
	return text + " : " + typeText(e.Type)
}

func typeText(t *tree.Type) string {
	switch t.Kind {
	case tree.Unit:
		return "unit"
	case tree.Int32, tree.Int64, tree.BigInt:
		return structure(t) + ".int"
	case tree.Word8, tree.Word32, tree.Word64:
		return structure(t) + ".word"
	case tree.Tuple:
		return "(" + tree.Joined(t.Args, " * ", typeText) + ")"
	case tree.Arrow, tree.LeafArrow:
		return "(" + tree.Joined(t.Args, " -> ", typeText) + ")"
	case tree.Ref:
		return typeText(t.Args[0]) + " ref"
	case tree.List, tree.Option, tree.Array, tree.Vector:
		return typeText(t.Args[0]) + " " + strings.ToLower(structure(t))
	case tree.Data, tree.Abstract:
		return t.Name
	case tree.Variable:
		return "'" + t.Name
	default:
		return strings.ToLower(structure(t))
	}
}
