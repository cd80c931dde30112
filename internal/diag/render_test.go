package diag

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"basalt/internal/source"
)

func spanOf(file *source.File, part string) source.Span {
	start := strings.Index(file.Text, part)
	return source.Span{File: file, Start: int32(start), End: int32(start + len(part))}
}

func TestRender(t *testing.T) {
	file := source.NewFile("a.sml", "val é = 1\r\n\tval x = f\n  y\nend")
	wide := source.NewFile("b.sml", "日本\x1b\t語e\u0301!")
	tests := []struct {
		name string
		d    Diagnostic
		want string
	}{
		{"no place", Errorf(source.Span{}, "bad flag"), "basalt: error: bad flag\n"},
		{"columns count characters", Warningf(spanOf(file, "= 1"), "odd"),
			"a.sml:1:7: warning: odd\n    1 | val é = 1\n      |       ^~~\n"},
		{"tabs, and a span of two lines", Errorf(spanOf(file, "f\n  y"), "no"),
			"a.sml:2:10: error: no\n    2 |     val x = f\n      |             ^\n    3 |   y\n      |   ~\n"},
		{"notes, and the end of the file", Errorf(source.Span{File: file, Start: 29, End: 29}, "no").Detail("why").With(spanOf(file, "y"), "here"),
			"a.sml:4:3: error: no\n    3 |   y\n      |   - here\n    4 | end\n      |   ^\n  why\n"},
		{"a line directive", Errorf(spanOf(file.Relocated("b.grm", 13, 70, 5), "x"), "no"),
			"b.grm:70:9: error: no\n   70 |     val x = f\n      |         ^\n"},
		{"wide characters before a tab, and in another file", Errorf(spanOf(file, "end"), "no").With(spanOf(wide, "語e\u0301"), "here"),
			"a.sml:4:1: error: no\n    4 | end\n      | ^~~\nb.sml:1:5: note: here\n    1 | 日本\ufffd   語e\u0301!\n      |         ---\n"},
	}
	for _, test := range tests {
		if diff := cmp.Diff(test.want, Render([]Diagnostic{test.d})); diff != "" {
			t.Errorf("%s:\n%s", test.name, diff)
		}
	}
}

func TestRenderCutsLongLines(t *testing.T) {
	file := source.NewFile("a.sml", strings.Repeat("a", 5000)+"XY"+strings.Repeat("b", 5000))
	lines := strings.Split(Render([]Diagnostic{Errorf(spanOf(file, "XY"), "no")}), "\n")
	if len(lines[1]) > 200 || strings.Index(lines[1], "XY") != strings.Index(lines[2], "^~") {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

func TestWarningsDoNotCrowdOutErrors(t *testing.T) {
	all := append(slices.Repeat([]Diagnostic{Warningf(source.Span{}, "w")}, shownLimit+7), Errorf(source.Span{}, "e"))
	if text := Render(all); !strings.HasSuffix(text, "basalt: error: e\nbasalt: 7 more warnings are not shown\n") || !HasErrors(all) || HasErrors(all[:9]) {
		t.Errorf("the text ends %q", text[len(text)-80:])
	}
}

func TestStyles(t *testing.T) {
	d := Errorf(spanOf(source.NewFile("a.sml", "é x"), "x"), "no").Add(Note{Message: "é -> int", Marks: []Range{{6, 9}}}).Help("fix")
	for style, want := range map[Style]string{
		{}:            "  é -> int\n       ^^^\n  help: fix\n",
		{Color: true}: "  é -> \x1b[1;31mint\x1b[0m\n  \x1b[1;32mhelp:\x1b[0m fix\n",
		{JSON: true}: `{"severity":"error","message":"no","location":{"file":"a.sml","line":1,"column":3,"endLine":1,"endColumn":4},` +
			`"notes":[{"kind":"note","message":"é -> int","highlights":[[5,8]]},{"kind":"help","message":"fix"}],` +
			`"rendered":"a.sml:1:3: error: no\n    1 | é x\n      |   ^\n  é -> int\n       ^^^\n  help: fix\n"}` + "\n",
	} {
		if got := style.Render([]Diagnostic{d}); !strings.HasSuffix(got, want) {
			t.Errorf("%+v gives %q", style, got)
		}
	}
}
