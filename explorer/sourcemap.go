package explorer

import (
	"cmp"
	"slices"
	"sort"

	"basalt/internal/origin"
	"basalt/internal/source"
)

// none stands for no function.
const none = -1

// function is a function of the source or, if it has no name, all of a file that is outside any.
type function struct {
	name   string
	span   source.Span
	file   int
	parent int // the function that it is written in
	last   int // the functions written in it follow it, up to this one
	wanted bool
	visit  int32 // the last walk that met it
	details
}

func (f *function) isTopLevel() bool { return f.name == "" }

// siteID indexes sourceMap.sites. Zero is no site.
type siteID int32

// site is an origin, with its function found.
type site struct {
	function   int
	start, end int32
	caller     siteID
	visit      int32 // as in function
}

// sourceMap finds the source function of an origin. Names do not suffice, as many functions share one.
type sourceMap struct {
	origins   *origin.Table
	files     []*source.File
	fileIndex map[*source.File]int
	functions []function
	named     map[nameInFile][]int // in order of position
	sites     []site
	siteIndex map[origin.ID]siteID
}

type nameInFile struct {
	file int
	name string
}

func newSourceMap(origins *origin.Table, wanted func(string) bool) *sourceMap {
	m := &sourceMap{
		origins: origins, fileIndex: map[*source.File]int{}, named: map[nameInFile][]int{},
		sites: []site{{function: none}}, siteIndex: map[origin.ID]siteID{0: 0},
	}
	m.findFiles()
	var places []function
	for i, file := range m.files {
		places = append(places, function{file: i, span: source.Span{File: file, Start: -1, End: int32(len(file.Text))}})
	}
	// A function is a place that no other of its name holds. Places come after those inside them, as a rule,
	// so going backwards spares most of them the sort.
	var outer origin.Origin
	for _, at := range slices.Backward(origins.All()) {
		inside := at.Function == outer.Function && at.Span.File == outer.Span.File && outer.Span.Start <= at.Span.Start && at.Span.End <= outer.Span.End
		if at.Span.File != nil && at.Function != "" && !inside {
			outer, places = at, append(places, function{name: at.Function, span: at.Span, file: m.fileIndex[at.Span.File.Written()]})
		}
	}
	slices.SortFunc(places, func(a, b function) int {
		return cmp.Or(a.file-b.file, cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(b.span.End, a.span.End), cmp.Compare(a.name, b.name))
	})
	for _, f := range places {
		f.span.Start, f.wanted = max(f.span.Start, 0), wanted(f.name)
		m.add(f)
	}
	return m
}

// findFiles puts the user's files first. One that is read twice counts once.
func (m *sourceMap) findFiles() {
	var read []*source.File
	for _, at := range m.origins.All() {
		if at.Span.File == nil {
			continue
		}
		if file := at.Span.File.Written(); m.fileIndex[file] == 0 {
			m.fileIndex[file], read = 1, append(read, file)
		}
	}
	rank := func(file *source.File) int {
		if source.IsLibrary(file.Name) {
			return 1
		}
		return 0
	}
	compare := func(a, b *source.File) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Text, b.Text))
	}
	slices.SortFunc(read, compare)
	for i, file := range read {
		if i == 0 || compare(read[i-1], file) != 0 {
			m.files = append(m.files, file)
		}
		m.fileIndex[file] = len(m.files) - 1
	}
}

// add takes places in order of position, and keeps those that are functions.
func (m *sourceMap) add(f function) {
	key, id := nameInFile{f.file, f.name}, len(m.functions)
	if same := m.named[key]; same != nil && m.functions[same[len(same)-1]].span.End >= f.span.End {
		return
	}
	f.parent, f.last = none, id
	for around := id - 1; around != none && !f.isTopLevel() && !m.functions[around].isTopLevel(); around = m.functions[around].parent {
		if m.functions[around].span.End >= f.span.End {
			if m.functions[around].last = id; f.parent == none {
				f.parent = around
			}
		}
	}
	m.functions, m.named[key] = append(m.functions, f), append(m.named[key], id)
}

// find gives the function of a name that holds a span.
func (m *sourceMap) find(span source.Span, name string) int {
	if span.File == nil {
		return none
	}
	file, known := m.fileIndex[span.File.Written()]
	same := m.named[nameInFile{file, name}]
	after := sort.Search(len(same), func(i int) bool { return m.functions[same[i]].span.Start > span.Start })
	if !known || after == 0 || m.functions[same[after-1]].span.End < span.End {
		return none
	}
	return same[after-1]
}

// siteOf passes over generated code, to the call that brought it in.
func (m *sourceMap) siteOf(id origin.ID) siteID {
	found, known := m.siteIndex[id]
	if !known {
		from := m.origins.Get(id)
		found = m.siteOf(from.Caller)
		if function := m.find(from.Span, from.Function); function != none {
			m.sites = append(m.sites, site{function, from.Span.Start, from.Span.End, found, 0})
			found = siteID(len(m.sites) - 1)
		}
		m.siteIndex[id] = found
	}
	return found
}

// ownerOf gives the function that an origin was written in.
func (m *sourceMap) ownerOf(id origin.ID) int {
	at := m.siteOf(id)
	return m.sites[at].function
}
