package parser

import (
	"slices"
	"strings"

	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/internal/spelling"
)

// This file proposes fixes for the usual syntax errors, most of which are habits from other languages.

// lookBack bounds the bytes before an error that are searched for its cause.
const lookBack = 2000

// recentWords gives the texts of the tokens of the enclosing declaration, up to the current one.
func (p *parser) recentWords() (words []string) {
	if p.recovery == nil || p.token.Start-p.recovery.start.Start > lookBack {
		return nil
	}
	again := p.lexer
	again.Offset = int(p.recovery.start.Start)
	for again.Offset < int(p.lastEnd) {
		words = append(words, p.text(again.Next().Pos))
	}
	return words
}

// advice proposes a fix for the current token, which stands where wanted should, or gives "".
func (p *parser) advice(wanted string) string {
	words, found := p.recentWords(), p.text(p.token.Pos)
	if advice := p.foreignAdvice(words); advice != "" {
		return advice
	}
	first, previous := "", ""
	if len(words) > 0 {
		first, previous = words[0], words[len(words)-1]
	}
	inLine := !p.lexer.Text.StartsLine(p.token.Start)
	switch {
	case wanted == "`=>`" && found == "->":
		return "write `=>`; `->` is only for types"
	case wanted == "`=`" && (found == "=>" || found == "->") && slices.Contains(words, "fun"):
		return "a clause of a `fun` has `=`, as in `fun f x = x + 1`; `=>` goes with `fn` and `case`"
	case wanted == "`=`" && found == ":" && slices.Contains(words, "{"):
		return "a field's value follows `=`, as in `{x = 1}`; `:` is for record types"
	case wanted == "`:`" && found == "=" && first == "val":
		return "a signature gives only types, as in `val x : int`; the definition goes in the structure"
	case found == "fun" && inLine && wanted == "an expression", found == "fun" && previous == "(":
		return "an anonymous function is written `fn x => ...`"
	case p.at(lexer.Tyvar) && len(found) == 3 && found[2] == '\'':
		return "a character is written `#\"" + found[1:2] + "\"`"
	case p.at(lexer.Tyvar) && (wanted == "an expression" || wanted == "a declaration" || wanted == "`)`"):
		return "a string is written in double quotes, and a character as `#\"a\"`"
	case found == "|" && first == "type", found == "of" && first == "type":
		return "a type with constructors is declared with `datatype`"
	case first == "datatype" && inLine && wanted == "a declaration" && (p.atPat() || p.at(lexer.Tyvar)):
		return "a constructor's argument follows `of`, as in `Node of tree * int`"
	case first == "datatype" && wanted == "`=`" && inLine && (p.at(lexer.Tyvar) || p.at(lexer.Ident)):
		return "type variables go before the name, as in `datatype 'a tree = ...`"
	case found == "rec" && previous == "fun":
		return "every `fun` is recursive: leave `rec` out"
	case found == "and" && (wanted == "`then`" || wanted == "`)`" || wanted == "`do`"):
		return "write `andalso`; `and` joins declarations"
	case wanted == "a pattern" && found == "=" && previous == "fun":
		return "a function needs a name; an anonymous one is written `fn x => ...`"
	case found == "in" && wanted == "a declaration":
		return "`in` belongs to a `let` or `local`, as in `let val x = 1 in x end`"
	case found == "end" && wanted == "a declaration":
		return "nothing is open here; only `let`, `local`, `struct`, `sig` and `abstype` take an `end`"
	case p.token.Kind >= lexer.Abstype && inLine && (wanted == "a label" || wanted == "an identifier" || wanted == "a pattern" && !startsDeclaration(p.token.Kind) || previous == "val" || previous == "fun"):
		return "`" + found + "` is a reserved word; choose another name"
	}
	advice := p.misspeltKeyword(wanted, words)
	if advice == "" && strings.HasSuffix(wanted, "at the top level") && startsDeclaration(p.token.Kind) {
		return "end the expression before this with `;`, or write `val _ =` in front of it"
	}
	return advice
}

// foreignAdvice looks in a declaration for a keyword of another language, which here is an ordinary name.
func (p *parser) foreignAdvice(words []string) string {
	has := func(word string) bool { return slices.Contains(words, word) }
	first := p.text(p.token.Pos)
	if len(words) > 0 {
		first = words[0]
	}
	switch arrow := p.at(lexer.Arrow) || p.at(lexer.Bar); {
	case p.at(lexer.With) && has("match"):
		return "write `case x of A => ... | B => ...`"
	case p.at(lexer.With) && has("try"):
		return "write `expression handle Fail message => ...`"
	case p.at(lexer.With) && has("{"):
		return "a record cannot be updated; build a new one, with all its fields"
	case arrow && has("function"):
		return "write `fn A => ... | B => ...`"
	case p.at(lexer.Arrow) && has("\\"), has("lambda") && wasType(words):
		return "an anonymous function is written `fn x => ...`"
	case p.at(lexer.Arrow) && len(words) > 1 && words[1] == "::":
		return "a type is written in the declaration, after one colon: `fun f (x : int) : int = ...`"
	case p.at(lexer.Then) && (has("elif") || has("elsif")):
		return "write `else if`"
	case p.at(lexer.Where) && (first == "fun" || first == "val"):
		return "local declarations come first, as in `let val y = 1 in x + y end`"
	case p.at(lexer.Do) && has("for"), p.at(lexer.In) && len(words) > 1 && words[len(words)-2] == "for":
		return "there is no `for` loop; use `List.app (fn x => ...) xs`, a recursive function or `while`"
	case has("//") || has("/*") || first == "--" || first == "#":
		return "a comment is written `(* ... *)`"
	case first == "def":
		return "a function is declared as in `fun f (x, y) = x + y`"
	case first == "data":
		return "write `datatype t = A | B of int`"
	case p.text(p.token.Pos) == "module", len(words) > 2 && words[len(words)-3] == "module" && p.at(lexer.Struct):
		return "write `structure` for `module`"
	case p.at(lexer.Type) && len(words) > 0 && words[len(words)-1] == "module":
		return "write `signature` for `module type`"
	}
	return ""
}

// wasType reports whether the words end in what was taken for a type constraint.
func wasType(words []string) bool { return slices.Contains(words[max(0, len(words)-4):], ":") }

// closingAdvice proposes a fix where a phrase goes on wrongly, as opposed to just not being closed.
func (p *parser) closingAdvice(kind lexer.Kind, opener lexer.Token) string {
	afterOpener := p.lastEnd == opener.End
	switch {
	case p.foreignAdvice(p.recentWords()) != "":
	case kind == lexer.In && opener.Kind == lexer.Let && afterOpener && (p.atPat() || p.at(lexer.Rec)):
		if p.recovery != nil && opener == p.recovery.start && p.lexer.Text.Column(opener.Start) == 0 {
			return "at the top level, declare a value with `val x = ...` and a function with `fun f x = ...`, without `let`"
		}
		return "each declaration starts with `val` or `fun`, and `end` closes the `let`: `let val x = 1 in x + 1 end`"
	case kind == lexer.End && opener.Kind == lexer.Sig && p.at(lexer.Fun) && !p.outdented(opener):
		return "a signature specifies a function with `val`, as in `val f : int -> int`"
	case kind == lexer.Else && p.at(lexer.Semicolon) && p.elseFollows():
		return "several statements in a branch need parentheses: `then (a; b) else ...`"
	case kind == lexer.Else && p.advice(kind.String()) == "":
		return "every `if` needs an `else`; for no action write `else ()`"
	case (kind == lexer.RBracket || kind == lexer.RBrace) && p.at(lexer.Semicolon) && p.peek() != lexer.EOF && !startsDeclaration(p.peek()):
		return "separate the elements with commas"
	}
	return ""
}

// outdented reports whether the current token starts a line, no further right than the line of opener.
func (p *parser) outdented(opener lexer.Token) bool {
	text := p.lexer.Text
	return text.StartsLine(p.token.Start) && text.Column(p.token.Start) <= text.Indent(opener.Start)
}

// elseFollows reports whether an `else` comes before any further `if` or declaration.
func (p *parser) elseFollows() (follows bool) {
	lexer.Catch(func() {
		ahead := p.lexer
		kind := ahead.Next().Kind
		for kind != lexer.Else && kind != lexer.If && kind != lexer.EOF && !startsDeclaration(kind) {
			kind = ahead.Next().Kind
		}
		follows = kind == lexer.Else
	})
	return follows
}

// misspeltKeyword proposes the keyword that one of the words, or the current token, is a slip for, or gives "".
func (p *parser) misspeltKeyword(wanted string, words []string) string {
	keywords := strings.Fields("datatype structure signature functor exception struct")
	if wanted == "`then`" || wanted == "`else`" {
		keywords = []string{strings.Trim(wanted, "`")}
	}
	for _, word := range append(words, p.text(p.token.Pos)) {
		if near := spelling.Nearest(word, keywords); near != "" && !slices.Contains(keywords, word) && word[0] == near[0] && len(word) >= max(4, len(near)-1) {
			return "should `" + word + "` be `" + near + "`?"
		}
	}
	return ""
}

// equalsAdvice is for an `=` after the pattern of a rule.
func (p *parser) equalsAdvice(pat ast.Pat) string {
	words := p.recentWords()
	if flat, ok := pat.(*ast.FlatPat); ok {
		name := p.text(flat.Items[0].At())
		if words == nil || slices.Contains(words[:min(2, len(words))], name) {
			return "if this is a clause of a `fun`, the match before it needs parentheses: `(case ... of ...)`"
		}
	}
	return "a rule of `fn`, `case` or `handle` has `=>`; `=` goes with `fun`"
}
