// Package tree holds generated programs: typed, evaluated from left to right, and free of any
// language's syntax. It imports nothing of the project.
package tree

import "slices"

// A Kind is a type's outermost constructor.
type Kind int

// The kinds. Integers raise on overflow, and words wrap.
const (
	Unit Kind = iota
	Bool
	Int32
	Int64
	BigInt
	Word8
	Word32
	Word64
	Real
	String
	Tuple
	List
	Option
	Ref
	Array
	Vector
	Arrow
	// LeafArrow is a function that calls no function made outside it. Only these are stored, so that no
	// cycle of calls can be tied through the heap.
	LeafArrow
	Data
	Variable // of a polymorphic function
	Abstract // of a functor's parameter
)

// A Type is immutable, once its declaration is complete.
type Type struct {
	Kind     Kind
	Args     []*Type   // fields, the element, or the parameter and result
	Name     string    // of Data, Variable and Abstract
	Variants []Binding // of Data; the first is not recursive
}

// A Binding is a typed name. A constructor or exception without an argument has a nil Type.
type Binding struct {
	Name string
	Type *Type
}

// Of builds a structural type.
func Of(kind Kind, args ...*Type) *Type { return &Type{Kind: kind, Args: args} }

// Equal reports whether the types are the same.
func (t *Type) Equal(u *Type) bool {
	return t.Kind == u.Kind && t.Name == u.Name && slices.EqualFunc(t.Args, u.Args, (*Type).Equal)
}

// Contains reports whether one of the kinds occurs in t, outside its named types.
func (t *Type) Contains(kinds ...Kind) bool {
	return slices.Contains(kinds, t.Kind) || slices.ContainsFunc(t.Args, func(u *Type) bool { return u.Contains(kinds...) })
}

// Substitute returns t with actual in place of formal.
func (t *Type) Substitute(formal, actual *Type) *Type {
	if t == nil || formal == nil {
		return t
	}
	if t.Equal(formal) {
		return actual
	}
	result := *t
	result.Args = nil
	for _, arg := range t.Args {
		result.Args = append(result.Args, arg.Substitute(formal, actual))
	}
	return &result
}

// Witness names the value that comes with a Variable or Abstract type.
func (t *Type) Witness() Binding { return Binding{t.Name + "_witness", t} }

// Digest names the function that hashes the values of a named type.
func (t *Type) Digest() Binding { return Binding{t.Name + "_digest", Of(LeafArrow, t, Of(Word32))} }
