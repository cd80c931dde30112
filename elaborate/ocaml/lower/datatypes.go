package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
)

// datatype is a variant or a record. Its constructors are lowered later than its name.
type datatype struct {
	*site
	id       coreml.TyconID
	decl     *env.TypeDecl
	function coreml.TypeFunction
	finished bool
}

func (s *site) newDatatype(decl *env.TypeDecl) coreml.TypeFunction {
	own := s.newTyvars(len(decl.Params))
	params := slices.Concat(own, s.scope.tyvars)
	d := &datatype{site: s, decl: decl, id: s.AddTycon(&coreml.Tycon{Name: s.prefix + decl.Name.Text, Kind: coreml.Data, Params: params})}
	d.function = coreml.TypeFunction{Params: own, Body: s.con(d.id, mapped(params, s.tyvar)...)}
	s.datatypes[d.id], s.unfinished = d, append(s.unfinished, d)
	return d.function
}

func (l *lowering) finishDatatypes() {
	for i := 0; i < len(l.unfinished); i++ { // finishing one may start others
		l.unfinished[i].constructors()
	}
	for _, d := range l.unfinished {
		d.shareMutability()
	}
}

func (d *datatype) constructors() []coreml.ConID {
	if d.finished {
		return d.Tycon(d.id).Cons
	}
	d.finished = true
	if d.decl.Kind == env.Record {
		con := &coreml.Con{Name: d.decl.Name.Text, Fields: d.under(d.decl.Params, d.function.Params).recordFields(d.decl)}
		if !slices.ContainsFunc(d.decl.Fields, func(f *env.Field) bool { return d.store.Reveal(f.Type).Tycon != d.world.Float.Tycon }) {
			con.Form = coreml.Reals
		}
		d.add(con)
	}
	for _, c := range d.decl.Constructors {
		// A variable of a GADT's constructor is known only if it is an argument of the result.
		d.add(&coreml.Con{Name: c.Name.Text, Fields: d.under(types.Resolve(c.Result).Args, d.function.Params).constructorFields(c)})
	}
	return d.Tycon(d.id).Cons
}

func (d *datatype) add(con *coreml.Con) {
	switch {
	case d.decl.Unboxed:
		con.Form = coreml.Transparent
	case !d.inLibrary(): // only the library's names ask for the other forms
	case len(con.Fields) > 0 && con.Fields[0].Label == "seen_as_":
		con.Form = coreml.Transparent
	case len(con.Fields) > 0 && con.Fields[0].Label == "view_":
		con.Form = coreml.Viewed
	case con.Name == "Unseen_":
		con.Form = coreml.Unseen
	}
	params := d.Tycon(d.id).Params
	for i, field := range con.Fields {
		strays := slices.DeleteFunc(slices.Clone(d.freeIn(field.Type)), func(v coreml.TyvarID) bool { return slices.Contains(params, v) })
		con.Fields[i].Type = d.vaguest(coreml.TypeFunction{Params: strays, Body: field.Type})
	}
	d.addConstructor(d.id, con)
}

func (l *lowering) addConstructor(id coreml.TyconID, con *coreml.Con) coreml.ConID {
	tycon := l.Tycon(id)
	con.Kind, con.Tycon, con.Index, con.Whole = coreml.DataCon, id, len(tycon.Cons), true
	con.Tyvars, con.Type = tycon.Params, l.con(id, mapped(tycon.Params, l.tyvar)...)
	tycon.Cons = append(tycon.Cons, l.AddCon(con))
	return tycon.Cons[con.Index]
}

func (s *site) recordFields(record *env.TypeDecl) []coreml.Field {
	return mapped(record.Fields, func(f *env.Field) coreml.Field {
		return coreml.Field{Label: f.Name.Text, Type: s.typeOf(f.Type), Mutable: f.Mutable}
	})
}

func (s *site) constructorFields(c *env.Constructor) []coreml.Field {
	if c.Inline != nil {
		return s.recordFields(c.Inline)
	}
	return mapped(c.Args, func(arg *types.Type) coreml.Field { return coreml.Field{Type: s.typeOf(arg)} })
}

// constructor is one of any sort, at one type.
type constructor struct {
	id     coreml.ConID // zero for (), and if it is packed
	typ    coreml.TypeID
	fields []coreml.TypeID
	packed *exception
}

// instanceAt gives a constructor that builds a t.
func (l *lowering) instanceAt(id coreml.ConID, t coreml.TypeID) constructor {
	con := l.Con(id)
	return constructor{id: id, typ: t, fields: mapped(con.Fields, func(field coreml.Field) coreml.TypeID {
		return l.instantiate(coreml.TypeFunction{Params: con.Tyvars, Body: field.Type}, l.parts(t))
	})}
}

// nth gives a constructor of a declared type, at the first of the candidates that it can build.
func (s *site) nth(decl *env.TypeDecl, index int, candidates ...coreml.TypeID) constructor {
	f := s.typeFunction(decl)
	switch {
	case f.Body == s.unitType || decl == s.world.Unit:
		return constructor{typ: s.unitType}
	case f.Body == s.bool:
		return constructor{id: []coreml.ConID{s.false, s.true}[index], typ: f.Body}
	case s.datatypes[s.head(f.Body)] == nil:
		f = s.get(s.unplaced(decl))
	}
	d := s.datatypes[s.head(f.Body)]
	if s.twins.guests[d.decl] != nil {
		index = counterpart(decl, index, d.decl)
	}
	return s.instanceAt(d.constructors()[index], s.like(s.vaguest(f), candidates...))
}

func (s *site) constructor(c *env.Constructor, candidates ...coreml.TypeID) constructor {
	if !c.IsExtension() {
		return s.nth(c.Type, c.Index, candidates...)
	}
	return s.exceptionConstructor(s.meaningOf(c).(*exception))
}

// recordOf gives the constructor that has a field.
func (s *site) recordOf(f *env.Field, candidates ...coreml.TypeID) constructor {
	if f.Record.InlineOf != nil {
		return s.constructor(f.Record.InlineOf, candidates...)
	}
	return s.nth(f.Record, 0, candidates...)
}

// optionOf gives None and Some.
func (s *site) optionOf(contents coreml.TypeID) (none, some constructor) {
	t := s.instantiate(s.typeFunction(s.world.Option), []coreml.TypeID{contents})
	return s.nth(s.world.Option, 0, t), s.nth(s.world.Option, 1, t)
}

// outcomeOf gives the constructors of what an expression of type t comes to: its value, or an exception.
func (l *lowering) outcomeOf(t coreml.TypeID) (returned, raised constructor) {
	if l.outcome == 0 {
		params := l.newTyvars(1)
		l.outcome = l.AddTycon(&coreml.Tycon{Name: "outcome", Kind: coreml.Data, Params: params})
		l.addConstructor(l.outcome, &coreml.Con{Name: "Returned", Fields: []coreml.Field{{Type: l.tyvar(params[0])}}})
		l.addConstructor(l.outcome, &coreml.Con{Name: "Raised", Fields: []coreml.Field{{Type: l.exn}}})
	}
	cons := l.Tycon(l.outcome).Cons
	return l.instanceAt(cons[0], l.con(l.outcome, t)), l.instanceAt(cons[1], l.con(l.outcome, t))
}

// variants is the one datatype of all polymorphic variants. The argument of each is any.
type variants struct {
	typ  coreml.TypeID
	cons map[tag]coreml.ConID
}

type tag struct {
	name   string
	hasArg bool
}

func (l *lowering) variant(name string, hasArg bool) constructor {
	key := tag{name, hasArg}
	if l.variants.cons[key] == 0 {
		con := &coreml.Con{Name: "`" + name, Form: coreml.Hashed, Tag: typed.TagHash(name)}
		if hasArg {
			con.Fields = []coreml.Field{{Type: l.any}}
		}
		put(&l.variants.cons, key, l.addConstructor(l.head(l.variants.typ), con))
	}
	return l.instanceAt(l.variants.cons[key], l.variants.typ)
}
