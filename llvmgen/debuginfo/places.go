package debuginfo

import (
	"cmp"

	"basalt/internal/origin"
)

// placeID indexes places.all. Unlike an origin.ID, it is the same in every run. Zero is nowhere.
type placeID int32

// nameID indexes places.names. Zero is the empty name.
type nameID int32

// place is a line of a function, and the call through which that was inlined.
type place struct {
	function, file nameID
	line           int32
	offset         int32 // tells apart the calls on one line
	caller         placeID
}

// places numbers places and names in the order that they are met.
type places struct {
	origins  *origin.Table
	all      []place
	ids      map[place]placeID
	byOrigin map[origin.ID]placeID
	names    []string
	nameIDs  map[string]nameID
}

func newPlaces(origins *origin.Table) *places {
	return &places{
		origins: origins, all: make([]place, 1), ids: map[place]placeID{}, byOrigin: map[origin.ID]placeID{0: 0},
		names: []string{""}, nameIDs: map[string]nameID{"": 0},
	}
}

func intern[K comparable, ID ~int32](list *[]K, ids map[K]ID, key K) ID {
	id, known := ids[key]
	if !known {
		id = ID(len(*list))
		ids[key], *list = id, append(*list, key)
	}
	return id
}

func (p *places) name(text string) nameID { return intern(&p.names, p.nameIDs, text) }

func (p *places) ofSymbol(symbol string) placeID {
	return intern(&p.all, p.ids, place{function: p.name(symbol)})
}

func (p *places) of(id origin.ID) placeID {
	found, known := p.byOrigin[id]
	if known {
		return found
	}
	from := p.origins.Get(id)
	if from.Function == "" && from.Caller != 0 { // made of a primitive, an import or a constructor, outside any function
		from.Function = "fn"
	}
	at := place{function: p.name(cmp.Or(from.Function, "toplevel")), caller: p.of(from.Caller)}
	if from.Span.File != nil {
		at.file, at.line, at.offset = p.name(from.Span.File.Name), int32(from.Span.LineNumber()), from.Span.Start
	}
	if found = at.caller; at.file != 0 || found == 0 { // generated code counts with the call that it was inlined at
		found = intern(&p.all, p.ids, at)
	}
	p.byOrigin[id] = found
	return found
}

// table gives what runtime/c/symbolize.c reads.
func (p *places) table(routines []routine) []byte {
	var rows, strings buffer
	for _, r := range routines {
		for _, row := range r.rows {
			rows.u32(int(row.address), int(row.place))
		}
		rows.u32(int(r.end), 0)
	}
	offsets := make([]int, len(p.names))
	for i, name := range p.names {
		offsets[i] = len(strings)
		strings.text(name)
	}
	table := buffer("MLplaces")
	table.u32(len(rows)/8, len(p.all))
	table = append(table, rows...)
	for _, at := range p.all {
		table.u32(offsets[at.function], offsets[at.file], int(at.line), int(at.caller))
	}
	return append(table, strings...)
}
