package retype

import (
	"fmt"
	"slices"

	"basalt/defunctorize/xml"
)

// headID indexes heads.table. Zero is that of the type any.
type headID int32

// A head is what is left of a type without the types of its parts. Datatypes that declare the same
// constructors have one head, whichever functor application or signature they come from.
type head struct {
	name       string
	form       xml.TypeKind
	kind       xml.TyconKind
	cons       []xml.Con // as declared
	number     bool      // every value is one
	hasNumbers bool      // some number can be read at it
	text       bool
	hashed     bool    // each class keeps only the constructors that it uses
	only       classID // the one node of a head that has no parts, or of exn
	single     bool    // whether there is just that
}

func (h *head) isSequence() bool { return h.kind == xml.Array || h.kind == xml.Vector }

type heads struct {
	table         []*head
	byType        []headID
	byDeclaration map[*xml.Con]headID
	byText        map[string]headID
}

func newHeads(p *xml.Program) heads {
	return heads{
		table: []*head{{}}, byType: make([]headID, p.Types.Len()),
		byDeclaration: map[*xml.Con]headID{}, byText: map[string]headID{},
	}
}

func (r *retyper) headOf(node classID) *head { return r.table[r.all[node].head] }

func (r *retyper) headOfType(t xml.TypeID) headID {
	if r.byType[t] == 0 && r.TyconOf(t).Kind != xml.Any {
		r.byType[t] = r.findHead(t)
	}
	return r.byType[t]
}

func (r *retyper) findHead(t xml.TypeID) headID {
	shape, tycon := r.Types.Get(t), r.TyconOf(t)
	h := &head{name: tycon.Name, form: shape.Kind, kind: tycon.Kind, single: len(shape.Args) == 0}
	switch {
	case shape.Kind == xml.ArrowType:
		h.name = "function"
	case shape.Kind == xml.RecordType:
		h.name, h.number, h.hasNumbers = fmt.Sprint("tuple", len(shape.Args)), h.single, h.single
	case shape.Tycon == r.Exn:
		h.kind, h.cons = xml.Exn, tycon.Cons
	case tycon.Kind == xml.Data:
		return r.dataHead(h, r.declared(shape.Tycon))
	default:
		h.number, h.hasNumbers, h.text = tycon.IsNumber(), tycon.IsWord(), r.IsText(t)
	}
	return r.intern(h, fmt.Sprint(h.form, h.kind, tycon.Bits, h.text, len(shape.Args), shape.Labels))
}

func (r *retyper) dataHead(h *head, cons []xml.Con) headID {
	if len(cons) == 0 {
		return r.intern(h, "")
	}
	if id := r.byDeclaration[&cons[0]]; id != 0 {
		return id
	}
	h.cons, h.hashed = cons, cons[0].Form == xml.Hashed
	h.number = !slices.ContainsFunc(cons, func(con xml.Con) bool { return !con.IsConstant() })
	h.single = h.number && !h.hashed
	h.hasNumbers = !h.hashed && slices.ContainsFunc(cons, func(con xml.Con) bool { return con.IsConstant() })
	var text []byte
	for _, con := range cons {
		if len(con.Fields) == 0 || con.Fields[0].Label == "" || len(cons) > 1 { // a record's is only its type's name
			text = append(text, con.Name...)
		}
		text = fmt.Appendln(text, "", con.Form, con.Spread)
		for _, field := range con.Fields {
			text = fmt.Appendln(text, "", field.Label, field.Mutable)
		}
	}
	r.byDeclaration[&cons[0]] = r.intern(h, string(text))
	return r.byDeclaration[&cons[0]]
}

func (r *retyper) intern(h *head, text string) headID {
	if r.byText[text] == 0 {
		r.byText[text], r.table = headID(len(r.table)), append(r.table, h)
	}
	return r.byText[text]
}

// fresh gives a class for a value of type t, of which nothing else is known.
func (r *retyper) fresh(t xml.TypeID) classID {
	id := r.headOfType(t)
	h := r.table[id]
	switch {
	case id == 0:
		return r.add(class{})
	case !h.single:
		return r.add(class{head: id, static: t, changed: h.hashed})
	case h.only == 0:
		h.only = r.add(class{head: id, static: t})
	}
	return h.only
}

func (r *retyper) classOf(v xml.VarID) classID {
	if r.ofVar[v] == 0 {
		r.ofVar[v] = r.fresh(r.TypeOf(v))
	}
	return r.ofVar[v]
}

// pin is for a value that code outside the program uses by its static type. Within all such
// values, down to the datatypes, parts of equal types get equal representations.
func (r *retyper) pin(v xml.VarID) {
	if !r.solved && v != 0 {
		r.unify(r.classOf(v), r.canonicalClass(r.TypeOf(v)))
		r.examined = append(r.examined, r.classOf(v))
	}
}

func (r *retyper) canonicalClass(t xml.TypeID) classID {
	if r.canonical[t] == 0 {
		node := r.fresh(t)
		r.canonical[t] = node
		for i, arg := range r.Types.Get(t).Args {
			r.flow(r.canonicalClass(arg), r.part(node, key{0, int32(i)}))
		}
	}
	return r.canonical[t]
}
