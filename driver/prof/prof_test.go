package prof

import (
	"strings"
	"testing"
)

// stackOf reads a stack from the outside in. A name with a dot is the library's.
func stackOf(text string) (frames []frame) {
	for name := range strings.FieldsSeq(text) {
		file := "a.sml"
		if strings.Contains(name, ".") {
			file = "$(SML_LIB)/b.sml"
		}
		frames = append([]frame{{name, file, 1}}, frames...)
	}
	return frames
}

func TestRecursionIsFolded(t *testing.T) {
	for stack, want := range map[string]string{
		"main even odd even odd leaf":           "main even odd leaf",
		"main walk List.app walk List.app leaf": "main walk List.app leaf",
		"main List.app rows List.app cell":      "main List.app rows List.app cell",
		"main List.map List.map f":              "main List.map f",
	} {
		var names []string
		for _, f := range foldRecursion(stackOf(stack)) {
			names = append(names, f.function)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s became %s", stack, got)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	p := &Profile{Options: Options{Top: 1}, total: 1, samples: []sample{{[]frame{{"</script><b>", "\x1b[2J.sml", 1}}, 1, ""}}}
	var page strings.Builder
	if err := p.WriteFlameGraph(&page); err != nil || strings.Contains(page.String(), "<b>") {
		t.Errorf("a name became markup (%v)", err)
	}
	if tables := p.Tables(); !strings.Contains(tables, "?[2J.sml:1") {
		t.Errorf("the tables are %q", tables)
	}
}
