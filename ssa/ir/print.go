package ir

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"basalt/internal/origin"
	"basalt/internal/prim"
)

// Print writes the program as text that Parse reads:
//
//	type list = Nil | Cons(w32, list)      // a type's only variant needs no name: (mut w32, r64)
//	type bytes = array(w8)                 // or weak(T)
//	static $Nil: list = Nil                // or Cons(1:w32, $Nil); for a vector, "abc" or 2 [a, b]
//	global mut total: w32
//	foreign sin pure                       // or reentrant
//
//	fun sum(xs: list, n: w32): w32 {       // then any of: toplevel, entry, main
//	  switch xs [Nil b1] else b2
//	b1:
//	  return n
//	b2:
//	  x: w32 = get Cons.0 xs               // get .0 xs, if the variant has no name
//	  %1: list = new Cons x, $Nil
//	  %2: w8 = arrayGet .1 a, 0:w64        // the field of an element, unless it is 0
//	  globalSet total x
//	  call sum(%1, -1:w32) to b3 handle b4 // also goto b(..), tailcall f(..), raise e, unreachable
//	...
//	}
//
// Other constants are true, false, 1.5:r64, 0x7fc00000:r32 (the bits), 7:intinf, $limbs:intinf and null:T.
// Names come from the source. An odd one is in backquotes, and a repeated one ends in #2, #3 and so on.
// Exceptions have the type named exn, unless a line "raises T" names another, and Main is the function
// named main, unless another is marked. Origins are left out. A count from a profile follows its call or
// its way out of a switch, as in "else b2 *1500".
func Print(w io.Writer, p *Program) error {
	out := newPrinter(p)
	out.listing = origin.ListingOf(w)
	out.declarations()
	for id := range p.Funcs {
		out.text = append(out.text, '\n')
		out.function(FuncID(id))
		if len(out.text) > 1<<16 {
			if _, err := w.Write(out.text); err != nil {
				return err
			}
			out.text = out.text[:0]
		}
	}
	_, err := w.Write(out.text)
	return err
}

// String gives the text that Print writes.
func (p *Program) String() string {
	var text strings.Builder
	_ = Print(&text, p) // a Builder cannot fail
	return text.String()
}

// namer gives distinct spellings to the things of one namespace.
type namer struct {
	uses      map[string]int
	anonymous string // the prefix of the numbers that stand for empty names
}

const longestName = 60

func newNamer(anonymous string, reserved ...string) *namer {
	n := &namer{uses: map[string]int{}, anonymous: anonymous}
	for _, name := range reserved {
		n.uses[name] = 1
	}
	return n
}

func (n *namer) next(name string) string {
	if len(name) > longestName {
		name = strings.ToValidUTF8(name[:longestName], "") + "..."
	}
	return n.whole(name)
}

// whole is next for a name that means something to the linker, and so must not be shortened.
func (n *namer) whole(name string) string {
	name = strings.ReplaceAll(strings.ReplaceAll(name, "`", "'"), "\n", " ")
	n.uses[name]++
	count := n.uses[name]
	if name == "" {
		return n.anonymous + strconv.Itoa(count)
	}
	if !isLetter(name[0]) || wordLength(name) < len(name) || strings.Contains(name, "#") || name[len(name)-1] == '.' {
		name = "`" + name + "`"
	}
	if count > 1 {
		name += "#" + strconv.Itoa(count)
	}
	return name
}

type printer struct {
	p                                        *Program
	text                                     []byte
	types, statics, globals, foreigns, funcs []string
	variants                                 [][]string

	listing *origin.Listing

	f        *Func
	vars     []string
	varNamer *namer
}

func newPrinter(p *Program) *printer {
	out := &printer{p: p, variants: make([][]string, len(p.Types)), statics: make([]string, max(1, len(p.Statics)))}
	names := newNamer("%", "mut")
	out.types = []string{"?"}
	for _, t := range p.Types[1:] {
		out.types = append(out.types, names.next(t.Name))
	}
	names = newNamer("")
	for i := 1; i < len(p.Statics); i++ {
		name := ""
		if s := &p.Statics[i]; p.hasVariant(s.Type, s.Variant) && p.Types[s.Type].Kind == DataKind {
			name = p.Types[s.Type].Variants[s.Variant].Name
		}
		out.statics[i] = "$" + names.next(name)
	}
	names = newNamer("%", "mut")
	for _, global := range p.Globals {
		out.globals = append(out.globals, names.next(global.Name))
	}
	names = newNamer("%")
	for _, foreign := range p.Foreigns {
		out.foreigns = append(out.foreigns, names.whole(foreign.Symbol))
	}
	names = newNamer("%")
	for _, f := range p.Funcs {
		spell := names.next
		if f.Entry {
			spell = names.whole
		}
		out.funcs = append(out.funcs, spell(f.Name))
	}
	return out
}

// entry tolerates a bad index, so that a program that fails the checker can still be read.
func entry[I ~int | ~int32](names []string, i I) string {
	if i < 0 || int(i) >= len(names) {
		return fmt.Sprintf("?%d", i)
	}
	return names[i]
}

func (out *printer) put(parts ...string) {
	for _, part := range parts {
		out.text = append(out.text, part...)
	}
}

func (out *printer) putIf(condition bool, parts ...string) {
	if condition {
		out.put(parts...)
	}
}

// variant gives a variant's name, which is empty if it is the only one and has none.
func (out *printer) variant(t TypeID, index int32) string {
	if !out.p.hasVariant(t, index) {
		return fmt.Sprintf("?%d", index)
	}
	if out.variants[t] == nil {
		names := newNamer("%", "array", "weak")
		for _, variant := range out.p.Types[t].Variants {
			out.variants[t] = append(out.variants[t], names.next(variant.Name))
		}
		if len(out.variants[t]) == 1 && out.p.Types[t].Variants[0].Name == "" {
			out.variants[t][0] = ""
		}
	}
	return out.variants[t][index]
}

func (out *printer) declarations() {
	p := out.p
	for t := FirstObjectType; int(t) < len(p.Types); t++ {
		out.typeDeclaration(t)
	}
	out.putIf(entry(out.types, p.Exn) != "exn", "raises ", entry(out.types, p.Exn), "\n")
	for i := 1; i < len(p.Statics); i++ {
		out.static(i)
	}
	for i, global := range p.Globals {
		out.put("global ")
		out.putIf(global.Mutable, "mut ")
		out.put(out.globals[i], ": ", entry(out.types, global.Type), "\n")
	}
	for i, foreign := range p.Foreigns {
		out.put("foreign ", out.foreigns[i])
		out.putIf(foreign.Pure, " pure")
		out.putIf(foreign.Reentrant, " reentrant")
		out.put("\n")
	}
	for _, s := range p.Exports {
		out.export(s)
	}
}

func (out *printer) typeDeclaration(t TypeID) {
	out.put("type ", out.types[t], " =")
	for i, variant := range out.p.Types[t].Variants {
		name := out.variant(t, int32(i))
		switch out.p.Types[t].Kind {
		case ArrayKind:
			name = "array"
		case WeakKind:
			name = "weak"
		}
		out.putIf(i > 0, " |")
		out.put(" ", name)
		if len(variant.Fields) == 0 && name != "" && out.p.Types[t].Kind == DataKind {
			continue
		}
		out.put("(")
		for j, field := range variant.Fields {
			out.putIf(j > 0, ", ")
			out.putIf(field.Mutable, "mut ")
			out.put(entry(out.types, field.Type))
		}
		out.put(")")
	}
	out.putIf(out.p.Types[t].Boxed != "", " // boxed: ", out.p.Types[t].Boxed)
	out.put("\n")
}

func (out *printer) static(index int) {
	s := &out.p.Statics[index]
	out.put("static ", out.statics[index], ": ", entry(out.types, s.Type), " = ")
	fields := make([]string, len(s.Fields))
	for i, field := range s.Fields {
		fields[i] = out.constant(field)
	}
	switch {
	case s.Bytes != "":
		out.put(strconv.Quote(s.Bytes))
	case out.p.kindOf(s.Type) == ArrayKind:
		out.put(strconv.Itoa(s.Length), " [", strings.Join(fields, ", "), "]")
	default:
		name := out.variant(s.Type, s.Variant)
		out.put(name)
		out.putIf(name == "" || len(fields) > 0, "(", strings.Join(fields, ", "), ")")
	}
	out.put("\n")
}

func (out *printer) constant(c Const) string {
	suffix := ":" + entry(out.types, c.Type)
	switch {
	case c.Type == Bool:
		return strconv.FormatBool(c.Bits != 0)
	case c.Type == Word32:
		return strconv.Itoa(int(int32(c.Bits))) + suffix
	case c.Type.IsWord():
		return strconv.FormatInt(int64(c.Bits), 10) + suffix
	case c.Type.IsReal():
		value := math.Float64frombits(c.Bits)
		if c.Type == Real32 {
			value = float64(math.Float32frombits(uint32(c.Bits)))
		}
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return "0x" + strconv.FormatUint(c.Bits, 16) + suffix
		}
		return strconv.FormatFloat(value, 'g', -1, c.Type.Bits()) + suffix
	case c.Bits == 0:
		return "null" + suffix
	case c.Static() == 0:
		return strconv.FormatInt(int64(c.Bits)>>1, 10) + suffix
	case c.Type == IntInf:
		return entry(out.statics, c.Static()) + suffix
	}
	return entry(out.statics, c.Static())
}

func (out *printer) typeOf(v Var) TypeID {
	if v <= 0 || int(v) >= len(out.f.Vars) {
		return 0
	}
	return out.f.TypeOf(v)
}

func (out *printer) variable(v Var) string {
	if v > 0 && int(v) < len(out.vars) && out.vars[v] == "" {
		if c, ok := out.f.ConstOf(v); ok {
			out.vars[v] = out.constant(c)
		} else {
			out.vars[v] = out.varNamer.next(out.f.Vars[v].Name)
		}
	}
	return entry(out.vars, v)
}

func (out *printer) operands(before string, vars []Var) {
	out.putIf(len(vars) > 0, before)
	for i, v := range vars {
		out.putIf(i > 0, ", ")
		out.put(out.variable(v))
	}
}

func (out *printer) params(vars []Var) {
	out.put("(")
	for i, v := range vars {
		out.putIf(i > 0, ", ")
		out.put(out.variable(v), ": ", entry(out.types, out.typeOf(v)))
	}
	out.put(")")
}

func label(b BlockID) string { return "b" + strconv.Itoa(int(b)) }

func (out *printer) begin(f *Func) {
	out.f, out.vars, out.varNamer = f, make([]string, len(f.Vars)), newNamer("%", "true", "false", "null")
	out.vars[0] = "?0"
}

func (out *printer) function(id FuncID) {
	f := out.p.Funcs[id]
	out.begin(f)
	out.listing.Mark(origin.Begin, len(out.text), f.Origin)
	out.put("fun ", out.funcs[id])
	out.params(f.Params())
	out.putIf(len(f.Results) > 0, ": ")
	for i, t := range f.Results {
		out.putIf(i > 0, ", ")
		out.put(entry(out.types, t))
	}
	out.putIf(f.TopLevel, " toplevel")
	out.putIf(f.Entry, " entry")
	out.putIf(id == out.p.Main && out.funcs[id] != "main", " main")
	out.put(" {\n")
	for b := range f.Blocks {
		block := &f.Blocks[b]
		if b > 0 {
			out.put(label(BlockID(b)))
			if len(block.Params) > 0 {
				out.params(block.Params)
			}
			out.put(":\n")
		}
		for i := range block.Stmts {
			out.put("  ")
			out.stmt(&block.Stmts[i])
			out.put("\n")
		}
		out.put("  ")
		out.exit(&block.Exit)
		out.put("\n")
	}
	out.put("}\n")
}

func (out *printer) stmt(s *Stmt) {
	out.listing.Mark(origin.Code, len(out.text), s.Origin)
	if s.Result != 0 {
		out.put(out.variable(s.Result), ": ", entry(out.types, out.typeOf(s.Result)), " = ")
	}
	out.put(s.Op.String())
	switch s.Op {
	case prim.New:
		name := out.variant(out.typeOf(s.Result), s.Variant)
		out.putIf(name != "", " ", name)
	case prim.Get, prim.Set:
		if len(s.Args) > 0 {
			out.put(" ", out.variant(out.typeOf(s.Args[0]), s.Variant), ".", strconv.Itoa(int(s.Index)))
		}
	case prim.GlobalGet, prim.GlobalSet:
		out.put(" ", entry(out.globals, s.Index))
	case prim.CCall, prim.Address:
		out.put(" ", entry(out.foreigns, s.Index))
	default:
		out.putIf(s.Index != 0, " .", strconv.Itoa(int(s.Index)))
	}
	out.operands(" ", s.Args)
	out.putIf(s.Mode != Plain, " // ", s.Mode.String())
}

var exitNames = [...]string{
	Unreachable: "unreachable", Goto: "goto", Switch: "switch", Call: "call", TailCall: "tailcall", Return: "return", Raise: "raise",
}

func (k ExitKind) String() string { return entry(exitNames[:], int(k)) }

func (out *printer) exit(e *Exit) {
	out.listing.Mark(origin.Code, len(out.text), e.Origin)
	out.put(e.Kind.String())
	switch e.Kind {
	case Goto:
		out.put(" ", label(e.Target))
		out.operands("(", e.Args)
		out.putIf(len(e.Args) > 0, ")")
	case Call, TailCall:
		out.put(" ", entry(out.funcs, e.Callee), "(")
		out.operands("", e.Args)
		out.put(")")
		out.putIf(e.Target != 0, " to ", label(e.Target))
		out.putIf(e.Handler != 0, " handle ", label(e.Handler))
	case Switch:
		out.operands(" ", e.Args)
		out.put(" [")
		for i, c := range e.Cases {
			out.putIf(i > 0, ", ")
			out.put(out.key(e, c.Key), " ", label(c.Target))
			out.count(c.Count)
		}
		out.put("]")
		out.putIf(e.Target != 0, " else ", label(e.Target))
	default:
		out.operands(" ", e.Args)
	}
	if e.Kind != Switch || e.Target != 0 {
		out.count(e.Count)
	}
}

func (out *printer) count(c Count) {
	if c != 0 {
		out.put(" *", strconv.FormatFloat(c.Runs(), 'f', 0, 64))
	}
}

func (out *printer) key(e *Exit, key uint64) string {
	if len(e.Args) == 1 {
		t := out.typeOf(e.Args[0])
		if t.IsWord() {
			text, _, _ := strings.Cut(out.constant(Const{Type: t, Bits: key}), ":")
			return text
		}
		if name := out.variant(t, int32(key)); name != "" {
			return name
		}
	}
	return strconv.FormatUint(key, 10)
}
