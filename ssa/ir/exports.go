package ir

import (
	"regexp"
	"slices"
	"strings"

	"basalt/internal/cexport"
)

// This file reads, checks and prints what a program defines for C:
//
//	export twice(Int32): Int32
//	export counter: Word64 private

func (in *parser) export(l *line) cexport.Symbol {
	s := cexport.Symbol{Name: l.next()}
	if s.Variable = !l.accept("("); !s.Variable {
		l.list(")", func() { s.Params = append(s.Params, l.next()) })
	}
	if s.Variable || l.peek() == ":" {
		l.expect(":")
		s.Type = l.next()
	}
	s.Private = l.accept("private")
	return s
}

func (out *printer) export(s cexport.Symbol) {
	out.put("export ", s.Name)
	out.putIf(!s.Variable, "(", strings.Join(s.Params, ", "), ")")
	out.putIf(s.Type != "", ": ", s.Type)
	out.putIf(s.Private, " private")
	out.put("\n")
}

var (
	cIdentifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	cType       = regexp.MustCompile(`^((Int|Word[SU]?)(8|16|32|64)|Char(8|16|32)|Real(32|64)|Bool|C?Pointer|Objptr)$`)
)

func checkExport(s cexport.Symbol) {
	if !cIdentifier.MatchString(s.Name) {
		violate("%s is not a name that C allows", s.Name)
	}
	for _, t := range append(slices.Clip(s.Params), s.Type) {
		if t != "" && !cType.MatchString(t) {
			violate("%s is not a type of the exported header, such as Int32, Word8, Real64 or CPointer", t)
		}
	}
}
