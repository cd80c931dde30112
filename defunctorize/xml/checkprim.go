package xml

import (
	"slices"

	"basalt/internal/prim"
)

// prim checks a primitive against its row of the table, once its types are ground.
func (c *checker) prim(rhs *Prim, result TypeID) {
	types := make([]TypeID, 0, len(rhs.Args)+1)
	for _, arg := range rhs.Args {
		types = append(types, c.use(arg))
	}
	types = append(types, result)
	if (rhs.Foreign != nil) != (rhs.Op == prim.CCall || rhs.Op == prim.Address) {
		c.fail("%s lacks its C symbol, or should have none", rhs.Op)
	}
	switch rhs.Op {
	case 0, prim.New, prim.Get, prim.Set, prim.GlobalGet, prim.GlobalSet, prim.Guard:
		c.fail("%q is no primitive of this language", rhs.Op)
	case prim.CCall:
	default:
		if count := len(rhs.Op.Info().Params); count != len(rhs.Args) {
			c.fail("%s takes %d operands, not %d", rhs.Op, count, len(rhs.Args))
		}
	}
	ground := !slices.ContainsFunc(types, func(t TypeID) bool { return !c.Types.IsGround(t) })
	if ground && !c.fits(rhs.Op, types) {
		c.fail("%s does not go from (%s) to %s", rhs.Op, commas(types[:len(rhs.Args)], c.TypeString), c.TypeString(result))
	}
}

// fits reports whether op has the given types: those of its operands, then that of its result.
func (c *checker) fits(op prim.Op, types []TypeID) bool {
	result := types[len(types)-1]
	switch op {
	case prim.CCall:
		notC := func(t TypeID) bool { return !c.isScalar(t) && t != c.unitType && !c.isBuffer(t) }
		return !slices.ContainsFunc(types, notC)
	case prim.WeakNew:
		return c.holds(result, Weak, types[0])
	case prim.WeakGet:
		return c.holds(types[0], Weak, result)
	case prim.WeakAlive:
		return c.TyconOf(types[0]).Kind == Weak && result == c.boolType
	case prim.ExnParts:
		return types[0] == c.ExnType() && result == c.unitType
	}
	var met [prim.Special]TypeID // by shape
	info := op.Info()
	for i, t := range types {
		shape := info.Result
		if i < len(info.Params) {
			shape = info.Params[i]
		}
		if !c.hasShape(t, shape) || met[shape] != 0 && met[shape] != t && shape != prim.Index {
			return false
		}
		met[shape] = t
	}
	if met[prim.Sequence] == 0 {
		return true
	}
	element := c.Types.Get(met[prim.Sequence]).Args[0]
	return (met[prim.Element] == 0 || met[prim.Element] == element) &&
		(met[prim.Sequence2] == 0 || c.Types.Get(met[prim.Sequence2]).Args[0] == element)
}

func (c *checker) hasShape(t TypeID, shape prim.Shape) bool {
	tycon := c.TyconOf(t)
	switch shape {
	case prim.None:
		return t == c.unitType
	case prim.Word, prim.Word2:
		return c.isScalar(t) && tycon.Kind != Real
	case prim.Real, prim.Real2:
		return tycon.Kind == Real
	case prim.Scalar:
		return c.isScalar(t)
	case prim.Bool:
		return t == c.boolType
	case prim.Index:
		return tycon.IsWord() && tycon.Bytes() == 8
	case prim.IntInf:
		return tycon.Kind == IntInf
	case prim.Sequence, prim.Sequence2:
		return tycon.IsSequence()
	}
	return true
}

// isScalar counts datatypes of constants as scalars, since they become words.
func (c *checker) isScalar(t TypeID) bool {
	return c.TyconOf(t).IsWord() || c.TyconOf(t).Kind == Real || c.enums[c.Types.Get(t).Tycon]
}

// isBuffer reports whether t is an array, vector or ref of scalars, whose address C may take.
func (c *checker) isBuffer(t TypeID) bool {
	tycon := c.TyconOf(t)
	if tycon.IsSequence() {
		return c.isScalar(c.Types.Get(t).Args[0])
	}
	return len(tycon.Cons) == 1 && len(tycon.Cons[0].Fields) == 1 && tycon.Cons[0].IsMutable() && c.isScalar(c.FieldType(t, 0, 0))
}

func (c *checker) holds(container TypeID, kind TyconKind, content TypeID) bool {
	return c.TyconOf(container).Kind == kind && c.Types.Get(container).Args[0] == content
}
