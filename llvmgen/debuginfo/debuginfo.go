// Package debuginfo adds debug information to a linked executable: DWARF for debuggers, and a table of
// places that the program itself reads. It imports only internal/.
//
// LLVM never sees a source position. It is told that a function's nth distinct origin is line n of the file
// Placeholder, and writes only a line table, which Add reads back. So a chunk's text, and with it its cached
// object, survives an edit that moves lines, and LLVM spends no time on the trees of inlined calls.
package debuginfo

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"

	"basalt/internal/origin"
)

// Placeholder is the name of the file that LLVM takes all ML code to come from.
const Placeholder = "basalt-origins"

// Function says what the lines of one function stand for. Line 1, at index 0, is the function itself.
type Function struct {
	Symbol  string
	Origins []origin.ID
}

// Program is what Add needs to know.
type Program struct {
	Functions []Function
	Origins   *origin.Table
	Folder    string // that the names of source files are relative to
}

// routine is a function of the executable, in ML or not.
type routine struct {
	symbol     string
	start, end uint64
	origins    []origin.ID // nil unless it is ML
	rows       []row       // the first is at start
}

// row says that the code from an address up to the next row's is at a place.
type row struct {
	address uint64
	place   placeID
}

// Add completes the executable at a path.
func Add(executable string, p Program) (err error) {
	file, err := os.OpenFile(executable, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	image, err := openImage(file)
	if err != nil {
		return err
	}
	symbols, err := image.Symbols()
	if errors.Is(err, elf.ErrNoSymbols) { // the user had the linker strip it
		return nil
	} else if err != nil {
		return err
	}
	places := newPlaces(p.Origins)
	routines := findRoutines(symbols, p.Functions, places)
	if err := readRows(image.contents(".debug_line"), routines, places); err != nil {
		return fmt.Errorf("cannot read the line table: %w", err)
	}
	writeDWARF(image, routines, places, p.Folder)
	image.load(".basalt_places", places.table(routines))
	return image.save()
}

// findRoutines gives the functions in order of address, each with its first row.
func findRoutines(symbols []elf.Symbol, functions []Function, places *places) (routines []routine) {
	origins := make(map[string][]origin.ID, len(functions))
	for _, f := range functions {
		origins[f.Symbol] = f.Origins
	}
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_FUNC && s.Size > 0 && s.Section != elf.SHN_UNDEF {
			routines = append(routines, routine{symbol: s.Name, start: s.Value, end: s.Value + s.Size, origins: origins[s.Name]})
		}
	}
	slices.SortStableFunc(routines, func(a, b routine) int { return cmp.Compare(a.start, b.start) })
	routines = slices.CompactFunc(routines, func(a, b routine) bool { return a.start == b.start })
	for i := range routines {
		r := &routines[i]
		if r.origins == nil || r.origins[0] == 0 {
			r.rows = []row{{r.start, places.ofSymbol(r.symbol)}}
		} else {
			r.rows = []row{{r.start, places.of(r.origins[0])}}
		}
	}
	return routines
}

// readRows gives the ML functions the rows that LLVM wrote for them.
func readRows(section []byte, routines []routine, places *places) error {
	// The standard library reaches a line table only through a unit, and LLVM wrote none.
	var units buffer
	for at := 0; at+4 <= len(section); at += 4 + int(binary.LittleEndian.Uint32(section[at:])) {
		units.unit(0, func() { units.uleb(1); units.u32(at) })
	}
	if len(units) == 0 {
		return nil
	}
	abbreviation := []byte{1, byte(dwarf.TagCompileUnit), 0, byte(dwarf.AttrStmtList), formOffset, 0, 0, 0}
	data, err := dwarf.New(abbreviation, nil, nil, units, section, nil, nil, nil)
	if err != nil {
		return err
	}
	for entries := data.Reader(); ; {
		unit, err := entries.Next()
		if unit == nil {
			return err
		}
		// One that cannot be read alone is C's.
		if lines, err := data.LineReader(unit); err == nil && slices.ContainsFunc(lines.Files(), isPlaceholder) {
			if err := readUnit(lines, routines, places); !errors.Is(err, io.EOF) {
				return err
			}
		}
	}
}

func isPlaceholder(file *dwarf.LineFile) bool {
	return file != nil && path.Base(file.Name) == Placeholder
}

func readUnit(lines *dwarf.LineReader, routines []routine, places *places) error {
	r := &routine{}
	for entry := new(dwarf.LineEntry); ; {
		if err := lines.Next(entry); err != nil {
			return err
		}
		if entry.Address < r.start || entry.Address >= r.end {
			i, _ := slices.BinarySearchFunc(routines, entry.Address+1, func(r routine, address uint64) int { return cmp.Compare(r.start, address) })
			r = &routines[max(i-1, 0)]
		}
		// Line 0 is code that LLVM made or merged, which counts with what comes before it.
		if !entry.EndSequence && entry.Address >= r.start && entry.Address < r.end && 0 < entry.Line && entry.Line <= len(r.origins) {
			r.add(row{entry.Address, places.of(r.origins[entry.Line-1])})
		}
	}
}

func (r *routine) add(next row) {
	switch last := &r.rows[len(r.rows)-1]; {
	case next.place == 0:
	case next.address == last.address && len(r.rows) > 1:
		*last = next
	case next.place != last.place:
		r.rows = append(r.rows, next)
	}
}
