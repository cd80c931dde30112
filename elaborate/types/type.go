// Package types is Hindley-Milner inference for any ML: types, unification, generalization,
// overloading and flexible records. For OCaml it also has declared abbreviations (decl.go), polymorphic
// variants (row.go), local equations (equation.go) and subtyping (subtype.go). It imports elaborate/coreml and internal/.
//
// One clock stands in for the Definition's contexts. Each unknown, type variable and type
// constructor is stamped when it is made. An unknown may become only a type made of things that are
// no younger than itself, and ages the unknowns in that type. So a declaration may generalize exactly
// the unknowns that are younger than its start, and a local type cannot escape.
package types

import (
	"cmp"
	"slices"
	"strconv"

	"basalt/elaborate/coreml"
	"basalt/internal/limit"
)

// Time is a reading of the clock.
type Time int32

// Kind tells the forms of Type apart.
type Kind uint8

// The forms of Type.
const (
	Unknown Kind = iota + 1 // to be inferred
	Var                     // rigid, or bound by a Binder
	Con                     // Tycon applied to Args
	Record                  // Labels and Args
	Arrow                   // Args[0] to Args[1], perhaps with a Label
	Flex                    // a record of which only the fields in Labels and Args are known
	Variant                 // a polymorphic variant; see Row
	Invalid                 // of a phrase with an error; it agrees with everything
	link                    // found to be another type; Resolve never gives one
)

// Type is a node of a type. Call Resolve before reading it.
type Type struct {
	Kind     Kind
	Equality bool  // an Unknown, Var or Flex stands only for types that admit equality
	Class    Class // an Unknown, or each instance of a Var, is overloaded on these types, if any
	ground   bool  // it holds no Unknown, Var or Flex, and time is that of its youngest Tycon
	tracked  bool  // see trackInstance
	time     Time
	height   int32         // of a compound type, when it was last summarized
	mark     uint32        // of the last traversal that came here
	Lowered  coreml.TypeID // a cache for whoever finishes the program
	Tycon    *Tycon
	Args     []*Type
	target   *Type // of a link; or the copy that the marked traversal made
	detail   *detail
}

// detail holds what few nodes need.
type detail struct {
	name   string // of a Var, if the program names it
	labels []string
	spine  *spine
	row    *rowShape
}

// Labels gives the labels of a Record or Flex, in order. A tuple has none.
func (t *Type) Labels() []string {
	if t.detail == nil {
		return nil
	}
	return t.detail.labels
}

// Label gives the label of a Record's or Flex's field.
func (t *Type) Label(index int) string {
	if t.detail == nil {
		return strconv.Itoa(index + 1)
	}
	return t.detail.labels[index]
}

// FieldIndex finds a label in a Record or Flex.
func (t *Type) FieldIndex(label string) (int, bool) {
	if t.detail != nil {
		return slices.BinarySearchFunc(t.detail.labels, label, CompareLabels)
	}
	n, err := strconv.Atoi(label)
	return n - 1, isNumeric(label) && err == nil && n <= len(t.Args)
}

// IsTuple reports whether t is a Record with the labels 1 to n, for any n but one.
func (t *Type) IsTuple() bool { return t.Kind == Record && t.detail == nil }

func isNumeric(label string) bool { return '0' <= label[0] && label[0] <= '9' }

// CompareLabels orders labels: numbers by value, then names.
func CompareLabels(a, b string) int {
	switch {
	case isNumeric(a) && isNumeric(b):
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	case isNumeric(a):
		return -1
	case isNumeric(b):
		return 1
	}
	return cmp.Compare(a, b)
}

// Resolve gives what t has been found to be.
func Resolve(t *Type) *Type {
	if t.Kind != link && (t.Kind != Con || t.Tycon.definition == nil) {
		return t
	}
	return follow(t)
}

func follow(t *Type) *Type {
	end := t
	for {
		if end.Kind == Con && end.Tycon.definition != nil {
			end.become(end.Tycon.store.Apply(end.Tycon.definition, end.Args))
		}
		if end.Kind != link {
			break
		}
		end = end.target
	}
	for t != end {
		t, t.target = t.target, end
	}
	return end
}

func (t *Type) become(other *Type) { t.Kind, t.target = link, other }

// Store makes the types of one program, and keeps its clock.
type Store struct {
	Unit, Invalid *Type
	budget

	now   Time
	marks uint32
	nodes []Type
	args  []*Type
	trace *trace // nil unless Trace was called
	rich  *rich  // nil unless Enrich was called
}

// NewStore gives a store whose clock has just started.
func NewStore() *Store {
	return &Store{Unit: &Type{Kind: Record, ground: true}, Invalid: &Type{Kind: Invalid, ground: true}, now: 1, budget: budget{allowed: limit.TypeParts}}
}

// Now reads the clock.
func (s *Store) Now() Time { return s.now }

// Tick advances the clock, and reads it.
func (s *Store) Tick() Time {
	s.now++
	return s.now
}

// newMark starts a traversal.
func (s *Store) newMark() uint32 {
	s.marks++
	return s.marks
}

const slabSize = 256

func (s *Store) node(kind Kind) *Type {
	if len(s.nodes) == 0 {
		s.Spend(slabSize)
		s.nodes = make([]Type, slabSize)
	}
	t := &s.nodes[0]
	s.nodes = s.nodes[1:]
	t.Kind, t.time = kind, s.now
	return t
}

// Slice gives room for the arguments or fields of a type.
func (s *Store) Slice(n int) []*Type {
	if len(s.args) < n {
		s.Spend(max(n, slabSize) / 8)
		s.args = make([]*Type, max(n, slabSize))
	}
	slice := s.args[:n:n]
	s.args = s.args[n:]
	return slice
}

func (s *Store) compound(kind Kind, tycon *Tycon, detail *detail, args []*Type) *Type {
	t := s.node(kind)
	t.Tycon, t.detail, t.Args = tycon, detail, args
	t.summarize()
	return t
}

// summarize works out a compound type's ground, time and height from its arguments.
func (t *Type) summarize() {
	t.ground, t.time, t.height = true, 0, 0
	if t.Tycon != nil {
		t.time, t.ground = t.Tycon.Time, !t.Tycon.Local
	}
	for _, arg := range t.Args {
		for arg.Kind == link {
			arg = arg.target
		}
		t.ground, t.time = t.ground && arg.ground, max(t.time, arg.time)
		t.height = max(t.height, arg.height+1)
	}
	t.ground = t.ground && !t.tracked
}

// NewUnknown gives a type to be inferred.
func (s *Store) NewUnknown() *Type { return s.node(Unknown) }

// NewOverloaded gives a type to be inferred from among a class.
func (s *Store) NewOverloaded(class Class) *Type {
	t := s.node(Unknown)
	t.Class = class
	return t
}

// NewVar gives a rigid type variable. Its name may be empty.
func (s *Store) NewVar(name string, equality bool) *Type {
	t := s.node(Var)
	if t.Equality = equality; name != "" {
		t.detail = &detail{name: name}
	}
	return t
}

// NewVars gives n rigid type variables.
func (s *Store) NewVars(n int, equality bool) []*Type {
	vars := s.Slice(n)
	for i := range vars {
		vars[i] = s.NewVar("", equality)
	}
	return vars
}

// Con applies a type constructor, and keeps args.
func (s *Store) Con(tycon *Tycon, args ...*Type) *Type {
	if len(args) > 0 {
		return s.compound(Con, tycon, nil, args)
	}
	if tycon.constant == nil {
		tycon.constant = s.compound(Con, tycon, nil, nil)
	}
	return tycon.constant
}

func (s *Store) pair(a, b *Type) []*Type {
	args := s.Slice(2)
	args[0], args[1] = a, b
	return args
}

// Arrow gives a function type.
func (s *Store) Arrow(from, to *Type) *Type { return s.compound(Arrow, nil, nil, s.pair(from, to)) }

// Pair gives the type of pairs.
func (s *Store) Pair(a, b *Type) *Type { return s.Tuple(s.pair(a, b)) }

// Tuple gives the record type with the labels 1 to n, where n is not one. It keeps fields.
func (s *Store) Tuple(fields []*Type) *Type {
	if len(fields) == 0 {
		return s.Unit
	}
	return s.compound(Record, nil, nil, fields)
}

// Record gives a record type from distinct labels in the order of CompareLabels. It keeps both slices.
func (s *Store) Record(labels []string, fields []*Type) *Type {
	if n := len(labels); n == 0 || n > 1 && labels[n-1] == strconv.Itoa(n) {
		return s.Tuple(fields)
	}
	return s.compound(Record, nil, &detail{labels: labels}, fields)
}

// FreeVars adds to vars those variables of t that it lacks, with those that t's constructors capture.
func (s *Store) FreeVars(t *Type, vars []*Type) []*Type {
	add := func(v *Type) {
		if !slices.Contains(vars, v) {
			vars = append(vars, v)
		}
	}
	mark := s.newMark()
	var visit func(t *Type)
	visit = func(t *Type) {
		if t = Resolve(t); t.mark == mark {
			return
		}
		t.mark = mark
		switch t.Kind {
		case Var:
			add(t)
		case Con:
			for _, v := range t.Tycon.Captured {
				add(v)
			}
		}
		for _, arg := range t.Args {
			visit(arg)
		}
	}
	visit(t)
	return vars
}
