// Package lower turns checked OCaml into CoreML. It imports ocaml/{ast,check,env,typed},
// elaborate/{coreml,emit,symbol,types} and internal/.
//
// Modules are static. A structure is a table from names to what they stand for, a signature changes
// nothing, and a functor's body is lowered again at each application. Only a first-class module is a value.
// A function of a functor's, and any value of the library, is lowered when it is first used; a library unit's
// .ml file is checked only then.
//
// Types need only be approximate. One that CoreML cannot name, such as an existential, is any; and
// wherever a value's type is not the one that its place wants, a prim.Coerce goes between them.
//
// CoreML evaluates from left to right, and OCaml mostly from right to left. So each operand that has an
// effect is named first, in the block that is being written.
package lower

import (
	"basalt/elaborate/coreml"
	"basalt/elaborate/emit"
	"basalt/elaborate/ocaml/check"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/origin"
	"basalt/internal/source"
)

// Host is the Standard ML library, whose code comes first in the same program.
type Host interface {
	Builder() *emit.Builder
	Backtraces() bool
	Builtin(name string) coreml.TyconID
	Constructor(path string) coreml.ConID
	// Value gives zero if there is no such value.
	Value(path string) (coreml.VarID, coreml.TypeFunction)
	Finish(decs []coreml.Dec, uncaught coreml.VarID) *coreml.Program
}

// Program gives the program that runs units, which have no errors, in order.
func Program(host Host, checked *check.Program, store *types.Store, units []*check.Unit) (program *coreml.Program, diagnostics []diag.Diagnostic) {
	diagnostics = limit.Catch(func() {
		l := newLowering(host, checked, store)
		s := &site{lowering: l, scope: l.root, code: &l.user}
		start := s.code.reserve()
		for _, unit := range units {
			l.unit(unit).waiting = true
		}
		for _, unit := range units {
			l.unit(unit).waiting = false
			l.unit(unit).structure()
		}
		s.keepTopLevel()
		s.run(s.callLibrary("finish", s.unitValue(), l.unitType))
		uncaught := s.newVar("", l.arrow(l.exn, l.unitType))
		reporter := core
		if host.Backtraces() {
			reporter = "Backtrace_"
		}
		s.bindVar(uncaught, s.as(s.libraryValue(reporter, "uncaught", l.Var(uncaught).Type), l.Var(uncaught).Type))
		s.deliverInterrupts()
		s.boundStacks(start)
		l.finishDatatypes()
		program = host.Finish(l.user.appendTo(l.library.appendTo(nil)), uncaught)
		program.MarshalsByValue, program.KeepsHolders = true, l.keepsHolders
	})
	return program, diagnostics
}

// lowering is what holds for the whole program.
type lowering struct {
	*emit.Builder
	typeTable
	host    Host
	checked *check.Program
	world   *env.World
	store   *types.Store

	root           *scope
	library, user  block // the top level
	units          map[*check.Unit]*unit
	applications   map[application][]*instance
	foreseen       map[*env.TypeDecl]*foreseen
	steps          int // in the copies of functors' bodies
	openRecursions int // groups of recursive modules that are being defined
	views          int // the last key that a view of its own was given
	// polymorphicRecursion holds the recursive groups that use themselves at other types.
	polymorphicRecursion map[*types.Binder]bool

	cycles          []*coreml.Lambda // the user's loops and recursive functions
	catchesSignals  bool
	hasWeakPointers bool
	keepsHolders    bool
	overflows       overflows
	twins           twins
	tailModCons     tailModCons
}

func newLowering(host Host, checked *check.Program, store *types.Store) *lowering {
	l := &lowering{
		Builder: host.Builder(), host: host, checked: checked, world: checked.World, store: store, root: &scope{},
		units: map[*check.Unit]*unit{}, applications: map[application][]*instance{}, polymorphicRecursion: map[*types.Binder]bool{},
	}
	s := &site{lowering: l, scope: l.root, code: &l.library}
	l.findTwins()
	s.predefineTypes()
	s.predefineExceptions()
	return l
}

// site is a place in the program: what is in scope there, and where its code goes.
type site struct {
	*lowering
	scope *scope
	code  *block
	from  *unit // whose source this is
	names
	copyOf *typed.Functor // in whose body it is, or nil
	depth  int            // how many functions and suspensions enclose it
}

// names say where a site is, in the three ways that a program can tell.
type names struct {
	prefix   string // of the variables of its structure, as reports show them
	written  string // of its exceptions, as OCaml prints them
	lexical  string // as __FUNCTION__ gives it
	function string // the enclosing one, as reports show it; empty outside any
	named    bool   // the last two already name the function that starts here
}

func (s *site) in(inner *scope) *site {
	moved := *s
	moved.scope = inner
	return &moved
}

func (s *site) writingTo(code *block) *site {
	moved := *s
	moved.code = code
	return &moved
}

func (s *site) inLibrary() bool { return s.from != nil && s.from.source.Library }

func (s *site) at(span source.Span) origin.ID { return s.Origins.Add(span, s.function) }

// fail abandons the program.
func fail(at source.Span, format string, args ...any) { limit.Exceed(diag.Errorf(at, format, args...)) }

func mapped[A, B any](items []A, f func(A) B) []B {
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
