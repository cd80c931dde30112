// Package monomorph turns XML into SXML, and simplifies SXML.
//
// Monomorphise copies each value and datatype per type, makes exceptions a datatype and expands the
// type-directed primitives; with -g, TraceHandlers runs before it. If a change of type is left, it runs retype.
// Propagate, InlineTiny, InlineOnce and DropUnused are optional passes that
// change SXML in place, each in linear time; InlineOnce does best after DropUnused, which
// leaves only real uses to count.
//
// It imports defunctorize/xml and internal/.
package monomorph
