// Package check elaborates Standard ML: it resolves infix, infers types, checks modules and emits
// CoreML. It imports the syntax of Standard ML, the front end's shared packages and internal/.
package check

import (
	"slices"

	"basalt/elaborate/annotation"
	"basalt/elaborate/coreml"
	"basalt/elaborate/emit"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/cexport"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// Options holds what is the same for every file of a program.
type Options struct {
	// Int, Word and Real name the built-in types that literals have by default, such as "int32" or "intInf".
	Int, Word, Real string
	// CheckOnly saves the work that only Finish needs.
	CheckOnly bool
	// Eager elaborates every declaration of an on-demand library, needed or not.
	Eager bool
	// RecordUses keeps what DefUse needs.
	RecordUses bool
	// Explain spends time on better messages, for a program that is known to have errors.
	Explain bool
	// Backtraces chooses the handler of uncaught exceptions that prints them.
	Backtraces bool
}

// Program is the state that the files of one program share.
type Program struct {
	options  Options
	symbols  *symbol.Table
	store    *types.Store
	builder  *emit.Builder
	builtins builtins

	// code is the top level in parts. An on-demand library's part grows after later ones are made.
	code        []*[]coreml.Dec
	diagnostics []diag.Diagnostic
	errors      int // those after which types cannot be trusted

	definitions []definition
	exports     []cexport.Symbol
	intrinsics  []intrinsic
	operators   map[operatorAt]*modules.Value
	private     map[string]modules.Binding // the private structures of on-demand libraries
	forcing     []*onDemand                // the declarations being elaborated, outermost first
}

// NewProgram starts a program.
func NewProgram(options Options, symbols *symbol.Table) *Program {
	store := types.NewStore()
	p := &Program{
		options: options, symbols: symbols, store: store, builder: emit.NewBuilder(store),
		intrinsics: make([]intrinsic, 1), operators: map[operatorAt]*modules.Value{}, private: map[string]modules.Binding{},
	}
	if p.declareBuiltins(); options.Explain {
		store.Trace()
	}
	return p
}

// Diagnostics gives what has been reported so far.
func (p *Program) Diagnostics() []diag.Diagnostic { return p.diagnostics }

// IllTyped reports whether there has been an error that Options.Explain may say more about.
func (p *Program) IllTyped() bool { return p.errors > 0 }

func (p *Program) newPart() *[]coreml.Dec {
	p.code = append(p.code, new([]coreml.Dec))
	return p.code[len(p.code)-1]
}

// checker elaborates one file, or one declaration of an on-demand library.
type checker struct {
	*Program
	solver      *types.Solver
	scope       *modules.Scope
	text        *lexer.Text
	annotations annotation.Set
	reported    []diag.Diagnostic
	explaining  bool    // Options.Explain is set, and this is the user's own code
	hushed      bool    // the rest of the declaration is misread, so its errors would only mislead
	match       *matrix // the innermost that encloses this place

	site       modules.Site
	decs       []coreml.Dec // emitted so far, in the innermost list
	tyvars     []scopedTyvar
	depth      int
	tooDeep    bool
	local      bool // within an expression
	specifying int  // how many signatures enclose this place
	// function names the innermost source function, and outermost the one at structure level around it.
	function, outermost string
	expansions          int // counts the expansive expressions, outside functions
	datatypes           int // counts datatype declarations

	// What waits for the end of the scope of overloading.
	overloads     []func()
	deferred      []func()
	settledErrors int
}

func (p *Program) newChecker(scope *modules.Scope, text *lexer.Text, annotations annotation.Set) *checker {
	return &checker{
		Program: p, solver: p.store.NewSolver(), scope: scope, text: text, annotations: annotations,
		site: modules.Site{Builder: p.builder}, settledErrors: p.errors,
		explaining: p.options.Explain && text != nil && !inLibrary(text.File),
	}
}

// finish adds the checker's code to a part of the program, and its diagnostics in order of place.
func (c *checker) finish(part *[]coreml.Dec) {
	c.settle()
	*part = append(*part, c.decs...)
	slices.SortStableFunc(c.reported, func(a, b diag.Diagnostic) int { return int(a.Span.Start - b.Span.Start) })
	c.diagnostics = append(c.diagnostics, c.reported...)
}

// File elaborates a file, and adds what it binds to scope.
func (p *Program) File(file *ast.File, annotations annotation.Set, scope *modules.Scope) {
	c := p.newChecker(scope, file.Text, annotations)
	p.store.AllowFor(len(file.Text.File.Text))
	for _, topdec := range file.Topdecs {
		c.moduleDecs(topdec)
		c.settleAt(annotation.Topdec)
	}
	c.finish(p.newPart())
}

// settleAt ends a phrase, which settles what waits unless the annotations ask for a larger one.
func (c *checker) settleAt(phrase annotation.Scope) {
	if c.annotations.ResolveScope <= phrase {
		c.settle()
	}
}

// settle gives overloading its defaults and flexible records their fields, and then does the work
// that needed those.
func (c *checker) settle() {
	for i := 0; i < len(c.overloads); i++ {
		c.overloads[i]()
	}
	hadErrors := c.errors > c.settledErrors
	for _, record := range c.solver.Settle() {
		if !hadErrors {
			c.Report(unsettledRecord(record))
		}
	}
	for _, work := range c.deferred {
		work()
	}
	c.overloads, c.deferred, c.settledErrors = nil, c.deferred[:0], c.errors
}

// Finish ends the program with the library's last actions. It gives nil if there was an error, or
// if the program is only checked.
func (p *Program) Finish() *coreml.Program {
	if p.options.CheckOnly || diag.HasErrors(p.diagnostics) {
		return nil
	}
	c := p.newChecker(modules.NewScope(), nil, annotation.Default())
	unit := p.store.Unit
	finish := c.libraryValue(source.Span{}, "Toplevel_", "finish", p.store.Arrow(unit, unit))
	reporter := "Toplevel_"
	if p.options.Backtraces {
		reporter = "Backtrace_"
	}
	uncaught := c.libraryValue(source.Span{}, reporter, "uncaught", p.store.Arrow(p.builtins.exn, unit))
	if finish != nil && uncaught != nil {
		c.decs = append(c.decs, c.discard(typed(c, unit, &coreml.App{Func: p.builder.Use(finish.Ref.Var()), Arg: c.unit()})))
	}
	if c.finish(p.newPart()); diag.HasErrors(p.diagnostics) {
		return nil
	}
	return p.assemble(uncaught.Ref.Var())
}

func (p *Program) assemble(handler coreml.VarID) *coreml.Program {
	boolID, exnID := p.builder.TyconID(p.builtins.bool.Tycon), p.builder.TyconID(p.builtins.exn.Tycon)
	program := p.builder.Finish()
	program.Bool, program.Exn, program.Uncaught = boolID, exnID, handler
	for _, part := range p.code {
		program.Decs = append(program.Decs, *part...)
	}
	return program
}
