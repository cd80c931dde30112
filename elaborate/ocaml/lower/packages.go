package lower

import (
	"cmp"
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/internal/source"
)

// A first-class module has the type any. A structure is a tuple of its values, exceptions and modules, each of
// them any too, and a functor is a function between two such.

func (l *lowering) moduleOfType(t env.ModuleType) *env.Module {
	return l.world.NewModule(env.NewMember(nil, source.Span{}), t)
}

// layoutOf lists the members that the tuple has.
func layoutOf(m *env.Module) []env.Name {
	names := slices.DeleteFunc(m.Names(), func(name env.Name) bool {
		if name.Space == env.Modules {
			inner := m.Find(name).(*env.Module)
			return inner.Resolve() != inner
		}
		return name.Space != env.Values && name.Space != env.Constructors
	})
	slices.SortFunc(names, func(a, b env.Name) int {
		return cmp.Or(cmp.Compare(a.Space, b.Space), cmp.Compare(a.Symbol.Text, b.Symbol.Text))
	})
	return names
}

// pack gives the value of a module, which has at least the members of the signature of declared.
func (s *site) pack(m *module, declared *env.Module, at source.Span) coreml.Exp {
	switch shape := declared.Shape().(type) {
	case *env.Functor:
		return s.as(s.lambda(s.any, s.at(at), func(s *site, packed coreml.Exp) coreml.Exp {
			var arg *module
			if s.depth++; shape.Param != nil {
				arg = s.unpacked(shape.Param, func(*site) coreml.Exp { return packed })
			}
			return s.pack(m.apply(s, arg), s.moduleOfType(shape.Result), at)
		}), s.any)
	case *env.Named:
		if m.packed == nil {
			fail(at, "a first-class module with a part whose module type is abstract is not supported")
		}
		return s.as(m.packed(s), s.any)
	}
	tuple := s.tuple(mapped(layoutOf(declared), func(name env.Name) coreml.Exp {
		var field coreml.Exp
		switch member := m.member(name).(type) {
		case *value:
			field = s.use(member, s.typeOf(declared.Find(name).(*env.Value).Scheme.Body), at)
		case *exception:
			field = s.packException(member)
		case *module:
			field = s.pack(member, declared.Find(name).(*env.Module), at)
		}
		return s.as(s.settled(field), s.any)
	})...)
	tuple.Origin = s.at(at)
	return s.as(tuple, s.any)
}

// unpacked gives the module whose value packed reads. If that is nil, the module has only types and externals.
func (s *site) unpacked(declared *env.Module, packed reader) *module {
	m := &module{packed: packed}
	if functor, ok := declared.Shape().(*env.Functor); ok {
		m.apply = func(s *site, arg *module) *module {
			given := s.as(s.unitValue(), s.any)
			if functor.Param != nil {
				given = s.pack(arg, functor.Param, declared.Span)
			}
			result := s.atom(s.call(packed(s), given, 0))
			return s.unpacked(s.moduleOfType(functor.Result), func(*site) coreml.Exp { return result })
		}
		return m
	}
	var layout []env.Name
	m.find = func(name env.Name) meaning {
		var read reader
		if packed != nil {
			read = func(s *site) coreml.Exp {
				if layout == nil {
					layout = layoutOf(declared)
				}
				return s.selection(s.as(packed(s), s.tupleType(s.anys(len(layout))...)), slices.Index(layout, name))
			}
		}
		return s.unpackedMember(declared.Find(name), read)
	}
	return m
}

func (s *site) unpackedMember(item env.Item, read reader) meaning {
	switch item := item.(type) {
	case *env.TypeDecl:
		return s.unplaced(item)
	case *env.Module:
		if target := item.Resolve(); target != item {
			return s.moduleAt(target.Path)
		}
		return s.unpacked(item, read)
	case *env.Value:
		if read != nil {
			return &value{read: read}
		} else if item.Primitive != nil {
			return s.declareExternal(item)
		}
	case *env.Constructor:
		if s.views++; read != nil {
			return &exception{read: read, arity: len(s.constructorFields(item)), key: s.views}
		}
	}
	return nil
}
