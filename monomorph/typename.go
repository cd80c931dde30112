package monomorph

import (
	"fmt"
	"slices"
	"strings"

	"basalt/defunctorize/xml"
)

// maxTypeName bounds the text of a type, which can be exponential in the size of the program.
const maxTypeName = 4096

// typeNameRule expands prim.TypeName to a string. The labels of its second operand, a record, are the
// names of its fields' types: so the library says which type is int, and which is string.
type typeNameRule struct{}

func (typeNameRule) inline(x *expander, args []xml.VarID) xml.VarID {
	namer := typeNamer{instantiator: x.types, aliases: x.Types.Get(x.TypeOf(args[1]))}
	namer.write(x.TypeOf(args[0]), inArrow)
	return x.text(namer.String())
}

func (typeNameRule) define(*expander, []xml.VarID, xml.TypeID) xml.VarID {
	panic("a type's name is always inline")
}

// name gives the text of a target type for a message.
func (in *instantiator) name(t xml.TypeID) string {
	char := in.builtin("char8", xml.Char, 8)
	namer := typeNamer{instantiator: in, aliases: xml.Type{Labels: []string{"char", "string"}, Args: []xml.TypeID{char, in.vector(char)}}}
	namer.write(t, inArrow)
	return namer.String()
}

// Precedences in the syntax of types.
const (
	inArrow = iota
	inTuple
	inApplication
)

// typeNamer writes a target type as the source would, where Program.TypeString has the compiler's names.
type typeNamer struct {
	*instantiator
	strings.Builder
	aliases xml.Type
}

func (n *typeNamer) write(t xml.TypeID, context int) {
	shape := n.target.Types.Get(t)
	switch alias := slices.Index(n.aliases.Args, t); {
	case alias >= 0:
		n.WriteString(n.aliases.Labels[alias])
	case shape.Kind == xml.ConType:
		n.application(shape)
	case len(shape.Args) == 0:
		n.WriteString("unit")
	case len(shape.Labels) > 0:
		n.list(shape, "{", ", ", "}", inArrow)
	case shape.Kind == xml.ArrowType && context > inArrow, shape.Kind == xml.RecordType && context > inTuple:
		n.WriteString("(")
		n.write(t, inArrow)
		n.WriteString(")")
	case shape.Kind == xml.ArrowType:
		n.write(shape.Args[0], inTuple)
		n.list(xml.Type{Args: shape.Args[1:]}, " -> ", "", "", inArrow)
	default:
		n.list(shape, "", " * ", "", inApplication)
	}
}

func (n *typeNamer) application(shape xml.Type) {
	tycon := &n.target.Tycons[shape.Tycon]
	name := tycon.Name
	switch copied := n.copies[shape.Tycon]; {
	case copied.of != 0:
		name, shape.Args = n.source.Tycons[copied.of].Name, copied.args
	case tycon.Bits > 0 && !strings.HasSuffix(name, fmt.Sprint(tycon.Bits)): // the front end has named it
	case tycon.Kind == xml.Int:
		name = fmt.Sprintf("Int%d.int", tycon.Bits)
	case tycon.Kind == xml.Word:
		name = fmt.Sprintf("Word%d.word", tycon.Bits)
	case tycon.Kind == xml.Real:
		name = fmt.Sprintf("Real%d.real", tycon.Bits)
	case tycon.Kind == xml.Char && tycon.Bits > 8:
		name = "WideChar.char"
	case tycon.Kind == xml.IntInf:
		name = "IntInf.int"
	}
	if len(shape.Args) == 1 {
		n.list(shape, "", "", " ", inApplication)
	} else if len(shape.Args) > 1 {
		n.list(shape, "(", ", ", ") ", inArrow)
	}
	n.WriteString(name)
}

func (n *typeNamer) list(shape xml.Type, open, separator, end string, context int) {
	n.WriteString(open)
	for i, t := range shape.Args {
		if i > 0 {
			n.WriteString(separator)
		}
		if n.Len() > maxTypeName {
			n.WriteString("...")
			break
		}
		if len(shape.Labels) > 0 {
			n.WriteString(shape.Labels[i] + ": ")
		}
		n.write(t, context)
	}
	n.WriteString(end)
}
