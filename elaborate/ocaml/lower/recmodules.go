package lower

import (
	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
)

// recursion is one of some recursive modules. As in OCaml, it is safe if it has only functions and
// suspensions: until it is defined, those go through cells. The others are defined first, each after those
// that it uses.
type recursion struct {
	*site
	item       *typed.ModuleItem
	safe       bool
	started    bool
	defined    *module
	cellMakers []func()
	early      *module // as the group sees it
	patches    []func(*site)
}

// foreseen is a type of a recursive module, which is wanted before its declaration is reached in a scope.
type foreseen struct {
	*typeDef
	scope *scope
}

func (s *site) recursiveModules(items []*typed.ModuleItem) {
	s.openRecursions++
	defer func() { s.openRecursions-- }()
	all := mapped(items, func(item *typed.ModuleItem) *recursion {
		r := &recursion{site: s.entering(item.Module), item: item, safe: s.isSafe(item.Module)}
		r.early = r.forward(item.Module, r.foresee(item.Body), func() *module { return r.defined })
		s.bind(item.Module, r.early)
		return r
	})
	for _, r := range all {
		r.makeCells()
	}
	for _, safe := range []bool{false, true} {
		for _, r := range all {
			if r.safe == safe {
				r.define()
			}
		}
	}
	for _, r := range all { // what follows needs no cells
		s.bind(r.item.Module, &module{find: r.defined.member, apply: r.defined.apply, same: r.early})
	}
}

func (s *site) isSafe(m *env.Module) bool {
	if _, ok := m.Shape().(*env.Signature); !ok {
		return false
	}
	for _, name := range layoutOf(m) {
		switch item := m.Find(name).(type) {
		case *env.Value:
			if t := s.store.Expand(item.Scheme.Body); t.Kind != types.Arrow && t.Tycon != s.world.Lazy.Tycon {
				return false
			}
		case *env.Module:
			if !s.isSafe(item) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// foresee binds the types that a module's text declares, and gives a module of them; or nil if it is no structure.
func (s *site) foresee(body typed.ModuleExpr) *module {
	switch e := body.(type) {
	case *typed.ModuleConstraint:
		return s.foresee(e.Body)
	case *typed.Structure:
		for _, item := range e.Items {
			switch it := item.(type) {
			case *typed.TypeItem:
				s.item(it)
				for _, decl := range it.Decls {
					put(&s.foreseen, decl, &foreseen{s.meaningOf(decl).(*typeDef), s.scope})
				}
			case *typed.ModuleItem:
				if inner := s.entering(it.Module).foresee(it.Body); inner != nil {
					s.bind(it.Module, inner)
				}
			}
		}
		return s.exports(e)
	}
	return nil
}

// forward stands for a module, or a part of it, which actual gives once it is defined.
func (r *recursion) forward(declared *env.Module, early *module, actual func() *module) *module {
	needed := func() *module {
		if r.define(); r.defined == nil {
			fail(r.item.Module.Span, "the recursive module %s cannot be evaluated safely: it is used before it is defined", r.item.Module.Name.Text)
		}
		return actual()
	}
	m := &module{apply: func(s *site, arg *module) *module { return needed().apply(s, arg) }, changes: true}
	parts, cells := map[env.Name]*module{}, map[env.Name]*value{}
	asked := map[env.Name]bool{} // one comes back in module rec M : S = M
	if r.safe {
		r.cellMakers = append(r.cellMakers, func() {
			for _, name := range layoutOf(declared) {
				if v, ok := declared.Find(name).(*env.Value); ok {
					cells[name] = r.throughCell(v, func() *value { return actual().member(name).(*value) })
				} else {
					m.member(name)
				}
			}
		})
	} else {
		m.prepare = r.define
	}
	m.find = func(name env.Name) meaning {
		if r.defined != nil && (!r.safe || name.Space == env.Types) && !asked[name] {
			asked[name] = true
			defer delete(asked, name)
			return actual().member(name)
		}
		switch item := declared.Find(name).(type) {
		case nil:
			return nil
		case *env.TypeDecl:
			if found := early.member(name); found != nil {
				return found
			}
			return r.unplaced(item)
		case *env.Module:
			if target := item.Resolve(); target != item {
				return r.moduleAt(target.Path)
			}
			if parts[name] == nil {
				inner, _ := early.member(name).(*module)
				parts[name] = r.forward(item, inner, func() *module { return actual().member(name).(*module) })
			}
			return parts[name]
		}
		if r.safe {
			return cells[name]
		}
		if asked[name] {
			fail(r.item.Module.Span, "the recursive module %s cannot be evaluated safely: %s has no definition", r.item.Module.Name.Text, name.Symbol.Text)
		}
		return needed().member(name)
	}
	return m
}

func (r *recursion) makeCells() {
	for ; len(r.cellMakers) > 0; r.cellMakers = r.cellMakers[1:] {
		r.cellMakers[0]()
	}
}

// throughCell gives a function or suspension that passes on to what a cell holds at the time.
func (r *recursion) throughCell(declared *env.Value, actual func() *value) *value {
	t, at := r.typeOf(declared.Scheme.Body), r.item.Body.Module().Span
	undefined := func(param, result coreml.TypeID) coreml.Exp {
		return r.abstraction(r.newVar("", param), r.raiseAt("Undefined_recursive_module", at, result), 0)
	}
	var c *cell
	var stub coreml.Exp
	if r.store.Expand(declared.Scheme.Body).Kind == types.Arrow {
		c = r.newCell(undefined(r.asArrow(t)))
		stub = r.forwarder(c)
	} else {
		c = r.newCell(r.callLibrary("delay", undefined(r.unitType, r.parts(t)[0]), t))
		stub = r.lazyForwarder(c)
	}
	v := r.newVar(r.prefix+declared.Name.Text, stub.TypeOf())
	r.bindVar(v, stub)
	r.patches = append(r.patches, func(s *site) {
		if defined, _ := s.follow(actual(), t); defined.variable != v { // one that is only itself stays undefined
			c.set(s, s.use(actual(), t, at))
		}
	})
	return &value{variable: v}
}

// define writes the module after those that it turns out to need.
func (r *recursion) define() {
	if r.started {
		return
	}
	r.started = true
	own := &slot{}
	s := r.writingTo(&own.block)
	r.defined = s.moduleExpr(r.item.Body)
	for _, patch := range r.patches {
		patch(s)
	}
	r.code.add(own)
}
