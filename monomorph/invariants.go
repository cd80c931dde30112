package monomorph

import (
	"math/big"
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// The library indexes two of its types without checks, so the reader must not take their bounds on trust.
const (
	sliceType  = "Slice_.slice" // a sequence, a start and a length
	gridMarker = "Array2_.grid" // in a record, after an array and its columns and before its rows
)

func (r *reader) isNamed(t xml.TypeID, name string) bool {
	return r.types.source.Tycons[r.types.copies[r.Types.Get(t).Tycon].of].Name == name
}

func (r *reader) checkSlice(t xml.TypeID, fields []xml.VarID) {
	if r.isNamed(t, sliceType) && r.TyconOf(r.TypeOf(fields[0])).IsSequence() {
		r.library.call("checkSlice", r.length(fields[0]), fields[1], fields[2])
	}
}

func (r *reader) checkGrid(t xml.TypeID, fields []xml.VarID) {
	if len(fields) == 4 && r.isNamed(r.Types.Get(t).Args[2], gridMarker) {
		r.library.call("checkGrid", r.length(fields[0]), fields[1], fields[3])
	}
}

// makePlaceholders emits a value for the type of each mutable field, for it to hold until its contents
// are read. A type has none if all its values would be cyclic, and then no program can have made one.
func (r *reader) makePlaceholders() map[xml.TypeID]xml.VarID {
	chosen, made := r.simplestConstructors(), map[xml.TypeID]xml.VarID{}
	var placeholder func(t xml.TypeID) xml.VarID
	placeholder = func(t xml.TypeID) xml.VarID {
		if made[t] != 0 {
			return made[t]
		}
		var fields []xml.VarID
		var rhs xml.Rhs
		switch r.TyconOf(t).Kind {
		case 0:
			for _, field := range r.Types.Get(t).Args {
				fields = append(fields, placeholder(field))
			}
			rhs = &xml.Record{Fields: fields}
		case xml.Data:
			for _, field := range r.ConsOf(t)[chosen[t]].Fields {
				fields = append(fields, placeholder(field.Type))
			}
			rhs = &xml.Construct{Con: chosen[t], Fields: fields}
		case xml.Vector:
			rhs = &xml.MakeVector{}
		case xml.Array:
			rhs = &xml.Prim{Op: prim.ArrayNew, Args: []xml.VarID{r.number(0)}}
		case xml.IntInf:
			rhs = &xml.BigInt{Value: new(big.Int)}
		default:
			rhs = &xml.Scalar{}
		}
		made[t] = r.Emit(t, rhs)
		return made[t]
	}
	for _, t := range r.nodes {
		for _, con := range r.TyconOf(t).Cons {
			for _, field := range con.Fields {
				if _, inhabited := chosen[field.Type]; field.Mutable && inhabited {
					placeholder(field.Type)
				}
			}
		}
	}
	return made
}

// simplestConstructors has an entry for each type with a finite value: for a datatype, how one is built.
func (r *reader) simplestConstructors() map[xml.TypeID]int {
	chosen := map[xml.TypeID]int{}
	buildable := func(con xml.Con) bool {
		return !slices.ContainsFunc(con.Fields, func(field xml.Field) bool { _, has := chosen[field.Type]; return !has })
	}
	for before := -1; before < len(chosen); {
		before = len(chosen)
		for _, t := range slices.Backward(r.order) {
			if _, done := chosen[t]; done || isOpaque(r.Program, t) {
				continue
			}
			if kind := r.TyconOf(t).Kind; kind != 0 && kind != xml.Data {
				chosen[t] = 0
			} else if con := slices.IndexFunc(r.parts(t), buildable); con >= 0 {
				chosen[t] = con
			}
		}
	}
	return chosen
}
