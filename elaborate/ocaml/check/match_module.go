package check

import (
	"fmt"
	"slices"

	"basalt/elaborate/modules"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
	"basalt/internal/spelling"
)

// matcher finds all the ways in which a module fails a module type.
type matcher struct {
	checker *checker
	faults  []diag.Diagnostic
	prefix  string // leads to the module in hand
	// With comparesLayouts, reshaped is set if what exists at run time is not the same, in the same order, on both sides.
	comparesLayouts, reshaped bool
}

func (c *checker) newMatcher() *matcher { return &matcher{checker: c} }

// require checks that a module has a module type, and reports whether it does.
func (c *checker) require(actual *env.Module, spec env.ModuleType, headline diag.Diagnostic) bool {
	m := c.newMatcher()
	m.module(actual, spec, source.Span{})
	return m.report(headline)
}

// report gives one error for all the faults, and reports whether there were none.
func (m *matcher) report(headline diag.Diagnostic) bool {
	if len(m.faults) > 0 {
		m.checker.report(modules.ListFaults(headline, m.faults))
	}
	return len(m.faults) == 0
}

func (m *matcher) fault(spec, actual source.Span, format string, args ...any) {
	m.faults = append(m.faults, modules.Fault(spec, actual, format, args...))
}

// subject names the module in hand.
func (m *matcher) subject() string {
	if m.prefix == "" {
		return "it"
	}
	return m.prefix[:len(m.prefix)-1]
}

func (m *matcher) within(prefix string, work func()) {
	outer := m.prefix
	m.prefix = prefix
	work()
	m.prefix = outer
}

func (m *matcher) module(actual *env.Module, spec env.ModuleType, at source.Span) {
	c := m.checker
	if named, ok := spec.(*env.Named); ok {
		if own, ok := actual.Resolve().Type().(*env.Named); ok && own.Decl == named.Decl {
			return
		}
	}
	shape := actual.Shape()
	if spec = env.Expand(spec); shape == (env.Invalid{}) || spec == (env.Invalid{}) {
		return
	}
	switch spec := spec.(type) {
	case *env.Alias:
		if actual.Resolve() != spec.Target.Resolve() && !spec.Target.IsInvalid() {
			m.fault(at, actual.Span, "%s is not an alias of %s", m.subject(), c.itemName(spec.Target))
		}
		return
	case *env.Named:
		if own, ok := shape.(*env.Named); ok && own.Decl == spec.Decl {
			return
		}
	case *env.Signature:
		if _, ok := shape.(*env.Signature); ok {
			m.signature(actual, c.world.Expected(spec, actual))
			return
		}
	case *env.Functor:
		if own, ok := shape.(*env.Functor); ok && (own.Param == nil) == (spec.Param == nil) {
			m.functor(actual, own, spec, at)
			return
		}
	}
	m.fault(at, actual.Span, "%s is %s, but %s is expected", m.subject(), c.shapeName(shape), c.shapeName(spec))
}

func (c *checker) shapeName(t env.ModuleType) string {
	switch t := t.(type) {
	case *env.Named:
		return "a module of the abstract type " + c.itemName(t.Decl)
	case *env.Functor:
		if t.Param == nil {
			return "a generative functor"
		}
		return "a functor with a parameter"
	}
	return "a structure"
}

func (m *matcher) functor(actual *env.Module, own, spec *env.Functor, at source.Span) {
	c := m.checker
	c.store.Tick()
	if spec.Param == nil {
		m.module(c.anonymous(own.Result), spec.Result, at)
		return
	}
	param, first := c.world.NewParameter(spec.Param.Member, spec.Param.Type()), len(m.faults)
	subject := m.subject()
	m.within(param.Path.String()+".", func() { m.module(param, own.Param.Type(), own.Param.Span) })
	for i := first; i < len(m.faults); i++ {
		m.faults[i].Message = fmt.Sprintf("%s asks more of its argument than is promised: %s", subject, m.faults[i].Message)
	}
	m.module(actual.Apply(param), c.world.NewSubst().With(spec.Param, param).ModuleType(spec.Result), at)
}

func (m *matcher) signature(actual, expected *env.Module) {
	specs := expected.Items()
	for _, spec := range specs {
		own := actual.Find(env.NameOf(spec))
		name := m.prefix + spec.Base().Name.Text
		switch own := own.(type) {
		case nil:
			m.missing(actual, expected, spec)
		case *env.Value:
			m.value(own, spec.(*env.Value), name)
		case *env.TypeDecl:
			m.typeFault(own, spec.(*env.TypeDecl), m.checker.includeTypeDecl(own, spec.(*env.TypeDecl)))
		case *env.Constructor:
			if reason := m.checker.includeExtension(own, spec.(*env.Constructor)); reason != "" {
				m.fault(spec.Base().Span, own.Span, "%s %s differs: %s", m.sortOf(spec), name, reason)
			}
		case *env.Module:
			m.within(name+".", func() { m.module(own, spec.(*env.Module).Type(), spec.Base().Span) })
		case *env.ModuleTypeDecl:
			m.definition(&env.Named{Decl: own}, spec.(*env.ModuleTypeDecl).Manifest(), spec.Base().Span, name)
		}
	}
	m.reshaped = m.reshaped || m.comparesLayouts && !slices.Equal(runTimeNames(actual.Items()), runTimeNames(specs))
}

// runTimeNames lists the members that a packed module holds.
func runTimeNames(items []env.Item) (names []env.Name) {
	for _, item := range items {
		held := item.Space() == env.Constructors
		switch item := item.(type) {
		case *env.Value:
			held = item.Primitive == nil
		case *env.Module:
			held = item.Resolve() == item
		}
		if held {
			names = append(names, env.NameOf(item))
		}
	}
	return names
}

func (m *matcher) sortOf(item env.Item) string {
	if constructor, ok := item.(*env.Constructor); ok && constructor.Type == m.checker.world.Exn {
		return "exception"
	}
	return item.Space().String()
}

func (m *matcher) missing(actual, expected *env.Module, spec env.Item) {
	if actual.IsIncomplete() {
		return
	}
	name := spec.Base().Name.Text
	d := modules.Fault(spec.Base().Span, source.Span{}, "%s %s%s is missing", m.sortOf(spec), m.prefix, name)
	if len(m.faults) < searchLimit {
		var unspecified []string
		for _, other := range actual.Names() {
			if other.Space == spec.Space() && !expected.Has(other) {
				unspecified = append(unspecified, other.Symbol.Text)
			}
		}
		if near := spelling.Nearest(name, unspecified); near != "" {
			d = d.Help(fmt.Sprintf("the module has `%s`; should that be `%s`?", near, name))
		}
	}
	m.faults = append(m.faults, d)
}

func (m *matcher) value(own, spec *env.Value, name string) {
	c := m.checker
	if reason := c.externalFault(own, spec); reason != "" {
		m.fault(spec.Span, own.Span, "value %s %s", name, reason)
		return
	}
	specified := c.store.Skolemize(spec.Scheme).Body
	declared, _ := c.solver.Instantiate(own.Scheme)
	clash := c.store.Unify(declared, specified)
	if clash == nil {
		return
	}
	d := modules.Fault(spec.Span, own.Span, "value %s has the wrong type", name)
	d = c.printer().Explain(d, types.Side{Role: "expected", Type: specified, Marked: true}, types.Side{Role: "declared", Type: declared}, clash)
	switch {
	case modules.IsTupledFormOf(specified, declared):
		d = d.Help("it is expected to take its arguments as one tuple, but is curried")
	case modules.IsTupledFormOf(declared, specified):
		d = d.Help("it is expected to be curried, but takes its arguments as one tuple")
	case clash.Reason == types.Escapes && isWeak(own):
		d = d.Detail("its definition may make something mutable, so its type was not generalized")
	}
	m.faults = append(m.faults, d)
}

// typeFault records why a type does not agree with its specification, unless reason is empty.
func (m *matcher) typeFault(own, spec *env.TypeDecl, reason string) {
	if reason != "" {
		m.fault(spec.Span, own.Span, "type %s%s differs: %s", m.prefix, spec.Name, reason)
	}
}

// definition checks that a module type is the one that is specified, if one is.
func (m *matcher) definition(own, spec env.ModuleType, at source.Span, name string) {
	if spec == nil {
		return
	}
	if reason := m.checker.inequivalence(own, spec); reason != "" {
		m.fault(at, source.Span{}, "module type %s differs: %s", name, reason)
	}
}

// inequivalence says how two module types differ, or gives "".
func (c *checker) inequivalence(a, b env.ModuleType) string {
	m := &matcher{checker: c, comparesLayouts: true}
	if m.module(c.anonymous(a), b, source.Span{}); len(m.faults) > 0 {
		return m.faults[0].Message
	}
	if m.module(c.anonymous(b), a, source.Span{}); len(m.faults) > 0 {
		return "in the one that is expected, " + m.faults[0].Message
	}
	if m.reshaped {
		return "its values, exceptions and modules are in another order"
	}
	return ""
}
