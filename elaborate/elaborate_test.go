package elaborate_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"basalt/elaborate"
	"basalt/elaborate/coreml"
	"basalt/internal/diag"
	"basalt/lib"
)

var update = flag.Bool("update", false, "rewrite the .want files of testdata/*.txtar")

// elaborated runs the front end, and checks the CoreML that it gives.
func elaborated(t *testing.T, options elaborate.Options) (*coreml.Program, []diag.Diagnostic) {
	t.Helper()
	if options.Library == nil {
		options.Library = lib.FS
	}
	program, diagnostics := elaborate.Program(options)
	if (program == nil) != diag.HasErrors(diagnostics) {
		t.Fatalf("the program and its diagnostics disagree:\n%s", diag.Render(diagnostics))
	}
	if program != nil {
		if err := coreml.Check(program); err != nil {
			t.Errorf("ill-formed CoreML: %v", err)
		}
	}
	return program, diagnostics
}

// inline gives the options for a program of one file.
func inline(t *testing.T, text string) elaborate.Options {
	t.Helper()
	name := filepath.Join(t.TempDir(), "a.sml")
	write(t, name, text)
	return elaborate.Options{Files: []string{name}}
}

var (
	markPattern   = regexp.MustCompile(`\(\* (ERROR|WARNING) (.*?) \*\)`)
	optionPattern = regexp.MustCompile(`\(\* -([a-z-]+) (.*?) \*\)`)
)

// TestPrograms elaborates each file at the top of each archive in testdata, and each FOLDER/main.mlb.
// A comment (* ERROR text *) or (* WARNING text *) expects a diagnostic on its line that holds the
// text, and no others may come. A comment (* -flag value *) sets an option. If there is a file
// NAME.want, it instead holds the rendered diagnostics or, if there are none, the program's own CoreML.
func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no archives", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := txtar.Write(archive, "."); err != nil {
				t.Fatal(err)
			}
			for _, file := range archive.Files {
				if filepath.Base(file.Name) == "main.mlb" || filepath.Dir(file.Name) == "." && filepath.Ext(file.Name) == ".sml" {
					t.Run(file.Name, func(t *testing.T) { runProgram(t, archive, file) })
				}
			}
		})
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func runProgram(t *testing.T, archive *txtar.Archive, main txtar.File) {
	options := elaborate.Options{Files: []string{main.Name}}
	for _, option := range optionPattern.FindAllStringSubmatch(string(main.Data), -1) {
		if list := map[string]*[]string{
			"default-ann": &options.DefaultAnnotations, "disable-ann": &options.DisabledAnnotations,
			"default-type": &options.DefaultTypes,
		}[option[1]]; list != nil {
			*list = append(*list, option[2])
		} else if option[1] == "mlb-path-map" {
			options.Paths = append(options.Paths, elaborate.PathSetting{Map: option[2]})
		} else {
			name, value, _ := strings.Cut(option[2], " ")
			options.Paths = append(options.Paths, elaborate.PathSetting{Name: name, Value: value})
		}
	}
	program, diagnostics := elaborated(t, options)
	if i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == main.Name+".want" }); i >= 0 {
		got := diag.Render(diagnostics)
		if got == "" {
			_, own, _ := strings.Cut(program.String(), "val ownCode : unit = ()\n")
			got, _, _ = strings.Cut(own, "val _ = Toplevel_.finish")
		}
		if *update {
			archive.Files[i].Data = []byte(got)
		}
		if diff := cmp.Diff(string(archive.Files[i].Data), got); diff != "" {
			t.Error(diff)
		}
		return
	}
	for _, file := range archive.Files {
		if folder := filepath.Dir(main.Name); file.Name == main.Name || strings.HasPrefix(file.Name, folder+"/") {
			diagnostics = withoutMarked(t, file, diagnostics)
		}
	}
	if len(diagnostics) > 0 {
		t.Errorf("unexpected:\n%s", diag.Render(diagnostics))
	}
}

// withoutMarked removes the diagnostics that a file's comments expect.
func withoutMarked(t *testing.T, file txtar.File, diagnostics []diag.Diagnostic) []diag.Diagnostic {
	for n, line := range strings.Split(string(file.Data), "\n") {
		for _, mark := range markPattern.FindAllStringSubmatch(line, -1) {
			place := fmt.Sprintf("%s:%d:", file.Name, n+1)
			i := slices.IndexFunc(diagnostics, func(d diag.Diagnostic) bool {
				text := d.Message
				for _, note := range d.Notes {
					text += "\n" + note.Message
				}
				return strings.HasPrefix(d.Span.String(), place) && d.Severity.String() == strings.ToLower(mark[1]) && strings.Contains(text, mark[2])
			})
			if i < 0 {
				t.Errorf("%s missing %s", place, mark[0])
			} else {
				diagnostics = slices.Delete(diagnostics, i, i+1)
			}
		}
	}
	return diagnostics
}

func TestEncodings(t *testing.T) {
	program, diagnostics := elaborated(t, inline(t, "\ufeff(* λ *)\r\nval\ts = \"é\t\\\r\n  \\!\"\r\n\f"))
	if want := `val s : char8 vector = "\u00e9\t!"`; program == nil || !strings.Contains(program.String(), want) {
		t.Errorf("no %s; %s", want, diag.Render(diagnostics))
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]elaborate.Options{
		"no such default type":                  {DefaultTypes: []string{"int7"}},
		"unknown annotation fast":               {DefaultAnnotations: []string{"fast true"}},
		"takes one of: ignore, warn, error":     {DefaultAnnotations: []string{"redundantMatch loud"}},
		"cannot read the path map absent":       {Paths: []elaborate.PathSetting{{Map: "absent"}}},
		"cannot read absent.sml: no such file":  {Files: []string{"absent.sml"}},
		"notes.txt is neither an ML Basis file": {Files: []string{"notes.txt"}},
	} {
		if _, diagnostics := elaborated(t, options); !strings.Contains(diag.Render(diagnostics), want) {
			t.Errorf("no %q in %q", want, diag.Render(diagnostics))
		}
	}
}

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	const project = "-- main.mlb --\n$(SML_LIB)/basis/basis.mlb sub/a.mlb b.sml sub/../sub/a.mlb b.sml\n-- sub/a.mlb --\ngenerated.sig\n"
	if err := txtar.Write(txtar.Parse([]byte(project)), "."); err != nil {
		t.Fatal(err)
	}
	files, diagnostics := elaborate.Files(elaborate.Options{Files: []string{"main.mlb"}, Library: lib.FS})
	if want := []string{"main.mlb", "sub/a.mlb", "sub/generated.sig", "b.sml"}; !slices.Equal(files, want) {
		t.Errorf("got %v, want %v\n%s", files, want, diag.Render(diagnostics))
	}
}

func TestLibraryIsElaboratedOnDemand(t *testing.T) {
	options := inline(t, "val f = fn length => ListPair.zip length")
	lazy, _ := elaborated(t, options)
	if text := lazy.String(); !strings.Contains(text, "ListPair.zip") || strings.Contains(text, "Date.") {
		t.Error("the program does not hold just the structures that it names")
	}
	options.Eager = true
	if eager, _ := elaborated(t, options); eager == nil || !strings.Contains(eager.String(), "Date.") {
		t.Error("Eager does not elaborate the whole library")
	}
}
