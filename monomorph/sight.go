package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// A sight is a value as prim.Compare and its kin see it: as it would be in a heap where every value is
// a number or a tagged block. Nothing is laid out so; the code for each type only gives the same answers.
type sight struct {
	sort   sightSort
	value  xml.VarID // an int64 for a number, what a forward stands for, and else the value itself
	con    int
	tag    int
	among  int64              // orders the constructors that share a tag
	size   int                // of a block or of reals
	fields func() []xml.VarID // emits those
	// identity, unless it is nil, emits what tells this exception from others of its declaration.
	identity func() xml.VarID
}

type sightSort uint8

const (
	number sightSort = iota
	block
	reals // a block of them, which hashes as an array
	sequence
	text
	float
	boxedInteger
	exceptionName // an exception without an argument
	forward
	viewed
	function
	abstract
)

// The tags of what is not a constructed block.
const (
	functionTag = 247
	nameTag     = 248
	abstractTag = 251
	textTag     = 252
	floatTag    = 253
	realsTag    = 254
	customTag   = 255
)

// bySight expands the primitives that are not rules.
func (x *expander) bySight(op prim.Op, result xml.TypeID, args []xml.VarID) xml.VarID {
	switch op {
	case prim.Compare:
		return x.Prim(result, prim.ResizeS, x.order(total, args[0], args[1]))
	case prim.PartialEq:
		return x.partialEq(args[0], args[1])
	case prim.PartialNe:
		return x.If(x.partialEq(args[0], args[1]), x.no, x.yes)
	case prim.PartialLt, prim.PartialLe:
		return x.below(args[0], args[1], op == prim.PartialLe)
	case prim.PartialGt, prim.PartialGe:
		return x.below(args[1], args[0], op == prim.PartialGe)
	case prim.PhysicalEq:
		return x.physicalEq(args[0], args[1])
	case prim.PhysicalNe:
		return x.If(x.physicalEq(args[0], args[1]), x.no, x.yes)
	case prim.BoundedHash:
		return x.Prim(result, prim.ResizeU, x.boundedHash(args[0], args[1], args[2], args[3]))
	case prim.ExnParts:
		return x.helper("exnParts", x.ExnType(), result, args, x.exnParts)
	case prim.ExnNumber:
		return x.helper("exnNumber", x.ExnType(), result, args, x.exnNumber)
	case prim.Duplicate:
		return x.duplicate(args[0])
	case prim.TagOf:
		return x.Prim(result, prim.ResizeS, x.tagOf(args[0]))
	case prim.FieldCount:
		return x.Prim(result, prim.ResizeS, x.fieldCount(args[0]))
	case prim.FieldOf:
		return x.fieldOf(result, args[0], x.widened(args[1]))
	}
	return x.coerce(result, args[0])
}

func (x *expander) int64Type() xml.TypeID { return x.types.integer(64) }

// ofOne and ofTwo emit a call of the function that has this name for the type of a.
func (x *expander) ofOne(name string, result xml.TypeID, a xml.VarID, body func(a xml.VarID) xml.VarID) xml.VarID {
	return x.helper(name, x.TypeOf(a), result, []xml.VarID{a}, func(args []xml.VarID) xml.VarID { return body(args[0]) })
}

func (x *expander) ofTwo(name string, result xml.TypeID, a, b xml.VarID, body func(a, b xml.VarID) xml.VarID) xml.VarID {
	return x.helper(name, x.TypeOf(a), result, []xml.VarID{a, b}, func(args []xml.VarID) xml.VarID { return body(args[0], args[1]) })
}

// isCounted reports whether t is an enumeration whose values are the numbers that they are seen as.
func (x *expander) isCounted(t xml.TypeID) bool {
	return x.isEnum(t) && t != x.ExnType() &&
		!slices.ContainsFunc(x.ConsOf(t), func(con xml.Con) bool { return con.Form != xml.Plain || !con.IsConstant() })
}

// hasOneSight reports whether the values of t need no test to be seen.
func (x *expander) hasOneSight(t xml.TypeID) bool {
	return x.TyconOf(t).Kind != xml.Data || len(x.ConsOf(t)) == 1 || x.isCounted(t)
}

// see emits what then emits for each way in which v may be seen.
func (x *expander) see(result xml.TypeID, v xml.VarID, then func(sight) xml.VarID) xml.VarID {
	if x.hasOneSight(x.TypeOf(v)) {
		return then(x.sightOf(v, 0))
	}
	return x.caseOf(result, v, func(index int, _ *xml.Con) xml.VarID { return then(x.sightOf(v, index)) })
}

// alike emits what same emits if one constructor built a and b, and otherwise what different emits for that of a.
func (x *expander) alike(result xml.TypeID, a, b xml.VarID, same func(s, t sight) xml.VarID, different func(con int) xml.VarID) xml.VarID {
	return x.see(result, a, func(s sight) xml.VarID {
		matched := func() xml.VarID { return same(s, x.sightOf(b, s.con)) }
		if x.hasOneSight(x.TypeOf(a)) {
			return matched()
		}
		other := x.Block(func() xml.VarID { return different(s.con) })
		return x.Emit(result, &xml.Case{Test: b, Arms: []xml.Arm{{Key: uint64(s.con), Body: x.Block(matched)}}, Default: &other})
	})
}

// sightOf sees a value that is known to be built by con, if it is of a datatype.
func (x *expander) sightOf(v xml.VarID, con int) sight {
	t := x.TypeOf(v)
	switch shape, tycon := x.Types.Get(t), *x.TyconOf(t); {
	case shape.Kind == xml.ArrowType:
		return sight{sort: function, value: v, tag: functionTag}
	case t == x.Types.Tuple():
		return sight{sort: number, value: x.number(0)}
	case shape.Kind == xml.RecordType:
		return sight{sort: block, size: len(shape.Args), fields: func() []xml.VarID { return x.SelectAll(v) }}
	case tycon.IsNumber() || x.isCounted(t):
		return sight{sort: number, value: x.Prim(x.int64Type(), prim.ResizeS, x.widened(v))}
	case tycon.IsWord():
		return sight{sort: boxedInteger, value: v, tag: customTag}
	case tycon.Kind == xml.Real:
		return sight{sort: float, value: x.Prim(x.types.builtin("real64", xml.Real, 64), prim.FResize, v), tag: floatTag}
	case x.IsText(t):
		return sight{sort: text, value: v, tag: textTag}
	case tycon.IsSequence():
		return sight{sort: sequence, value: v}
	case t == x.ExnType():
		return x.exceptionSight(v, con)
	case tycon.Kind == xml.Data:
		s := x.constructedSight(v, con)
		s.con = con
		return s
	}
	return sight{sort: abstract, tag: abstractTag}
}

// arguments gives how many the source has for a constructor with so many fields, and emits them.
func (x *expander) arguments(v xml.VarID, index, count int) (int, func() []xml.VarID) {
	con := x.ConsOf(x.TypeOf(v))[index]
	var seen []int
	for i, field := range con.Fields[:count] {
		if !x.isUnseen(field.Type) {
			seen = append(seen, i)
		}
	}
	fields := func() (values []xml.VarID) {
		for _, i := range seen {
			values = append(values, x.GetField(v, index, i))
		}
		return values
	}
	if con.Spread && con.Name != "::" {
		return 1, func() []xml.VarID { return []xml.VarID{x.Tuple(fields()...)} }
	}
	return len(seen), fields
}

func (x *expander) isUnseen(t xml.TypeID) bool {
	cons := x.TyconOf(t).Cons
	return len(cons) > 0 && cons[0].Form == xml.Unseen
}

func (x *expander) constructedSight(v xml.VarID, index int) sight {
	con := x.ConsOf(x.TypeOf(v))[index]
	size, fields := x.arguments(v, index, len(con.Fields))
	switch {
	case con.IsConstant():
		return sight{sort: number, value: x.number(int(con.Tag))}
	case size == 0: // it is never built
		return sight{sort: block, fields: fields}
	case con.Form == xml.Transparent || con.Form == xml.Boxed:
		return sight{sort: forward, value: fields()[0]}
	case con.Form == xml.Viewed:
		return sight{sort: viewed, tag: customTag, fields: fields}
	case con.Form == xml.Reals:
		return sight{sort: reals, tag: realsTag, size: size, fields: fields}
	case con.Form == xml.Hashed:
		hash := func() xml.VarID { return x.scalar(x.types.integer(63), int(con.Tag)) }
		return sight{sort: block, among: int64(con.Tag) + 1<<31, size: size + 1, fields: prefixed(hash, fields)}
	}
	return sight{sort: block, tag: int(con.Tag), size: size, fields: fields}
}

func prefixed(first func() xml.VarID, rest func() []xml.VarID) func() []xml.VarID {
	return func() []xml.VarID { return append([]xml.VarID{first()}, rest()...) }
}

// exceptionSight gives a name, or a block of a name and the arguments. Names go by their Tag.
func (x *expander) exceptionSight(v xml.VarID, index int) sight {
	con := x.ConsOf(x.ExnType())[index]
	name := func() xml.VarID { return x.Emit(x.types.integer(32), &xml.Scalar{Bits: uint64(uint32(con.Tag))}) }
	s, count := sight{con: index, among: int64(con.Tag) + 1<<31}, len(con.Fields)
	if count > 0 && con.Fields[count-1].Type == x.types.identity {
		count--
		s.identity = func() xml.VarID { return x.GetField(v, index, count) }
	}
	size, fields := x.arguments(v, index, count)
	if size == 0 {
		s.sort, s.tag, s.value = exceptionName, nameTag, name()
		return s
	}
	s.sort, s.size, s.fields = block, size+1, prefixed(name, fields)
	s.among += int64(s.size) << 32
	return s
}
