// Package project finds the compilation units of an OCaml program, has them checked, and puts them in the order
// in which they run. It imports the OCaml parser and checker, elaborate/{symbol,types} and internal/.
package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// Unit is the files of a module. Either may be empty.
type Unit struct {
	Name                      string
	Interface, Implementation string
}

// Files lists the unit's files, the interface first.
func (u *Unit) Files() []string {
	return slices.DeleteFunc([]string{u.Interface, u.Implementation}, func(name string) bool { return name == "" })
}

var generators = map[string]string{".mll": "ocamllex", ".mly": "ocamlyacc"}

func isSource(name string) bool { return filepath.Ext(name) == ".ml" || filepath.Ext(name) == ".mli" }

// IsInput reports whether a name on the command line stands for OCaml: a source, a grammar, or a folder with either.
func IsInput(name string) bool {
	return isSource(name) || generators[filepath.Ext(name)] != "" || len(filesIn(name)) > 0
}

// filesIn lists a folder's OCaml files by name, less hidden ones, which editors leave.
func filesIn(folder string) (files []string) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' && (isSource(name) || generators[filepath.Ext(name)] != "") {
			files = append(files, filepath.Join(folder, name))
		}
	}
	return files
}

// Find gives the units of some files and folders, in the order of their .ml files. It reads no source.
func Find(inputs []string) ([]*Unit, []diag.Diagnostic) {
	f := &finder{byName: map[string]*Unit{}}
	var files []string
	for _, input := range inputs {
		if within := filesIn(input); within != nil {
			files = append(files, within...)
		} else {
			files = append(files, input)
		}
	}
	var others []string
	for _, file := range files {
		switch extension := filepath.Ext(file); {
		case extension == ".ml":
			f.add(file)
		case extension == ".mli":
			others = append(others, file)
		case generators[extension] == "":
			f.errorf("%s is not OCaml, and a program is written in one language", file)
		case exists(stem(file) + ".ml"):
			f.add(stem(file) + ".ml")
		default:
			f.errorf("%s has no .ml file beside it; run `%s %s` first", file, generators[extension], file)
		}
	}
	for _, file := range others {
		f.add(file)
	}
	for _, unit := range f.units {
		if beside := stem(unit.Implementation) + ".mli"; unit.Interface == "" && exists(beside) {
			unit.Interface = beside
		}
	}
	return f.units, f.diagnostics
}

type finder struct {
	units       []*Unit
	byName      map[string]*Unit
	diagnostics []diag.Diagnostic
}

func (f *finder) errorf(format string, args ...any) {
	f.diagnostics = append(f.diagnostics, diag.Errorf(source.Span{}, format, args...))
}

func (f *finder) add(file string) {
	name := unitName(file)
	unit := f.byName[name]
	if unit == nil {
		unit = &Unit{Name: name}
		f.byName[name], f.units = unit, append(f.units, unit)
	}
	slot := &unit.Implementation
	if filepath.Ext(file) == ".mli" {
		slot = &unit.Interface
	}
	if *slot == "" {
		*slot = file
	} else if !isSameFile(*slot, file) {
		f.errorf("%s and %s are both the module %s", *slot, file, name)
	}
}

// unitName gives the module that a file is: its name up to the first dot, capitalized.
func unitName(file string) string {
	base, _, _ := strings.Cut(filepath.Base(file), ".")
	return lexer.Capitalize(base)
}

func stem(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) }

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return a == b || os.SameFile(first, second)
}
