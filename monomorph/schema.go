package monomorph

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"basalt/defunctorize/xml"
)

// fingerprintBytes is how much of a description's SHA-256 marshalled bytes carry.
const fingerprintBytes = 16

// A schema is all that the marshalled form of a type depends on; docs/run-time-types.md specifies it.
// It is made before anything is optimized, and has no names but those of constructors and fields.
type schema struct {
	*expander
	order   []xml.TypeID // each type within the root, as a depth-first walk first meets it
	numbers map[xml.TypeID]int
	// Nodes are the types whose values can be shared. Each has a kind: its index here.
	nodes []xml.TypeID
	kinds map[xml.TypeID]int
	least map[xml.TypeID]int // for leastBytes
}

func (x *expander) schemaOf(root xml.TypeID) *schema {
	s := &schema{expander: x, numbers: map[xml.TypeID]int{}, kinds: map[xml.TypeID]int{}, least: map[xml.TypeID]int{}}
	for work := []xml.TypeID{root}; len(work) > 0; {
		t := work[len(work)-1]
		work = work[:len(work)-1]
		if _, met := s.numbers[t]; met {
			continue
		}
		s.numbers[t], s.order = len(s.order), append(s.order, t)
		if isOpaque(x.Program, t) {
			continue
		}
		if tycon := x.TyconOf(t); tycon.IsSequence() || hasMutableCon(tycon) || x.holdsItself(t) {
			s.kinds[t], s.nodes = len(s.nodes), append(s.nodes, t)
		}
		for _, group := range slices.Backward(s.parts(t)) {
			for _, field := range slices.Backward(group.Fields) {
				work = append(work, field.Type)
			}
		}
	}
	return s
}

func hasMutableCon(tycon *xml.Tycon) bool {
	return slices.ContainsFunc(tycon.Cons, func(con xml.Con) bool { return con.IsMutable() })
}

func (s *schema) limbsType() xml.TypeID { return s.types.vector(s.types.word64()) }

// parts gives the constructors of a datatype, and one without a name for any other type that has parts.
// Whether a constructor's record was spread into fields is the compiler's choice, so here all are.
func (s *schema) parts(t xml.TypeID) []xml.Con {
	switch s.TyconOf(t).Kind {
	case xml.IntInf:
		return []xml.Con{{Fields: []xml.Field{{Type: s.limbsType()}}}}
	case xml.Data:
		cons := slices.Clone(s.TyconOf(t).Cons)
		for i, con := range cons {
			if len(con.Fields) == 1 && !con.Spread && !con.IsMutable() && con.Fields[0].Label == "" &&
				s.Types.Get(con.Fields[0].Type).Kind == xml.RecordType {
				cons[i].Fields = s.parts(con.Fields[0].Type)[0].Fields
			}
			cons[i].Fields = slices.Clone(cons[i].Fields)
			for j, field := range cons[i].Fields {
				if s.isUnseen(field.Type) {
					cons[i].Fields[j].Type = s.Types.Tuple()
				}
			}
		}
		return cons
	}
	shape := s.Types.Get(t)
	fields := make([]xml.Field, len(shape.Args))
	for i, arg := range shape.Args {
		fields[i].Type = arg
	}
	for i, label := range shape.Labels {
		fields[i].Label = label
	}
	return []xml.Con{{Fields: fields}}
}

// description has a line for each type, which names others by the numbers of their lines.
func (s *schema) description() string {
	names := [...]string{0: "record", xml.Data: "data", xml.Int: "int", xml.Word: "word", xml.Char: "char",
		xml.Real: "real", xml.IntInf: "intinf", xml.Array: "array", xml.Vector: "vector"}
	var text []byte
	for _, t := range s.order {
		if isOpaque(s.Program, t) {
			text = append(text, "opaque\n"...)
			continue
		}
		tycon := s.TyconOf(t)
		text = append(text, names[tycon.Kind]...)
		if tycon.IsWord() || tycon.Kind == xml.Real {
			text = fmt.Appendf(text, "%d\n", tycon.Bits)
			continue
		}
		for _, con := range s.parts(t) {
			fields := make([]string, len(con.Fields))
			for i, field := range con.Fields {
				fields[i] = fmt.Sprint(s.numbers[field.Type])
				if field.Label != "" {
					fields[i] = field.Label + ":" + fields[i]
				}
				if field.Mutable {
					fields[i] = "!" + fields[i]
				}
			}
			text = fmt.Appendf(text, " %s(%s)", con.Name, strings.Join(fields, ","))
		}
		text = append(text, '\n')
	}
	return string(text)
}

func (s *schema) fingerprint() xml.VarID {
	sum := sha256.Sum256([]byte(s.description()))
	return s.Emit(s.bytesType(), &xml.Bytes{Data: string(sum[:fingerprintBytes])})
}

func (s *schema) bytesType() xml.TypeID { return s.types.vector(s.types.builtin("word8", xml.Word, 8)) }

// isByte reports whether the values of t are written as they are, in one byte.
func (s *schema) isByte(t xml.TypeID) bool { return s.TyconOf(t).IsWord() && s.TyconOf(t).Bits == 8 }

// isBytes reports whether t is a vector that can be copied whole.
func (s *schema) isBytes(t xml.TypeID) bool {
	return s.TyconOf(t).Kind == xml.Vector && s.isByte(s.elementType(t))
}

func (s *schema) isNode(t xml.TypeID) bool {
	_, is := s.kinds[t]
	return is
}

// leastBytes gives a lower bound on the size of a value of type t, which is zero only if they all take no room.
func (s *schema) leastBytes(t xml.TypeID) int {
	const most = 1 << 20
	if s.TyconOf(t).Kind == xml.Real {
		return s.TyconOf(t).Bytes()
	}
	if s.isNode(t) || s.Types.Get(t).Kind != xml.RecordType && len(s.TyconOf(t).Cons) != 1 {
		return 1
	}
	sum, known := s.least[t]
	if !known {
		for _, part := range s.allPartTypes(t) {
			sum = min(sum+s.leastBytes(part), most)
		}
		s.least[t] = sum
	}
	return sum
}

// perType is a family of local functions, one for each type that asks.
type perType struct {
	group
	indices map[xml.TypeID]int
	wanted  []xml.TypeID
}

// function gives the member for type t, whose own type is arrow.
func (f *perType) function(x *expander, name string, t, arrow xml.TypeID) xml.VarID {
	index, known := f.indices[t]
	if !known {
		index = len(f.wanted)
		f.indices[t], f.wanted = index, append(f.wanted, t)
		f.Vars = append(f.Vars, x.NewVar(name+"["+x.TypeString(t)+"]", arrow))
	}
	f.use(index)
	return f.Vars[index]
}

// around emits the functions that body wants, and then body.
func (f *perType) around(x *expander, body func() xml.VarID, define func(t xml.TypeID, param xml.VarID) xml.VarID) xml.VarID {
	f.indices = map[xml.TypeID]int{}
	block, outer := x.Block(body), x.Origin
	f.uses = nil
	for i := 0; i < len(f.wanted); i++ { // a definition may want more
		x.Origin = x.generated(x.Vars[f.Vars[i]].Name)
		param := x.Types.Get(x.TypeOf(f.Vars[i])).Args[0]
		f.Lambdas = append(f.Lambdas, x.lambda(param, func(v xml.VarID) xml.VarID { return define(f.wanted[i], v) }))
	}
	x.Origin = outer
	x.Code = append(append(x.Code, f.split()...), block.Decs...)
	return block.Result
}
