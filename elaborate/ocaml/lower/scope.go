package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
)

// meaning is what a name stands for: a *value, *typeDef, *exception or *module.
type meaning interface{ isMeaning() }

func (*value) isMeaning()     {}
func (*typeDef) isMeaning()   {}
func (*exception) isMeaning() {}
func (*module) isMeaning()    {}

// scope gives identifiers and type variables their meanings. Each binding has an identifier of its own, so
// a new scope is needed only where the same text may mean something else: in the application of a functor,
// and under new type variables.
type scope struct {
	parent  *scope
	bound   map[*env.Ident]meaning
	lowered map[*types.Type]coreml.TypeID // those met here, and the variables that it binds
	vars    map[*types.Type]coreml.TypeID
	// tyvars are bound by the code around it. A datatype that is declared here has them as extra parameters.
	tyvars []coreml.TyvarID
	// unplaced holds the types whose paths lead nowhere, and shared those of an equal application of a functor.
	unplaced, shared map[*env.TypeDecl]*typeDef
}

func (s *scope) child() *scope { return &scope{parent: s, tyvars: slices.Clip(s.tyvars)} }

func put[K comparable, V any](table *map[K]V, key K, item V) {
	if *table == nil {
		*table = map[K]V{}
	}
	(*table)[key] = item
}

// lookup searches one table of each enclosing scope.
func lookup[K, V comparable](s *scope, table func(*scope) map[K]V, key K) (found V) {
	var none V
	for ; s != nil && found == none; s = s.parent {
		found = table(s)[key]
	}
	return found
}

func (s *site) bind(item env.Item, m meaning) { put(&s.scope.bound, item.Base().Ident(), m) }

// resolve gives the meaning of a path, or nil. Only the path of a type may have none.
func (s *site) resolve(path *env.Path, space env.Space) meaning {
	switch {
	case path == nil:
		return nil
	case path.Ident != nil:
		found := lookup(s.scope, func(s *scope) map[*env.Ident]meaning { return s.bound }, path.Ident)
		if other, ok := found.(*included); ok {
			return other.from.member(other.name)
		}
		return found
	}
	return s.moduleAt(path.Parent).member(env.Name{Space: space, Symbol: path.Name})
}

func (s *site) meaningOf(item env.Item) meaning { return s.resolve(item.Base().Path, item.Space()) }

// moduleAt gives the module at a path, or nil.
func (s *site) moduleAt(path *env.Path) *module {
	switch {
	case path == nil:
		return nil
	case path.Arg != nil:
		if known := s.instanceOf(s.moduleAt(path.Parent), s.moduleAt(path.Arg)); known != nil {
			return known.result
		}
		return nil
	case path.Ident != nil && path.Ident.Unit:
		return s.unitNamed(path.Ident).module
	}
	m, _ := s.resolve(path, env.Modules).(*module)
	return m
}
