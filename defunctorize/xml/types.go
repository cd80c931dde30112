package xml

import (
	"encoding/binary"
	"fmt"
	"slices"

	"basalt/internal/limit"
)

// TypeID names an interned type: equal types have equal ids. Zero is invalid.
type TypeID int32

// TyconID indexes Program.Tycons. Zero is invalid.
type TyconID int32

// TyvarID names a type variable. Zero is invalid.
type TyvarID int32

// TypeKind tells the forms of Type apart.
type TypeKind uint8

// The forms of Type.
const (
	VarType    TypeKind = iota + 1 // Tyvar; not in SXML
	ConType                        // Tycon applied to Args
	RecordType                     // Labels and Args; a tuple has no Labels, and unit is the empty tuple
	ArrowType                      // Args[0] to Args[1]
)

// Type is a type's structure.
type Type struct {
	Kind   TypeKind
	Tyvar  TyvarID
	Tycon  TyconID
	Labels []string
	Args   []TypeID
}

// TyconKind says what the values of a type constructor are.
type TyconKind uint8

// The kinds of Tycon. In SXML only Array, Vector and Weak take an argument, and Exn has become Data.
const (
	Data TyconKind = iota + 1
	Int            // Bits wide, held sign-extended in the next of 8, 16, 32 and 64 bits
	Word           // Bits wide, held zero-extended likewise
	Char
	Real
	IntInf
	Array
	Vector
	Weak
	Exn
	Any // of a value whose type is not known; see prim.Coerce. Not in SXML
)

// Tycon is a type constructor.
type Tycon struct {
	Name   string // in SXML with its arguments, as in "int list"
	Kind   TyconKind
	Bits   int // of a scalar; 8 for an Array of characters that compares and hashes as a string
	Params []TyvarID
	Cons   []Con // of Data, in declared order
}

// Con is a constructor. A ref is a datatype whose one constructor has one mutable field.
// In SXML, a constructor that the program neither applies nor takes apart may have lost its fields.
type Con struct {
	Name    string
	Fields  []Field
	Spread  bool // the source has one tuple or record, which may be unit, and Fields are its fields
	Applied bool // in SXML: it takes an argument, even if it has lost its fields
	Form    Form
	Tag     int32 // given for a Hashed constructor, and an exception if negative; monomorph numbers the rest
}

// Form says how prim.Compare and its kin see the values that a constructor builds.
type Form uint8

// The forms.
const (
	// Plain is a number if it has no argument, and else a block of its fields. Each of the two sorts is
	// numbered from zero in declared order, which gives the number or the block's tag.
	Plain Form = iota
	// Hashed is the number Tag if it has no argument, and else a block of that number and the argument.
	Hashed
	// Unseen is the only value of a type that is like unit, except that a block does not count a field of it.
	Unseen
	// Reals is a record that is declared to have only reals, and is seen as an array of them.
	Reals
	// Transparent is seen as its first field.
	Transparent
	// Viewed has two functions of unit as its first fields. It compares as the result of one; the other gives its hash.
	Viewed
	// Boxed is Transparent, and is not in the source: it only says which head its field has.
	Boxed
)

// Field is a part of a constructed value.
type Field struct {
	Label   string // empty if positional
	Type    TypeID
	Mutable bool
}

// Types interns types.
type Types struct {
	all    []Type
	ground []bool
	depths []int32
	ids    map[string]TypeID
	key    []byte
}

// NewTypes gives an empty table.
func NewTypes() *Types {
	return &Types{all: make([]Type, 1), ground: make([]bool, 1), depths: make([]int32, 1), ids: map[string]TypeID{}}
}

// Len is one more than the largest id.
func (ts *Types) Len() int { return len(ts.all) }

// Get gives the structure of a type, whose slices must not be changed.
func (ts *Types) Get(id TypeID) Type { return ts.all[id] }

// Intern gives the id of t, and keeps its slices.
func (ts *Types) Intern(t Type) TypeID {
	key := append(ts.key[:0], byte(t.Kind))
	key = binary.AppendUvarint(key, uint64(t.Tyvar)+uint64(t.Tycon))
	for _, arg := range t.Args {
		key = binary.AppendUvarint(key, uint64(arg))
	}
	for _, label := range t.Labels {
		key = append(append(key, 0), label...)
	}
	ts.key = key
	id, ok := ts.ids[string(key)]
	if !ok {
		id = TypeID(len(ts.all))
		ts.all = append(ts.all, t)
		open := t.Kind == VarType || slices.ContainsFunc(t.Args, func(arg TypeID) bool { return !ts.ground[arg] })
		ts.ground = append(ts.ground, !open)
		ts.ids[string(key)] = id
		var deepest int32
		for _, arg := range t.Args {
			deepest = max(deepest, ts.depths[arg])
		}
		ts.depths = append(ts.depths, deepest+1)
	}
	return id
}

// Excess says how a type, or the table as a whole, is past the limits. It gives "" if neither is.
func (ts *Types) Excess(id TypeID) string {
	switch {
	case ts.depths[id] > limit.TypeDepth:
		return fmt.Sprintf("a type that is nested more than %d deep", limit.TypeDepth)
	case len(ts.all) > limit.Types:
		return fmt.Sprintf("more than %d distinct types", limit.Types)
	}
	return ""
}
