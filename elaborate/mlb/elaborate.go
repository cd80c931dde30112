package mlb

import (
	"basalt/elaborate/modules"
	"basalt/elaborate/symbol"
	"basalt/internal/diag"
	"basalt/internal/spelling"
)

// Language elaborates the source files of a project. Each method adds what it binds to the scope.
type Language interface {
	Builtins(scope *modules.Scope)
	File(file *Source, scope *modules.Scope)
	Library(files []*Source, scope *modules.Scope)
}

// Elaborate passes the project's source files to language, in order and each in its scope. Each ML
// Basis file is elaborated once, starting from an empty scope. It gives what the program binds.
func (p *Project) Elaborate(language Language, symbols *symbol.Table) (*modules.Env, []diag.Diagnostic) {
	e := &elaborator{language: language, symbols: symbols, done: map[*unit]*modules.Env{}}
	e.unit(p.basis)
	scope := modules.NewScope()
	e.dec(p.prelude, scope)
	basis := e.basis(p.root, scope)
	return basis, e.diagnostics
}

type elaborator struct {
	language    Language
	symbols     *symbol.Table
	done        map[*unit]*modules.Env
	diagnostics []diag.Diagnostic
}

func (e *elaborator) unit(u *unit) *modules.Env {
	if e.done[u] == nil {
		e.done[u] = e.basis(u.body, modules.NewScope())
	}
	return e.done[u]
}

// basis gives what some declarations bind, and leaves the scope as it was.
func (e *elaborator) basis(decs *seqDec, scope *modules.Scope) *modules.Env {
	mark := scope.Mark()
	e.dec(decs, scope)
	return scope.Basis(mark)
}

func (e *elaborator) dec(d dec, scope *modules.Scope) {
	switch d := d.(type) {
	case *seqDec:
		for _, inner := range d.decs {
			e.dec(inner, scope)
		}
	case *Source:
		e.language.File(d, scope)
	case *group:
		e.language.Library(d.sources, scope)
	case *primDec:
		e.language.Builtins(scope)
	case *unit:
		scope.Open(e.unit(d))
	case *localDec:
		from := scope.Mark()
		e.dec(d.hidden, scope)
		to := scope.Mark()
		e.dec(d.body, scope)
		scope.Hide(from, to)
	case *forcedDec:
		mark := scope.Mark()
		e.dec(d.body, scope)
		for _, binding := range scope.Since(mark) {
			modules.ForceUsed(binding)
		}
	case *openDec:
		for _, binding := range e.lookup(d.names, modules.BasisSpace, scope) {
			if basis, ok := binding.(*modules.Env); ok {
				scope.Open(basis)
			} else {
				scope.Open(modules.Broken())
			}
		}
	case *bindDec:
		e.bind(d, scope)
	}
}

func (e *elaborator) name(w word, space modules.Space) modules.Name {
	return modules.Name{Symbol: e.symbols.Intern(w.text), Space: space}
}

func (e *elaborator) lookup(names []word, space modules.Space, scope *modules.Scope) (bindings []modules.Binding) {
	for _, w := range names {
		binding := scope.Peek(e.name(w, space))
		if binding == nil {
			if scope.Peek(modules.Name{}) == nil {
				near := spelling.Nearest(w.text, modules.Spellings(scope.Names(), space))
				e.diagnostics = append(e.diagnostics, diag.Errorf(w.span, "unbound %s %s", space, w.text).DidYouMean(near))
			}
			binding = &modules.Deferred{Force: func() modules.Binding { return nil }}
		}
		if d := modules.DefinitionOf(binding); d != nil {
			d.Uses = append(d.Uses, w.span)
		}
		bindings = append(bindings, binding)
	}
	return bindings
}

func (e *elaborator) bind(d *bindDec, scope *modules.Scope) {
	bindings := e.lookup(d.originals, d.space, scope)
	for _, basis := range d.bases {
		bindings = append(bindings, e.basis(basis, scope))
	}
	mark := scope.Mark()
	for i, w := range d.names {
		name := e.name(w, d.space)
		if scope.BoundSince(name, mark) != nil {
			e.diagnostics = append(e.diagnostics, diag.Errorf(w.span, "%s %s is bound twice", d.space, w.text))
		}
		scope.Bind(name, bindings[i])
	}
}
