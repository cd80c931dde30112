// Package expect holds OCaml's type checker to the verdicts of expect tests: files in which each group of
// phrases is followed by [%%expect {| what the toplevel answers |}]. Only acceptance is compared, not wording.
package expect

import (
	"regexp"
	"slices"
	"strings"

	"basalt/elaborate/ocaml/check"
	"basalt/elaborate/ocaml/lexer"
	"basalt/elaborate/ocaml/lower"
	"basalt/elaborate/ocaml/parser"
	"basalt/elaborate/ocaml/project"
	"basalt/elaborate/symbol"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/source"
	"basalt/lib"
	"basalt/tests/suite"
)

// Verdict is how the checker's answer compares with the expected one.
type Verdict string

// The verdicts.
const (
	Agreed          Verdict = "agreed"
	WronglyRejected Verdict = "wrongly rejected"
	WronglyAccepted Verdict = "wrongly accepted"
	OutOfScope      Verdict = "out of scope"
	// Unjudged is for a group that the checker crashed on, or never reached.
	Unjudged Verdict = "unjudged"
)

// A Group is the phrases that one expect block answers.
type Group struct {
	Line     int
	rejected bool
	phrases  [][]lexer.Token
}

var errorLine = regexp.MustCompile(`(?m)^Error:`)

// Groups divides a file at its expect blocks, and each group at the ;; outside any structure.
func Groups(file *source.File) (groups []Group) {
	tokens := lexer.Tokens(file)
	var group Group
	start, depth := 0, 0
	endPhrase := func(end int) {
		if end > start {
			group.phrases = append(group.phrases, tokens[start:end])
		}
		start = end + 1
	}
	for i := 0; i < len(tokens); i++ {
		switch tokens[i].Kind {
		case lexer.Struct, lexer.Sig, lexer.Begin, lexer.Object:
			depth++
		case lexer.End:
			depth--
		case lexer.DoubleSemicolon:
			if depth <= 0 {
				endPhrase(i)
			}
		case lexer.Extension:
			if i+2 >= len(tokens) || tokens[i+1].Text != "expect" {
				continue
			}
			endPhrase(i)
			if group.rejected = errorLine.MatchString(tokens[i+2].Text); group.phrases != nil {
				group.Line = group.phrases[0][0].Span.LineNumber()
				groups = append(groups, group)
			}
			for tokens[i].Kind != lexer.RBracket && tokens[i].Kind != lexer.EOF {
				i++
			}
			group, start, depth = Group{}, i+1, 0
		}
	}
	return groups
}

// A Session checks groups in order, each after the phrases that were accepted before it.
type Session struct {
	program  *project.Program
	toplevel *check.Toplevel
	symbols  *symbol.Table
	lost     map[string]bool // the names in phrases that were out of scope
}

// NewSession starts with the standard library.
func NewSession() *Session {
	s := &Session{symbols: symbol.NewTable(), lost: map[string]bool{}}
	s.program = project.Load(nil, lib.FS, s.symbols)
	s.program.Checker.Standard = lower.Standard
	s.toplevel = s.program.Checker.NewToplevel()
	return s
}

// Judge checks a group up to its first error, and gives that too.
func (s *Session) Judge(group Group) (verdict Verdict, message string) {
	for _, phrase := range group.phrases {
		fault := s.check(phrase)
		switch {
		case fault == "":
		case suite.IsOutOfScope(fault) || s.lacksLostName(fault):
			verdict, message = OutOfScope, fault
			s.lose(phrase)
		case verdict == OutOfScope:
		case group.rejected:
			return Agreed, fault
		default:
			return WronglyRejected, fault
		}
	}
	switch {
	case verdict == OutOfScope:
		return verdict, message
	case group.rejected:
		return WronglyAccepted, ""
	}
	return Agreed, ""
}

// check gives the first error of a phrase, or "".
func (s *Session) check(phrase []lexer.Token) string {
	first := phrase[0].Span
	text := source.NewFile(first.File.Name, first.File.Text[first.Start:phrase[len(phrase)-1].Span.End])
	tree, diagnostics := parser.Implementation(text, s.symbols)
	if tree != nil {
		s.program.Diagnostics = nil
		tooLarge := limit.Catch(func() { s.toplevel.Phrase(tree) })
		diagnostics = slices.Concat(s.program.Diagnostics, tooLarge)
	}
	for _, d := range diagnostics {
		if d.Severity == diag.Error {
			return d.Message
		}
	}
	return ""
}

func (s *Session) lose(phrase []lexer.Token) {
	for _, token := range phrase {
		if token.Kind == lexer.Lower || token.Kind == lexer.Upper {
			s.lost[token.Text] = true
		}
	}
}

// lacksLostName reports whether an error is about a name that a phrase out of scope may have declared.
func (s *Session) lacksLostName(message string) bool {
	name := message[strings.LastIndexAny(message, " .")+1:]
	return strings.HasPrefix(message, "unbound ") && s.lost[name]
}
