package lexer

import "basalt/internal/source"

// Token is one word of a file.
type Token struct {
	Span source.Span
	// Text is the spelling, but a name has no \#, a label is only its name, a string or character is
	// its bytes, and a Bad token is its error message.
	Text   string
	Kind   Kind
	First  bool  // it starts a line
	Indent int32 // of its line, with a tab stop every eight columns
}

// Kind is the class of a token.
type Kind uint8

// The kinds of token. From And on, each has one spelling.
const (
	EOF Kind = iota
	Bad
	Lower
	Upper
	Int
	Float
	Char
	String
	Label
	OptLabel
	PrefixOp
	CompareOp
	ConcatOp
	AddOp
	MultiplyOp
	PowerOp
	HashOp
	DotOp
	LetOp
	AndOp
	Extension // [%, [%% or {%

	And
	As
	Assert
	Begin
	Class
	Constraint
	Do
	Done
	Downto
	Else
	End
	Exception
	External
	False
	For
	Fun
	Function
	Functor
	If
	In
	Include
	Inherit
	Initializer
	Lazy
	Let
	Match
	Method
	Module
	Mutable
	New
	Nonrec
	Object
	Of
	Open
	Or
	Private
	Rec
	Sig
	Struct
	Then
	To
	True
	Try
	Type
	Val
	Virtual
	When
	While
	With
	Underscore
	Hash
	Ampersand
	AndAlso
	Backquote
	Quote
	LParen
	RParen
	Star
	Comma
	Arrow
	Dot
	DotDot
	Colon
	Cons
	Assign
	Subtype
	Semicolon
	DoubleSemicolon
	Less
	LeftArrow
	Equals
	LBracket
	LArray
	LBracketLess
	LBracketGreater
	RBracket
	LBrace
	LBraceLess
	Bar
	OrElse
	RArray
	Greater
	RBrace
	Attribute
	ItemAttribute
	FloatingAttribute
	Bang
	Plus
	PlusDot
	PlusEquals
	Minus
	MinusDot
	Percent
	Tilde
	Question
)

var spellings = [...]string{
	EOF: "the end of the file", Bad: "a bad token", Lower: "a name", Upper: "a capitalized name", Int: "an integer",
	Float: "a float", Char: "a character", String: "a string", Label: "a label", OptLabel: "a label",
	And: "and", As: "as", Assert: "assert", Begin: "begin", Class: "class", Constraint: "constraint",
	Do: "do", Done: "done", Downto: "downto", Else: "else", End: "end",
	Exception: "exception", External: "external", False: "false", For: "for", Fun: "fun", Function: "function",
	Functor: "functor", If: "if", In: "in", Include: "include", Inherit: "inherit", Initializer: "initializer",
	Lazy: "lazy", Let: "let", Match: "match", Method: "method", Module: "module", Mutable: "mutable",
	New: "new", Nonrec: "nonrec", Object: "object", Of: "of", Open: "open", Or: "or",
	Private: "private", Rec: "rec", Sig: "sig", Struct: "struct", Then: "then", To: "to",
	True: "true", Try: "try", Type: "type", Val: "val", Virtual: "virtual", When: "when",
	While: "while", With: "with", Underscore: "_", Hash: "#", Ampersand: "&", AndAlso: "&&",
	Backquote: "`", Quote: "'", LParen: "(", RParen: ")", Star: "*", Comma: ",",
	Arrow: "->", Dot: ".", DotDot: "..", Colon: ":", Cons: "::", Assign: ":=",
	Subtype: ":>", Semicolon: ";", DoubleSemicolon: ";;", Less: "<", LeftArrow: "<-", Equals: "=",
	LBracket: "[", LArray: "[|", LBracketLess: "[<", LBracketGreater: "[>", RBracket: "]", LBrace: "{",
	LBraceLess: "{<", Bar: "|", OrElse: "||", RArray: "|]", Greater: ">", RBrace: "}",
	Attribute: "[@", ItemAttribute: "[@@", FloatingAttribute: "[@@@", Bang: "!", Plus: "+", PlusDot: "+.",
	PlusEquals: "+=", Minus: "-", MinusDot: "-.", Percent: "%", Tilde: "~", Question: "?",
}

func (k Kind) String() string {
	if k >= And {
		return "`" + spellings[k] + "`"
	}
	return spellings[k]
}

// IsKeyword reports whether tokens of this kind are reserved words.
func (k Kind) IsKeyword() bool { return And <= k && k <= With }

// fixed gives the kind of each reserved word and symbol.
var fixed = func() map[string]Kind {
	kinds := map[string]Kind{
		"mod": MultiplyOp, "land": MultiplyOp, "lor": MultiplyOp, "lxor": MultiplyOp,
		"lsl": PowerOp, "lsr": PowerOp, "asr": PowerOp, "!=": CompareOp, "[%": Extension, "[%%": Extension,
	}
	for kind := And; int(kind) < len(spellings); kind++ {
		kinds[spellings[kind]] = kind
	}
	return kinds
}()
