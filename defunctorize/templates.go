package defunctorize

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"basalt/defunctorize/xml"
	"basalt/elaborate/coreml"
	"basalt/internal/origin"
)

// frame says what ids mean in one copy of a template, or at the top level. An id that it lacks means
// what it does in the parent, which is the top level.
type frame struct {
	parent      *frame
	template    coreml.TemplateID
	application origin.ID // the outermost that led to this copy
	from, to    string    // names that start with from are to start with to
	vars        map[coreml.VarID]xml.VarID
	tycons      map[coreml.TyconID]typeFunction
	cons        map[coreml.ConID]*constructor
	types       map[coreml.TypeID]xml.TypeID           // those translated so far that depend on the frame
	promised    map[coreml.TyconID]func() typeFunction // parameters and exports that tycons may still lack
	prepared    map[*coreml.Apply]func() *frame
}

func newFrame(parent *frame, id coreml.TemplateID) *frame {
	return &frame{
		parent:   parent,
		template: id,
		vars:     map[coreml.VarID]xml.VarID{},
		tycons:   map[coreml.TyconID]typeFunction{},
		cons:     map[coreml.ConID]*constructor{},
		types:    map[coreml.TypeID]xml.TypeID{},
		promised: map[coreml.TyconID]func() typeFunction{},
		prepared: map[*coreml.Apply]func() *frame{},
	}
}

// find looks id up in the given table of f and of its ancestors.
func find[K comparable, V any](f *frame, id K, table func(*frame) map[K]V) (value V, found bool) {
	for ; f != nil && !found; f = f.parent {
		value, found = table(f)[id]
	}
	return value, found
}

// owner gives the copy of a template that f is, or is in.
func (f *frame) owner(id coreml.TemplateID) *frame {
	for f.template != id && f.parent != nil {
		f = f.parent
	}
	return f
}

// rename names what a template binds after the structure that this copy makes.
func (f *frame) rename(name string) string {
	if f.to != "" && strings.HasPrefix(name, f.from) {
		return f.to + name[len(f.from):]
	}
	return name
}

func (t *translator) setVar(f *frame, v coreml.VarID, value xml.VarID) {
	if f == t.root {
		t.rootVars[v] = value
	} else {
		f.vars[v] = value
	}
}

func (t *translator) variable(f *frame, v coreml.VarID) xml.VarID {
	if t.rootVars[v] != 0 {
		return t.rootVars[v]
	}
	value, ok := find(f, v, func(f *frame) map[coreml.VarID]xml.VarID { return f.vars })
	if !ok {
		panic(fmt.Sprintf("variable %q is not in scope", t.source.Vars[v].Name))
	}
	return value
}

// prepare promises the types that an application exports, and gives what makes its frame. They are needed
// ahead of the copy when a type that the functor left undetermined turns out to be one that it makes itself.
func (t *translator) prepare(caller *frame, dec *coreml.Apply) func() *frame {
	if caller.prepared[dec] != nil {
		return caller.prepared[dec]
	}
	copied := sync.OnceValue(func() *frame { return t.newCopy(caller, dec) })
	caller.prepared[dec] = copied
	for _, export := range dec.Exports.Tycons {
		caller.promised[export.Outer] = func() typeFunction { return t.tycon(copied(), export.Inner) }
	}
	return copied
}

func (t *translator) newCopy(caller *frame, dec *coreml.Apply) *frame {
	callee := t.templates[dec.Template]
	copied := newFrame(t.root, callee.ID)
	copied.application = cmp.Or(caller.application, dec.Origin)
	t.blame(copied.application)
	t.grow(copied, stepsPerCopy+len(callee.Body)+len(dec.Args.Vars)+len(dec.Exports.Vars))
	if dec.Name != "" {
		copied.from, copied.to = callee.Name+".", caller.rename(dec.Name+".")
	}
	for i, actual := range dec.Args.Tycons {
		copied.promised[callee.Params.Tycons[i]] = func() typeFunction {
			return typeFunction{params: tyvars(actual.Params), body: t.typeIn(caller, actual.Body)}
		}
	}
	for _, inner := range callee.Body {
		if application, ok := inner.(*coreml.Apply); ok {
			t.prepare(copied, application)
		}
	}
	return copied
}

// apply declares a copy of a template's body, and binds the exports in the present frame.
func (t *translator) apply(dec *coreml.Apply, all []pending) []pending {
	caller := t.frame
	callee := t.templates[dec.Template]
	copied := t.prepare(caller, dec)()
	for _, id := range callee.Params.Tycons {
		t.tycon(copied, id)
	}
	for i, id := range callee.Params.Cons {
		copied.cons[id] = t.lookupCon(caller, dec.Args.Cons[i])
	}
	for i, id := range callee.Params.Vars {
		t.setVar(copied, id, t.variable(caller, dec.Args.Vars[i]))
	}

	t.frame = copied
	all = t.declare(callee.Body, all)
	t.frame = caller

	for _, export := range dec.Exports.Tycons {
		t.tycon(caller, export.Outer)
	}
	for _, export := range dec.Exports.Cons {
		caller.cons[export.Outer] = t.lookupCon(copied, export.Inner)
	}
	for _, export := range dec.Exports.Vars {
		t.setVar(caller, export.Outer, t.variable(copied, export.Inner))
	}
	return all
}
