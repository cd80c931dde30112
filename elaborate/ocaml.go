package elaborate

import (
	"os"
	"slices"

	"basalt/elaborate/mlb"
	ocaml "basalt/elaborate/ocaml/check"
	"basalt/elaborate/ocaml/lower"
	"basalt/elaborate/ocaml/project"
	"basalt/elaborate/sml/check"
	"basalt/elaborate/symbol"
	"basalt/internal/diag"
	"basalt/internal/limit"
)

// IsOCaml reports whether a file or folder makes a program an OCaml one.
func IsOCaml(name string) bool { return project.IsInput(name) }

func (o Options) isOCaml() bool { return slices.ContainsFunc(o.Files, IsOCaml) }

func ocamlFiles(options Options) (files []string, diagnostics []diag.Diagnostic) {
	units, diagnostics := project.Find(options.Files)
	for _, unit := range units {
		files = append(files, unit.Files()...)
	}
	return files, diagnostics
}

func runOCaml(options Options, checkOnly bool) *Result {
	units, diagnostics := project.Find(options.Files)
	vars, badSettings := options.PathVars()
	if diagnostics = append(diagnostics, badSettings...); diagnostics != nil {
		return &Result{Diagnostics: diagnostics}
	}
	library, symbols := options.Library, symbol.NewTable()
	if folder := vars["SML_LIB"]; folder != mlb.LibraryRoot {
		library = os.DirFS(folder)
	}
	program, result := project.Load(units, library, symbols), &Result{}
	tooLarge := limit.Catch(func() {
		if program.Checker == nil {
			return
		}
		program.Checker.Standard = lower.Standard
		order := program.Check()
		if checkOnly = checkOnly && !program.Checker.HasStubs(); !checkOnly && !diag.HasErrors(program.Diagnostics) {
			result = lowerOCaml(options, program, order, symbols)
		}
	})
	if program.Checker != nil && tooLarge == nil && diag.HasErrors(program.Diagnostics) {
		// Tracing costs time, so only a program with errors is read again to learn where its types come from.
		traced := project.Load(units, library, symbol.NewTable())
		if traced.Checker != nil && limit.Catch(func() { traced.Checker.Standard = lower.Standard; traced.Store.Trace(); traced.Check() }) == nil && len(traced.Diagnostics) == len(program.Diagnostics) {
			program = traced
		}
	}
	if result.Diagnostics = slices.Concat(program.Diagnostics, result.Diagnostics, tooLarge); checkOnly || diag.HasErrors(result.Diagnostics) {
		result.Program = nil
	}
	return result
}

// lowerOCaml adds checked units to a Standard ML program of no files, on whose library OCaml's is built.
func lowerOCaml(options Options, program *project.Program, order []*ocaml.Unit, symbols *symbol.Table) *Result {
	options.Files, options.DefaultTypes, options.DefaultAnnotations, options.DisabledAnnotations = nil, nil, nil, nil
	basisFiles, sml, diagnostics := options.parse(check.Options{}, symbols)
	if sml == nil {
		return &Result{Diagnostics: diagnostics}
	}
	basis, unbound := basisFiles.Elaborate(sml, symbols)
	lowered, errors := lower.Program(sml.program.Host(basis), program.Checker, program.Store, order)
	return &Result{Program: lowered, Diagnostics: slices.Concat(diagnostics, unbound, sml.program.Diagnostics(), errors)}
}
