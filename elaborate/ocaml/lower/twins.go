package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
)

// A program may cast between two datatypes that OCaml lays out alike:
//
//	type 'a cell = { head : 'a; mutable tail : 'a list }
//	external finished : 'a cell -> 'a list = "%identity"
//
// Then one, the guest, gets no datatype of its own, and uses the constructors of the other, its host. Those may
// have further fields, which the guest fills with placeholders. A field is mutable if it is so in either.
//
// Any other datatype to which an object of another type is cast becomes any, so that its places can hold both.
// So does unit, which some programs use as a universal type.
type twins struct {
	hostOf map[*env.TypeDecl]*env.TypeDecl
	impure map[*env.TypeDecl]bool
	guests map[*env.TypeDecl][]*env.TypeDecl // by the declaration of the datatype that they came to
}

func (l *lowering) findTwins() {
	for _, cast := range l.checked.Casts() {
		if cast = l.store.Expand(cast); cast.Kind != types.Arrow {
			continue
		}
		switch a, b := l.finalHost(cast.Args[0]), l.finalHost(cast.Args[1]); {
		case a == b || b == nil:
		case b == l.world.Unit && (a != nil || l.isObject(cast.Args[0]) || l.isOpen(cast.Args[0])):
			put(&l.twins.impure, b, true)
		case a == nil && !l.isObject(cast.Args[0]):
		case l.mayLodge(a, b):
			put(&l.twins.hostOf, a, b)
		case l.mayLodge(b, a):
			put(&l.twins.hostOf, b, a)
		case a == nil || hasBlocks(a):
			put(&l.twins.impure, b, true)
		}
	}
}

// isObject reports whether a type that is no datatype is known not to be a number.
func (l *lowering) isObject(t *types.Type) bool {
	t = l.store.Expand(t)
	if w := l.world; t.Kind == types.Con {
		return slices.Contains([]*env.TypeDecl{w.String, w.Bytes, w.Float, w.Array, w.Exn, w.Lazy}, env.DeclOf(t.Tycon))
	}
	return t.Kind == types.Arrow || t.Kind == types.Record
}

// isOpen reports whether a type is int or a variable. An Obj.t that is cast to unit, as in a parser's action, is one already.
func (l *lowering) isOpen(t *types.Type) bool {
	t = l.store.Expand(t)
	return t.Kind == types.Var || t.Tycon == l.world.Int.Tycon
}

func hasBlocks(decl *env.TypeDecl) bool {
	return slices.ContainsFunc(fieldCounts(decl), func(n int) bool { return n > 0 })
}

// finalHost gives nil unless t is a variant or record.
func (l *lowering) finalHost(t *types.Type) *env.TypeDecl {
	if t = l.store.Expand(t); t.Kind != types.Con {
		return nil
	}
	decl := env.DeclOf(t.Tycon)
	if decl == nil || decl.Kind != env.Variant && decl.Kind != env.Record || decl.InlineOf != nil {
		return nil
	}
	for l.twins.hostOf[decl] != nil {
		decl = l.twins.hostOf[decl]
	}
	return decl
}

// mayLodge leaves out enumerations, whose values convert anyway.
func (l *lowering) mayLodge(guest, host *env.TypeDecl) bool {
	if guest == nil || host == nil || guest == l.world.List || guest == l.world.Option || guest.Unboxed || host.Unboxed || !hasBlocks(guest) {
		return false
	}
	room := fieldCounts(host)
	for index, count := range fieldCounts(guest) {
		if other := counterpart(guest, index, host); other < 0 || room[other] < count {
			return false
		}
	}
	return true
}

// fieldCounts has an element for each constructor.
func fieldCounts(decl *env.TypeDecl) []int {
	if decl.Kind == env.Record {
		return []int{len(decl.Fields)}
	}
	return mapped(decl.Constructors, func(c *env.Constructor) int {
		if c.Inline != nil {
			return len(c.Inline.Fields)
		}
		return len(c.Args)
	})
}

// counterpart gives the host's constructor that has the same tag as one of the guest's, or -1.
func counterpart(guest *env.TypeDecl, index int, host *env.TypeDecl) int {
	counts := fieldCounts(guest)
	differs := func(count int) bool { return (count == 0) != (counts[index] == 0) }
	tag := len(slices.DeleteFunc(slices.Clone(counts[:index]), differs))
	for other, count := range fieldCounts(host) {
		if !differs(count) {
			if tag--; tag < 0 {
				return other
			}
		}
	}
	return -1
}

// lodge gives the meaning of a guest, and reports whether decl is one.
func (s *site) lodge(decl *env.TypeDecl) (f coreml.TypeFunction, isGuest bool) {
	host := s.twins.hostOf[decl]
	if host == nil || s.inLibrary() {
		return f, false
	}
	hosting := s.typeFunction(host)
	d := s.datatypes[s.head(hosting.Body)]
	if d == nil {
		return f, false
	}
	put(&s.twins.guests, d.decl, append(s.twins.guests[d.decl], decl))
	args := s.anys(len(hosting.Params))
	if f.Params = s.newTyvars(len(decl.Params)); len(f.Params) == len(args) {
		args = mapped(f.Params, s.tyvar)
	}
	f.Body = s.instantiate(hosting, args)
	return f, true
}

// shareMutability lets a datatype's guests assign to its fields.
func (d *datatype) shareMutability() {
	for _, guest := range d.twins.guests[d.decl] {
		records := []*env.TypeDecl{guest}
		if guest.Kind == env.Variant {
			records = mapped(guest.Constructors, func(c *env.Constructor) *env.TypeDecl { return c.Inline })
		}
		for index, record := range records {
			for i := 0; record != nil && i < len(record.Fields); i++ {
				field := &d.Con(d.constructors()[counterpart(guest, index, d.decl)]).Fields[i]
				field.Mutable = field.Mutable || record.Fields[i].Mutable
			}
		}
	}
}
