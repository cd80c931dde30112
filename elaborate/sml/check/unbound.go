package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/sml/lexer"
	"basalt/internal/diag"
	"basalt/internal/spelling"
)

// adviceLimit bounds the errors that get a search for the name that was meant, which reads the whole scope.
const adviceLimit = 100

func (c *checker) advising() bool { return c.options.Explain && c.errors < adviceLimit }

func (c *checker) peek(name string, space modules.Space) modules.Binding {
	return c.scope.Peek(modules.Name{Symbol: c.symbols.Intern(name), Space: space})
}

func isWordCharacter(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_' || b == '\''
}

// reportUnbound reports an unqualified name, or the first part of a qualified one, with its likeliest cause.
func (c *checker) reportUnbound(name ast.Name, space modules.Space) {
	d := diag.Errorf(c.span(name), "unbound %s %s", space, name.Text)
	if c.advising() {
		d = c.withUnboundAdvice(d, name, space)
	}
	c.Report(d)
}

func (c *checker) withUnboundAdvice(d diag.Diagnostic, name ast.Name, space modules.Space) diag.Diagnostic {
	if at, found := c.declaredLater(name, space); found {
		return d.With(c.span(at), "it is declared here, after this use").Help("move the declaration up, or join functions that call each other with `and`")
	}
	_, field, dotted := strings.Cut(c.source(name), ".")
	before, after := c.text.File.Text[:name.Start], c.text.File.Text[name.End:]
	near := spelling.Nearest(name.Text, modules.Spellings(c.scope.Names(), space))
	switch habit := foreignName(name.Text, space); {
	case space == modules.StructureSpace && dotted && c.peek(name.Text, modules.ValueSpace) != nil:
		return d.Help(fmt.Sprintf("%s is a value; a record's field is selected with `#%s %[1]s`", name.Text, field))
	case space == modules.ValueSpace && strings.Contains(before[max(0, len(before)-searchReach):], "val "+name.Text+" = fn"):
		return d.Help("a `val` cannot see its own name; declare a recursive function with `fun` or `val rec`")
	case space == modules.TypeSpace && near == "" && strings.HasSuffix(before, ":") && strings.HasSuffix(name.Text, "s"):
		return d.Help("one colon gives a type; a list's head and tail are written `x :: " + name.Text + "`")
	case habit != "":
		return d.Help(habit)
	case space == modules.ValueSpace && c.text.StartsLine(name.Start) && strings.HasPrefix(strings.TrimLeft(after, " "), "= "):
		c.scope.Bind(valueName(name.Symbol), c.newVariable(name, c.store.Invalid).value)
		return d.Help("a declaration starts with `val`: write `val " + name.Text + " = ...`")
	}
	for _, other := range []modules.Space{modules.StructureSpace, modules.SignatureSpace, modules.FunctorSpace, modules.TypeSpace} {
		if c.peek(name.Text, other) != nil {
			return d.Detail("there is a %s of that name, but a %s is needed here", other, space).DidYouMean(near)
		}
	}
	if owners := c.ownersOf(name, space); owners != nil && !strings.EqualFold(near, name.Text) {
		if near != "" {
			owners = append(owners, near)
		}
		return d.DidYouMean(strings.Join(owners, "` or `"))
	}
	return d.DidYouMean(near)
}

// searchReach is how many bytes back the start of the enclosing declaration is looked for.
const searchReach = 1000

// declaredLater finds a declaration of a name further on in the file, at no deeper a level than this.
func (c *checker) declaredLater(name ast.Name, space modules.Space) (ast.Pos, bool) {
	keywords, known := map[modules.Space]string{
		modules.ValueSpace: "fun|val|exception", modules.TypeSpace: "datatype|type",
		modules.StructureSpace: "structure", modules.SignatureSpace: "signature", modules.FunctorSpace: "functor",
	}[space]
	if !known {
		return ast.Pos{}, false
	}
	pattern := regexp.MustCompile(`(?m)^[ \t]*(?:` + keywords + `) +(` + regexp.QuoteMeta(name.Text) + `)[\s(:]`)
	lineEnd := int(name.End) + max(0, strings.IndexByte(c.text.File.Text[name.End:], '\n'))
	found := pattern.FindStringSubmatchIndex(c.text.File.Text[lineEnd:])
	if found == nil {
		return ast.Pos{}, false
	}
	at := ast.Pos{Start: int32(lineEnd + found[2]), End: int32(lineEnd + found[3])}
	return at, c.text.Indent(at.Start) <= c.text.Indent(name.Start)
}

// ownersOf gives a few qualified names that end in name, from the program's own structures and the
// most used ones of the Basis.
func (c *checker) ownersOf(name ast.Name, space modules.Space) (qualified []string) {
	common := []string{"List", "String", "Int", "Real", "Math", "Char", "Option", "Array", "ListPair", "TextIO"}
	own := slices.DeleteFunc(modules.Spellings(c.scope.Names(), modules.StructureSpace), func(structure string) bool {
		_, deferred := c.peek(structure, modules.StructureSpace).(*modules.Deferred)
		return deferred
	})
	for _, structure := range slices.Concat(own, common) {
		env, _ := force(c.peek(structure, modules.StructureSpace)).(*modules.Env)
		long := structure + "." + name.Text
		if len(name.Text) > 2 && env.Lookup(modules.Name{Symbol: name.Symbol, Space: space}) != nil && !slices.Contains(qualified, long) {
			if qualified = append(qualified, long); len(qualified) == 3 {
				break
			}
		}
	}
	return qualified
}

// memberAdvice proposes what to write for id, whose part name is not in env.
func (c *checker) memberAdvice(id *ast.Ident, env *modules.Env, name modules.Name) string {
	if !c.advising() {
		return ""
	}
	if habit := foreignName(id.String(), name.Space); habit != "" {
		return habit
	}
	if near := spelling.Nearest(name.Symbol.Text, modules.Spellings(env.Names(), name.Space)); near != "" {
		return "did you mean `" + near + "`?"
	}
	if env.Hides(name) {
		return "the structure declares it, but its signature does not specify it"
	}
	return ""
}

func (c *checker) nearestConstructor(name string) string {
	if len(c.reported) > adviceLimit {
		return ""
	}
	return spelling.Nearest(name, slices.DeleteFunc(modules.Spellings(c.scope.Names(), modules.ValueSpace), func(other string) bool {
		return !c.isConstructor(c.symbols.Intern(other))
	}))
}

// negativeNumber gives the constant that a minus sign with digits right after it was meant to be, or "".
func (c *checker) negativeNumber(minus ast.Node) string {
	if rest := c.text.File.Text[minus.At().End:]; c.source(minus) != "-" || rest == "" || rest[0] < '0' || rest[0] > '9' {
		return ""
	}
	number := lexer.Lexer{Text: c.text, Offset: int(minus.At().End)}
	return "~" + c.source(number.Next())
}
