// Package ast is the syntax of Standard ML as it is written. Infix is not resolved, since fixity is
// known only when a file is checked. It imports the lexer, elaborate/symbol and elaborate/annotation.
package ast

import (
	"strings"

	"basalt/elaborate/sml/lexer"
	"basalt/elaborate/symbol"
	"basalt/internal/limit"
)

// MaxDepth is how deeply phrases may nest. Each operator of an infix chain is a level.
const MaxDepth = limit.Nesting

// Pos is a place in a file.
type Pos = lexer.Pos

// Node is any phrase.
type Node interface{ At() Pos }

// Name is an unqualified identifier, a type variable or a label.
type Name struct {
	Pos
	*symbol.Symbol
}

// Ident is an identifier that may be qualified. It is also an expression and a pattern.
type Ident struct {
	Pos
	Path []*symbol.Symbol
	Name *symbol.Symbol
	Op   bool // written after `op`
}

func (id *Ident) String() string {
	var text strings.Builder
	for _, part := range id.Path {
		text.WriteString(part.Text + ".")
	}
	return text.String() + id.Name.Text
}

// Literal is a special constant. It is an expression and a pattern.
type Literal struct {
	Pos
	Kind  lexer.Kind
	Text  string   // as written
	Codes []uint32 // of a character or string
}

// Field is a labelled part of a record type, expression or pattern.
type Field[T Node] struct {
	Label Name
	Value T
}

// Type is a type expression.
type Type interface {
	Node
	isType()
}

// The forms of Type.
type (
	VarType struct{ Name }
	ConType struct {
		Pos
		Args  []Type
		Tycon *Ident
	}
	RecordType struct {
		Pos
		Fields []Field[Type]
	}
	TupleType struct {
		Pos
		Elements []Type
	}
	ArrowType struct {
		Pos
		From, To Type
	}
)

func (*VarType) isType()    {}
func (*ConType) isType()    {}
func (*RecordType) isType() {}
func (*TupleType) isType()  {}
func (*ArrowType) isType()  {}

// Pat is a pattern.
type Pat interface {
	Node
	isPat()
}

// The forms of Pat, beside Ident and Literal.
type (
	WildPat struct{ Pos }
	// FlatPat is atomic patterns side by side. An identifier in parentheses is one of a single item.
	FlatPat struct {
		Pos
		Items []Pat
	}
	// AppPat comes only from resolving a FlatPat.
	AppPat struct {
		Pos
		Con, Arg Pat
	}
	TuplePat struct {
		Pos
		Elements []Pat
	}
	ListPat struct {
		Pos
		Elements []Pat
		Vector   bool
	}
	RecordPat struct {
		Pos
		Fields   []Field[Pat]
		Flexible bool
	}
	TypedPat struct {
		Pos
		Pat  Pat
		Type Type
	}
	AsPat struct {
		Pos
		Var  *Ident
		Type Type // may be nil
		Pat  Pat
	}
	OrPat struct {
		Pos
		Alternatives []Pat
	}
)

func (*Ident) isPat()     {}
func (*Literal) isPat()   {}
func (*WildPat) isPat()   {}
func (*FlatPat) isPat()   {}
func (*AppPat) isPat()    {}
func (*TuplePat) isPat()  {}
func (*ListPat) isPat()   {}
func (*RecordPat) isPat() {}
func (*TypedPat) isPat()  {}
func (*AsPat) isPat()     {}
func (*OrPat) isPat()     {}

// Exp is an expression.
type Exp interface {
	Node
	isExp()
}

// Rule is a branch of a match.
type Rule struct {
	Pat  Pat
	Body Exp
}

// The forms of Exp, beside Ident and Literal.
type (
	// Flat is atomic expressions side by side. An identifier in parentheses is one of a single item.
	Flat struct {
		Pos
		Items []Exp
	}
	// App comes only from resolving a Flat.
	App struct {
		Pos
		Func, Arg Exp
	}
	Selector struct {
		Pos
		Label Name
	}
	Tuple struct {
		Pos
		Elements []Exp
	}
	List struct {
		Pos
		Elements []Exp
		Vector   bool
	}
	Record struct {
		Pos
		Fields []Field[Exp]
	}
	// Let is also a sequence, which has no Decs.
	Let struct {
		Pos
		Decs []Dec
		Body []Exp
	}
	Typed struct {
		Pos
		Exp  Exp
		Type Type
	}
	// Logical is andalso or orelse.
	Logical struct {
		Pos
		Operator    lexer.Kind
		Left, Right Exp
	}
	Handle struct {
		Pos
		Body  Exp
		Rules []Rule
	}
	Raise struct {
		Pos
		Exn Exp
	}
	If struct {
		Pos
		Test, Then, Else Exp
	}
	While struct {
		Pos
		Test, Body Exp
	}
	Case struct {
		Pos
		Test  Exp
		Rules []Rule
	}
	Fn struct {
		Pos
		Rules []Rule
	}
	// Foreign is _prim, _import, _address, _symbol or _export.
	Foreign struct {
		Pos
		Keyword    lexer.Kind
		Name       string
		Indirect   bool // a star stands for the name
		Attributes []Name
		Type       Type
	}
)

func (*Ident) isExp()    {}
func (*Literal) isExp()  {}
func (*Flat) isExp()     {}
func (*App) isExp()      {}
func (*Selector) isExp() {}
func (*Tuple) isExp()    {}
func (*List) isExp()     {}
func (*Record) isExp()   {}
func (*Let) isExp()      {}
func (*Typed) isExp()    {}
func (*Logical) isExp()  {}
func (*Handle) isExp()   {}
func (*Raise) isExp()    {}
func (*If) isExp()       {}
func (*While) isExp()    {}
func (*Case) isExp()     {}
func (*Fn) isExp()       {}
func (*Foreign) isExp()  {}
