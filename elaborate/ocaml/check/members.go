package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// members collects what a structure or a signature declares.
type members struct {
	*checker
	sort     string // "structure" or "signature"
	self     *env.Module
	unique   map[env.Name]env.Item // those that nothing may hide
	hidden   []env.Item            // types and modules that are in scope for a while, but not exported
	hiddenAt map[env.Item]source.Span
	anchor   anchor
}

func (c *checker) newMembers(sort string) *members {
	return &members{checker: c, sort: sort, self: c.world.NewSelf(), unique: map[env.Name]env.Item{}, hiddenAt: map[env.Item]source.Span{}}
}

// export adds an item that is declared here.
func (m *members) export(item env.Item) {
	if name := env.NameOf(item); name.Symbol != nil {
		if m.add(item, item.Base().Span); name.Space != env.Values {
			m.unique[name] = item
		}
	}
}

func exportAll[T env.Item](m *members, items []T) {
	for _, item := range items {
		m.export(item)
	}
}

// add adds an item, which a later one may hide.
func (m *members) add(item env.Item, at source.Span) {
	name := env.NameOf(item)
	if first := m.unique[name]; first != nil {
		m.report(diag.Errorf(at, "the %s %s is declared twice in this %s", name.Space, name.Symbol, m.sort).
			With(first.Base().Span, "first declared here"))
	}
	if name.Space != env.Values && name.Space != env.Constructors {
		if old := m.self.Find(name); old != nil {
			m.hide(old, at)
		}
	}
	m.self.Add(item)
}

func (m *members) hide(item env.Item, at source.Span) {
	m.hidden, m.hiddenAt[item] = append(m.hidden, item), at
}

// include adds copies of the members of a module type, and gives them.
func (m *members) include(t env.ModuleType, at source.Span) []env.Item {
	copies := m.spread(t, at, "included")
	if copies.IsIncomplete() {
		m.self.MarkIncomplete()
	}
	items := copies.Items()
	for _, item := range items {
		m.add(item, at)
	}
	return items
}

// spread brings new copies of the members of a module type into scope, and gives the module that has them.
func (c *checker) spread(t env.ModuleType, at source.Span, verb string) *env.Module {
	c.store.Tick()
	copies := c.anonymous(env.Invalid{})
	if signature := c.requireSignature(t, at, verb); signature != nil {
		copies = c.world.Instance(signature)
	}
	c.scope.Open(copies)
	return copies
}

// requireSignature gives the signature that a module type is, or nil.
func (c *checker) requireSignature(t env.ModuleType, at source.Span, verb string) *env.Signature {
	switch shape := env.Expand(t).(type) {
	case *env.Signature:
		return shape
	case *env.Functor:
		c.errorf(at, "a functor cannot be %s", verb)
	case *env.Named:
		c.errorf(at, "the abstract module type %s cannot be %s", c.itemName(shape.Decl), verb)
	}
	return nil
}

// openPath opens a module that has a name.
func (c *checker) openPath(name *ast.LongName) {
	m := c.lookupStructure(name)
	if m == nil {
		m = c.anonymous(env.Invalid{})
	}
	c.scope.Open(m)
}

// finish gives the signature of the members, in which nothing that is hidden is mentioned.
func (m *members) finish() env.ModuleType {
	if len(m.hidden) == 0 {
		return m.self.Type()
	}
	errors, result := m.errors, m.world.Eliminate(m.self.Type(), m.hidden)
	if o := result.Obstacle; o != nil && m.errors == errors {
		hidden := o.Culprit
		for m.hiddenAt[hidden].File == nil && hidden.Base().Owner != nil {
			hidden = hidden.Base().Owner
		}
		d := diag.Errorf(m.hiddenAt[hidden], "the %s %s is hidden from the users of this %s, but they need it", o.Culprit.Space(), m.itemName(o.Culprit), m.sort)
		m.report(explainObstacle(d, o))
	}
	return result.Type
}

func explainObstacle(d diag.Diagnostic, o *env.Obstacle) diag.Diagnostic {
	if d = d.With(o.Culprit.Base().Span, "declared here"); o.User != nil {
		d = d.With(o.User.Base().Span, "the %s %s mentions it", o.User.Space(), o.User.Base().Name)
	}
	return d
}

// anonymous gives a module that has no name.
func (c *checker) anonymous(t env.ModuleType) *env.Module {
	return c.world.NewModule(env.NewMember(nil, source.Span{}), t)
}

func newMember(name ast.Name) env.Member { return env.NewMember(name.Symbol, name.Span) }
