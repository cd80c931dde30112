package check

import (
	"slices"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// prelude is the unit of the library that is open in all others but the private ones.
const prelude = "Stdlib"

// Source is the files of a compilation unit. Either function may be nil; each is called at most once, and
// gives nil if the file has an error, which it has reported.
type Source struct {
	Interface      func() *ast.Signature
	Implementation func() *ast.Structure
}

// Options say where a program's units come from.
type Options struct {
	Store   *types.Store
	Symbols *symbol.Table
	// Units and Library list the module names of the user's units and of the library's.
	Units, Library []string
	// Source gives the files of a unit that is listed.
	Source func(name string, library bool) Source
	Report func(diag.Diagnostic)
}

// Program checks compilation units, each when it is first wanted.
type Program struct {
	World *env.World
	// Standard, if set, gives the unit and member of the library that an external of the user's stands for, or "".
	Standard func(names []string) (unit, member string)

	options  Options
	failed   bool
	hasStubs bool
	units    map[unitKey]*Unit
	unitOf   map[*env.Module]*Unit
	loading  []*Unit // those whose signature is being worked out, the outermost first

	instances    map[*types.Type][]*types.Type // see InstancesOf
	tagsByHash   map[int32][]string
	casts        []*types.Type // see Casts
	hasRecursion bool          // recursive modules were declared, so a constraint may tie a type to itself
	hasFixpoint  bool          // a signature of one applies a functor, so an argument may do that too
}

type unitKey struct {
	name    string
	library bool
}

// Unit is a compilation unit. It is read when the type of its Module is first wanted.
type Unit struct {
	Name    string
	Library bool
	Module  *env.Module

	source    Source
	specified env.ModuleType // without the aliases that Stdlib is given
	body      *typed.Structure
	uses      []*env.Module
	needs     map[*env.Ident]bool
	checked   bool // the implementation
}

// Uses gives the units that a checked one names, in its implementation and then in its interface.
func (u *Unit) Uses() []*env.Module { return u.uses }

// Needs reports whether a checked unit uses more of another than its types.
func (u *Unit) Needs(other *Unit) bool { return u.needs[other.Module.Ident()] }

// NewProgram gives a program of which nothing is read yet.
func NewProgram(options Options) *Program {
	p := &Program{options: options, units: map[unitKey]*Unit{}, unitOf: map[*env.Module]*Unit{}, instances: map[*types.Type][]*types.Type{}}
	p.tagsByHash = map[int32][]string{}
	p.World = env.NewWorld(options.Store, options.Symbols)
	general := p.newChecker(nil)
	options.Store.Enrich(&packages{checker: general}, mayBeSameType)
	for _, name := range options.Library {
		p.addUnit(name, true)
	}
	for _, name := range options.Units {
		p.addUnit(name, false)
	}
	return p
}

func (p *Program) addUnit(name string, library bool) *Unit {
	member := env.NewMember(p.options.Symbols.Intern(name), source.Span{})
	member.Ident().Unit = true
	unit := &Unit{Name: name, Library: library, Module: p.World.NewModule(member, nil)}
	unit.Module.DefineLazily(func() env.ModuleType { return p.signatureOf(unit) })
	p.units[unitKey{name, library}], p.unitOf[unit.Module] = unit, unit
	return unit
}

// Unit finds a unit of the user's or of the library, or gives nil.
func (p *Program) Unit(name string, library bool) *Unit { return p.units[unitKey{name, library}] }

// Failed reports whether any unit has had an error.
func (p *Program) Failed() bool { return p.failed }

// HasStubs reports whether the user defines an external that Standard does not know.
func (p *Program) HasStubs() bool { return p.hasStubs }

// InstancesOf gives the types at which a variable is used, if only a match or the relaxed value restriction
// generalized it.
func (p *Program) InstancesOf(v *types.Type) []*types.Type { return p.instances[v] }

// Casts gives the type of each use that the user's code makes of Obj.magic, or of another "%identity".
func (p *Program) Casts() []*types.Type { return p.casts }

func (c *checker) noteCast(used *env.Value, t *types.Type) {
	if len(used.Primitive) > 0 && used.Primitive[0] == "%identity" && c.unit != nil && !c.unit.Library {
		c.program.casts = append(c.program.casts, t)
	}
}

// UnitOf gives the unit that a module is, or nil.
func (p *Program) UnitOf(m *env.Module) *Unit { return p.unitOf[m] }

// Check checks both files of a unit, once, and gives its code. That is nil if it has no .ml file, or one that
// does not parse; and is fit for lowering only if no error was reported.
func (p *Program) Check(unit *Unit) *typed.Unit {
	unit.Module.Type()
	if !unit.checked {
		if c := p.implement(unit); c != nil {
			at := source.Span{File: unit.body.Span.File}
			c.require(c.moduleOf(unit.body), unit.specified, diag.Errorf(at, "the implementation of %s does not match its interface", unit.Name))
		}
	}
	if unit.body == nil {
		return nil
	}
	return &typed.Unit{Module: unit.Module, Library: unit.Library, Body: unit.body}
}

// implement checks a unit's .ml file by itself, and gives the checker if there is such a file.
func (p *Program) implement(unit *Unit) *checker {
	if unit.checked = true; unit.source.Implementation == nil {
		return nil
	}
	tree := unit.source.Implementation()
	if tree == nil {
		return nil
	}
	c := p.newChecker(unit)
	c.store.StartUnit(int(tree.Span.End))
	unit.body = c.structure(tree)
	unit.uses, unit.needs = append(c.uses, unit.uses...), c.needs
	return c
}

func (p *Program) signatureOf(unit *Unit) env.ModuleType {
	p.loading = append(p.loading, unit)
	place := p.options.Store.Place
	defer func() { p.loading, p.options.Store.Place = p.loading[:len(p.loading)-1], place }()
	unit.source = p.options.Source(unit.Name, unit.Library)
	var t env.ModuleType = env.Invalid{}
	if unit.source.Interface != nil {
		if tree := unit.source.Interface(); tree != nil {
			p.options.Store.StartUnit(int(tree.Span.End))
			c := p.newChecker(unit)
			t = c.signature(tree)
			unit.uses = c.uses
		}
	} else if c := p.implement(unit); c != nil {
		t = unit.body.Type
		if c.errors == 0 {
			c.requireGeneralized(t)
		}
	}
	if unit.specified = t; unit.Library && unit.Name == prelude {
		return p.withLibrary(t)
	}
	return t
}

// withLibrary adds to Stdlib's signature an alias of each public unit of the library.
func (p *Program) withLibrary(t env.ModuleType) env.ModuleType {
	declared, ok := t.(*env.Signature)
	if !ok {
		return t
	}
	self := p.World.NewSelf()
	for _, item := range p.World.Instance(declared).Items() {
		self.Add(item)
	}
	for _, name := range p.options.Library {
		if target := p.Unit(name, true).Module; name != prelude && !isPrivateUnit(name) && !self.Has(env.NameOf(target)) {
			self.Add(p.World.NewModule(env.NewMember(target.Name, source.Span{}), &env.Alias{Target: target}))
		}
	}
	return self.Type()
}

func isPrivateUnit(name string) bool { return strings.HasSuffix(name, "_") }

// newChecker starts a file of a unit, which may be nil for work on types alone.
func (p *Program) newChecker(unit *Unit) *checker {
	c := &checker{program: p, unit: unit, world: p.World, store: p.options.Store, symbols: p.options.Symbols, scope: env.NewScope(), needs: map[*env.Ident]bool{}}
	c.solver = c.store.NewSolver()
	c.scope.Open(p.World.Predefined)
	if stdlib := p.Unit(prelude, true); stdlib != nil && unit != nil && unit != stdlib && (!unit.Library || !isPrivateUnit(unit.Name)) {
		c.scope.Open(stdlib.Module)
	}
	return c
}

// visibleUnit gives the unit that a name means in another, or nil.
func (p *Program) visibleUnit(name string, from *Unit) *Unit {
	if from == nil {
		return nil
	}
	if unit := p.Unit(name, false); unit != nil && unit != from && !from.Library {
		return unit
	}
	if unit := p.Unit(name, true); unit != from && (from.Library || !isPrivateUnit(name)) {
		return unit
	}
	return nil
}

// libraryUnit gives a unit of the library, public or private, or nil.
func (c *checker) libraryUnit(name string) *env.Module {
	if unit := c.program.Unit(name, true); unit != nil {
		return unit.Module
	}
	return nil
}

func (c *checker) isInPrelude(item env.Item) bool {
	owner := item.Base().Owner
	return owner != nil && owner == c.libraryUnit(prelude)
}

// isFromPrelude reports whether an item is a unit of the library, as a member of Stdlib.
func (c *checker) isFromPrelude(item env.Item) bool {
	return c.isInPrelude(item) && c.libraryUnit(item.Base().Name.Text) != nil
}

// noteUse records that the file names a module, if that is a unit, and reports whether it may.
func (c *checker) noteUse(m *env.Module, name *ast.LongName) bool {
	if c.isFromPrelude(m) {
		m = c.libraryUnit(m.Name.Text)
	}
	unit := c.program.unitOf[m]
	if unit == nil || slices.Contains(c.uses, m) {
		return true
	}
	if at := slices.Index(c.program.loading, unit); at >= 0 {
		var circle []string
		for _, step := range c.program.loading[at:] {
			circle = append(circle, step.Name)
		}
		c.report(diag.Errorf(name.Span, "the unit %s depends on itself", unit.Name).Detail("%s uses %s", strings.Join(circle, " uses "), unit.Name))
		return false
	}
	c.uses = append(c.uses, m)
	return true
}

// Toplevel checks phrases one after another, as an interactive session does: a name may be declared again,
// a type need not be generalized, and a phrase with an error declares nothing.
type Toplevel struct{ checker *checker }

// NewToplevel starts a session.
func (p *Program) NewToplevel() *Toplevel { return &Toplevel{p.newChecker(&Unit{Name: "Toplevel"})} }

// Phrase checks each item as a phrase of its own, up to the first with an error, and reports whether none has one.
func (t *Toplevel) Phrase(phrases *ast.Structure) bool {
	c := t.checker
	for i := range phrases.Items {
		mark, errors := c.scope.Mark(), c.errors
		if c.openStructure(&ast.Structure{Node: phrases.Node, Items: phrases.Items[i : i+1]}); c.errors > errors {
			c.scope.Restore(mark)
			return false
		}
	}
	return true
}

// noteNeed records that the file's code refers to an item.
func (c *checker) noteNeed(item env.Item) {
	for path := item.Base().Path; path != nil; path = path.Parent {
		if path.Ident != nil && path.Ident.Unit {
			c.needs[path.Ident] = true
		}
	}
}
