package monomorph

import (
	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// The tag of a node is this, for a reference to an earlier definition, or more by one than its constructor or length.
const referenceTag = 0

// marshalRule expands prim.Marshal to a walk that hands the leaves of a value to the library's hooks,
// and tells them where each node starts and ends. They are in lib/basis/typed/writer.sml.
type marshalRule struct{}

func (marshalRule) inline(*expander, []xml.VarID) xml.VarID { return 0 }

func (marshalRule) define(x *expander, args []xml.VarID, _ xml.TypeID) xml.VarID {
	w := &writer{schema: x.schemaOf(x.TypeOf(args[0])), library: hooks{x, args[1]}}
	w.library.call("start", w.fingerprint(), x.number(len(w.nodes)))
	return w.writers.around(x, func() xml.VarID { return w.write(args[0]) }, w.writeParts)
}

type writer struct {
	*schema
	library hooks
	writers perType
}

func (w *writer) write(v xml.VarID) xml.VarID {
	t := w.TypeOf(v)
	switch tycon := *w.TyconOf(t); {
	case w.Types.Get(t).Kind == xml.ArrowType:
		return w.raise(w.Types.Tuple(), unsupported, "output_value: functional value")
	case isOpaque(w.Program, t):
		return w.raise(w.Types.Tuple(), unsupported, "output_value: abstract value")
	case w.isByte(t):
		return w.library.call("byte", w.Prim(w.elementType(w.bytesType()), prim.ResizeU, v))
	case tycon.Kind == xml.Int:
		return w.library.call("signed", w.widened(v))
	case tycon.IsWord():
		return w.library.call("unsigned", w.widened(v))
	case tycon.Kind == xml.Real:
		bits := w.Prim(w.types.builtin(wordName(tycon.Bits), xml.Word, tycon.Bits), prim.RealToBits, v)
		return w.library.call("fixed", w.widened(bits), w.number(tycon.Bytes()))
	}
	return w.Call(w.writers.function(w.expander, "marshal", t, w.Types.Arrow(t, w.Types.Tuple())), v)
}

func (w *writer) writeParts(t xml.TypeID, v xml.VarID) xml.VarID {
	switch w.TyconOf(t).Kind {
	case xml.Data:
		return w.byConstructor(v, func(index int, con *xml.Con) xml.VarID { return w.constructed(v, index, con) })
	case xml.Vector:
		return w.node(v, func() { w.lengthTag(v); w.elements(v) }, nil)
	case xml.Array:
		return w.node(v, func() { w.lengthTag(v) }, func() { w.elements(v) })
	case xml.IntInf:
		return w.If(w.library.call("smallInt", v), w.unit, func() xml.VarID {
			return w.write(w.Prim(w.limbsType(), prim.IntInfLimbs, v))
		})
	}
	for _, field := range w.SelectAll(v) {
		w.write(field)
	}
	return w.unit()
}

func (w *writer) tag(n int) { w.library.call("unsigned", w.scalar(w.types.word64(), n)) }

func (w *writer) lengthTag(v xml.VarID) {
	w.library.call("unsigned", w.Prim(w.types.word64(), prim.ResizeU, w.successor(w.length(v))))
}

func (w *writer) constructed(v xml.VarID, index int, con *xml.Con) xml.VarID {
	t := w.TypeOf(v)
	fields := func(mutable bool) {
		for i, field := range con.Fields {
			if field.Mutable == mutable {
				w.write(w.GetField(v, index, i))
			}
		}
	}
	fixed := func() { w.tag(index + 1); fields(false) }
	switch {
	case con.IsMutable():
		return w.node(v, fixed, func() { fields(true) })
	case w.isNode(t) && len(con.Fields) > 0:
		return w.node(v, fixed, nil)
	case w.isNode(t):
		fixed()
	default:
		if len(w.ConsOf(t)) > 1 {
			w.tag(index)
		}
		fields(false)
	}
	return w.unit()
}

// node writes the fixed parts of an object that is new to the library. The parts that can change, if it
// has any, are left until the library asks for them: they alone can lead back to the object.
func (w *writer) node(v xml.VarID, fixed, changing func()) xml.VarID {
	kind, address := w.number(w.kinds[w.TypeOf(v)]), w.locate(v)
	start := w.library.call("enter", kind, address)
	return w.If(w.Test(prim.LtS, start, w.number(0)), w.unit, func() xml.VarID {
		fixed()
		if changing == nil {
			return w.library.call("leave", kind, address, start)
		}
		rest := w.procedure(w.Types.Tuple(), func(xml.VarID) xml.VarID { changing(); return w.unit() })
		return w.library.call("leaveMutable", kind, address, start, rest)
	})
}

// elements gives a byte to each that would take none, so that a few bytes cannot claim a huge length.
func (w *writer) elements(v xml.VarID) {
	switch t := w.TypeOf(v); {
	case w.isBytes(t):
		w.library.call("bytes", w.Prim(w.bytesType(), prim.Cast, v))
	case w.leastBytes(w.elementType(t)) == 0:
		w.eachIndex(v, func(xml.VarID) { w.tag(0) })
	default:
		w.eachIndex(v, func(i xml.VarID) { w.write(w.element(v, i)) })
	}
}
