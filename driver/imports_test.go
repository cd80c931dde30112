package driver

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// Data goes one way: a stage imports its own packages, the languages that it reads and writes, and
// internal/. A language imports no pass, and only the driver imports stages. Tests may import anything.
func TestImportOrder(t *testing.T) {
	mayImport := map[string][]string{ // for a package, or else for the nearest folder above it
		"internal":         {},
		"lib":              {},
		"runtime":          {},
		"elaborate/coreml": {},
		"defunctorize/xml": {},
		"ssa/ir":           {},
		"rssa/ir":          {"ssa/ir"},
		"elaborate":        {},
		"defunctorize":     {"elaborate/coreml"},
		"monomorph":        {"defunctorize/xml"},
		"closureconv":      {"defunctorize/xml", "ssa/ir"},
		"ssa":              {},
		"rssa":             {"ssa/ir"},
		"llvmgen":          {"ssa/ir", "rssa/ir"},
		"explorer":         {"ssa/ir", "rssa/report"},
		"driver/toolchain": {},
		"driver":           {"elaborate", "defunctorize", "monomorph", "closureconv", "ssa", "rssa", "llvmgen", "explorer", "lib", "runtime"},
		"cmd":              {"driver"},
	}
	within := func(folder string) func(string) bool {
		return func(parent string) bool { return strings.HasPrefix(folder+"/", parent+"/") }
	}
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "tests" || name == ".git" {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		owner := path.Dir(name)
		for owner != "." && mayImport[owner] == nil {
			owner = path.Dir(owner)
		}
		if owner == "." {
			t.Errorf("%s has no place in the order", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		allowed := append([]string{owner, "internal"}, mayImport[owner]...)
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "basalt/")
			if ours && !slices.ContainsFunc(allowed, within(imported)) {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
