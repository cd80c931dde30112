package coreml

import "basalt/internal/origin"

// TemplateID names a Template. It is below Program.TemplateLimit. Zero is none.
type TemplateID int32

// Template is a functor, checked once. Declaring it runs nothing. Each Apply runs a copy of Body, in
// which all that Body binds is new, as is each Tycon whose Template is ID. What Body mentions but
// does not bind is what was in scope at the declaration.
//
//	functor F (type t val x : t) = struct datatype u = U of t val y = U x end
//	structure A = F (type t = int val x = 1)
//
// becomes
//
//	template F (type t, val x) = (val y = U x)
//	val x1 = 1
//	apply F (type t = int, val x = x1) giving (type A.u = u, con U1 = U, val A.y = y)
//
// A template is declared at the top level, and applied there or at the top of another.
type Template struct {
	ID     TemplateID
	Name   string // names that Body binds start with it and a dot
	Params Params
	Body   []Dec
}

// Params are a template's parameters.
type Params struct {
	Tycons []TyconID // of kind Parameter
	Cons   []ConID   // of kind ParameterCon
	Vars   []VarID   // each may be polymorphic
}

// Apply runs a copy of a template's body. The body's variables stay alive after it, but only Exports
// can name them.
type Apply struct {
	Template TemplateID
	Name     string // of the structure that it makes, qualified; may be empty
	Args     Args
	Exports  Exports
	Origin   origin.ID
}

// Args holds one actual for each of Params, in the same order, in the scope of the Apply.
type Args struct {
	Tycons []TypeFunction
	Cons   []ConID
	// Vars have exactly their parameters' types: as many Tyvars, in the same order. A use of the
	// parameter is thus a use of the actual with the same TypeArgs.
	Vars []VarID
}

// Exports bind, in the scope of the Apply, new ids to what the template's ids are in this copy.
// An Outer has as many type parameters as its Inner, in the same order.
type Exports struct {
	Tycons []Export[TyconID] // each Outer is a Result
	Cons   []Export[ConID]   // each Outer is a ResultCon
	Vars   []Export[VarID]
}

// Export gives a second name to a parameter of a template, or to something that its body binds.
type Export[ID ~int32] struct{ Outer, Inner ID }
