package lower

import (
	"fmt"
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/limit"
)

// module is a structure, whose members find gives, or a functor. Its arg is nil if that is generative.
type module struct {
	find    func(env.Name) meaning
	members map[env.Name]meaning // those that were found
	apply   func(s *site, arg *module) *module
	packed  reader // its value, if it is a first-class one

	// Only of recursive modules:
	changes bool    // what find gives
	prepare func()  // defines it ahead of its turn
	same    *module // for which it stands as the argument of a functor
}

// member gives nil if there is none, or no module.
func (m *module) member(name env.Name) meaning {
	if m == nil || m.find == nil {
		return nil
	}
	found := m.members[name]
	if found == nil || m.changes {
		found = m.find(name)
		put(&m.members, name, found)
	}
	return found
}

func (s *site) moduleExpr(expr typed.ModuleExpr) *module {
	switch e := expr.(type) {
	case *typed.ModulePath:
		m := s.moduleAt(e.Target.Path)
		if m.prepare != nil {
			m.prepare()
		}
		return m
	case *typed.Structure:
		return s.structure(e)
	case *typed.ModuleConstraint:
		return s.moduleExpr(e.Body)
	case *typed.Functor:
		return s.functor(e)
	case *typed.ModuleApply:
		anonymous := *s
		anonymous.written = ""
		var arg *module
		if e.Arg != nil {
			arg = anonymous.moduleExpr(e.Arg)
		}
		return s.moduleExpr(e.Functor).apply(s, arg)
	case *typed.Unpack:
		packed := s.atom(s.exp(e.Expr))
		return s.unpacked(s.moduleOfType(e.Type), func(*site) coreml.Exp { return packed })
	}
	panic(fmt.Sprintf("unknown module expression %T", expr))
}

func (s *site) structure(e *typed.Structure) *module {
	for _, item := range e.Items {
		s.item(item)
	}
	return s.exports(e)
}

// exports gives the structure whose members are bound here, by now or by the time that they are wanted.
func (s *site) exports(e *typed.Structure) *module {
	var items map[env.Name]env.Item
	return &module{find: func(name env.Name) meaning {
		if items == nil {
			for _, item := range e.Exports {
				put(&items, env.NameOf(item), item)
			}
		}
		if item := items[name]; item != nil {
			return s.meaningOf(item)
		}
		return nil
	}}
}

func (s *site) item(item typed.Item) {
	switch it := item.(type) {
	case *typed.EvalItem:
		s.run(s.nested(func(s *site) coreml.Exp { return s.exp(it.Expr) }))
	case *typed.LetItem:
		s.letItem(it.Bindings)
	case *typed.ExternalItem:
		s.bind(it.Value, s.declareExternal(it.Value))
	case *typed.TypeItem:
		for _, decl := range it.Decls {
			if d := s.foreseen[decl]; d != nil && d.scope == s.scope {
				s.bind(decl, d.typeDef)
			} else {
				s.bind(decl, s.declareType(decl))
			}
		}
	case *typed.ExtensionItem:
		s.declareException(it.Constructor)
	case *typed.ModuleItem:
		s.bind(it.Module, s.entering(it.Module).moduleExpr(it.Body))
	case *typed.RecModuleItem:
		s.recursiveModules(it.Modules)
	case *typed.IncludeItem:
		s.include(it)
	}
}

// entering gives the site of a module's body.
func (s *site) entering(m *env.Module) *site {
	inner := *s
	if m.Name != nil {
		inner.prefix, inner.lexical = s.prefix+m.Name.Text+".", s.lexical+"."+m.Name.Text
		if s.written != "" {
			inner.written += m.Name.Text + "."
		}
	}
	return &inner
}

func (s *site) include(it *typed.IncludeItem) {
	body := s.moduleExpr(it.Body)
	for _, item := range it.Bound {
		if item.Space() != env.ModuleTypes && item.Base().Path != nil {
			s.bind(item, &included{body, env.NameOf(item)})
		}
	}
}

// included is a member of another module, which is looked for only if it is wanted.
type included struct {
	from *module
	name env.Name
}

func (*included) isMeaning() {}

// application is a functor and its argument.
type application struct{ functor, arg *module }

func applicationOf(functor, arg *module) application {
	if arg != nil && arg.same != nil {
		arg = arg.same
	}
	return application{functor, arg}
}

// instance is the first copy of a functor's body for an argument. Later ones have the same datatypes.
type instance struct {
	tyvars []coreml.TyvarID
	shared map[*env.TypeDecl]*typeDef
	result *module
}

func (s *site) instanceOf(functor, arg *module) *instance {
	for _, known := range s.applications[applicationOf(functor, arg)] {
		if count := len(known.tyvars); count <= len(s.scope.tyvars) && slices.Equal(known.tyvars, s.scope.tyvars[:count]) {
			return known
		}
	}
	return nil
}

// stepsPerCopy is what even an empty body counts against the limit.
const stepsPerCopy = 16

// spend counts steps against the limit, if they are in a functor's body.
func (s *site) spend(steps int) {
	if s.copyOf == nil {
		return
	}
	if s.steps += steps; s.steps > limit.FunctorSteps {
		fail(s.copyOf.Span, "the copies of functor bodies have more than %d steps", limit.FunctorSteps)
	}
}

func (s *site) functor(e *typed.Functor) *module {
	m := &module{}
	m.apply = func(caller *site, arg *module) *module {
		s.from.link()
		body := *caller
		body.scope, body.from, body.written, body.lexical = s.scope.child(), s.from, s.written, s.lexical
		body.copyOf = e
		body.spend(stepsPerCopy)
		body.scope.tyvars = slices.Clip(caller.scope.tyvars)
		if e.Param == nil {
			return body.moduleExpr(e.Body)
		}
		if e.Param.Name != nil && s.written != "" {
			body.written = s.written[:len(s.written)-1] + "(" + e.Param.Name.Text + ")."
		}
		body.bind(e.Param, arg)
		first := caller.instanceOf(m, arg)
		if first == nil {
			first = &instance{tyvars: body.scope.tyvars, shared: map[*env.TypeDecl]*typeDef{}}
			key := applicationOf(m, arg)
			s.applications[key] = append(s.applications[key], first)
		}
		body.scope.shared = first.shared
		result := body.moduleExpr(e.Body)
		if first.result == nil {
			first.result = result
		}
		return result
	}
	return m
}
