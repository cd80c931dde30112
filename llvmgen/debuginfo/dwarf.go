package debuginfo

import (
	"debug/dwarf"
	"slices"
)

const (
	dwarfVersion = 4
	addressBytes = 8

	formAddress   = 0x01
	formString    = 0x08
	formNumber    = 0x0f
	formReference = 0x13
	formOffset    = 0x17

	// Debuggers know no ML. As C, a name is looked up as it stands, dots and all.
	languageC = 0x0c
)

// The abbreviations, in the order of writeAbbreviations.
const (
	unitEntry = iota + 1
	functionEntry
	generatedEntry // a function with no source
	abstractEntry
	inlinedEntry
	inlinedInGeneratedEntry
)

func writeAbbreviations(b *buffer) {
	type attribute struct {
		name dwarf.Attr
		form int
	}
	name, size := attribute{dwarf.AttrName, formString}, attribute{dwarf.AttrHighpc, formNumber}
	low, ranges := attribute{dwarf.AttrLowpc, formAddress}, attribute{dwarf.AttrRanges, formOffset}
	write := func(code int, tag dwarf.Tag, children int, attributes ...attribute) {
		b.uleb(code, int(tag), children)
		for _, a := range attributes {
			b.uleb(int(a.name), a.form)
		}
		b.uleb(0, 0)
	}
	write(unitEntry, dwarf.TagCompileUnit, 1, name, attribute{dwarf.AttrCompDir, formString}, attribute{dwarf.AttrProducer, formString},
		attribute{dwarf.AttrLanguage, formNumber}, attribute{dwarf.AttrStmtList, formOffset}, low, ranges)
	write(functionEntry, dwarf.TagSubprogram, 1, name, low, size, attribute{dwarf.AttrDeclFile, formNumber}, attribute{dwarf.AttrDeclLine, formNumber})
	write(generatedEntry, dwarf.TagSubprogram, 1, name, low, size)
	write(abstractEntry, dwarf.TagSubprogram, 0, name, attribute{dwarf.AttrInline, formNumber})
	write(inlinedEntry, dwarf.TagInlinedSubroutine, 1, attribute{dwarf.AttrAbstractOrigin, formReference}, ranges,
		attribute{dwarf.AttrCallFile, formNumber}, attribute{dwarf.AttrCallLine, formNumber})
	write(inlinedInGeneratedEntry, dwarf.TagInlinedSubroutine, 1, attribute{dwarf.AttrAbstractOrigin, formReference}, ranges)
	b.uleb(0)
}

// dwarfWriter describes all the ML functions in one unit, which follows any that C files brought.
type dwarfWriter struct {
	*places
	info, ranges buffer
	files        []nameID
	fileNumbers  []int // by name; from 1
	abstract     []int // by name: the offset in the unit of an inlined function's entry
}

func writeDWARF(image *image, routines []routine, places *places, folder string) {
	routines = slices.DeleteFunc(slices.Clone(routines), func(r routine) bool { return r.origins == nil })
	w := &dwarfWriter{
		places: places, info: image.contents(".debug_info"), ranges: image.contents(".debug_ranges"),
		fileNumbers: make([]int, len(places.names)), abstract: make([]int, len(places.names)),
	}
	for _, at := range places.all {
		if at.file != 0 && w.fileNumbers[at.file] == 0 {
			w.files = append(w.files, at.file)
			w.fileNumbers[at.file] = len(w.files)
		}
	}
	abbreviations, lines := buffer(image.contents(".debug_abbrev")), buffer(nil)
	if len(w.info) > 0 { // else LLVM's placeholders are all that there is
		lines = image.contents(".debug_line")
	}
	start := len(w.info)
	w.info.unit(len(abbreviations), func() {
		w.info.uleb(unitEntry)
		w.info.text("<ML>")
		w.info.text(folder)
		w.info.text("basalt")
		w.info.uleb(languageC)
		w.info.u32(len(lines))
		w.info.u64(0)
		var bounds []uint64
		for _, r := range routines {
			bounds = append(bounds, r.start, r.end)
		}
		w.writeRanges(bounds)
		w.writeAbstractEntries(start)
		for _, r := range routines {
			w.writeFunction(r)
		}
		w.info.uleb(0)
	})
	writeAbbreviations(&abbreviations)
	w.writeLines(&lines, routines)
	image.replace(".debug_abbrev", abbreviations)
	image.replace(".debug_info", w.info)
	image.replace(".debug_ranges", w.ranges)
	image.replace(".debug_line", lines)
}

func (w *dwarfWriter) writeRanges(bounds []uint64) {
	w.info.u32(len(w.ranges))
	w.ranges.u64(bounds...)
	w.ranges.u64(0, 0)
}

func (w *dwarfWriter) writeAbstractEntries(unitStart int) {
	for _, at := range w.all {
		if at.caller != 0 && w.abstract[at.function] == 0 {
			w.abstract[at.function] = len(w.info) - unitStart
			w.info.uleb(abstractEntry)
			w.info.text(w.names[at.function])
			w.info.uleb(1)
		}
	}
}

// inlining is a function and the call at which it was inlined.
type inlining struct {
	function nameID
	call     placeID
}

// scope is the code of one inlining within a routine.
type scope struct {
	inlining
	bounds   []uint64 // starts and ends
	parent   *scope
	children []*scope
}

// scopes gives the tree of a routine's inlined calls.
func (w *dwarfWriter) scopes(r routine) *scope {
	root, known := &scope{}, map[inlining]*scope{}
	var scopeOf func(id placeID) *scope
	scopeOf = func(id placeID) *scope {
		key := inlining{w.all[id].function, w.all[id].caller}
		if key.call == 0 {
			return root
		}
		s := known[key]
		if s == nil {
			s = &scope{inlining: key, parent: scopeOf(key.call)}
			known[key], s.parent.children = s, append(s.parent.children, s)
		}
		return s
	}
	for i, row := range r.rows {
		end := r.end
		if i+1 < len(r.rows) {
			end = r.rows[i+1].address
		}
		for s := scopeOf(row.place); s != root; s = s.parent {
			if n := len(s.bounds); n > 0 && s.bounds[n-1] == row.address {
				s.bounds[n-1] = end
			} else {
				s.bounds = append(s.bounds, row.address, end)
			}
		}
	}
	return root
}

func (w *dwarfWriter) writeFunction(r routine) {
	at := w.all[r.rows[0].place]
	if at.file == 0 { // a piece of the top level has no origin of its own
		at = w.all[r.rows[min(1, len(r.rows)-1)].place]
	}
	for at.caller != 0 {
		at = w.all[at.caller]
	}
	entry, declaration := functionEntry, []int{w.fileNumbers[at.file], int(at.line)}
	if at.file == 0 {
		entry, declaration = generatedEntry, nil
	}
	w.info.uleb(entry)
	w.info.text(w.names[at.function])
	w.info.u64(r.start)
	w.info.uleb(int(r.end - r.start))
	w.info.uleb(declaration...)
	w.writeChildren(w.scopes(r))
}

func (w *dwarfWriter) writeChildren(parent *scope) {
	for _, s := range parent.children {
		call := w.all[s.call]
		entry := inlinedEntry
		if call.file == 0 {
			entry = inlinedInGeneratedEntry
		}
		w.info.uleb(entry)
		w.info.u32(w.abstract[s.function])
		w.writeRanges(s.bounds)
		if call.file != 0 {
			w.info.uleb(w.fileNumbers[call.file], int(call.line))
		}
		w.writeChildren(s)
	}
	w.info.uleb(0)
}

// The opcodes of a line table.
const (
	lineExtended, lineEndSequence, lineSetAddress = 0, 1, 2

	lineCopy, lineAdvanceAddress, lineAdvanceLine, lineSetFile, linePrologueEnd = 1, 2, 3, 4, 10
)

func (w *dwarfWriter) writeLines(b *buffer, routines []routine) {
	b.sized(func() {
		b.bytes(dwarfVersion, 0)
		b.sized(func() {
			// Units of one byte, rows that are statements, and the standard opcodes with their numbers of operands.
			b.bytes(1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1)
			b.text("") // no folders
			for _, file := range w.files {
				b.text(w.names[file])
				b.uleb(0, 0, 0)
			}
			b.text("")
		})
		for _, r := range routines {
			w.writeSequence(b, r)
		}
	})
}

func (w *dwarfWriter) writeSequence(b *buffer, r routine) {
	b.bytes(lineExtended, 1+addressBytes, lineSetAddress)
	b.u64(r.start)
	b.uleb(linePrologueEnd) // at once, or a debugger would guess, and might skip a branch
	address, file, line := r.start, 1, 1
	for _, row := range r.rows {
		at := w.all[row.place]
		if at.file == 0 {
			continue
		}
		if number := w.fileNumbers[at.file]; number != file {
			file = number
			b.uleb(lineSetFile, file)
		}
		b.uleb(lineAdvanceAddress, int(row.address-address), lineAdvanceLine)
		b.sleb(int(at.line) - line)
		b.uleb(lineCopy)
		address, line = row.address, int(at.line)
	}
	b.uleb(lineAdvanceAddress, int(r.end-address), lineExtended, 1, lineEndSequence)
}
