package ssatest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"basalt/ssa/ir"
)

// Random runs a pipeline on seeded random programs. After each pass the program must pass the checker
// and have the Trace that it had at first.
func Random(t *testing.T, programs int, passes ...func(*ir.Program)) {
	t.Helper()
	Generated(t, randomProgram, programs, passes...)
}

// RandomData is Random with programs that have plain control flow but random types, for whole-program passes.
func RandomData(t *testing.T, programs int, passes ...func(*ir.Program)) {
	t.Helper()
	Generated(t, randomDataProgram, programs, passes...)
}

// Generated is Random with the programs of any generator.
func Generated(t *testing.T, generate func(seed uint64) string, programs int, passes ...func(*ir.Program)) {
	t.Helper()
	for seed := range programs {
		text := generate(uint64(seed))
		p := Parse(t, text)
		want := Trace(p)
		for i, pass := range passes {
			if problem := tryPass(p, pass, want); problem != nil {
				before := Parse(t, text)
				for _, earlier := range passes[:i] {
					earlier(before)
				}
				t.Fatalf("seed %d, pass %d: %v\nbefore:\n%s\nafter:\n%s", seed, i, problem, before, p)
			}
		}
	}
}

func tryPass(p *ir.Program, pass func(*ir.Program), want string) (problem error) {
	defer func() {
		if cause := recover(); cause != nil {
			problem = fmt.Errorf("panic: %v", cause)
		}
	}()
	pass(p)
	if err := ir.Check(p); err != nil {
		return err
	}
	if got := Trace(p); got != want {
		return fmt.Errorf("the trace is\n%s\nand was\n%s", got, want)
	}
	return nil
}

const randomDeclarations = `type pair = (w8, opt)
type opt = None | One(w8) | Two(w8, cell)
type cell = (mut w8, mut opt)
type row = array(w8)
type exn = Overflow | Stop | Fail(w8)
static $None: opt = None
static $One: opt = One(7:w8)
static $Stop: exn = Stop
global mut total: w8
foreign show
`

// local is a variable in scope. Words are narrow, so that they often collide and overflow.
type local struct{ name, typ string }

type signature struct {
	params []string // after a counter that bounds recursion
	result string
}

// context is where code is being generated.
type context struct {
	scope   []local
	handler string // a label, or empty
	depth   int
}

// generator writes structured code, as a front end would.
type generator struct {
	*rand.Rand
	text    strings.Builder
	names   int
	funcs   []signature
	current int
}

func randomProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.text.WriteString(randomDeclarations)
	g.funcs = make([]signature, 1+g.IntN(6))
	common := g.anyType()
	for i := range g.funcs {
		g.funcs[i].result = g.pick(common, common, g.anyType())
		for range g.IntN(3) {
			g.funcs[i].params = append(g.funcs[i].params, g.anyType())
		}
	}
	for g.current = range g.funcs {
		g.function()
	}
	g.line("fun main() toplevel {")
	for range 4 {
		handler, next := g.name("b"), g.name("b")
		c := &context{handler: handler}
		g.show(c, g.call(c, g.IntN(min(2, len(g.funcs))), "3:w8"))
		g.line("goto %s", next)
		c = &context{}
		g.show(c, g.label(c, handler, "exn"))
		g.line("goto %s\n%s:", next, next)
	}
	g.line("t: w8 = globalGet total\ncCall show t\nreturn\n}")
	return g.text.String()
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) anyType() string {
	return g.pick("w8", "w8", "bool", "pair", "opt", "opt", "cell", "row")
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) define(c *context, typ, format string, args ...any) local {
	v := local{g.name("v"), typ}
	g.line("%s: %s = %s", v.name, typ, fmt.Sprintf(format, args...))
	c.scope = append(c.scope, v)
	return v
}

// label starts a block with one parameter.
func (g *generator) label(c *context, block, typ string) local {
	v := local{g.name("v"), typ}
	g.line("%s(%s: %s):", block, v.name, typ)
	c.scope = append(c.scope, v)
	return v
}

func (c *context) nested() *context {
	return &context{scope: slices.Clip(c.scope), handler: c.handler, depth: c.depth - 1}
}

// value gives an operand of a type: most often a recent variable.
func (g *generator) value(c *context, typ string) string {
	for _, v := range slices.Backward(c.scope) {
		if v.typ == typ && g.IntN(2) == 0 {
			return v.name
		}
	}
	switch typ {
	case "w8":
		return g.pick("0", "1", "1", "2", "5", "-1", "127", "-128") + ":w8"
	case "bool":
		if g.IntN(4) == 0 {
			return g.pick("true", "false")
		}
		return g.define(c, typ, "%s %s, %s", g.pick("eq", "ltS", "leS", "ltU", "leU"), g.value(c, "w8"), g.value(c, "w8")).name
	case "row":
		row := g.define(c, typ, "arrayNew 2:w64").name
		g.line("arraySet %s, 0:w64, 3:w8\narraySet %[1]s, 1:w64, 4:w8", row)
		return row
	case "pair", "cell":
		return g.define(c, typ, "new %s, %s", g.value(c, "w8"), g.value(c, "opt")).name
	}
	switch choice := g.IntN(6); {
	case choice == 0 && typ == "exn":
		return "$Stop"
	case choice < 3 && typ == "exn":
		return g.define(c, typ, "new Overflow").name
	case typ == "exn":
		return g.define(c, typ, "new Fail %s", g.value(c, "w8")).name
	case choice < 2:
		return g.pick("$None", "$One")
	case choice < 3:
		return g.define(c, typ, "new None").name
	case choice < 5:
		return g.define(c, typ, "new One %s", g.value(c, "w8")).name
	}
	return g.define(c, typ, "new Two %s, %s", g.value(c, "w8"), g.value(c, "cell")).name
}

// branches switches on a value, and generates each arm with its fields in scope.
func (g *generator) branches(c *context, v local, arm func(c *context, variant int)) {
	keys := map[string][]string{
		"bool": {"true", "false"}, "w8": {"0", "1", "5"}, "opt": {"One", "Two", "None"}, "exn": {"Fail", "Stop", "Overflow"},
	}[v.typ]
	fields := map[string][]string{"One": {"w8"}, "Two": {"w8", "cell"}, "Fail": {"w8"}}
	order, label := g.Perm(len(keys))[:1+g.IntN(len(keys))], g.name("b")
	var cases []string
	for _, i := range order {
		cases = append(cases, fmt.Sprintf("%s %s_%d", keys[i], label, i))
	}
	g.line("switch %s [%s] else %s", v.name, strings.Join(cases, ", "), label)
	for _, i := range order {
		g.line("%s_%d:", label, i)
		inner := c.nested()
		for index, typ := range fields[keys[i]] {
			g.define(inner, typ, "get %s.%d %s", keys[i], index, v.name)
		}
		arm(inner, i)
	}
	g.line("%s:", label)
	arm(c.nested(), len(keys))
}

func (g *generator) tested(c *context) local {
	typ := g.pick("bool", "bool", "w8", "opt", "opt", "exn")
	return local{g.value(c, typ), typ}
}

// show makes part of a value visible in the trace.
func (g *generator) show(c *context, v local) {
	switch v.typ {
	case "pair", "cell":
		g.line("cCall show %s", g.define(c, "w8", "get .0 %s", v.name).name)
	case "row":
		g.line("cCall show %s", g.define(c, "w8", "arrayGet %s, 1:w64", v.name).name)
	case "opt", "exn":
		join := g.name("b")
		g.branches(c, v, func(c *context, variant int) {
			g.line("cCall show %d:w8, %s\ngoto %s", variant, g.value(c, "w8"), join)
		})
		g.line("%s:", join)
	default:
		g.line("cCall show %s", v.name)
	}
}

func (g *generator) raise(c *context) {
	if exception := g.value(c, "exn"); c.handler == "" {
		g.line("raise %s", exception)
	} else {
		g.line("goto %s(%s)", c.handler, exception)
	}
}

func (g *generator) arguments(c *context, callee int, counter string) string {
	args := []string{counter}
	for _, typ := range g.funcs[callee].params {
		args = append(args, g.value(c, typ))
	}
	return fmt.Sprintf("f%d(%s)", callee, strings.Join(args, ", "))
}

func (g *generator) call(c *context, callee int, counter string) local {
	next, handle := g.name("b"), ""
	if c.handler != "" {
		handle = " handle " + c.handler
	}
	g.line("call %s to %s%s", g.arguments(c, callee, counter), next, handle)
	return g.label(c, next, g.funcs[callee].result)
}

func (g *generator) function() {
	c, params := &context{depth: 3}, "n: w8"
	for _, typ := range g.funcs[g.current].params {
		c.scope = append(c.scope, local{g.name("v"), typ})
		params += ", " + c.scope[len(c.scope)-1].name + ": " + typ
	}
	result := g.funcs[g.current].result
	g.line("fun f%d(%s): %s {\nswitch n [0 base] else step\nbase:", g.current, params, result)
	g.line("return %s\nstep:\nm: w8 = sub n, 1:w8", g.value(c.nested(), result))
	c.scope = append(c.scope, local{"m", "w8"})
	g.expression(c, result, "")
	g.line("}")
}

// expression ends the block, and passes a value to the label or, if that is empty, returns it.
func (g *generator) expression(c *context, typ, label string) {
	for range g.IntN(2 + 2*max(0, c.depth)) {
		g.statement(c)
	}
	callee := g.IntN(len(g.funcs))
	switch choice := g.IntN(12); {
	case choice < 4 && c.depth > 0:
		g.branches(c, g.tested(c), func(c *context, _ int) { g.expression(c, typ, label) })
	case choice == 4 && c.depth < 2:
		g.raise(c)
	case label != "":
		g.line("goto %s(%s)", label, g.value(c, typ))
	case choice > 7 && g.funcs[callee].result == typ:
		g.line("tailcall %s", g.arguments(c, callee, "m"))
	default:
		g.line("return %s", g.value(c, typ))
	}
}

func (g *generator) statement(c *context) {
	index := func() string {
		return g.define(c, "w64", "resizeU %s", g.define(c, "w8", "and %s, 1:w8", g.value(c, "w8")).name).name
	}
	switch choice := g.IntN(20); choice {
	case 0, 1:
		op, operands := g.pick("add", "sub", "mul"), g.value(c, "w8")+", "+g.value(c, "w8")
		label := g.name("b")
		g.line("switch %s [true %s] else %[2]s_ok\n%[2]s:", g.define(c, "bool", "%sOverflows %s", op, operands).name, label)
		g.raise(c.nested())
		g.line("%s_ok:", label)
		g.define(c, "w8", "%s %s", op, operands)
	case 2:
		g.define(c, "w8", "%s %s, %s", g.pick("add", "sub", "xor", "and", "shrS"), g.value(c, "w8"), g.value(c, "w8"))
	case 3:
		g.define(c, "bool", "%s %s, %s", g.pick("xor", "and", "or", "eq"), g.value(c, "bool"), g.value(c, "bool"))
	case 4, 5:
		g.define(c, "w8", "get .0 %s", g.value(c, g.pick("pair", "cell")))
	case 6:
		g.define(c, "opt", "get .1 %s", g.value(c, g.pick("pair", "cell")))
	case 7:
		g.line("set .0 %s, %s", g.value(c, "cell"), g.value(c, "w8"))
	case 8:
		g.line("set .1 %s, %s", g.value(c, "cell"), g.value(c, "opt"))
	case 9:
		g.line("arraySet %s, %s, %s", g.value(c, "row"), index(), g.value(c, "w8"))
		g.define(c, "w8", "arrayGet %s, %s", g.value(c, "row"), index())
	case 10:
		g.line("globalSet total %s", g.define(c, "w8", "add %s, %s", g.value(c, "w8"), g.define(c, "w8", "globalGet total").name).name)
	case 11, 12:
		typ := g.anyType()
		g.show(c, local{g.value(c, typ), typ})
	case 13:
		g.call(c, g.IntN(len(g.funcs)), "m")
	default:
		if c.depth > 0 {
			g.compound(c, choice)
		}
	}
}

// compound generates a loop, a handler, or a branch whose arms join.
func (g *generator) compound(c *context, choice int) {
	typ, join := g.anyType(), g.name("b")
	inner := c.nested()
	switch choice {
	case 14, 15:
		g.line("goto %s(0:w8, %s)", join, g.value(c, typ))
		i, state := local{g.name("v"), "w8"}, local{g.name("v"), typ}
		g.line("%s(%s: w8, %s: %s):", join, i.name, state.name, typ)
		c.scope = append(c.scope, i, state)
		g.line("switch %s [true %s_body] else %[2]s_done\n%[2]s_body:", g.define(c, "bool", "ltS %s, 3:w8", i.name).name, join)
		g.expression(c.nested(), typ, join+"_next")
		next := g.label(inner, join+"_next", typ)
		g.line("goto %s(%s, %s)\n%[1]s_done:", join, g.define(inner, "w8", "add %s, 1:w8", i.name).name, next.name)
		return
	case 16:
		inner.handler = join + "_handler"
		g.expression(inner, typ, join)
		inner = c.nested()
		g.label(inner, join+"_handler", "exn")
		g.expression(inner, typ, join)
	default:
		g.branches(c, g.tested(c), func(c *context, _ int) { g.expression(c, typ, join) })
	}
	g.label(c, join, typ)
}
