package typed

import (
	"basalt/elaborate/ocaml/env"
	"basalt/internal/source"
)

// Unit is a checked .ml file.
type Unit struct {
	Module  *env.Module // as other units see it; its path is an Ident with Unit set
	Library bool
	Body    *Structure // it may export more, and at more general types, than Module has
}

// ModuleExpr is a module expression.
type ModuleExpr interface{ Module() *ModuleNode }

// ModuleNode is what every module expression has.
type ModuleNode struct {
	Span source.Span
	Type env.ModuleType
}

// Module gives access to the ModuleNode of any module expression.
func (n *ModuleNode) Module() *ModuleNode { return n }

type (
	// ModulePath names a module, whose Path has no application. The members of an alias have the paths of
	// its target's, and Target here is never an alias.
	ModulePath struct {
		ModuleNode
		Target *env.Module
	}
	// Structure is struct Items end. Exports are the members that nothing hides; each one's path is an
	// Ident that one of Items binds.
	Structure struct {
		ModuleNode
		Items   []Item
		Exports []env.Item
	}
	// Functor is generative if Param is nil. Param's path is an Ident.
	Functor struct {
		ModuleNode
		Param *env.Module
		Body  ModuleExpr
	}
	// ModuleApply has no Arg if the functor is generative.
	ModuleApply struct {
		ModuleNode
		Functor, Arg ModuleExpr
	}
	// ModuleConstraint is (Body : Type).
	ModuleConstraint struct {
		ModuleNode
		Body ModuleExpr
	}
	// Unpack is (val Expr), whose package has the signature Type.
	Unpack struct {
		ModuleNode
		Expr Expr
	}
	// InvalidModule stands where there was an error. It is never lowered.
	InvalidModule struct{ ModuleNode }
)

// Item is a part of a structure. Declarations of module types, and openings of paths, leave none.
type Item interface{ isItem() }

type (
	// EvalItem is an expression whose value is dropped.
	EvalItem struct{ Expr Expr }
	// LetItem is let or let rec.
	LetItem struct {
		Span     source.Span
		Bindings *Bindings
	}
	// ExternalItem declares a value that has a Primitive.
	ExternalItem struct{ Value *env.Value }
	// TypeItem declares types, which may mention each other.
	TypeItem struct{ Decls []*env.TypeDecl }
	// ExtensionItem declares an exception or a constructor of an extensible type, which is new unless
	// it has a Rebind.
	ExtensionItem struct{ Constructor *env.Constructor }
	// ModuleItem binds Module, whose path is an Ident.
	ModuleItem struct {
		Module *env.Module
		Body   ModuleExpr
	}
	// RecModuleItem binds modules that may mention each other. Each one's Type is its signature.
	RecModuleItem struct{ Modules []*ModuleItem }
	// IncludeItem is include, or the opening of what is not a path. Each of Bound has a new Ident as its
	// path, and stands for the member of Body that has its name.
	IncludeItem struct {
		Body  ModuleExpr
		Bound []env.Item
	}
)

func (*EvalItem) isItem()      {}
func (*LetItem) isItem()       {}
func (*ExternalItem) isItem()  {}
func (*TypeItem) isItem()      {}
func (*ExtensionItem) isItem() {}
func (*ModuleItem) isItem()    {}
func (*RecModuleItem) isItem() {}
func (*IncludeItem) isItem()   {}
