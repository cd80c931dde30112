package llvmgen

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"basalt/internal/origin"
)

// printer writes functions as llir/llvm would. That library makes a string of every operand, instruction and
// block, which took most of the time of this package; so the few instructions that make up nearly all of the
// code are written here, straight into the buffer. It knows only those of their attributes that we set.
type printer struct {
	*bytes.Buffer
	// scope and location are the nodes of debug information for the function and the next instruction, or 0.
	scope, location int
	origins         *attribution
}

// local is a parameter, block or instruction.
type local interface {
	IsUnnamed() bool
	ID() int64
}

func (p printer) function(f *ir.Func) {
	if err := f.AssignIDs(); err != nil {
		panic(err)
	}
	blocks := f.Blocks
	f.Blocks = []*ir.Block{{LocalIdent: ir.LocalIdent{LocalName: "stub"}, Term: ir.NewUnreachable()}}
	header, _, _ := strings.Cut(f.LLString(), "\n")
	f.Blocks = blocks

	p.origins.mark(origin.Begin, p.Len(), nil)
	if p.scope != 0 {
		header = strings.TrimSuffix(header, "{") + "!dbg !" + strconv.Itoa(p.scope) + " {"
	}
	p.put(header)
	for _, block := range blocks {
		p.put("\n")
		p.number(block.ID())
		p.put(":\n")
		for _, inst := range block.Insts {
			if mark, ok := inst.(lineMark); ok {
				p.location = mark.node
			} else {
				p.line(inst)
			}
		}
		p.line(block.Term)
	}
	p.put("}\n")
	p.origins.mark(origin.End, p.Len(), nil)
}

func (p printer) line(inst ir.LLStringer) {
	p.origins.mark(origin.Code, p.Len(), inst)
	p.put("\t")
	if !p.common(inst) {
		p.put(inst.LLString())
	}
	if p.location != 0 {
		p.put(", !dbg !")
		p.number(int64(p.location))
	}
	p.put("\n")
}

// common writes an instruction, if it is one of the common ones.
func (p printer) common(inst ir.LLStringer) bool {
	switch inst := inst.(type) {
	case *ir.InstGetElementPtr:
		p.result(inst, "getelementptr ")
		p.putIf(inst.InBounds, "inbounds ")
		p.typ(inst.ElemType)
		p.operands(", ", inst.Src)
		p.operands(", ", inst.Indices...)
	case *ir.InstLoad:
		p.result(inst, "load ")
		p.putIf(inst.Volatile, "volatile ")
		p.typ(inst.ElemType)
		p.operands(", ", inst.Src)
		p.access(inst.Align, inst.Metadata)
	case *ir.InstStore:
		p.put("store")
		p.putIf(inst.Volatile, " volatile")
		p.operands(" ", inst.Src, inst.Dst)
		p.access(inst.Align, inst.Metadata)
	case *ir.InstPhi:
		p.result(inst, "phi ")
		p.typ(inst.Typ)
		for i, incoming := range inst.Incs {
			p.putIf(i > 0, ",")
			p.put(" [ ")
			p.name(incoming.X)
			p.put(", ")
			p.name(incoming.Pred)
			p.put(" ]")
		}
	case *ir.InstICmp:
		p.result(inst, "icmp ")
		p.put(inst.Pred.String())
		p.operands(" ", inst.X)
		p.put(", ")
		p.name(inst.Y)
	case *ir.InstExtractValue:
		p.result(inst, "extractvalue")
		p.operands(" ", inst.X)
		for _, index := range inst.Indices {
			p.put(", ")
			p.number(int64(index))
		}
	case *ir.InstCall:
		p.call(inst)
	case *ir.TermBr:
		p.operands("br ", inst.Target)
		p.attachments(inst.Metadata)
	case *ir.TermCondBr:
		p.operands("br ", inst.Cond, inst.TargetTrue, inst.TargetFalse)
		p.attachments(inst.Metadata)
	default:
		return false
	}
	return true
}

func (p printer) call(inst *ir.InstCall) {
	if inst.Typ != types.Void {
		p.result(inst, "")
	}
	if inst.Tail != enum.TailNone {
		p.put(inst.Tail.String(), " ")
	}
	p.put("call ")
	if inst.CallingConv != enum.CallingConvNone {
		p.put(inst.CallingConv.String(), " ")
	}
	p.typ(inst.Typ)
	p.put(" ")
	p.name(inst.Callee)
	p.put("(")
	p.operands("", inst.Args...)
	p.put(")")
	for _, attribute := range inst.FuncAttrs {
		p.put(" ", attribute.String())
	}
	p.attachments(inst.Metadata)
}

func (p printer) put(texts ...string) {
	for _, text := range texts {
		p.WriteString(text)
	}
}

func (p printer) putIf(wanted bool, text string) {
	if wanted {
		p.WriteString(text)
	}
}

func (p printer) number(n int64) { p.Write(strconv.AppendInt(p.AvailableBuffer(), n, 10)) }

func (p printer) result(v value.Value, operation string) {
	p.name(v)
	p.put(" = ", operation)
}

func (p printer) name(v value.Value) {
	if named, ok := v.(local); ok && named.IsUnnamed() {
		p.put("%")
		p.number(named.ID())
	} else {
		p.put(v.Ident())
	}
}

// operands writes values with their types, after a prefix and then between commas.
func (p printer) operands(prefix string, values ...value.Value) {
	for _, v := range values {
		if _, ok := v.(*ir.Arg); ok { // it has attributes
			p.put(prefix, v.String())
		} else {
			p.put(prefix)
			p.typ(v.Type())
			p.put(" ")
			p.name(v)
		}
		prefix = ", "
	}
}

func (p printer) typ(t types.Type) {
	switch t := t.(type) {
	case *types.IntType:
		p.put("i")
		p.number(int64(t.BitSize))
	case *types.StructType:
		p.put("{")
		for i, field := range t.Fields {
			p.putIf(i > 0, ",")
			p.put(" ")
			p.typ(field)
		}
		p.put(" }")
	default:
		p.put(t.String())
	}
}

func (p printer) access(align ir.Align, attached ir.Metadata) {
	if align != 0 {
		p.put(", ", align.String())
	}
	p.attachments(attached)
}

func (p printer) attachments(attached ir.Metadata) {
	for _, attachment := range attached {
		p.put(", !", attachment.Name, " ")
		if node, ok := attachment.Node.(interface{ ID() int64 }); ok && node.ID() >= 0 {
			p.put("!")
			p.number(node.ID())
		} else {
			p.put(attachment.Node.Ident())
		}
	}
}
