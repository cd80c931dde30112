// Package ast is the parse tree of OCaml's sequential language. Objects, classes, effect handlers and
// extension nodes have no nodes: the parser rejects them. It imports only source and symbol.
//
// The parser removes some sugar:
//
//	a + b, -a, !a, a := b    Apply of the Ident +, ~-, ! or :=; a minus before a number is part of it
//	a.(i), s.[i] <- c        Apply of Array.get, String.set ...
//	a.{i,j}                  Apply of Bigarray.Array2.get ...
//	a.%(i), a.%(i;j) <- x    Apply of the Ident .%() or .%(;..)<-, with several indices in an Array
//	(), true, [], a :: b     Construct and ConstructPat; the argument of :: is a pair
//	{x}, ~x, ?x, let* x in   the pun is written out
//	let f x : t = e          a Binding of f to a Function
//	module F (X : S) : T = M a Functor whose body is a ModuleConstraint
//
// Parentheses and begin ... end leave no node.
package ast

import (
	"strings"

	"basalt/elaborate/symbol"
	"basalt/internal/source"
)

// Node is what every part of the tree has.
type Node struct {
	Span       source.Span
	Attributes []Attribute
}

// Base gives access to the Node of any part of the tree.
func (n *Node) Base() *Node { return n }

// Where gives the text that the node stands for.
func (n *Node) Where() source.Span { return n.Span }

// Attribute finds the attribute called name or ocaml.name, or gives nil.
func (n *Node) Attribute(name string) *Attribute {
	for i := range n.Attributes {
		if a := &n.Attributes[i]; strings.TrimPrefix(a.Name, "ocaml.") == name {
			return a
		}
	}
	return nil
}

// Syntax is any part of the tree that has a Node.
type Syntax interface {
	Base() *Node
	Where() source.Span
}

// Attribute is [@name payload], with any number of @.
type Attribute struct {
	Span source.Span
	Name string
	// Payload is the text of a payload that is one string or one identifier, and otherwise empty.
	Payload string
}

// Name is one identifier. An operator has no parentheses, and a type variable or tag no quote.
// Symbol is nil where the source has _ or nothing.
type Name struct {
	Symbol *symbol.Symbol
	Span   source.Span
}

func (n Name) String() string {
	if n.Symbol == nil {
		return "_"
	}
	return n.Symbol.Text
}

// LongName is x (only Symbol is set), Prefix.x (Prefix and Symbol) or Prefix(Arg) (Prefix and Arg).
type LongName struct {
	Span   source.Span
	Prefix *LongName
	Symbol *symbol.Symbol
	Arg    *LongName
}

func (n *LongName) String() string {
	switch {
	case n.Arg != nil:
		return n.Prefix.String() + "(" + n.Arg.String() + ")"
	case n.Prefix != nil:
		return n.Prefix.String() + "." + n.Symbol.Text
	}
	return n.Symbol.Text
}

// Label marks a parameter or argument: ~Name, ?Name if Optional, or nothing if Name is nil.
type Label struct {
	Name     *symbol.Symbol
	Optional bool
}

// ConstantKind tells the types of literals apart.
type ConstantKind uint8

// The kinds of literal.
const (
	Int ConstantKind = iota
	Int32
	Int64
	Nativeint
	Char
	String
	Float
)

// Constant is a literal. The parser has checked its range.
type Constant struct {
	Kind  ConstantKind
	Int   int64   // of the integer kinds, sign-extended, and of Char
	Float float64 // of Float
	Text  string  // the bytes of a String, and the spelling of a number
}
