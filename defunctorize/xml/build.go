package xml

import (
	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/internal/tuning"
)

// The constructors of Program.Bool.
const (
	False = iota
	True
)

// NewProgram gives a program with no declarations, and no type constructors, not even Bool and Exn.
func NewProgram(origins *origin.Table) *Program {
	return &Program{
		Types:   NewTypes(),
		Tycons:  make([]Tycon, 1),
		Vars:    make([]Var, 1),
		Exns:    make([]Con, 1),
		Origins: origins,
		Limits:  tuning.Defaults(),
	}
}

// NewTycon adds a type constructor.
func (p *Program) NewTycon(tycon Tycon) TyconID {
	p.Tycons = append(p.Tycons, tycon)
	return TyconID(len(p.Tycons) - 1)
}

// Builder writes code in A-normal form.
type Builder struct {
	*Program
	Code   []Dec     // of the expression being built
	Origin origin.ID // given to each Val
}

// Emit adds a step that gives a value of type t, and names that value.
func (b *Builder) Emit(t TypeID, rhs Rhs) VarID {
	v := b.NewVar("", t)
	b.Code = append(b.Code, &Val{Var: v, Rhs: rhs, Origin: b.Origin})
	return v
}

// Block gathers what build emits into an expression of its own.
func (b *Builder) Block(build func() VarID) Exp {
	outer := b.Code
	b.Code = nil
	result := build()
	block := Exp{Decs: b.Code, Result: result}
	b.Code = outer
	return block
}

// Prim emits a primitive operation that gives a value of type t.
func (b *Builder) Prim(t TypeID, op prim.Op, args ...VarID) VarID {
	return b.Emit(t, &Prim{Op: op, Args: args})
}

// Test emits a primitive operation that gives a bool.
func (b *Builder) Test(op prim.Op, args ...VarID) VarID { return b.Prim(b.BoolType(), op, args...) }

// Truth emits true or false.
func (b *Builder) Truth(value bool) VarID {
	if value {
		return b.Emit(b.BoolType(), &Construct{Con: True})
	}
	return b.Emit(b.BoolType(), &Construct{Con: False})
}

// If emits a choice between the code that two functions emit.
func (b *Builder) If(test VarID, then, otherwise func() VarID) VarID {
	arms := []Arm{{Key: True, Body: b.Block(then)}, {Key: False, Body: b.Block(otherwise)}}
	return b.Emit(b.TypeOf(arms[0].Body.Result), &Case{Test: test, Arms: arms})
}

// Tuple emits a tuple.
func (b *Builder) Tuple(fields ...VarID) VarID {
	types := make([]TypeID, len(fields))
	for i, field := range fields {
		types[i] = b.TypeOf(field)
	}
	return b.Emit(b.Types.Tuple(types...), &Record{Fields: fields})
}

// Select emits a field of a record or tuple.
func (b *Builder) Select(record VarID, index int) VarID {
	return b.Emit(b.Types.Get(b.TypeOf(record)).Args[index], &Select{Record: record, Index: index})
}

// SelectAll emits every field of a record or tuple.
func (b *Builder) SelectAll(record VarID) []VarID {
	fields := make([]VarID, len(b.Types.Get(b.TypeOf(record)).Args))
	for i := range fields {
		fields[i] = b.Select(record, i)
	}
	return fields
}

// GetField emits a field of a value built by con.
func (b *Builder) GetField(object VarID, con, index int) VarID {
	return b.Emit(b.FieldType(b.TypeOf(object), con, index), &GetField{Object: object, Con: con, Index: index})
}

// Call emits a call.
func (b *Builder) Call(function, arg VarID) VarID {
	return b.Emit(b.Types.Get(b.TypeOf(function)).Args[1], &App{Func: function, Arg: arg})
}

// Jump emits a jump to the Join that label names.
func (b *Builder) Jump(label VarID, args ...VarID) VarID {
	return b.Emit(b.TypeOf(label), &Jump{Label: label, Args: args})
}
