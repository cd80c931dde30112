// Package format turns an OCaml format string into direct code. It imports only ast, source and symbol.
//
// A format is its text, a function that prints and one that scans. "%s: %a" becomes
//
//	{ Format_.seen_as_ = "%s: %a";
//	  print = (fun k x1 x2 x3 -> k (fun (o, target, result) ->
//	    Print_.string o x1; Print_.text o ": "; Print_.user o; result (x2 target x3)));
//	  scan = Scanner (fun k -> k (fun (s, _) -> let x1 = Scan_.string s ... in ... fun f -> f x1 x2 x3)) }
//
// which is a value, and whose ordinary ML type is the format6 that OCaml gives the literal.
// Each conversion is one call of a first-order function of lib/ocaml, so a use is small and links only what it needs.
package format

import (
	"fmt"
	"slices"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/symbol"
	"basalt/internal/source"
)

// Error is a mistake in a format.
type Error struct {
	Span    source.Span
	Message string
}

func (e *Error) Error() string { return e.Message }

// Expand gives the code for the literal at a span, whose contents are text. It is closed but for the
// library's private units. If the format is known never to reach Scanf, printOnly leaves out its scanner.
func Expand(symbols *symbol.Table, text string, at source.Span, printOnly bool) (ast.Expr, *Error) {
	p := parser{text: text, end: len(text)}
	items := p.items("")
	if p.fault != nil {
		return nil, &Error{narrow(at, text, p.fault.offset), fmt.Sprintf("invalid format %q: %s", text, p.fault.message)}
	}
	b := &builder{symbols: symbols, node: ast.Node{Span: at}}
	return b.format(text, items, printOnly), nil
}

func (b *builder) format(text string, items []item, printOnly bool) ast.Expr {
	record := &ast.Record{Node: b.node}
	field := func(name string, value ast.Expr) {
		record.Fields = append(record.Fields, ast.FieldExpr{Name: b.shared(name), Expr: value})
	}
	field("seen_as_", b.string(text))
	field("print", b.printer(items))
	if !printOnly || hasReader(items) {
		field("scan", &ast.Construct{Node: b.node, Name: b.shared("Scanner"), Arg: b.scanner(items)})
		return record
	}
	field("scan", &ast.Construct{Node: b.node, Name: b.shared("No_scanner")})
	readerless := &ast.ConType{Node: b.node, Name: b.shared("readerless")}
	for range 5 {
		readerless.Args = append(readerless.Args, &ast.AnyType{Node: b.node})
	}
	return &ast.Constraint{Node: b.node, Expr: record, Type: readerless}
}

// witness is a format with the type that the argument of a %( or %{ must have.
func (b *builder) witness(it *item) ast.Expr { return b.format(digest(it.inner), it.inner, false) }

// narrow gives the character at an offset of a literal's text, or the whole literal if escapes come before it.
func narrow(literal source.Span, text string, offset int) source.Span {
	if literal.File == nil || !strings.HasPrefix(literal.File.Text[literal.Start:literal.End], `"`+text[:offset]) {
		return literal
	}
	literal.Start += int32(offset) + 1
	literal.End = literal.Start + 1
	return literal
}

func hasReader(items []item) bool {
	return slices.ContainsFunc(items, func(it item) bool { return it.letter == 'r' || it.letter == '(' && hasReader(it.inner) })
}

// digest is the shortest format with the type of some items, as %{ prints it.
func digest(items []item) string {
	var text strings.Builder
	for _, it := range items {
		switch {
		case it.kind != conversion:
		case !it.ignored:
			for _, size := range []int{it.width, it.precision} {
				if size == star {
					text.WriteString("%i")
				}
			}
			text.WriteString(it.digest())
		case it.letter == 'r':
			text.WriteString("%_r")
		case it.letter == '(':
			text.WriteString(digest(it.inner))
		}
	}
	return text.String()
}

// digest stands for the type of a conversion's value. It is empty for an unknown letter.
func (it *item) digest() string {
	switch it.letter {
	case 'd', 'i', 'u', 'x', 'X', 'o', 'l', 'n', 'L', 'N':
		if it.size != 0 {
			return "%" + string(it.size) + "i"
		}
		return "%i"
	case 'f', 'e', 'E', 'g', 'G', 'F', 'h', 'H':
		return "%f"
	case 's', 'S', '[':
		return "%s"
	case 'c', 'C':
		return "%c"
	case 'b', 'B':
		return "%B"
	case 'a', 't', 'r':
		return "%" + string(it.letter)
	case '(':
		return "%(" + digest(it.inner) + "%)"
	case '{':
		return "%{" + digest(it.inner) + "%}"
	}
	return ""
}

// integerName is the function of Print_ and of Scan_ for an integer conversion.
func (it *item) integerName() string {
	switch it.size {
	case 'l':
		return "int32"
	case 'L':
		return "int64"
	case 'n':
		return "nativeint"
	}
	return "int"
}
