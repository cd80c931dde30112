package lower

import (
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/check"
	"basalt/elaborate/ocaml/env"
	"basalt/internal/source"
)

// Units of the library that the language itself needs.
const (
	core    = "Core_"
	prelude = "Stdlib"
)

// unit is a compilation unit. One of the library is declared when a member is first wanted, which writes
// hardly any code, and linked when one of its values is first used.
type unit struct {
	site
	source  *check.Unit
	module  *module // as other units see it
	body    *module
	waiting bool // for its turn. Until then only its types can be named, and they are unplaced.
	linked  bool
	effects []func() // which wait for that
}

func (l *lowering) unit(source *check.Unit) *unit {
	if known := l.units[source]; known != nil {
		return known
	}
	u := &unit{source: source, linked: !source.Library}
	u.site = site{lowering: l, scope: l.root.child(), code: &l.user, from: u}
	u.names = names{prefix: source.Name + ".", written: source.Name + ".", lexical: source.Name}
	if source.Library {
		if u.code, u.written = &l.library, prelude+"."+u.written; source.Name == prelude || strings.HasSuffix(source.Name, "_") {
			u.written = prelude + "."
		}
	}
	u.module, l.units[source] = &module{find: u.export}, u
	return u
}

func (l *lowering) unitNamed(ident *env.Ident) *unit {
	if own := l.checked.Unit(ident.Name.Text, false); own != nil && own.Module.Ident() == ident {
		return l.unit(own)
	}
	return l.unit(l.checked.Unit(ident.Name.Text, true))
}

// structure lowers the unit's .ml file, once.
func (u *unit) structure() *module {
	if u.body == nil {
		u.body = &module{}
		code := u.checked.Check(u.source)
		switch {
		case u.checked.Failed():
			fail(source.Span{}, "the library's unit %s cannot be used", u.source.Name)
		case code == nil:
			u.body = u.unpacked(u.source.Module, nil)
		default:
			u.body = u.exports(code.Body)
			u.site.structure(code.Body)
		}
	}
	return u.body
}

// export gives a member as the interface has it. That may narrow the type of a primitive.
func (u *unit) export(name env.Name) meaning {
	if u.waiting {
		return nil
	}
	switch item := u.source.Module.Find(name).(type) {
	case *env.Module:
		if target := item.Resolve(); target != item {
			return u.moduleAt(target.Path)
		}
	case *env.Value:
		if u.source.Library {
			return u.alias(item, func() *value { return u.structure().member(name).(*value) })
		}
	}
	return u.structure().member(name)
}

// link runs the unit's effects, once.
func (u *unit) link() {
	if u != nil && !u.linked {
		u.linked = true
		for _, effect := range u.effects {
			effect()
		}
	}
}

func (l *lowering) libraryMember(unit string, space env.Space, name string) meaning {
	found := l.checked.Unit(unit, true)
	if found == nil {
		fail(source.Span{}, "the library has no unit %s", unit)
	}
	member := l.unit(found).module.member(env.Name{Space: space, Symbol: l.world.Symbol(name)})
	if member == nil {
		fail(source.Span{}, "the library has no %s %s.%s", space, unit, name)
	}
	return member
}

// libraryValue uses a value of the library at about the type t.
func (s *site) libraryValue(unit, name string, t coreml.TypeID) coreml.Exp {
	return s.use(s.libraryMember(unit, env.Values, name).(*value), t, source.Span{})
}

// callLibrary applies a function of Core_, for a result of type t.
func (s *site) callLibrary(name string, arg coreml.Exp, t coreml.TypeID) coreml.Exp {
	return s.as(s.call(s.libraryValue(core, name, s.arrow(arg.TypeOf(), t)), arg, 0), t)
}
