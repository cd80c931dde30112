package explorer

import (
	"bytes"
	"slices"

	"basalt/internal/origin"
	"basalt/internal/parallel"
	ssa "basalt/ssa/ir"
)

// packText is how much text is compressed together: enough to compress well, and little enough to inflate at once.
const packText = 64 << 10

// Text is what a printer wrote, and where that came from.
type Text struct {
	Bytes []byte
	Marks []origin.Mark
	// Program, if it is set, is what was printed, and gives each function's control-flow graph.
	Program *ssa.Program
}

// unit is a function or top-level declaration of some stage.
type unit struct {
	Owner int     `json:"owner"` // the source function that it is a copy of
	Text  string  `json:"text"`
	Marks []int32 `json:"marks"`           // pairs: the lines since the last mark, and a site
	Graph []block `json:"graph,omitempty"` // by BlockID

	start, end int // in the Text
	line       int32
	shows      []int // the wanted functions that it has code of
}

type block struct {
	Exit    string        `json:"exit"`
	Targets []ssa.BlockID `json:"targets"`
	Handler ssa.BlockID   `json:"handler,omitempty"`
}

// unitRef is the stage, the pack, the place in the pack and the owner of a unit.
type unitRef [4]int

// AddStage adds a pane, whose note says what is left out of it.
func (p *Page) AddStage(name, note string, texts ...Text) {
	var groups [][]*unit
	size := packText
	for _, text := range texts {
		for _, u := range p.cut(text) {
			if size >= packText {
				groups, size = append(groups, nil), 0
			}
			u.Text = string(text.Bytes[u.start:u.end])
			last := len(groups) - 1
			for _, f := range u.shows {
				p.functions[f].Units = append(p.functions[f].Units, unitRef{len(p.stages), len(p.packs) + last, len(groups[last]), u.Owner})
			}
			groups[last], size = append(groups[last], u), size+len(u.Text)
		}
	}
	packs := make([]string, len(groups))
	parallel.Each(len(groups), func(int) string { return name }, func(i int) { packs[i] = p.packUnits(groups[i]) })
	p.stages, p.packs = append(p.stages, stage{name, note}), append(p.packs, packs...)
}

// Shows reports whether a text has code of any function that the page is to show.
func (p *Page) Shows(text Text) bool { return len(p.cut(text)) > 0 }

// cut gives the units of a text that have code of a wanted function.
func (p *Page) cut(text Text) []*unit {
	var units []*unit
	var open *unit
	lineStart, scanned, line := 0, 0, int32(0)
	for _, mark := range text.Marks {
		passed := text.Bytes[scanned:mark.Offset]
		if newlines := bytes.Count(passed, []byte("\n")); newlines > 0 {
			line, lineStart = line+int32(newlines), scanned+bytes.LastIndexByte(passed, '\n')+1
		}
		scanned = mark.Offset
		at := p.siteOf(mark.Origin)
		owner := p.sites[at].function
		// A run of top-level values reads best as one piece.
		continues := open != nil && text.Program == nil && owner == open.Owner && owner != none && p.functions[owner].isTopLevel()
		if open != nil && (mark.Kind == origin.End || mark.Kind == origin.Begin && !continues) {
			open.end, open = lineStart, nil
		}
		if mark.Kind == origin.Begin && open == nil {
			open = &unit{Owner: owner, start: lineStart, end: len(text.Bytes), line: line}
			if text.Program != nil {
				open.Graph = graphOf(text.Program.Funcs[len(units)])
			}
			units = append(units, open)
		}
		if open != nil && at != 0 {
			open.Marks, open.line = append(open.Marks, line-open.line, int32(at)), line
		}
	}
	p.findShown(units)
	return slices.DeleteFunc(units, func(u *unit) bool { return u.shows == nil })
}

// findShown notes the functions that each unit has code of, with those that they are written in or were inlined through.
func (p *Page) findShown(units []*unit) {
	for _, u := range units {
		p.visits++
		for i := 1; i < len(u.Marks); i += 2 {
			for at := siteID(u.Marks[i]); at != 0 && p.sites[at].visit != p.visits; at = p.sites[at].caller {
				p.sites[at].visit = p.visits
				for f := p.sites[at].function; f != none && p.functions[f].visit != p.visits; f = p.functions[f].parent {
					if p.functions[f].visit = p.visits; p.functions[f].wanted {
						u.shows = append(u.shows, f)
					}
				}
			}
		}
	}
}

func graphOf(f *ssa.Func) []block {
	blocks := make([]block, len(f.Blocks))
	for b := range f.Blocks {
		exit := &f.Blocks[b].Exit
		blocks[b] = block{Exit: exit.Kind.String(), Targets: []ssa.BlockID{}, Handler: exit.Handler}
		exit.EachTarget(func(to *ssa.BlockID) { blocks[b].Targets = append(blocks[b].Targets, *to) })
	}
	return blocks
}

// packUnits gives units a table of just their own sites, so that their pack needs no other.
func (p *Page) packUnits(units []*unit) string {
	sites, local := make([]int32, 4), map[siteID]int32{0: 0}
	var renumber func(siteID) int32
	renumber = func(id siteID) int32 {
		number, known := local[id]
		if !known {
			at := p.sites[id]
			caller := renumber(at.caller)
			number = int32(len(sites) / 4)
			local[id], sites = number, append(sites, int32(at.function), at.start, at.end-at.start, caller)
		}
		return number
	}
	for _, u := range units {
		for i := 1; i < len(u.Marks); i += 2 {
			u.Marks[i] = renumber(siteID(u.Marks[i]))
		}
	}
	return packJSON(struct {
		Sites []int32 `json:"sites"` // fours: function, start, length and caller
		Units []*unit `json:"units"`
	}{sites, units})
}
