package project

import (
	"io/fs"
	"path"
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/check"
	"basalt/elaborate/ocaml/parser"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/parallel"
	"basalt/internal/source"
)

// libraryFolder holds the standard library, within $(SML_LIB).
const libraryFolder = "ocaml"

// Program is a user's units, parsed, and a library whose units are parsed when they are first named.
type Program struct {
	Checker     *check.Program // nil if a file of the user's cannot be read or parsed
	Store       *types.Store
	Diagnostics []diag.Diagnostic

	units   []*Unit
	parsed  map[string]*trees
	symbols *symbol.Table
	library fs.FS
}

// trees is a unit's parsed files.
type trees struct {
	signature *ast.Signature
	structure *ast.Structure
}

// Load parses units side by side. library is $(SML_LIB).
func Load(units []*Unit, library fs.FS, symbols *symbol.Table) *Program {
	p := &Program{units: units, parsed: map[string]*trees{}, symbols: symbols, library: library}
	options := check.Options{Symbols: symbols, Report: func(d diag.Diagnostic) { p.report(d) }}
	var files []string
	for _, unit := range units {
		files, options.Units, p.parsed[unit.Name] = append(files, unit.Files()...), append(options.Units, unit.Name), &trees{}
	}
	errors := make([][]diag.Diagnostic, len(files))
	parallel.Each(len(files), func(i int) string { return files[i] }, func(i int) {
		if file, err := source.Read(files[i]); err != nil {
			errors[i] = []diag.Diagnostic{unreadable(files[i], err)}
		} else {
			errors[i] = p.parsed[unitName(files[i])].parse(file, symbols)
		}
	})
	p.report(slices.Concat(errors...)...)
	entries, err := fs.ReadDir(library, libraryFolder)
	if err != nil {
		p.report(unreadable("OCaml's library", err))
	}
	if p.Diagnostics != nil {
		return p
	}
	inLibrary := map[string]check.Source{}
	for _, entry := range entries {
		if name := unitName(entry.Name()); isSource(entry.Name()) {
			files, known := inLibrary[name]
			if inLibrary[name] = p.withLibraryFile(files, entry.Name()); !known {
				options.Library = append(options.Library, name)
			}
		}
	}
	options.Source = func(name string, library bool) check.Source {
		if library {
			return inLibrary[name]
		}
		return p.parsed[name].source()
	}
	p.Store = types.NewStore()
	options.Store = p.Store
	p.Checker = check.NewProgram(options)
	return p
}

func (p *Program) report(diagnostics ...diag.Diagnostic) {
	p.Diagnostics = append(p.Diagnostics, diagnostics...)
}

func unreadable(name string, err error) diag.Diagnostic {
	return diag.Errorf(source.Span{}, "cannot read %s: %v", name, err)
}

func (t *trees) parse(file *source.File, symbols *symbol.Table) (errors []diag.Diagnostic) {
	if path.Ext(file.Name) == ".mli" {
		t.signature, errors = parser.Interface(file, symbols)
	} else {
		t.structure, errors = parser.Implementation(file, symbols)
	}
	return errors
}

func (t *trees) source() (s check.Source) {
	if t.signature != nil {
		s.Interface = func() *ast.Signature { return t.signature }
	}
	if t.structure != nil {
		s.Implementation = func() *ast.Structure { return t.structure }
	}
	return s
}

// withLibraryFile adds a file to a unit of the library, without reading it.
func (p *Program) withLibraryFile(s check.Source, name string) check.Source {
	load := func() (t trees) {
		shown := path.Join("$(SML_LIB)", libraryFolder, name)
		if text, err := fs.ReadFile(p.library, path.Join(libraryFolder, name)); err != nil {
			p.report(unreadable(shown, err))
		} else {
			p.report(t.parse(source.NewFile(shown, string(text)), p.symbols)...)
		}
		return t
	}
	if path.Ext(name) == ".mli" {
		s.Interface = func() *ast.Signature { return load().signature }
	} else {
		s.Implementation = func() *ast.Structure { return load().structure }
	}
	return s
}
