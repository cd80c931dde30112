package modules

import "iter"

// Scope is the names in scope, as a stack of bindings. Looking one up takes constant time, and so do
// making one and dropping one.
type Scope struct {
	// Outer, if set, is asked for the names that are not on the stack.
	Outer func(Name) Binding

	stack  []entry
	latest map[uint32]int32 // one more than a name's place on the stack
}

type entry struct {
	name    Name
	binding Binding
	shadows int32
}

// Mark is a height of the stack.
type Mark int32

// NewScope gives an empty scope.
func NewScope() *Scope { return &Scope{latest: map[uint32]int32{}} }

// Mark gives the present height.
func (s *Scope) Mark() Mark { return Mark(len(s.stack)) }

// Bind adds a binding.
func (s *Scope) Bind(name Name, binding Binding) {
	key := name.key()
	s.stack = append(s.stack, entry{name, binding, s.latest[key]})
	s.latest[key] = int32(len(s.stack))
}

// Open adds all the bindings of env.
func (s *Scope) Open(env *Env) {
	for name, binding := range env.All() {
		s.Bind(name, binding)
	}
}

// Peek gives a name's binding, which may be Deferred, or nil.
func (s *Scope) Peek(name Name) Binding {
	if height := s.latest[name.key()]; height > 0 {
		return s.stack[height-1].binding
	}
	if s.Outer != nil {
		return s.Outer(name)
	}
	return nil
}

// BoundSince gives a name's binding if it was made since mark, or nil.
func (s *Scope) BoundSince(name Name, mark Mark) Binding {
	if height := s.latest[name.key()]; Mark(height) > mark {
		return s.stack[height-1].binding
	}
	return nil
}

// Pop drops the bindings made since mark.
func (s *Scope) Pop(mark Mark) {
	for i := len(s.stack) - 1; i >= int(mark); i-- {
		s.latest[s.stack[i].name.key()] = s.stack[i].shadows
	}
	s.stack = s.stack[:mark]
}

// Hide drops the bindings made between two marks, and keeps those made since.
func (s *Scope) Hide(from, to Mark) {
	if from == to {
		return
	}
	kept := s.stack[to:]
	s.Pop(from)
	for _, e := range kept { // each moves down, over one that has been read
		s.Bind(e.name, e.binding)
	}
}

// Since yields the bindings made since mark that are not shadowed, in order.
func (s *Scope) Since(mark Mark) iter.Seq2[Name, Binding] {
	return func(yield func(Name, Binding) bool) {
		for i := int(mark); i < len(s.stack); i++ {
			if e := s.stack[i]; int(s.latest[e.name.key()]) == i+1 && !yield(e.name, e.binding) {
				return
			}
		}
	}
}

// Names gives the names on the stack, the innermost last.
func (s *Scope) Names() []Name {
	names := make([]Name, len(s.stack))
	for i, e := range s.stack {
		names[i] = e.name
	}
	return names
}

// Basis drops the bindings made since mark, and gives them.
func (s *Scope) Basis(mark Mark) *Env { return s.capture(mark, true, nil) }

// Structure is Basis without fixities, for the body of a structure or signature in owner.
func (s *Scope) Structure(mark Mark, owner *Functor) *Env { return s.capture(mark, false, owner) }

func (s *Scope) capture(mark Mark, fixities bool, owner *Functor) *Env {
	names, bindings := make([]Name, 0, s.Mark()-mark), make([]Binding, 0, s.Mark()-mark)
	for name, binding := range s.Since(mark) {
		if fixities || name.Space != FixitySpace {
			names, bindings = append(names, name), append(bindings, binding)
		}
	}
	s.Pop(mark)
	return NewEnv(names, bindings, owner)
}
