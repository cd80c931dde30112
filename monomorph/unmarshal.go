package monomorph

import (
	"fmt"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// maxCodePoint is the greatest wide character.
const maxCodePoint = 0x10FFFF

// unmarshalRule expands prim.Unmarshal to code that builds a value from what the library's hooks read and
// check. They are in lib/basis/typed/reader.sml. It is ordinary typed code that applies every constructor,
// so no input can make an ill-typed value, and the optimizer knows all that it may make.
type unmarshalRule struct{}

func (unmarshalRule) inline(*expander, []xml.VarID) xml.VarID { return 0 }

func (unmarshalRule) define(x *expander, args []xml.VarID, root xml.TypeID) xml.VarID {
	r := &reader{schema: x.schemaOf(root), library: hooks{x, args[0]}}
	r.library.call("start", r.fingerprint(), x.number(len(r.nodes)))
	for kind, t := range r.nodes {
		r.tables = append(r.tables, x.Prim(x.types.array(t), prim.ArrayNew, r.library.call("count", x.number(kind))))
	}
	r.placeholders = r.makePlaceholders()
	return r.readers.around(x, func() xml.VarID {
		r.library.call("records", x.procedure(x.types.integer(64), r.definition))
		return r.read(root, x.number(0))
	}, r.readParts)
}

type reader struct {
	*schema
	library      hooks
	readers      perType     // each takes the number of nodes that enclose its value
	tables       []xml.VarID // by kind: an array of the values defined so far
	placeholders map[xml.TypeID]xml.VarID
}

func wordName(bits int) string { return fmt.Sprint("word", bits) }

// choose emits a case of type t over the numbers from first on. Any past the last is an error.
func (r *reader) choose(t xml.TypeID, n xml.VarID, first, count int, arm func(i int) xml.VarID) xml.VarID {
	cases := &xml.Case{Test: n, Default: new(r.Block(func() xml.VarID { return r.malformed(t) }))}
	for i := range count {
		cases.Arms = append(cases.Arms, xml.Arm{Key: uint64(first + i), Body: r.Block(func() xml.VarID { return arm(i) })})
	}
	return r.Emit(t, cases)
}

func (r *reader) malformed(t xml.TypeID) xml.VarID {
	r.library.call("malformed")
	return r.Prim(t, prim.Unreachable)
}

func (r *reader) definition(kind xml.VarID) xml.VarID {
	return r.choose(r.Types.Tuple(), kind, 0, len(r.nodes), func(i int) xml.VarID {
		v := r.read(r.nodes[i], r.number(0))
		return r.Prim(r.Types.Tuple(), prim.ArraySet, r.tables[i], r.library.call("defined", kind), v)
	})
}

func (r *reader) unsigned(most uint64) xml.VarID {
	return r.library.call("unsigned", r.Emit(r.types.word64(), &xml.Scalar{Bits: most}))
}

func (r *reader) read(t xml.TypeID, depth xml.VarID) xml.VarID {
	switch tycon := *r.TyconOf(t); {
	case isOpaque(r.Program, t):
		return r.malformed(t)
	case r.isByte(t):
		return r.Prim(t, prim.ResizeU, r.library.call("byte"))
	case tycon.Kind == xml.Int:
		return r.Prim(t, prim.ResizeS, r.library.call("signed", r.number(tycon.Bits)))
	case tycon.Kind == xml.Char:
		return r.Prim(t, prim.ResizeU, r.unsigned(maxCodePoint))
	case tycon.Kind == xml.Word:
		return r.Prim(t, prim.ResizeU, r.unsigned(^uint64(0)>>(64-tycon.Bits)))
	case tycon.Kind == xml.Real:
		word := r.types.builtin(wordName(tycon.Bits), xml.Word, tycon.Bits)
		return r.Prim(t, prim.BitsToReal, r.Prim(word, prim.ResizeU, r.library.call("fixed", r.number(tycon.Bytes()))))
	}
	return r.Call(r.readers.function(r.expander, "unmarshal", t, r.Types.Arrow(r.TypeOf(depth), t)), depth)
}

func (r *reader) readParts(t xml.TypeID, depth xml.VarID) xml.VarID {
	switch tycon := *r.TyconOf(t); {
	case r.isNode(t):
		return r.node(t, depth)
	case tycon.Kind == xml.IntInf:
		return r.If(r.library.call("isSmallInt"),
			func() xml.VarID { return r.library.call("smallInt") },
			func() xml.VarID { return r.library.call("bigInt", r.read(r.limbsType(), depth)) })
	case len(tycon.Cons) == 1:
		return r.constructed(t, 0, depth)
	case tycon.Kind == xml.Data:
		return r.choose(t, r.unsigned(^uint64(0)), 0, len(tycon.Cons), func(con int) xml.VarID { return r.constructed(t, con, depth) })
	}
	var fields []xml.VarID
	for _, field := range r.Types.Get(t).Args {
		fields = append(fields, r.read(field, depth))
	}
	r.checkGrid(t, fields)
	return r.Emit(t, &xml.Record{Fields: fields})
}

func (r *reader) node(t xml.TypeID, depth xml.VarID) xml.VarID {
	tag := r.library.call("tag", depth)
	return r.If(r.Test(prim.Eq, tag, r.number(referenceTag)), func() xml.VarID {
		return r.Prim(t, prim.ArrayGet, r.tables[r.kinds[t]], r.library.call("reference", r.number(r.kinds[t])))
	}, func() xml.VarID {
		inside := r.successor(depth)
		if r.TyconOf(t).IsSequence() {
			return r.sequence(t, r.Prim(r.TypeOf(tag), prim.Sub, tag, r.number(1)), inside)
		}
		return r.choose(t, tag, 1, len(r.ConsOf(t)), func(con int) xml.VarID { return r.constructed(t, con, inside) })
	})
}

// later leaves the parts of an object that can change until the library gets to them.
func (r *reader) later(fill func(depth xml.VarID)) {
	r.library.call("later", r.procedure(r.Types.Tuple(), func(xml.VarID) xml.VarID { fill(r.number(0)); return r.unit() }))
}

func (r *reader) constructed(t xml.TypeID, index int, depth xml.VarID) xml.VarID {
	con := r.ConsOf(t)[index]
	fields := make([]xml.VarID, len(con.Fields))
	for i, field := range con.Fields {
		if !field.Mutable {
			fields[i] = r.read(field.Type, depth)
		} else if fields[i] = r.placeholders[field.Type]; fields[i] == 0 {
			return r.malformed(t)
		}
	}
	r.checkSlice(t, fields)
	object := r.Emit(t, &xml.Construct{Con: index, Fields: fields})
	if con.IsMutable() {
		r.later(func(depth xml.VarID) {
			for i, field := range con.Fields {
				if field.Mutable {
					r.Emit(r.Types.Tuple(), &xml.SetField{Object: object, Con: index, Index: i, Value: r.read(field.Type, depth)})
				}
			}
		})
	}
	return object
}

func (r *reader) sequence(t xml.TypeID, length, depth xml.VarID) xml.VarID {
	element := r.elementType(t)
	r.library.call("claim", length, r.number(max(r.leastBytes(element), 1)))
	if r.isBytes(t) {
		return r.Prim(t, prim.Cast, r.library.call("bytes", length))
	}
	isArray, arrayType := r.TyconOf(t).Kind == xml.Array, t
	if !isArray {
		arrayType = r.types.array(element)
	}
	array := r.Prim(arrayType, prim.ArrayNew, length)
	fill := func(depth xml.VarID) {
		r.eachIndex(array, func(i xml.VarID) {
			if r.leastBytes(element) == 0 {
				r.unsigned(0)
			}
			r.Prim(r.Types.Tuple(), prim.ArraySet, array, i, r.read(element, depth))
		})
	}
	if isArray {
		r.later(fill)
		return array
	}
	fill(depth)
	return r.Prim(t, prim.Freeze, array)
}
