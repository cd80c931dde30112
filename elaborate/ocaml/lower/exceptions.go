package lower

import (
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/internal/source"
)

// exception is a constructor of exn or of another extensible type.
type exception struct {
	con coreml.ConID
	// One of a first-class module is known only as a pair of functions; see packException.
	read  reader
	arity int
	key   int // of its view
}

// predefinedExceptions are in the order of OCaml's numbers for them, from -1 down.
const predefinedExceptions = `Out_of_memory Sys_error Failure Invalid_argument End_of_file Division_by_zero Not_found
	Match_failure Stack_overflow Sys_blocked_io Assert_failure Undefined_recursive_module`

func (s *site) predefineExceptions() {
	for i, name := range strings.Fields(predefinedExceptions) {
		s.Con(s.declareException(s.predefinedException(name)).con).Tag = int32(-1 - i)
	}
}

func (l *lowering) predefinedException(name string) *env.Constructor {
	return l.world.Predefined.Find(env.Name{Space: env.Constructors, Symbol: l.world.Symbol(name)}).(*env.Constructor)
}

func (s *site) declareException(c *env.Constructor) (e *exception) {
	if c.Rebind != nil {
		e = s.meaningOf(c.Rebind).(*exception)
	} else {
		con := &coreml.Con{Name: s.written + c.Name.Text, Kind: coreml.ExnCon, Type: s.exn, Fields: s.constructorFields(c), Whole: true}
		if s.inLibrary() && s.from.source.Name == core && c.Name.Text == "Undefined" {
			con.Name = "CamlinternalLazy.Undefined" // as OCaml prints Lazy.Undefined
		}
		e = &exception{con: s.AddCon(con)}
		s.code.add(&coreml.Exception{Con: e.con})
	}
	s.bind(c, e)
	return e
}

func (l *lowering) exceptionConstructor(e *exception) constructor {
	if e.con == 0 {
		return constructor{typ: l.exn, fields: l.anys(e.arity), packed: e}
	}
	return l.instanceAt(e.con, l.exn)
}

// position gives the file, the line and the bytes before it on that line.
func position(at source.Span) (file string, line, column int) {
	if at.File == nil {
		return "", 0, 0
	}
	return at.File.Name, at.LineNumber(), int(at.Start) - strings.LastIndexByte(at.File.Text[:at.Start], '\n') - 1
}

// raiseAt raises a predefined exception that says where it comes from.
func (s *site) raiseAt(name string, at source.Span, t coreml.TypeID) coreml.Exp {
	file, line, column := position(at)
	where := s.tuple(s.text(file), s.integer(s.int, int64(line)), s.integer(s.int, int64(column)))
	from := s.at(at)
	return &coreml.Raise{Typed: ofType(t), Exn: s.construct(s.constructor(s.predefinedException(name)), from, where), Origin: from}
}

// packException gives two functions: from the tuple of an exception's arguments to the exception, and from any
// exception to an option of that tuple.
func (s *site) packException(e *exception) coreml.Exp {
	c := s.exceptionConstructor(e)
	build, test := s.packedFunctions(len(c.fields))
	arguments, _ := s.asArrow(build)
	none, some := s.optionOf(arguments)
	vars := mapped(c.fields, func(t coreml.TypeID) coreml.VarID { return s.newVar("", t) })
	return s.tuple(
		s.lambda(arguments, 0, func(s *site, tuple coreml.Exp) coreml.Exp { return s.construct(c, 0, s.fieldsOf(tuple)...) }),
		s.lambda(s.exn, 0, func(s *site, exn coreml.Exp) coreml.Exp {
			found := s.construct(some, 0, s.tuple(mapped(vars, func(v coreml.VarID) coreml.Exp { return s.as(s.useVar(v), s.any) })...))
			rule := coreml.Rule{Pat: s.conPat(c, mapped(vars, s.varPat)...), Body: found}
			return &coreml.Case{Typed: ofType(s.parts(test)[1]), Test: exn, Rules: []coreml.Rule{rule}, Default: s.construct(none, 0)}
		}))
}

func (s *site) packedFunctions(arity int) (build, test coreml.TypeID) {
	arguments := s.tupleType(s.anys(arity)...)
	none, _ := s.optionOf(arguments)
	return s.arrow(arguments, s.exn), s.arrow(s.exn, none.typ)
}

// packedFunction gives the first or second function of a packed exception.
func (s *site) packedFunction(e *exception, index int) coreml.Exp {
	return s.selection(s.as(e.read(s), s.tupleType(s.packedFunctions(e.arity))), index)
}

func (s *site) packedPat(e *exception, fields []coreml.Pat) coreml.Pat {
	arguments := s.tuplePat(fields...)
	_, some := s.optionOf(arguments.TypeOf())
	return &coreml.ViewPat{Typed: ofType(s.exn), Func: s.packedFunction(e, 1), Key: e.key, Pat: s.conPat(some, arguments)}
}
