package prof

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
)

//go:embed flame.html
var flamePage string

// box is a function in the flame graph, as reached through the boxes above it. flame.html reads the fields.
type box struct {
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	Value    int64  `json:"value"`
	Amount   string `json:"amount"`
	Line     string `json:"line"` // its costliest
	Children []*box `json:"children"`

	lines  tally
	byName map[string]*box
}

func (b *box) child(name, kind string) *box {
	if b.byName[name] == nil {
		b.byName[name] = newBox(name, kind)
		b.Children = append(b.Children, b.byName[name])
	}
	return b.byName[name]
}

func newBox(name, kind string) *box {
	return &box{Name: name, Kind: kind, Children: []*box{}, lines: tally{}, byName: map[string]*box{}}
}

func (p *Profile) flame() *box {
	root := newBox("all", "other")
	root.Value = p.total
	for _, s := range p.samples {
		at, inCollector := root, s.frames[len(s.frames)-1].function == collectorRoot
		for _, f := range foldRecursion(s.frames) {
			kind := "library"
			if inCollector || f.function == "(deep stack)" {
				kind = "other"
			} else if f.isUsers() {
				kind = "program"
			}
			at = at.child(f.function, kind)
			at.Value += s.value
			at.lines[f.position()] += s.value
		}
		if s.label != "" {
			at.child(s.label, "label").Value += s.value
		}
	}
	p.finish(root)
	return root
}

// foldRecursion gives a stack from the outside in, less each stretch that leads back to a function already on it.
// A library function that is reached again through the user's code, as in nested loops, is no recursion.
func foldRecursion(frames []frame) (path []frame) {
	for _, f := range slices.Backward(frames) {
		for i, outer := range slices.Backward(path) {
			if outer.function == f.function && outer.file == f.file {
				path = path[:i]
				break
			}
			if outer.isUsers() && !f.isUsers() {
				break
			}
		}
		path = append(path, f)
	}
	return path
}

// finish describes and orders the boxes. It drops those too thin to find, which keeps a large program's page small.
func (p *Profile) finish(b *box) {
	const thinnest = 20000
	if b.Amount = p.amount(b.Value); len(b.lines) > 0 {
		b.Line = b.lines.ranked()[0]
	}
	b.Children = slices.DeleteFunc(b.Children, func(c *box) bool { return c.Value < p.total/thinnest })
	slices.SortFunc(b.Children, func(x, y *box) int { return cmp.Or(cmp.Compare(y.Value, x.Value), cmp.Compare(x.Name, y.Name)) })
	for _, c := range b.Children {
		p.finish(c)
	}
}

// WriteFlameGraph writes a page that needs no other file.
func (p *Profile) WriteFlameGraph(w io.Writer) error {
	return template.Must(template.New("flame").Parse(flamePage)).Execute(w, struct {
		Heading string
		Root    *box
	}{p.Heading(), p.flame()})
}
