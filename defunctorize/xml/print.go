package xml

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"basalt/internal/origin"
)

// maxIndent bounds indentation, so that the text of deeply nested code stays linear in its size.
const maxIndent = 60

// VarNames gives each bound variable a name that no other has: its source name, with "#2", "#3" and
// so on after the first of that name, or "%1", "%2" and so on for temporaries.
func (p *Program) VarNames() []string {
	names := make([]string, len(p.Vars))
	seen := map[string]int{}
	WalkBinders(p.Decs, func(v *VarID) {
		if int(*v) < len(names) {
			names[*v] = distinct(seen, p.Vars[*v].Name)
		}
	})
	return names
}

func distinct(seen map[string]int, name string) string {
	seen[name]++
	switch count := seen[name]; {
	case name == "":
		return "%" + strconv.Itoa(count)
	case count > 1:
		return name + "#" + strconv.Itoa(count)
	}
	return name
}

// Print writes p for people to read: its datatypes, then its code.
func Print(w io.Writer, p *Program) error {
	pr := &printer{Program: p, out: bufio.NewWriter(w), names: p.VarNames(), typeTexts: make([]string, p.Types.Len())}
	pr.listing = origin.ListingOf(w)
	seen := map[string]int{}
	for _, exn := range p.Exns {
		pr.exnNames = append(pr.exnNames, distinct(seen, exn.Name))
	}
	for _, tycon := range p.Tycons {
		if tycon.Kind == Data {
			pr.datatype(tycon)
		}
	}
	pr.decs(p.Decs)
	pr.listing.Mark(origin.End, pr.out.Buffered(), 0)
	if p.Uncaught != 0 {
		pr.line("uncaught %s", pr.name(p.Uncaught))
	}
	return pr.out.Flush()
}

// String gives what Print writes.
func (p *Program) String() string {
	var text strings.Builder
	_ = Print(&text, p) // writing to a strings.Builder cannot fail
	return text.String()
}

type printer struct {
	*Program
	out       *bufio.Writer // keeps its first error for Flush
	listing   *origin.Listing
	depth     int
	names     []string
	exnNames  []string
	typeTexts []string
}

func (pr *printer) line(format string, args ...any) {
	_, _ = pr.out.WriteString(strings.Repeat("  ", min(pr.depth, maxIndent)))
	_, _ = fmt.Fprintf(pr.out, format, args...)
	_ = pr.out.WriteByte('\n')
}

// mark reports the origin of the next line, which at the top level starts a declaration.
func (pr *printer) mark(from origin.ID) {
	kind := origin.Code
	if pr.depth == 0 {
		kind = origin.Begin
	}
	pr.listing.Mark(kind, pr.out.Buffered(), from)
}

func (pr *printer) name(v VarID) string {
	if pr.names[v] == "" {
		return fmt.Sprintf("<unbound %s>", pr.Vars[v].Name)
	}
	return pr.names[v]
}

func (pr *printer) typeText(t TypeID) string {
	if pr.typeTexts[t] == "" {
		pr.typeTexts[t] = pr.TypeString(t)
	}
	return pr.typeTexts[t]
}

func (pr *printer) binder(v VarID) string { return pr.name(v) + ": " + pr.typeText(pr.TypeOf(v)) }

func commas[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func (pr *printer) list(vars []VarID) string { return "(" + commas(vars, pr.name) + ")" }

func tyvarsText(tyvars []TyvarID) string {
	if len(tyvars) == 0 {
		return ""
	}
	return "(" + commas(tyvars, TyvarID.String) + ") "
}

func (pr *printer) datatype(tycon Tycon) {
	cons := make([]string, len(tycon.Cons))
	for i, con := range tycon.Cons {
		cons[i] = con.Name + pr.fields(con.Fields)
	}
	pr.line("datatype %s%s = %s", tyvarsText(tycon.Params), tycon.Name, strings.Join(cons, " | "))
}

func (pr *printer) fields(fields []Field) string {
	if len(fields) == 0 {
		return ""
	}
	return " (" + commas(fields, func(field Field) string {
		text := pr.typeText(field.Type)
		if field.Label != "" {
			text = field.Label + ": " + text
		}
		if field.Mutable {
			text = "mutable " + text
		}
		return text
	}) + ")"
}

func (pr *printer) decs(decs []Dec) {
	for _, dec := range decs {
		switch dec := dec.(type) {
		case *Val:
			pr.step("val "+pr.binder(dec.Var)+" = ", dec)
		case *PolyVal:
			pr.mark(0)
			pr.line("val %s%s =", tyvarsText(dec.Tyvars), pr.binder(dec.Var))
			pr.block(&dec.Body)
		case *Fun:
			keyword := "fun "
			for i, lambda := range dec.Lambdas {
				pr.mark(lambda.Origin)
				pr.line("%s%s%s = fn %s =>", keyword, tyvarsText(dec.TyvarsOf(i)), pr.binder(dec.Vars[i]), pr.name(lambda.Param))
				pr.block(&lambda.Body)
				keyword = "and "
			}
		case *Exception:
			pr.mark(0)
			pr.line("exception %s%s", pr.exnNames[dec.Exn], pr.fields(pr.Exns[dec.Exn].Fields))
		}
	}
}

// block prints an expression, indented. The step in tail position stands for the result.
func (pr *printer) block(e *Exp) {
	pr.depth++
	if tail := e.Tail(); tail != nil {
		pr.decs(e.Decs[:len(e.Decs)-1])
		pr.step("", tail)
	} else {
		pr.decs(e.Decs)
		pr.line("%s", pr.name(e.Result))
	}
	pr.depth--
}

func (pr *printer) clause(heading string, e *Exp) {
	pr.depth++
	pr.line("%s =>", heading)
	pr.block(e)
	pr.depth--
}

func (pr *printer) step(prefix string, val *Val) {
	pr.mark(val.Origin)
	switch rhs := val.Rhs.(type) {
	case *Lambda:
		pr.line("%sfn %s =>", prefix, pr.name(rhs.Param))
		pr.block(&rhs.Body)
	case *Case:
		pr.line("%scase %s of", prefix, pr.name(rhs.Test))
		for i, arm := range rhs.Arms {
			pr.clause(pr.key(pr.TypeOf(rhs.Test), arm.Key), &rhs.Arms[i].Body)
		}
		if rhs.Default != nil {
			pr.clause("_", rhs.Default)
		}
	case *Join:
		pr.line("%sjoin", prefix)
		pr.block(&rhs.Body)
		pr.clause(fmt.Sprintf("at %s (%s)", pr.name(rhs.Label), commas(rhs.Params, pr.binder)), &rhs.Target)
	case *Handle:
		pr.line("%stry", prefix)
		pr.block(&rhs.Body)
		pr.clause("handle "+pr.name(rhs.Exn), &rhs.Handler)
	default:
		pr.line("%s%s", prefix, pr.simple(rhs, pr.TypeOf(val.Var)))
	}
}

// simple gives the text of a step of type t that has no Children.
func (pr *printer) simple(rhs Rhs, t TypeID) string {
	switch rhs := rhs.(type) {
	case *Instance:
		if len(rhs.TypeArgs) == 0 {
			return pr.name(rhs.Var)
		}
		return pr.name(rhs.Var) + " [" + commas(rhs.TypeArgs, pr.typeText) + "]"
	case *Scalar:
		return pr.key(t, rhs.Bits)
	case *BigInt:
		return strings.Replace(rhs.Value.String(), "-", "~", 1)
	case *Bytes:
		return strconv.QuoteToASCII(rhs.Data)
	case *App:
		return pr.name(rhs.Func) + " " + pr.name(rhs.Arg)
	case *Record:
		return pr.record(rhs.Fields, pr.Types.Get(t).Labels)
	case *Select:
		if labels := pr.Types.Get(pr.TypeOf(rhs.Record)).Labels; rhs.Index < len(labels) {
			return "#" + labels[rhs.Index] + " " + pr.name(rhs.Record)
		}
		return fmt.Sprintf("#%d %s", rhs.Index+1, pr.name(rhs.Record))
	case *MakeVector:
		return "#[" + commas(rhs.Elements, pr.name) + "]"
	case *Construct:
		if len(rhs.Fields) == 0 {
			return pr.key(t, uint64(rhs.Con))
		}
		return pr.key(t, uint64(rhs.Con)) + " " + pr.list(rhs.Fields)
	case *GetField:
		return pr.field(rhs.Object, rhs.Con, rhs.Index)
	case *SetField:
		return pr.field(rhs.Object, rhs.Con, rhs.Index) + " := " + pr.name(rhs.Value)
	case *Jump:
		return "jump " + pr.name(rhs.Label) + " " + pr.list(rhs.Args)
	case *Raise:
		return "raise " + pr.name(rhs.Exn)
	case *Prim:
		if rhs.Foreign != nil {
			return fmt.Sprintf("prim %s %q %s", rhs.Op, rhs.Foreign.Symbol, pr.list(rhs.Args))
		}
		return fmt.Sprintf("prim %s %s", rhs.Op, pr.list(rhs.Args))
	}
	return fmt.Sprintf("<%T>", rhs)
}

func (pr *printer) record(fields []VarID, labels []string) string {
	if len(labels) != len(fields) || len(labels) == 0 {
		return pr.list(fields)
	}
	texts := make([]string, len(fields))
	for i, field := range fields {
		texts[i] = labels[i] + " = " + pr.name(field)
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

func (pr *printer) field(object VarID, con, index int) string {
	return fmt.Sprintf("#%d (%s as %s)", index+1, pr.name(object), pr.key(pr.TypeOf(object), uint64(con)))
}

// key gives the text of a scalar, or the name of a constructor, of type t.
func (pr *printer) key(t TypeID, bits uint64) string {
	switch tycon := pr.TyconOf(t); {
	case tycon.Kind == Int:
		unused := 64 - 8*tycon.Bytes()
		return strings.Replace(strconv.FormatInt(int64(bits)<<unused>>unused, 10), "-", "~", 1)
	case tycon.Kind == Char:
		return "#" + strconv.QuoteToASCII(string(rune(bits)))
	case tycon.Kind == Real && tycon.Bits == 32:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	case tycon.Kind == Real:
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	case tycon.Kind == Exn && bits < uint64(len(pr.exnNames)):
		return pr.exnNames[bits]
	case bits < uint64(len(tycon.Cons)):
		return tycon.Cons[bits].Name
	}
	return fmt.Sprintf("0wx%X", bits)
}
