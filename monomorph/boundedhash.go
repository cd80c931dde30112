package monomorph

import (
	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// prim.BoundedHash mixes the sights within a value in breadth-first order, until it has met so many leaves or
// so many parts. It allocates no queue. While the types say what comes next the queue is the compiler's, and
// the code is a straight line. Where they stop saying so, the rest is walked once for each depth.

const (
	mostParts   = 256
	inlineParts = 12 // the most that one straight line mixes
	headerShift = 10 // a block's size is so far above its tag
)

// walk is the state of a hash: 32 bits, and how many more leaves and parts it may meet.
type walk struct{ hash, leaves, parts xml.VarID }

func (w walk) all() []xml.VarID { return []xml.VarID{w.hash, w.leaves, w.parts} }

func walkOf(vars []xml.VarID) walk { return walk{vars[0], vars[1], vars[2]} }

type hasher struct{ *expander }

func (x *expander) boundedHash(leaves, parts, seed, v xml.VarID) xml.VarID {
	h, t := hasher{x}, x.int64Type()
	parts = x.Prim(t, prim.ResizeS, parts)
	parts = x.Prim(t, prim.Choose, x.Test(prim.LeU, parts, x.number(mostParts)), parts, x.number(mostParts))
	parts = x.Prim(t, prim.Choose, x.Test(prim.Eq, parts, x.number(0)), x.number(1), parts)
	start := walk{h.low(seed), x.Prim(t, prim.ResizeS, leaves), parts}
	return h.finish(h.queue([]xml.VarID{v}, start, inlineParts))
}

func (h hasher) walkType() xml.TypeID { return h.Types.Tuple(h.word32(), h.int64Type(), h.int64Type()) }

func (h hasher) pack(w walk) xml.VarID { return h.Tuple(w.all()...) }

func (h hasher) unpack(v xml.VarID) walk { return walkOf(h.SelectAll(v)) }

func (h hasher) less(n xml.VarID) xml.VarID { return h.Prim(h.int64Type(), prim.Sub, n, h.number(1)) }

func (h hasher) goesOn(w walk) xml.VarID {
	zero := h.number(0)
	return h.If(h.Test(prim.LtS, zero, w.leaves), func() xml.VarID { return h.Test(prim.LtS, zero, w.parts) }, h.no)
}

// queue emits the hash after the values and all that is within them, with at most so many steps in line.
func (h hasher) queue(values []xml.VarID, w walk, steps int) xml.VarID {
	if len(values) == 0 {
		return w.hash
	}
	v := values[0]
	t := h.TypeOf(v)
	switch isArray := h.TyconOf(t).IsSequence() && !h.IsText(t); {
	case steps > 0 && h.hasOneSight(t) && !isArray:
		return h.If(h.goesOn(w), func() xml.VarID {
			return h.dequeue(h.sightOf(v, 0), values[1:], w, steps-1)
		}, func() xml.VarID { return w.hash })
	case len(values) == 1 && !isArray:
		return h.helper("hash", t, h.word32(), append(w.all(), v), func(args []xml.VarID) xml.VarID {
			w := walkOf(args)
			return h.If(h.goesOn(w), func() xml.VarID {
				return h.see(h.word32(), args[3], func(s sight) xml.VarID { return h.dequeue(s, nil, w, inlineParts) })
			}, func() xml.VarID { return w.hash })
		})
	}
	return h.helper("hashLevels", t, h.word32(), append(w.all(), values...), func(args []xml.VarID) xml.VarID {
		return h.levels(args[3:], walkOf(args))
	})
}

func (h hasher) dequeue(s sight, rest []xml.VarID, w walk, steps int) xml.VarID {
	switch s.sort {
	case forward:
		return h.queue(append([]xml.VarID{s.value}, rest...), w, steps)
	case block:
		rest = append(rest[:len(rest):len(rest)], s.fields()...)
	}
	return h.queue(rest, h.meet(s, w), steps)
}

// levels walks the values to each depth in turn, until there is nothing at one.
func (h hasher) levels(values []xml.VarID, start walk) xml.VarID {
	return h.loopTo(h.word32(), h.Tuple(append(start.all(), h.number(0))...), func(again, param xml.VarID) xml.VarID {
		state := h.SelectAll(param)
		before, depth := walkOf(state), state[3]
		after := h.eachAt(values, depth, before)
		return h.If(h.Test(prim.Eq, before.parts, after.parts), func() xml.VarID { return after.hash }, func() xml.VarID {
			return h.Call(again, h.Tuple(append(after.all(), h.successor(depth))...))
		})
	})
}

func (h hasher) eachAt(values []xml.VarID, depth xml.VarID, w walk) walk {
	for _, v := range values {
		w = h.unpack(h.at(v, depth, w))
	}
	return w
}

// at emits the walk after it has met what is so deep within v.
func (h hasher) at(v, depth xml.VarID, w walk) xml.VarID {
	return h.helper("hashLevel", h.TypeOf(v), h.walkType(), append(w.all(), v, depth), func(args []xml.VarID) xml.VarID {
		w, v, depth := walkOf(args), args[3], args[4]
		return h.If(h.goesOn(w), func() xml.VarID {
			return h.see(h.walkType(), v, func(s sight) xml.VarID {
				if s.sort == forward {
					return h.at(s.value, depth, w)
				}
				return h.If(h.Test(prim.Eq, depth, h.number(0)),
					func() xml.VarID { return h.pack(h.meet(s, w)) },
					func() xml.VarID { return h.pack(h.within(s, h.less(depth), w)) })
			})
		}, func() xml.VarID { return h.pack(w) })
	})
}

func (h hasher) within(s sight, depth xml.VarID, w walk) walk {
	switch s.sort {
	case block:
		return h.eachAt(s.fields(), depth, w)
	case sequence:
		return h.unpack(h.ifReals(s.value, func() xml.VarID { return h.pack(w) }, func() xml.VarID {
			return h.pack(h.eachElement(s.value, w, func(element xml.VarID, w walk) walk { return h.unpack(h.at(element, depth, w)) }))
		}))
	}
	return w
}

func (h hasher) eachElement(sequence xml.VarID, start walk, step func(xml.VarID, walk) walk) walk {
	length := h.length(sequence)
	return h.unpack(h.loopTo(h.walkType(), h.Tuple(append(start.all(), h.number(0))...), func(again, param xml.VarID) xml.VarID {
		state := h.SelectAll(param)
		w, i := walkOf(state), state[3]
		more := h.If(h.Test(prim.LtS, i, length), func() xml.VarID { return h.goesOn(w) }, h.no)
		return h.If(more, func() xml.VarID {
			return h.Call(again, h.Tuple(append(step(h.element(sequence, i), w).all(), h.successor(i))...))
		}, func() xml.VarID { return h.pack(w) })
	}))
}

// meet mixes a sight itself. The fields of a block, and the elements of most sequences, come later.
func (h hasher) meet(s sight, w walk) walk {
	leaf := func(hash xml.VarID) { w.hash, w.leaves = hash, h.less(w.leaves) }
	switch s.sort {
	case number:
		tagged := h.successor(h.Prim(h.int64Type(), prim.Add, s.value, s.value))
		leaf(h.mix32(w.hash, h.folded(tagged)))
	case float:
		leaf(h.mixReal(w.hash, s.value))
	case text:
		leaf(h.ofTwo("hashText", h.word32(), s.value, w.hash, h.mixText))
	case boxedInteger, exceptionName:
		leaf(h.mix32(w.hash, h.boxedBits(s.value)))
	case viewed:
		if hash := h.force(s.fields()[1]); h.TyconOf(h.TypeOf(hash)).IsWord() {
			leaf(h.mix32(w.hash, h.low(hash)))
		}
	case function:
		leaf(w.hash)
	case block:
		w.hash = h.mix32(w.hash, h.constant(uint32(s.size<<headerShift|s.tag)))
	case reals:
		for _, field := range s.fields() {
			if h.TyconOf(h.TypeOf(field)).Kind == xml.Real {
				leaf(h.Prim(h.word32(), prim.Choose, h.Test(prim.LtS, h.number(0), w.leaves), h.mixReal(w.hash, field), w.hash))
			}
		}
	case sequence:
		w = h.meetSequence(s.value, w)
	}
	w.parts = h.less(w.parts)
	return w
}

// meetSequence takes reals as leaves of the sequence, and not as parts.
func (h hasher) meetSequence(v xml.VarID, w walk) walk {
	return h.unpack(h.ifReals(v, func() xml.VarID {
		return h.pack(h.eachElement(v, w, func(element xml.VarID, w walk) walk {
			met := h.unpack(h.at(element, h.number(0), w))
			return walk{met.hash, met.leaves, w.parts}
		}))
	}, func() xml.VarID {
		return h.pack(walk{h.mix32(w.hash, h.op(prim.Shl, h.low(h.length(v)), headerShift)), w.leaves, w.parts})
	}))
}
