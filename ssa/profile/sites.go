package profile

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"basalt/internal/origin"
	"basalt/internal/source"
	"basalt/ssa/ir"
)

// site is a call, or one way out of a Switch.
type site struct {
	place   string // the function, the position and what happens there, with tabs between
	context uint32 // tells copies of a place apart, by the calls that lead to them; 0 if there are none
	in      ir.FuncID
	block   ir.BlockID // that ends in the call, or that only this way leads to
	call    *ir.Exit   // nil for a branch
	count   *ir.Count
	origin  origin.ID
	way     string // of a branch: what the test found
}

func (s site) key() string { return fmt.Sprintf("%s\t%08x", s.place, s.context) }

func within(context uint32, place string) uint32 {
	return crc32.Update(context, crc32.IEEETable, []byte(place))
}

// finder names sites by the source alone.
type finder struct {
	p      *ir.Program
	starts map[*source.File][]int32
	sites  []site
}

// findSites goes breadth first from the roots. A function that is one of several copies takes its context
// from the first call of it, which for a specialized one is the only call.
func findSites(p *ir.Program) []site {
	s := &finder{p: p, starts: functionStarts(p.Origins.All())}
	copies := map[source.Span]int{}
	for _, f := range p.Funcs {
		copies[p.Origins.Get(f.Origin).Span]++
	}
	queue := p.Roots()
	seen, contexts := make([]bool, len(p.Funcs)), make([]uint32, len(p.Funcs))
	for _, root := range queue {
		seen[root] = true
	}
	for ; len(queue) > 0; queue = queue[1:] {
		before := len(s.sites)
		s.addFunction(queue[0], contexts[queue[0]])
		for _, at := range s.sites[before:] {
			if at.call == nil || seen[at.call.Callee] {
				continue
			}
			id := at.call.Callee
			seen[id], queue = true, append(queue, id)
			if span := p.Origins.Get(p.Funcs[id].Origin).Span; span.File != nil && copies[span] > 1 {
				contexts[id] = within(at.context, at.place)
			}
		}
	}
	return s.sites
}

func (s *finder) addFunction(id ir.FuncID, context uint32) {
	f := s.p.Funcs[id]
	tests := map[origin.ID]int{} // one match makes several
	for b := range f.Blocks {
		exit := &f.Blocks[b].Exit
		if !exit.IsCall() && (exit.Kind != ir.Switch || isCheck(f, exit)) {
			continue
		}
		from, at := s.p.Origins.Get(exit.Origin), site{context: context, in: id, origin: exit.Origin}
		if exit.Origin == 0 && !f.TopLevel {
			from.Function = f.Name
		}
		position := s.position(from)
		for from.Caller != 0 {
			from = s.p.Origins.Get(from.Caller)
			at.context = within(at.context, s.position(from))
		}
		add := func(what string, block ir.BlockID, count *ir.Count) {
			at.place, at.block, at.count = position+"\t"+what, block, count
			s.sites = append(s.sites, at)
		}
		if exit.IsCall() {
			at.call = exit
			add("call "+s.name(exit.Callee), ir.BlockID(b), &exit.Count)
			continue
		}
		tests[exit.Origin]++
		test := "test " + strconv.Itoa(tests[exit.Origin]) + " "
		for i, c := range exit.Cases {
			at.way = s.way(f.TypeOf(exit.Args[0]), c.Key)
			add(test+at.way, c.Target, &exit.Cases[i].Count)
		}
		if exit.Target != 0 {
			at.way = "else"
			add(test+at.way, exit.Target, &exit.Count)
		}
	}
}

// isCheck reports whether a Switch will be a Guard. Counting those would slow the program and tell nothing.
func isCheck(f *ir.Func, test *ir.Exit) bool {
	ways, raises := 0, false
	test.EachTarget(func(to *ir.BlockID) { ways, raises = ways+1, raises || f.Blocks[*to].Exit.Kind == ir.Raise })
	return ways == 2 && raises && f.TypeOf(test.Args[0]).IsWord()
}

// name gives a function's name in the source, which passes do not change.
func (s *finder) name(id ir.FuncID) string {
	f := s.p.Funcs[id]
	return cmp.Or(s.p.Origins.Get(f.Origin).Function, f.Name)
}

func (s *finder) way(tested ir.TypeID, key uint64) string {
	switch {
	case tested == ir.Bool:
		return strconv.FormatBool(key == 1)
	case !tested.IsWord() && s.p.Types[tested].Variants[key].Name != "":
		return s.p.Types[tested].Variants[key].Name
	}
	return strconv.FormatUint(key, 10)
}

// position gives a function's name, then lines and columns from the start of the outermost one around it.
func (s *finder) position(from origin.Origin) string {
	var lines, columns int
	if file := from.Span.File; file != nil {
		starts := s.starts[file]
		i, isStart := slices.BinarySearch(starts, from.Span.Start)
		if !isStart {
			i--
		}
		firstLine, firstColumn := file.Position(starts[i])
		lines, columns = file.Position(from.Span.Start)
		if lines -= firstLine; lines == 0 {
			columns -= firstColumn
		}
	}
	return fmt.Sprintf("%s\t%d:%d", cmp.Or(from.Function, "-"), lines, columns)
}

// functionStarts gives where each function starts that is inside no other. Inner ones are named after it.
// A piece of top-level code stands alone.
func functionStarts(origins []origin.Origin) map[*source.File][]int32 {
	byFile := map[*source.File][]origin.Origin{}
	for _, o := range origins {
		if o.Span.File != nil && o.Caller == 0 {
			byFile[o.Span.File] = append(byFile[o.Span.File], o)
		}
	}
	starts := map[*source.File][]int32{}
	for file, origins := range byFile {
		slices.SortFunc(origins, func(a, b origin.Origin) int {
			return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Function, b.Function))
		})
		outer := ""
		for _, o := range origins {
			if outer == "" || !strings.HasPrefix(o.Function+".", outer+".") {
				outer, starts[file] = o.Function, append(starts[file], o.Span.Start)
			}
		}
	}
	return starts
}
