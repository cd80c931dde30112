package format

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/symbol"
	"basalt/internal/source"
)

func expand(symbols *symbol.Table, text string, printOnly bool) (ast.Expr, *Error) {
	file := source.NewFile("f.ml", `"`+text+`"`)
	return Expand(symbols, text, source.Span{File: file, End: int32(len(file.Text))}, printOnly)
}

// calls lists the library functions that a tree names, in order.
func calls(v reflect.Value) (names []string) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if ident, ok := v.Interface().(*ast.Ident); ok && ident.Name.Prefix != nil {
			return []string{ident.Name.String()}
		}
		if _, isFile := v.Interface().(*source.File); !v.IsNil() && !isFile {
			return calls(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				names = append(names, calls(v.Field(i))...)
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			names = append(names, calls(v.Index(i))...)
		}
	}
	return names
}

func TestOneCallPerPart(t *testing.T) {
	for _, c := range []struct {
		text      string
		printOnly bool
		want      string
	}{
		{"%d%% of%, %s\n", true, "Print_.decimal Print_.decimal_text Print_.text Print_.string Print_.text"},
		{"%*.2f%5Ld", true, "Print_.star Print_.float Print_.int64"},
		{"@[<hov 2>%a@]", true, "Print_.indicate Print_.user Print_.indicate"},
		{"@[<v %d>", true, "Print_.indicate Print_.text Print_.decimal Print_.decimal_text Print_.indicate"},
		{"%s@:%c", false, "Print_.string Print_.indicate Print_.char Scan_.string Scan_.char"},
		{"%r", true, "Print_.reject Scan_.user"},
	} {
		e, err := expand(symbol.NewTable(), c.text, c.printOnly)
		if err != nil {
			t.Fatal(err)
		}
		if got := calls(reflect.ValueOf(e)); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%q calls %v, want %s", c.text, got, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"ab%":                    "f.ml:1:5 unexpected end of format",
		"ab %5z":                 `f.ml:1:7 invalid conversion "%z"`,
		"%(%d":                   `f.ml:1:6 unclosed sub-format, expected "%)"`,
		"%(%}":                   `f.ml:1:5 invalid conversion "%}"`,
		"%[a%b]":                 "f.ml:1:5 '%' alone is not accepted in character sets, use %% instead",
		"%[]":                    "f.ml:1:5 unexpected end of format",
		" %_a":                   `f.ml:1:3 '_' is incompatible with 'a' in "%_a"`,
		"%_*d":                   `f.ml:1:2 '*' is incompatible with '_' in "%_*d"`,
		"@[<%y>":                 `f.ml:1:6 invalid conversion "%y"`,
		"%99999999999999999999d": "f.ml:1:3 this number is too large",
		strings.Repeat("%(", 50): "f.ml:1:14 sub-formats nest more than 6 deep",
	} {
		_, err := expand(symbol.NewTable(), text, false)
		if err == nil {
			t.Errorf("%q is accepted", text)
		} else if _, reason, _ := strings.Cut(err.Message, `": `); err.Span.String()+" "+reason != want {
			t.Errorf("%q: %s %s, want %s", text, err.Span, reason, want)
		}
	}
}

func TestDigest(t *testing.T) {
	const text, want = "%x%5s %C%_d%_r%*.*g%Lu%[a]%l%{%o%}%_(%b%)@ %!", "%i%s%c%_r%i%i%f%Li%s%i%{%i%}%B"
	p := parser{text: text, end: len(text)}
	if got := digest(p.items("")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Every short text over the characters that matter is expanded, or refused at a place within it.
func TestShortTexts(t *testing.T) {
	symbols := symbol.NewTable()
	var try func(text string)
	try = func(text string) {
		if e, err := expand(symbols, text, false); err == nil && e == nil || err != nil && int(err.Span.End) > len(text)+2 {
			t.Errorf("%q gives %v and %v", text, e, err)
		}
		for i := 0; len(text) < 4 && i < 10; i++ {
			try(text + "%@[]<>(*1s"[i:i+1])
		}
	}
	try("")
}
