package suite

import (
	"regexp"
	"strings"
	"testing"

	"basalt/tests/suite/suitetest"
)

func TestFind(t *testing.T) {
	folder := suitetest.Folder(t, map[string]string{
		"a.sml": "", "a.out": "", "b.2.sml": "", "twin.ml": "", "deeper/c.sml": "",
		"app.mlb":   `$(SML_LIB)/basis/basis.mlb local parts.mlb in "app.sml" end`,
		"parts.mlb": "part.sml", "part.sml": "", "app.sml": "",
	})
	for want, filter := range map[string]Filter{
		"a.sml app.mlb b.2.sml twin.ml": {},
		"a.sml app.mlb":                 {Run: regexp.MustCompile("^a")},
		"a.sml":                         {Run: regexp.MustCompile("^a"), Skip: regexp.MustCompile("p$")},
	} {
		programs, err := Find(filter, folder)
		var names []string
		for _, program := range programs {
			names = append(names, program.Name+program.Extension)
		}
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
	_, err := Find(Filter{Run: regexp.MustCompile("typo")}, folder)
	suitetest.WantError(t, err, "no programs")
}
