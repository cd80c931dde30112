// Package elaborate is the front end: it reads a program's files, checks them and gives CoreML.
// It imports its sub-packages and internal/.
//
//	mlb          finds the files, and says what each sees
//	sml/...      lexes, parses and checks Standard ML
//	ocaml/...    does so for OCaml, and lowers it to CoreML
//	modules      environments, signatures and functors
//	types        inference
//	match        exhaustiveness and redundancy
//	emit         builds CoreML, and lowers its types at the end
//
// Only sml and ocaml know a source language.
package elaborate

import (
	"slices"

	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/mlb"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/check"
	"basalt/elaborate/sml/parser"
	"basalt/elaborate/symbol"
	"basalt/internal/cexport"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/parallel"
)

// Result is what elaboration gives. After an error it has only Diagnostics.
type Result struct {
	Program     *coreml.Program // nil if the program is only checked, unless it declares a C stub
	Exports     []cexport.Symbol
	Diagnostics []diag.Diagnostic

	illTyped bool // the checker found errors
	checked  *check.Program
	basis    *modules.Env
}

// Run elaborates a program. It is faster if the program is only checked.
func Run(options Options, checkOnly bool) *Result {
	if options.isOCaml() {
		return runOCaml(options, checkOnly)
	}
	result := run(options, check.Options{CheckOnly: checkOnly})
	if result.illTyped {
		// Only now is it worth tracing where types come from, and looking for the usual slips.
		if explained := run(options, check.Options{CheckOnly: true, Explain: true}); explained.illTyped {
			return explained
		}
	}
	return result
}

// Program gives a program's CoreML, or nil if any of the diagnostics is an error.
func Program(options Options) (*coreml.Program, []diag.Diagnostic) {
	result := Run(options, false)
	return result.Program, result.Diagnostics
}

// Check gives only the diagnostics.
func Check(options Options) []diag.Diagnostic { return Run(options, true).Diagnostics }

// Describe gives the basis that a correct program binds, and the definitions and uses of its names.
func Describe(options Options) (basis, defUse string) {
	result := run(options, check.Options{CheckOnly: true, RecordUses: true})
	if result.checked == nil {
		return "", ""
	}
	return result.checked.ShowBasis(result.basis), result.checked.DefUse()
}

// Files lists the program's source and ML Basis files outside the library, in the order of first use.
// It reads no source file, so one that is yet to be generated is listed too.
func Files(options Options) ([]string, []diag.Diagnostic) {
	if options.isOCaml() {
		return ocamlFiles(options)
	}
	project, _, diagnostics := options.load()
	if project == nil {
		return nil, diagnostics
	}
	return project.OnDisk, diagnostics
}

func run(options Options, mode check.Options) *Result {
	symbols := symbol.NewTable()
	project, sml, diagnostics := options.parse(mode, symbols)
	if sml == nil {
		return &Result{Diagnostics: diagnostics}
	}
	var basis *modules.Env
	var program *coreml.Program
	tooLarge := limit.Catch(func() {
		var unbound []diag.Diagnostic
		basis, unbound = project.Elaborate(sml, symbols)
		if diagnostics = append(diagnostics, unbound...); !diag.HasErrors(diagnostics) {
			sml.program.WarnOfUnused(basis)
			program = sml.program.Finish()
		}
	})
	if diagnostics = slices.Concat(diagnostics, sml.program.Diagnostics(), tooLarge); diag.HasErrors(diagnostics) {
		return &Result{Diagnostics: diagnostics, illTyped: sml.program.IllTyped() && tooLarge == nil}
	}
	result := &Result{Program: program, Exports: sml.program.Exports(), Diagnostics: diagnostics}
	if mode.RecordUses {
		result.checked, result.basis = sml.program, basis
	}
	return result
}

// parse reads the Standard ML files, and readies a checker for them. After an error it gives only diagnostics.
func (o Options) parse(mode check.Options, symbols *symbol.Table) (*mlb.Project, *standardML, []diag.Diagnostic) {
	project, settings, diagnostics := o.load()
	if project == nil {
		return nil, nil, diagnostics
	}
	sml := &standardML{}
	if diagnostics = append(diagnostics, sml.parse(project.Sources, symbols)...); diag.HasErrors(diagnostics) {
		return nil, nil, diagnostics
	}
	settings.CheckOnly, settings.RecordUses, settings.Explain = mode.CheckOnly, mode.RecordUses, mode.Explain
	sml.program = check.NewProgram(settings, symbols)
	return project, sml, diagnostics
}

// standardML gives a project's parsed files to the checker.
type standardML struct {
	program  *check.Program
	files    []*ast.File // by the index of their Source
	outlines [][]*parser.Entry
}

func (s *standardML) parse(sources []*mlb.Source, symbols *symbol.Table) []diag.Diagnostic {
	s.files, s.outlines = make([]*ast.File, len(sources)), make([][]*parser.Entry, len(sources))
	diagnostics := make([][]diag.Diagnostic, len(sources))
	parallel.Each(len(sources), func(i int) string { return sources[i].Name() }, func(i int) {
		file, unreadable := sources[i].Read()
		switch features := sources[i].Annotations.Features; {
		case file == nil:
			diagnostics[i] = unreadable
		case features.Has(annotation.OnDemand):
			s.outlines[i], diagnostics[i] = parser.Outline(file, features, symbols)
		default:
			s.files[i], diagnostics[i] = parser.File(file, features, symbols)
		}
	})
	return slices.Concat(diagnostics...)
}

func (s *standardML) Builtins(scope *modules.Scope) { scope.Open(s.program.Builtins()) }

func (s *standardML) File(file *mlb.Source, scope *modules.Scope) {
	s.program.File(s.files[file.Index], file.Annotations, scope)
	s.files[file.Index] = nil
}

func (s *standardML) Library(files []*mlb.Source, scope *modules.Scope) {
	outlines := make([]check.Outline, len(files))
	for i, file := range files {
		outlines[i] = check.Outline{Entries: s.outlines[file.Index], Annotations: file.Annotations}
	}
	s.program.Library(outlines, scope)
}
