package env

import (
	"maps"
	"slices"

	"basalt/elaborate/symbol"
)

// layout gives the positions of a module's members. Copies of a signature share it.
type layout struct {
	names      []Name
	index      map[Name]int   // of those that are not hidden
	parts      map[Name][]int // the types that have a constructor or field, and the extension constructors
	incomplete bool           // an error kept some members out
}

// Add makes an item a member of a Self, where it hides any other of its name.
func (m *Module) Add(item Item) {
	name, l, at := NameOf(item), m.layout, len(m.items)
	item.Base().Owner = m
	m.items, l.names, l.index[name] = append(m.items, item), append(l.names, name), at
	note := func(part Item) { l.parts[NameOf(part)] = append(l.parts[NameOf(part)], at) }
	switch item := item.(type) {
	case *Constructor:
		note(item)
	case *TypeDecl:
		for _, c := range item.Constructors {
			note(c)
		}
		for _, f := range item.Fields {
			note(f)
		}
	}
}

// hide takes a name out of a Self.
func (m *Module) hide(name Name) {
	l := *m.layout
	l.index = maps.Clone(l.index)
	delete(l.index, name)
	m.layout = &l
}

// MarkIncomplete records that an error kept some members out of a Self.
func (m *Module) MarkIncomplete() { m.layout.incomplete = true }

// IsIncomplete reports whether a member may be missing only because of an error.
func (m *Module) IsIncomplete() bool {
	holder := m.expanded()
	return holder != nil && holder.layout.incomplete || m.IsInvalid()
}

// expanded gives the module that holds m's members, or nil if m is no structure.
func (m *Module) expanded() *Module {
	if m.layout != nil {
		return m
	}
	if m = m.Resolve(); m.layout != nil {
		return m
	}
	signature, ok := Expand(m.Type()).(*Signature)
	if !ok {
		return nil
	}
	m.copyFrom(signature.Self, m.world.NewSubst())
	return m
}

func (m *Module) copyFrom(template *Module, s *Subst) {
	m.world.Store.Spend(1 + len(template.items)/4)
	m.template, m.subst = template, s.With(template, m)
	m.layout, m.items = template.layout, make([]Item, len(template.items))
}

// at gives a member, which if it is a type may not be filled in yet.
func (m *Module) at(index int) Item {
	switch {
	case m.items[index] != nil:
	case m.layout.names[index].Space == Values:
		m.items[index] = m.copyValue(index)
	default:
		m.items[index] = m.copyMember(m.template.at(index))
	}
	return m.items[index]
}

func (m *Module) filled(index int) Item {
	item := m.at(index)
	if decl, ok := item.(*TypeDecl); ok {
		decl.fill()
	}
	return item
}

// peek is Find, except that a type may not be filled in yet.
func (m *Module) peek(name Name) Item {
	if m = m.expanded(); m != nil {
		if index, ok := m.layout.index[name]; ok {
			return m.at(index)
		}
	}
	return nil
}

// Find gives a member, or nil. Of constructors, it finds only extensions and exceptions.
func (m *Module) Find(name Name) Item {
	item := m.peek(name)
	if decl, ok := item.(*TypeDecl); ok {
		decl.fill()
	}
	return item
}

// Has reports whether the module has a member, constructor or field of a name, without making it.
func (m *Module) Has(name Name) bool {
	if m = m.expanded(); m == nil {
		return false
	}
	_, has := m.layout.index[name]
	return has || slices.ContainsFunc(m.layout.parts[name], m.layout.shows)
}

func (l *layout) shows(index int) bool {
	at, ok := l.index[l.names[index]]
	return ok && at == index
}

// Names lists the names of the members, in order, without making any.
func (m *Module) Names() (names []Name) {
	if m = m.expanded(); m != nil {
		for i, name := range m.layout.names {
			if m.layout.shows(i) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Items lists the members in order.
func (m *Module) Items() (items []Item) {
	for _, name := range m.Names() {
		items = append(items, m.Find(name))
	}
	return items
}

// Constructors gives the module's constructors of a name, the last first.
func (m *Module) Constructors(name *symbol.Symbol) (found []*Constructor) {
	for _, item := range m.holders(Name{Constructors, name}) {
		if extension, ok := item.(*Constructor); ok {
			found = append(found, extension)
		} else if c := item.(*TypeDecl).Constructor(name); c != nil {
			found = append(found, c)
		}
	}
	return found
}

// Fields gives the module's fields of a name, the last first.
func (m *Module) Fields(name *symbol.Symbol) (found []*Field) {
	for _, item := range m.holders(Name{Fields, name}) {
		if f := item.(*TypeDecl).Field(name); f != nil {
			found = append(found, f)
		}
	}
	return found
}

func (m *Module) holders(part Name) (items []Item) {
	if m = m.expanded(); m != nil {
		for _, index := range slices.Backward(m.layout.parts[part]) {
			if m.layout.shows(index) {
				items = append(items, m.filled(index))
			}
		}
	}
	return items
}

// Spellings lists the module's names in a namespace, in alphabetical order.
func (m *Module) Spellings(space Space) (texts []string) {
	if m = m.expanded(); m == nil {
		return nil
	}
	names := maps.Keys(m.layout.index)
	if space == Constructors || space == Fields {
		names = maps.Keys(m.layout.parts)
	}
	for name := range names {
		if name.Space == space {
			texts = append(texts, name.Symbol.Text)
		}
	}
	slices.Sort(texts)
	return texts
}
