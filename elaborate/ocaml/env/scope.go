package env

import (
	"slices"

	"basalt/elaborate/symbol"
)

// Scope is the names that are visible at a point of one unit. It is a stack: Restore undoes what was
// bound or opened since a Mark.
type Scope struct {
	newest  map[Name]int32 // one more than an index in entries
	entries []entry
	opens   []opening
	serial  int
	found   map[Name]search // kept only while many modules are open
}

type opening struct {
	at     int32 // in entries
	serial int   // tells it from others that were at its place
}

// search is the outcome of looking for a name in an opening and all those before it.
type search struct {
	from   opening
	holder int // the newest of them that has the name
}

// fewOpens is how many modules it is cheaper to search than to remember a search of.
const fewOpens = 16

// entry is a binding of name, or else the opening of a module.
type entry struct {
	name   Name
	item   Item
	hidden int32 // what newest held before
}

// Mark is a state of a Scope.
type Mark int

// NewScope gives a scope with no names.
func NewScope() *Scope { return &Scope{newest: map[Name]int32{}, found: map[Name]search{}} }

// Mark gives the present state.
func (s *Scope) Mark() Mark { return Mark(len(s.entries)) }

// Restore goes back to an earlier state.
func (s *Scope) Restore(mark Mark) {
	for _, e := range slices.Backward(s.entries[mark:]) {
		if e.name.Symbol == nil {
			s.opens = s.opens[:len(s.opens)-1]
		} else {
			s.newest[e.name] = e.hidden
		}
	}
	s.entries = s.entries[:mark]
}

// Bind makes an item visible, unless it has no name. A type brings the constructors or fields that it has now.
func (s *Scope) Bind(item Item) {
	name := NameOf(item)
	if name.Symbol == nil {
		return
	}
	s.entries = append(s.entries, entry{name, item, s.newest[name]})
	s.newest[name] = int32(len(s.entries))
	if decl, ok := item.(*TypeDecl); ok {
		for _, c := range decl.Constructors {
			s.Bind(c)
		}
		for _, f := range decl.Fields {
			s.Bind(f)
		}
	}
}

// Open makes the members of a module visible.
func (s *Scope) Open(m *Module) {
	s.serial++
	s.opens = append(s.opens, opening{int32(len(s.entries)), s.serial})
	s.entries = append(s.entries, entry{item: m})
}

// Find gives what a name means, or nil.
func (s *Scope) Find(name Name) Item {
	bound := s.newest[name]
	last, many := len(s.opens)-1, len(s.opens) > fewOpens
	var earlier search
	if many {
		earlier = s.found[name]
	}
	for i := last; i >= 0; i-- {
		if s.opens[i] == earlier.from {
			i = earlier.holder
		}
		if s.opens[i].at < bound {
			break
		}
		if item := s.opened(i).Find(name); item != nil {
			if many {
				s.found[name] = search{s.opens[last], i}
			}
			return item
		}
	}
	if bound == 0 {
		return nil
	}
	return s.entries[bound-1].item
}

func (s *Scope) opened(i int) *Module { return s.entries[s.opens[i].at].item.(*Module) }

// Constructors gives all the visible constructors of a name, the newest first.
func (s *Scope) Constructors(name *symbol.Symbol) []*Constructor {
	return candidates(s, Name{Constructors, name}, (*Module).Constructors)
}

// Fields gives all the visible fields of a name, the newest first.
func (s *Scope) Fields(name *symbol.Symbol) []*Field {
	return candidates(s, Name{Fields, name}, (*Module).Fields)
}

func candidates[T Item](s *Scope, name Name, of func(*Module, *symbol.Symbol) []T) (found []T) {
	open := len(s.opens) - 1
	for bound := s.newest[name]; ; bound = s.entries[bound-1].hidden {
		for ; open >= 0 && s.opens[open].at >= bound; open-- {
			found = append(found, of(s.opened(open), name.Symbol)...)
		}
		if bound == 0 {
			return found
		}
		found = append(found, s.entries[bound-1].item.(T))
	}
}

// IsBroken reports whether a module with an error is open, so that any name might have been bound.
func (s *Scope) IsBroken() bool {
	for i := range s.opens {
		if s.opened(i).IsIncomplete() {
			return true
		}
	}
	return false
}

// Spellings lists the visible names of a namespace, the newest first.
func (s *Scope) Spellings(space Space) (texts []string) {
	for _, e := range slices.Backward(s.entries) {
		if e.name.Symbol == nil {
			texts = append(texts, e.item.(*Module).Spellings(space)...)
		} else if e.name.Space == space {
			texts = append(texts, e.name.Symbol.Text)
		}
	}
	return texts
}
