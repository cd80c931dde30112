package check_test

import (
	"flag"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"basalt/elaborate/ocaml/lower"
	"basalt/elaborate/ocaml/project"
	"basalt/elaborate/symbol"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/lib"
)

var update = flag.Bool("update", false, "rewrite the want files of testdata/*.txtar")

// errorsOf checks the program in the current folder.
func errorsOf(t *testing.T) []diag.Diagnostic {
	t.Helper()
	units, diagnostics := project.Find([]string{"."})
	program := project.Load(units, lib.FS, symbol.NewTable())
	if program.Checker != nil {
		program.Checker.Standard = lower.Standard
		diagnostics = append(diagnostics, limit.Catch(func() { program.Check() })...)
	}
	return slices.DeleteFunc(append(program.Diagnostics, diagnostics...), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

// TestPrograms checks each file NAME.ml of the archives as a program, with any other files whose names
// start with NAME/. If there is a NAME.want, that is the text of the errors. Otherwise there is one error on
// each line that has the comment ERROR, and no other.
func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range paths {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, main := range archive.Files {
			if name, ok := strings.CutSuffix(main.Name, ".ml"); ok && path.Dir(name) == "." {
				t.Run(path.Base(file)+"/"+name, func(t *testing.T) { runProgram(t, archive, name) })
			}
		}
		if *update {
			if err := os.WriteFile(file, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func runProgram(t *testing.T, archive *txtar.Archive, name string) {
	t.Chdir(t.TempDir())
	var want *txtar.File
	sources := &txtar.Archive{}
	for i, file := range archive.Files {
		if file.Name == name+".want" {
			want = &archive.Files[i]
		} else if file.Name == name+".ml" || path.Dir(file.Name) == name {
			sources.Files = append(sources.Files, txtar.File{Name: path.Base(file.Name), Data: file.Data})
		}
	}
	if err := txtar.Write(sources, "."); err != nil {
		t.Fatal(err)
	}
	switch errors := errorsOf(t); {
	case want == nil:
		compareWithMarks(t, sources, errors)
	case *update:
		want.Data = []byte(diag.Render(errors))
	case diag.Render(errors) != string(want.Data):
		t.Errorf("got:\n%s\nwant:\n%s", diag.Render(errors), want.Data)
	}
}

func compareWithMarks(t *testing.T, sources *txtar.Archive, errors []diag.Diagnostic) {
	for _, file := range sources.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if !strings.Contains(line, "(* ERROR *)") {
				continue
			}
			at := slices.IndexFunc(errors, func(d diag.Diagnostic) bool {
				return d.Span.LineNumber() == i+1 && filepath.Base(d.Span.File.Name) == file.Name
			})
			if at < 0 {
				t.Errorf("%s:%d: no error in: %s", file.Name, i+1, line)
			} else {
				errors = slices.Delete(errors, at, at+1)
			}
		}
	}
	if len(errors) > 0 {
		t.Errorf("unexpected:\n%s", diag.Render(errors))
	}
}

// The library is checked on demand, so a fault in it shows only to a program that names the faulty unit.
func TestEveryLibraryUnitChecks(t *testing.T) {
	files, err := fs.Glob(lib.FS, "ocaml/*.ml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no library: %v", err)
	}
	program := project.Load(nil, lib.FS, symbol.NewTable())
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".ml")
		program.Checker.Check(program.Checker.Unit(strings.ToUpper(name[:1])+name[1:], true))
	}
	if diag.HasErrors(program.Diagnostics) {
		t.Error(diag.Render(program.Diagnostics))
	}
}
