package ir

import (
	"errors"

	"basalt/internal/diag"
	"basalt/internal/source"
)

// Read gives the program in a user's file, with the file's positions for origins, or else its first fault.
// It holds the program to Check, and to the rules that the compiler's own code keeps without being asked.
func Read(file *source.File) (*Program, []diag.Diagnostic) {
	in := newParser(file)
	in.addsOrigins = true
	err := in.parse()
	if err == nil {
		in.p.Funcs[in.p.Main].TopLevel = true
		err = check(in.p, true)
	}
	if syntax, ok := errors.AsType[*syntaxError](err); ok {
		return nil, []diag.Diagnostic{diag.Errorf(syntax.span, "%s", syntax.message)}
	}
	if broken, ok := errors.AsType[*fault](err); ok {
		return nil, []diag.Diagnostic{diag.Errorf(in.spanOf(broken.at), "%s", broken.message)}
	}
	return in.p, nil
}

// spanOf finds a part of the program in its text.
func (in *parser) spanOf(at part) source.Span {
	if at.kind == codePart {
		return in.codeSpans[at.index][at.code.block][max(0, at.code.step-1)]
	}
	if span, ok := in.declared[at]; ok {
		return span
	}
	return source.Span{File: in.file}
}
