package lower

import (
	_ "embed"
	"strings"

	"basalt/elaborate/ocaml/env"
)

// standardNames has a line for each of OCaml's own primitives: its name, and the library's value that does the same.
//
//go:embed standard.txt
var standardNames string

// Standard gives the unit and member of the library that an external of the user's stands for, or "".
func Standard(names []string) (unit, member string) {
	for _, name := range names[:min(2, len(names))] {
		if _, rest, found := strings.Cut("\n"+standardNames, "\n"+name+" "); found {
			path, _, _ := strings.Cut(rest, "\n")
			unit, member, _ = strings.Cut(path, ".")
			break
		}
	}
	return unit, member
}

// standardExternal gives the meaning of an external of the user's.
func (s *site) standardExternal(declared *env.Value) *value {
	if unit, member := Standard(declared.Primitive); unit != "" {
		return s.alias(declared, func() *value { return s.libraryMember(unit, env.Values, member).(*value) })
	}
	return s.alias(declared, func() *value {
		fail(declared.Span, "the external %q is not supported: only OCaml's standard primitives are, and no C stubs", declared.Primitive[0])
		return nil
	})
}
