// Package prim is the one table of primitive operations: name, type, effects and constant folding.
// It imports nothing of basalt.
//
// Scalar primitives work at any width, which they take from the types of their operands. Integers,
// words and characters are all "words" here; the operation says whether it reads them as signed.
// The library names a primitive as in `_prim "add" : int * int -> int;`. No primitive checks its
// operands: the library does.
package prim

// Op is a primitive operation. The zero Op is invalid.
type Op uint8

// Effect says what an operation does besides computing its result.
type Effect uint8

const (
	// Partial operations are defined only under earlier checks, so they may not be moved earlier.
	Partial Effect = 1 << iota
	// Reads means that the result depends on mutable state.
	Reads
	// Writes means that the operation changes state or control, so it stays although its result is unused.
	Writes
	// Fresh results have an identity, so two of them are never merged.
	Fresh
	// Raw operations see the bytes of their object operands and results, whose types must keep their layout.
	Raw
	// Collects means that the collector may run although the operation's fast path allocates nothing.
	Collects
)

// Shape constrains the type of an operand or result. Equal shapes in one signature are equal types.
type Shape uint8

const (
	None      Shape = iota // no result: unit before SSA
	Word                   // an integer, word or character of any width
	Word2                  // another one
	Real                   // a real of either width
	Real2                  // another one
	Scalar                 // a word or a real
	Bool                   // bool; a one-bit word in SSA
	Index                  // a 64-bit integer or word: an index, a length or a C address
	IntInf                 // an integer of any size
	Value                  // anything
	Value2                 // anything else
	Sequence               // an array or a vector
	Sequence2              // another one, of the same elements
	Element                // an element of the Sequence
	Special                // the rule is in the operation's comment
)

// Info is a row of the table.
type Info struct {
	Name    string
	Params  []Shape
	Result  Shape
	Effects Effect
}

// Info gives the operation's row.
func (op Op) Info() *Info { return &table[op] }

func (op Op) String() string { return table[op].Name }

// Has reports whether the operation has any of the effects.
func (op Op) Has(effects Effect) bool { return table[op].Effects&effects != 0 }

// CopiesStacks reports whether the result is a copy of the stacks. Other code may then run before the operation ends.
func (op Op) CopiesStacks() bool { return op == Capture || op == Suspend || op == Switch }

// IsTypeDirected reports whether monomorph replaces the operation by code for the types at hand.
func (op Op) IsTypeDirected() bool { return Equal <= op && op <= Coerce }

// Named finds an operation by its name.
func Named(name string) (Op, bool) {
	for op := Op(1); op < opCount; op++ {
		if table[op].Name == name {
			return op, true
		}
	}
	return 0, false
}

// NumberTag is what TagOf gives for a number.
const NumberTag = 1000

// Foreign is a C function or variable.
type Foreign struct {
	Symbol    string // empty for a call through an address, which is then the first operand
	Pure      bool   // the result depends only on the operands, and nothing else happens
	Reentrant bool   // the function may run the collector
}
