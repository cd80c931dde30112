// Package modules is the static semantics of ML modules: environments, signature matching, and
// functors as CoreML templates. It imports elaborate/{coreml,symbol,types,match,emit} and internal/.
//
// Large programs name huge signatures many times and use little of them. So copying a signature,
// ascribing it and applying a functor each give a view of an environment, in constant time, whose
// bindings are worked out when they are first looked up.
package modules

import (
	"iter"

	"basalt/elaborate/match"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/source"
)

// Space is a namespace.
type Space uint8

// The namespaces, each with its own sort of Binding.
const (
	ValueSpace Space = iota
	TypeSpace
	StructureSpace
	SignatureSpace
	FunctorSpace
	FixitySpace
	BasisSpace

	// Private is added to a namespace to hide a binding from all but on-demand libraries.
	Private Space = 8
)

func (s Space) String() string {
	return [...]string{"value", "type", "structure", "signature", "functor", "fixity", "basis"}[s&^Private]
}

// Name is an identifier in a namespace. The zero Name is bound where an error has lost some bindings.
type Name struct {
	Symbol *symbol.Symbol
	Space  Space
}

func (n Name) key() uint32 {
	if n.Symbol == nil {
		return 0
	}
	return n.Symbol.ID<<4 | uint32(n.Space)
}

// Binding is what a name stands for: a *Value, *Type, *Env, *Signature, *Functor, Fixity or *Deferred.
type Binding interface{ isBinding() }

// Status says what sort of identifier a value is.
type Status uint8

// The statuses.
const (
	Variable Status = iota
	Constructor
	Exception
)

// Value is a variable or a constructor.
type Value struct {
	Scheme    types.Scheme
	Ref       Ref
	Family    *match.Family // of a Constructor
	Span      source.Span   // of its declaration or specification
	Status    Status
	Intrinsic int32 // if not zero, it has no Ref, and this means something to the language

	definition *Definition
}

// Type is a type function, with the constructors that go with its name.
type Type struct {
	Function *types.Function
	Cons     []*symbol.Symbol
	Home     *Env // binds Cons
	Span     source.Span

	definition *Definition
}

// Signature is specifications, with the type constructors that they leave open.
type Signature struct {
	Env      *Env
	Flexible *types.Group

	definition *Definition
}

// Fixity is the infix status of an identifier.
type Fixity struct {
	Infix, Right bool
	Precedence   int8
}

// Deferred is a binding that is elaborated when it is first looked up.
type Deferred struct {
	Force       func() Binding // gives nil after an error
	Constructor bool           // it will be a Value that is not a Variable
}

func (*Value) isBinding()     {}
func (*Type) isBinding()      {}
func (*Env) isBinding()       {}
func (*Signature) isBinding() {}
func (*Functor) isBinding()   {}
func (Fixity) isBinding()     {}
func (*Deferred) isBinding()  {}

// Env is a structure, the specifications of a signature, or a basis. It is immutable.
type Env struct {
	layout   *layout
	bindings []Binding // of a view, nil until derived

	base   *Env // of which this is a view
	view   view
	source *Env  // of an ascribed structure: the one that has its values
	path   *path // of a part of a functor's parameter

	// root is the declared signature that this instantiates. Two instances of one signature whose
	// types agree need not have their values compared.
	root  *Env
	owner *Functor // in whose body it was made

	definition *Definition
	forced     bool // by ForceUsed
}

// view works out a binding of env from that of env.base.
type view interface {
	derive(env *Env, name Name, original Binding) Binding
}

// layout is the names of an Env, which its views share.
type layout struct {
	names    []Name
	index    map[uint32]int32 // nil if they are few
	skeleton []int32          // the types and structures
}

const linearSearchLimit = 8

// NewEnv gives an environment of distinct names, made in the body of owner if that is not nil.
func NewEnv(names []Name, bindings []Binding, owner *Functor) *Env {
	l := &layout{names: names}
	if len(names) > linearSearchLimit {
		l.index = make(map[uint32]int32, len(names))
	}
	for i, name := range names {
		if l.index != nil {
			l.index[name.key()] = int32(i)
		}
		if name.Space == TypeSpace || name.Space == StructureSpace {
			l.skeleton = append(l.skeleton, int32(i))
		}
	}
	return &Env{layout: l, bindings: bindings, owner: owner}
}

// Broken gives the structure that stands for one with an error.
func Broken() *Env { return NewEnv([]Name{{}}, []Binding{Fixity{}}, nil) }

// IsBroken reports whether an error may have lost some of the bindings.
func (e *Env) IsBroken() bool { return e.layout.find(Name{}) >= 0 }

func (l *layout) find(name Name) int {
	if l.index == nil {
		for i, other := range l.names {
			if other == name {
				return i
			}
		}
	} else if i, ok := l.index[name.key()]; ok {
		return int(i)
	}
	return -1
}

func (e *Env) viewed(v view, owner *Functor) *Env {
	return &Env{layout: e.layout, base: e, view: v, root: e.root, owner: owner}
}

func (e *Env) set(i int, binding Binding) {
	if e.bindings == nil {
		e.bindings = make([]Binding, len(e.layout.names))
	}
	e.bindings[i] = binding
}

func (e *Env) at(i int) Binding {
	if e.bindings == nil || e.bindings[i] == nil {
		e.set(i, e.view.derive(e, e.layout.names[i], e.base.at(i)))
	}
	if deferred, ok := e.bindings[i].(*Deferred); ok && e.layout.names[i].Space == StructureSpace {
		if forced := deferred.Force(); forced != nil {
			return forced
		}
		return Broken()
	}
	return e.bindings[i]
}

// Lookup gives a name's binding, or nil. A nil Env binds nothing.
func (e *Env) Lookup(name Name) Binding {
	if e != nil {
		if i := e.layout.find(name); i >= 0 {
			return e.at(i)
		}
	}
	return nil
}

// Hides reports whether e is a structure whose signature leaves out a name that it declares.
func (e *Env) Hides(name Name) bool { return e.source != nil && e.source.layout.find(name) >= 0 }

// Names gives the bound names, in order. They must not be changed.
func (e *Env) Names() []Name { return e.layout.names }

// All yields the bindings in order. Unlike Lookup, it leaves a structure that is Deferred so.
func (e *Env) All() iter.Seq2[Name, Binding] {
	return func(yield func(Name, Binding) bool) {
		for i, name := range e.layout.names {
			var binding Binding
			if e.view == nil {
				binding = e.bindings[i]
			} else {
				binding = e.at(i)
			}
			if !yield(name, binding) {
				return
			}
		}
	}
}

// path leads to a component of a structure.
type path struct {
	parent *path
	name   Name
}

func (p *path) String() string {
	if p.parent == nil {
		return p.name.Symbol.Text
	}
	return p.parent.String() + "." + p.name.Symbol.Text
}

func (p *path) follow(from *Env) Binding {
	if p.parent != nil {
		from, _ = p.parent.follow(from).(*Env)
	}
	return from.Lookup(p.name)
}
