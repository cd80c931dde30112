package coreml

import (
	"hash/maphash"
	"slices"
)

// TypeID indexes Program.Types. Zero is invalid.
//
// Types are finished: nothing is left to infer. Two types with different ids are still the same
// type if they agree once each Alias is expanded and each Parameter and Result is replaced.
type TypeID int32

// TyconID indexes Program.Tycons. Zero is invalid.
type TyconID int32

// TyvarID names a type variable, which is bound by a Val, a Fun, a Tycon, a TypeFunction, or the
// Var or Con of a template's parameter. It is below Program.TyvarLimit. Zero is invalid.
type TyvarID int32

// ConID indexes Program.Cons. Zero is invalid.
type ConID int32

// TypeKind tells the forms of Type apart.
type TypeKind uint8

// The forms of Type.
const (
	VarType    TypeKind = iota + 1 // Tyvar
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

// TyconKind says what a type constructor stands for.
type TyconKind uint8

// The kinds of Tycon. Those up to Any mean what they mean in XML.
const (
	Data TyconKind = iota + 1
	Int
	Word
	Char
	Real
	IntInf
	Array
	Vector
	Weak
	Exn
	Any // opaque; see prim.Coerce

	Alias     // an opaque type of the source, which is Definition over Params
	Parameter // of its Template; each Apply says what it is
	Result    // bound by the Exports of an Apply, which comes before every use
)

// Tycon is a type constructor. It needs no declaration: it belongs to the whole program or, if
// Template is set, each Apply of that template has its own copy. Its fields and Definition mention
// no type variable but its Params, even if the source declares it in a polymorphic function.
type Tycon struct {
	Name       string // qualified by its structures
	Kind       TyconKind
	Bits       int // of an Int, Word, Char or Real; 8 for an Array of characters that compares as a string
	Params     []TyvarID
	Cons       []ConID // of Data, in declared order
	Definition TypeID  // of an Alias
	Template   TemplateID
}

// ConKind says what binds a constructor.
type ConKind uint8

// The kinds of Con.
const (
	DataCon      ConKind = iota + 1 // Cons[Index] of Tycon, and copied with it
	ExnCon                          // bound by an Exception declaration
	ParameterCon                    // a template's parameter, which stands for either of the above
	ResultCon                       // bound by the Exports of an Apply; likewise
)

// Con is a constructor of a datatype or an exception. Its uses carry no type arguments: those are
// the arguments of the constructed value's type, once that is expanded to a Data.
type Con struct {
	Name   string // not qualified
	Kind   ConKind
	Tycon  TyconID // of a DataCon
	Index  int     // of a DataCon
	Tyvars []TyvarID
	Fields []Field // over Tyvars; an exception's may mention the type variables in scope
	Type   TypeID  // of what it constructs, over Tyvars
	Whole  bool    // a lone field that is a record stays one field
	Form   Form
	Tag    int32 // as in XML
}

// Form says how comparison and hashing see the values that a constructor builds.
type Form uint8

// The forms, which mean what they mean in XML.
const (
	Plain Form = iota
	Hashed
	Unseen
	Reals
	Transparent
	Viewed
)

// Field is a part of a constructed value. A Standard ML constructor has at most one, and a ref is a
// datatype whose one constructor has one mutable field.
type Field struct {
	Label   string // empty if positional
	Type    TypeID
	Mutable bool
}

// TypeFunction is Body over Params.
type TypeFunction struct {
	Params []TyvarID
	Body   TypeID
}

// Types interns types. The zero value is not usable.
type Types struct {
	all     []Type
	buckets map[uint64]TypeID // the last type with a hash
	chain   []TypeID          // the one before it with the same hash
	seed    maphash.Seed
}

// NewTypes gives an empty table.
func NewTypes() *Types {
	return &Types{all: make([]Type, 1), chain: make([]TypeID, 1), buckets: map[uint64]TypeID{}, seed: maphash.MakeSeed()}
}

// Len is one more than the largest id.
func (ts *Types) Len() int { return len(ts.all) }

// Get gives the structure of a type, whose slices must not be changed. Its Args have smaller ids.
func (ts *Types) Get(id TypeID) Type { return ts.all[id] }

// Intern gives the id of t. It keeps t.Labels, but not t.Args.
func (ts *Types) Intern(t Type) TypeID {
	const prime = 0x9e3779b97f4a7c15
	hash := uint64(t.Kind) + (uint64(t.Tyvar)+uint64(t.Tycon))<<3
	for _, arg := range t.Args {
		hash = hash*prime + uint64(arg)
	}
	for _, label := range t.Labels {
		hash = hash*prime + maphash.String(ts.seed, label)
	}
	last := ts.buckets[hash]
	for id := last; id != 0; id = ts.chain[id] {
		old := &ts.all[id]
		if old.Kind == t.Kind && old.Tyvar == t.Tyvar && old.Tycon == t.Tycon &&
			slices.Equal(old.Args, t.Args) && slices.Equal(old.Labels, t.Labels) {
			return id
		}
	}
	id := TypeID(len(ts.all))
	ts.all = append(ts.all, Type{Kind: t.Kind, Tyvar: t.Tyvar, Tycon: t.Tycon, Labels: t.Labels, Args: slices.Clone(t.Args)})
	ts.chain = append(ts.chain, last)
	ts.buckets[hash] = id
	return id
}
