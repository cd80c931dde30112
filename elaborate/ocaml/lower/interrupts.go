package lower

import (
	"basalt/elaborate/coreml"
)

// A signal's handler runs at a poll, which the optimizer knows nothing of, so an exception that leaves it waits in
// Core_ until the program asks. One that can install a handler asks at each turn of its loops and recursions:
//
//	let rec f x y = e    =>    let rec f x y = if Core_.is_interrupted () then Core_.deliver (); e

// catchSignal is the C function that installs handlers.
const catchSignal = "basalt_signal_catch"

// repeats notes a function that may be on a cycle of the user's code.
func (s *site) repeats(functions ...*coreml.Lambda) {
	if !s.inLibrary() {
		s.cycles = append(s.cycles, functions...)
	}
}

// deliverInterrupts runs once all code is lowered.
func (s *site) deliverInterrupts() {
	if !s.catchesSignals {
		return
	}
	for _, f := range s.cycles {
		s.startWith("is_interrupted", "deliver", f)
	}
}

// startWith has a function, once it has all its arguments, first call Core_'s action if Core_'s test holds.
// The test stands apart so that it is small enough to inline.
func (s *site) startWith(test, action string, f *coreml.Lambda) {
	f = innermost(f)
	f.Body = s.nested(func(s *site) coreml.Exp {
		s.run(choice(s.callLibrary(test, s.unitValue(), s.bool), s.callLibrary(action, s.unitValue(), s.unitType), s.unitValue(), 0))
		return f.Body
	})
}

// innermost gives the function of a curried one's last argument.
func innermost(f *coreml.Lambda) *coreml.Lambda {
	if inner, curried := f.Body.(*coreml.Lambda); curried {
		return innermost(inner)
	}
	return f
}
