package parser

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/symbol"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/source"
)

func parse(text string) (*ast.Structure, []diag.Diagnostic) {
	return Implementation(source.NewFile("a.ml", text), symbol.NewTable())
}

// shape prints a tree without its places and attributes.
func shape(v reflect.Value) string {
	if v.IsZero() {
		return "-"
	}
	switch part := v.Interface().(type) {
	case source.Span, ast.Node:
		return "-"
	case ast.Constant:
		if part.Kind != ast.String {
			return fmt.Sprint(part.Kind, part.Int, part.Float)
		}
	case *symbol.Symbol:
		return part.Text
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return shape(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, shape(v.Field(i)))
		}
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, shape(v.Index(i)))
		}
	default:
		return fmt.Sprintf("%#v", v)
	}
	return v.Type().Name() + "(" + strings.Join(parts, " ") + ")"
}

func TestSameTree(t *testing.T) {
	for _, pair := range [][2]string{
		{"a := b, c || d && e = f @ g :: h + i * j ** k", "a := (b, (c || (d && (e = (f @ (g :: (h + (i * (j ** k)))))))))"},
		{"a - b - c ^ d ^ e lsl f lsl g", "((a - b) - c) ^ (d ^ (e lsl (f lsl g)))"},
		{"- f x ** y, f -1, -(1), -. x", "(~- (f x)) ** y, (-) f 1, -1, ~-. x"},
		{"if a then b := c, d; e", "(if a then (b := (c, d))); e"},
		{"if a then if b then c else d", "if a then (if b then c else d)"},
		{"1 + if a then b else c + 2", "1 + (if a then b else (c + 2))"},
		{"a + let x = b in c; d", "a + (let x = b in (c; d))"},
		{"match a with A -> match b with B -> c | C -> d", "match a with A -> (match b with B -> c | C -> d)"},
		{"1 + a.b <- c, d", "1 + (a.b <- (c, d))"},
		{"f !a.b ~l:c.d e ## g.h", "f ((!a).b) ~l:(c.d) (e ## (g.h))"},
		{"a.(i).[j] <- b.{1,2}", "String.set (Array.get a i) j (Bigarray.Array2.get b 1 2)"},
		{"a.M.%{i;j} <- b.%(k)", "M.( .%{;..}<- ) a [|i;j|] (( .%() ) b k)"},
		{"f ~x ?y ~(z : t) {M.w}", "f ~x:x ?y:y ~z:(z : t) {M.w = w}"},
		{"let* x and+ f y = z in w", "let* x = x and+ f = fun y -> z in w"},
		{"function A x :: r, B | _ as y, z -> .", "function ((((A x) :: r), B) | _ as y), z -> ."},
		{"type t = a:b * c d -> ?e:f -> g as 'h", "type t = (a:(b * (c d)) -> (?e:f -> g)) as 'h"},
		{"module type S = A -> B with type t = u", "module type S = functor (_ : A) -> (B with type t = u)"},
		{"module F (X : S) () : T = G (X) ()", "module F = functor (X : S) -> functor () -> ((G (X)) () : T)"},
		{"let[@a] x [@b [c]] = begin[@d] 1 [@e] end [@@f] [@@g: h]", "let x = 1"},
		{"(* \"*)\" '\"' {x|*)|x} (* *) *) \"\\065\\x42\\o103\\u{e9}\\\r\n  \\q\r\n\"", "{id|ABCé\\q\n|id}"},
		{"0x7fff_ffff_ffff_ffff, 4611686018427387904, 0xffffffffl, 010, 0x1.8", "-1, -4611686018427387904, -1l, 0b1010, 15e-1"},
		{"let rec effect x = effect x", "let rec \\#effect = fun x -> effect x"},
		{"\\#x, e\u0301te\u0301, E\u0301", "x, été, É"},
	} {
		var shapes [2]string
		for i, text := range pair {
			tree, errors := parse(text)
			if errors != nil {
				t.Fatal(diag.Render(errors))
			}
			shapes[i] = shape(reflect.ValueOf(tree))
		}
		if shapes[0] != shapes[1] {
			t.Errorf("%s\n%s\n%s", pair[0], shapes[0], shapes[1])
		}
	}
}

var mistakes = [][]string{ // a text, and parts of its messages
	{"let x = (1 + 2\nlet y = 3", "a.ml:2:1: error: syntax error: expected `)`, found `let`", "this `(` has no `)`"},
	{"let f () = g ();\nlet y = 3", "must not end with `;`"},
	{"let x = )\nlet y = 1\nlet z = ]", "a.ml:1:9: error", "a.ml:3:9: error"},
	{"module A = struct\n  module B = struct\n    let x = 1\nend", "by the indentation, this `struct`"},
	{"let x = if a then b; c else d", "a `;` ends an `if`"},
	{"let x = 1\nlet y = 2 in y", "put `;;` before it"},
	{"let x = Some 1 2", "a constructor takes one argument"},
	{"let method = 1", "`method` is a reserved word"},
	{"let x = 1 (* (* *)", "a.ml:1:11: error: this comment is not closed"},
	{"let x = \"a\nlet y = \"b\"", "a.ml:1:9: error: the string on line 2 is not closed"},
	{"let x = 4611686018427387905", "too large for the type int"},
	{"let x = '\\256'", "out of range"},
	{"let x =\n# 12 \"b.mll\"\n   )", "b.mll:12:4: error"},
	{"class c = object end", "a.ml:1:1: error: classes and objects are not supported"},
	{"let f x = x#m", "objects are not supported"},
	{"type t = < m : int >", "objects are not supported"},
	{"let x = try f () with effect E, k -> 1", "effect handlers are not supported"},
	{"let%lwt x = [%e]", "a.ml:1:4: error: ppx extensions are not supported"},
}

func TestMistakes(t *testing.T) {
	for _, mistake := range mistakes {
		_, errors := parse(mistake[0])
		for _, part := range mistake[1:] {
			if shown := diag.Render(errors); !strings.Contains(shown, part) {
				t.Errorf("no %q in:\n%s", part, shown)
			}
		}
	}
}

func TestLengthIsNotDepth(t *testing.T) {
	const n = limit.Nesting + 1
	long := "[" + strings.Repeat("1;", n) + "];;" + strings.Repeat("();", n) + " ;; function 0" + strings.Repeat("|1", n) + "->()"
	if _, errors := parse(long); errors != nil {
		t.Error(errors[0].Message)
	}
	for _, level := range []string{"(", "1+", "{"} {
		if _, errors := parse(strings.Repeat(level, n)); len(errors) != 1 || !strings.Contains(errors[0].Message, "nested more than") {
			t.Errorf("%s is not stopped by the limit", level)
		}
	}
}

func FuzzOCaml(f *testing.F) {
	for _, mistake := range mistakes {
		f.Add(mistake[0])
	}
	f.Add("module type S = sig type +'a t = private A of 'a | B : {x : 'b. 'b} -> [< `C of & int > `C] t val ( .%{;..}<- ) : l:M.(t) -> _ end with module X := F(Y)")
	f.Add("let rec f ?(x = 1) (type a) : t = function M.{a; _} | lazy 'a'..'z' -> (module X : S) | exception E -> {r with a = {|s|}}.(0)")
	f.Fuzz(func(t *testing.T, text string) {
		structure, errors := parse(text)
		signature, interfaceErrors := Interface(source.NewFile("a.mli", text), symbol.NewTable())
		if (structure == nil) == (errors == nil) || (signature == nil) == (interfaceErrors == nil) {
			t.Error("want a tree or errors")
		}
		for _, d := range append(errors, interfaceErrors...) {
			if shown := diag.Render([]diag.Diagnostic{d}); d.Span.File == nil {
				t.Errorf("an error has no place:\n%s", shown)
			}
		}
	})
}
