package emit

import "basalt/elaborate/coreml"

// A front end that lowers a checked tree adds entries whose types are finished. It may change them until Finish.

// Types gives the table of finished types.
func (b *Builder) Types() *coreml.Types { return b.lowered }

// NewTyvar gives a new type variable.
func (b *Builder) NewTyvar() coreml.TyvarID {
	b.tyvars++
	return b.tyvars
}

// AddVar adds a finished variable.
func (b *Builder) AddVar(v *coreml.Var) coreml.VarID {
	return coreml.VarID(b.vars.add(variable{finished: v}))
}

// Var gives a variable that AddVar added.
func (b *Builder) Var(v coreml.VarID) *coreml.Var { return b.vars.at(int(v)).finished }

// AddCon adds a finished constructor.
func (b *Builder) AddCon(con *coreml.Con) coreml.ConID {
	b.cons = append(b.cons, constructor{finished: con})
	return coreml.ConID(len(b.cons) - 1)
}

// Con gives a constructor that AddCon added.
func (b *Builder) Con(con coreml.ConID) *coreml.Con { return b.cons[con].finished }

// AddTycon adds a finished type constructor.
func (b *Builder) AddTycon(tycon *coreml.Tycon) coreml.TyconID {
	b.tycons = append(b.tycons, tycon)
	return coreml.TyconID(len(b.tycons) - 1)
}

// Tycon gives the entry of any type constructor.
func (b *Builder) Tycon(id coreml.TyconID) *coreml.Tycon { return b.tycons[id] }
