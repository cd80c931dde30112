package ir

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/internal/source"
	"basalt/internal/tuning"
)

// Parse reads the text that Print describes. Blocks may have any labels, and functions may use
// the type exn without its declaration. It does not Check the result, and gives it no origins.
func Parse(text string) (*Program, error) {
	in := newParser(source.NewFile("", text))
	if err := in.parse(); err != nil {
		return nil, err
	}
	return in.p, nil
}

type parser struct {
	p                                        *Program
	types, statics, globals, foreigns, funcs scope
	variants                                 map[TypeID]scope

	file        *source.File
	addsOrigins bool
	declared    map[part]source.Span
	codeSpans   [][][]source.Span // by function and block: the heading, then each line

	f            *Func
	vars, blocks scope
}

func newParser(file *source.File) *parser {
	return &parser{
		p:     &Program{Types: BaseTypes(), Statics: make([]Static, 1), Origins: origin.NewTable(), Limits: tuning.Defaults()},
		types: newScope("type"), statics: newScope("static"), globals: newScope("global"),
		foreigns: newScope("foreign"), funcs: newScope("function"), variants: map[TypeID]scope{},
		file: file, declared: map[part]source.Span{},
	}
}

func (in *parser) parse() (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *syntaxError:
			err = cause
		default:
			panic(cause)
		}
	}()
	declarations, bodies := separateFunctions(scan(in.file))
	in.declareNames(declarations, bodies)
	for i := range declarations {
		in.declaration(&declarations[i])
	}
	if in.p.Exn == 0 {
		in.p.Exn, in.types.indexes["exn"] = TypeID(len(in.p.Types)), int32(len(in.p.Types))
		in.p.Types = append(in.p.Types, Type{Kind: DataKind, Name: "exn", Variants: []Variant{{Name: "Exn"}}})
	}
	main, hasMain := in.funcs.indexes["main"]
	in.p.Main = FuncID(main)
	for id, body := range bodies {
		if in.function(in.p.Funcs[id], body) {
			in.p.Main, hasMain = FuncID(id), true
		}
	}
	if !hasMain {
		failAt(source.Span{File: in.file}, "there is no main function")
	}
	return nil
}

// separateFunctions gives the lines outside functions, and those of each function up to its closing brace.
func separateFunctions(lines []line) (declarations []line, bodies [][]line) {
	for i := 0; i < len(lines); i++ {
		if lines[i].peek() != "fun" {
			declarations = append(declarations, lines[i])
			continue
		}
		length := 1 + slices.IndexFunc(lines[i+1:], func(l line) bool { return l.peek() == "}" || l.tokens[len(l.tokens)-1] == "{" })
		if length == 0 || !lines[i+length].accept("}") {
			lines[i].fail("the function has no closing brace on a line of its own")
		}
		bodies = append(bodies, lines[i:i+length])
		i += length
		lines[i].expect("")
	}
	return declarations, bodies
}

// declareNames lets types and functions be used before their declarations.
func (in *parser) declareNames(declarations []line, bodies [][]line) {
	p := in.p
	for t := Bool; t < FirstObjectType; t++ {
		in.types.indexes[p.Types[t].Name] = int32(t)
	}
	for _, l := range declarations {
		if l.accept("type") {
			in.declared[part{kind: typePart, index: len(p.Types)}] = l.whole
			p.Types = append(p.Types, Type{Kind: DataKind, Name: in.types.declare(&l, len(p.Types))})
		}
	}
	for _, body := range bodies {
		header := body[0]
		header.expect("fun")
		p.Funcs = append(p.Funcs, NewFunc(in.funcs.declare(&header, len(p.Funcs)), 0))
	}
	p.Exn = TypeID(in.types.indexes["exn"])
}

func (in *parser) typeName(l *line) TypeID { return TypeID(in.types.read(l)) }

func (in *parser) annotation(l *line) TypeID {
	l.expect(":")
	return in.typeName(l)
}

func (in *parser) declaration(l *line) {
	p := in.p
	switch keyword := l.next(); keyword {
	case "type":
		in.typeDeclaration(l)
	case "raises":
		p.Exn, in.declared[part{}] = in.typeName(l), l.whole
	case "static":
		in.declared[part{kind: staticPart, index: len(p.Statics)}] = l.whole
		in.statics.declare(l, len(p.Statics))
		p.Statics = append(p.Statics, Static{Type: in.annotation(l)})
		in.static(l, &p.Statics[len(p.Statics)-1])
	case "global":
		global := Global{Mutable: l.accept("mut")}
		global.Name = in.globals.declare(l, len(p.Globals))
		global.Type = in.annotation(l)
		p.Globals = append(p.Globals, global)
	case "export":
		in.declared[part{kind: exportPart, index: len(p.Exports)}] = l.whole
		p.Exports = append(p.Exports, in.export(l))
	case "foreign":
		in.declared[part{kind: foreignPart, index: len(p.Foreigns)}] = l.whole
		symbol := in.foreigns.declare(l, len(p.Foreigns))
		p.Foreigns = append(p.Foreigns, prim.Foreign{Symbol: symbol, Pure: l.accept("pure"), Reentrant: l.accept("reentrant")})
	default:
		l.fail("expected a declaration, found %q", keyword)
	}
	l.expect("")
}

func (in *parser) typeDeclaration(l *line) {
	id := in.typeName(l)
	t, names := &in.p.Types[id], newScope("variant")
	in.variants[id] = names
	l.expect("=")
	for more := l.peek() != ""; more; more = l.accept("|") {
		var variant Variant
		switch {
		case l.accept("array"):
			t.Kind = ArrayKind
		case l.accept("weak"):
			t.Kind = WeakKind
		case l.peek() != "(":
			variant.Name = names.declare(l, len(t.Variants))
		}
		if l.accept("(") {
			l.list(")", func() {
				variant.Fields = append(variant.Fields, Field{Mutable: l.accept("mut"), Type: in.typeName(l)})
			})
		}
		t.Variants = append(t.Variants, variant)
	}
}

// variant reads the name of a variant of t, if they have names.
func (in *parser) variant(l *line, t TypeID) int32 {
	if len(in.variants[t].indexes) == 0 {
		return 0
	}
	return in.variants[t].read(l)
}

func (in *parser) static(l *line, s *Static) {
	l.expect("=")
	field := func() { s.Fields = append(s.Fields, in.constant(l)) }
	if in.p.Types[s.Type].Kind != ArrayKind {
		if s.Variant = in.variant(l, s.Type); l.accept("(") {
			l.list(")", field)
		}
		return
	}
	token := l.next()
	if bytes, err := strconv.Unquote(token); err == nil {
		size := in.p.scalarElementSize(s.Type)
		if size == 0 {
			l.fail("the elements of this vector are not scalars")
		}
		s.Bytes, s.Length = bytes, len(bytes)/size
		return
	}
	s.Length = int(l.integer(token))
	l.expect("[")
	l.list("]", field)
}

// word reads a token as a value of a word type.
func word(l *line, token string, t TypeID) uint64 {
	switch token {
	case "true":
		return 1
	case "false":
		return 0
	}
	value := l.integer(token)
	if high := int64(value) >> (t.Bits() - 1); t.Bits() < 64 && high != 0 && (high == -1) != (token[0] == '-') || high < -1 || high > 1 {
		l.fail("%s does not fit %d bits", token, t.Bits())
	}
	return prim.Truncate(value, t.Bits())
}

func (in *parser) constant(l *line) Const {
	token := l.next()
	switch {
	case token == "true" || token == "false":
		return Const{Type: Bool, Bits: word(l, token, Bool)}
	case token[0] == '$':
		index := uint64(in.statics.find(l, token))
		if l.accept(":") {
			l.expect("intinf")
			return Const{Type: IntInf, Bits: 2 * index}
		}
		return Const{Type: in.p.Statics[index].Type, Bits: index}
	case token != "null" && token[0] != '-' && !isDigit(token[0]):
		l.fail("unknown variable %s", token)
	}
	number := l.last
	c := Const{Type: in.annotation(l)}
	l.last = number // which any fault below is in
	switch {
	case token == "null":
	case c.Type == IntInf:
		value, err := strconv.ParseInt(token, 0, 63)
		if c.Bits = uint64(value)<<1 | 1; err != nil {
			l.fail("%s is not an integer of 63 bits; a larger one needs a static", token)
		}
	case !c.Type.IsScalar():
		l.fail("a number cannot be an object")
	case c.Type.IsWord() || strings.HasPrefix(token, "0x"):
		c.Bits = word(l, token, c.Type)
	default:
		value, err := strconv.ParseFloat(token, c.Type.Bits())
		if err != nil {
			l.fail("expected a real, found %q", token)
		}
		if c.Bits = math.Float64bits(value); c.Type == Real32 {
			c.Bits = uint64(math.Float32bits(float32(value)))
		}
	}
	return c
}
