package llvmgen

import (
	"bytes"
	"slices"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	"basalt/internal/origin"
	"basalt/llvmgen/debuginfo"
)

// module is one chunk. It prints each definition as soon as that is built, which keeps memory small,
// and declares what it uses from elsewhere on first use.
type module struct {
	*program
	chunk int
	text  bytes.Buffer

	listing origin.Listing // only its marks, which are offsets in text

	known     map[string]literal // the symbols declared or defined so far
	frames    map[string]literal
	aliasTags map[aliasClass]ir.Metadata
	aliasRoot *metadata.Tuple
	nodes     []*metadata.Tuple
	nodeCount int
	mlGroup   *ir.AttrGroupDef

	subprogram string // the text of each function's node of debug information
	described  []debuginfo.Function
}

func newModule(p *program, chunk int) *module {
	return &module{
		program: p, chunk: chunk, known: map[string]literal{}, frames: map[string]literal{},
		aliasTags: map[aliasClass]ir.Metadata{}, mlGroup: &ir.AttrGroupDef{FuncAttrs: slices.Concat(p.mlAttributes, p.traceAttributes())},
	}
}

func (m *module) print(definition ir.LLStringer) {
	m.text.WriteString(definition.LLString())
	m.text.WriteByte('\n')
}

// printFunction leaves the readable form to llir/llvm itself.
func (m *module) printFunction(f *ir.Func, origins *attribution, scope int) {
	if m.options.Readable {
		m.print(f)
	} else {
		printer{Buffer: &m.text, scope: scope, origins: origins}.function(f)
	}
}

func (m *module) finish() []byte {
	m.print(m.mlGroup)
	for _, node := range m.nodes {
		m.text.WriteString(node.Ident() + " = ")
		m.print(node)
	}
	return bytes.Clone(m.text.Bytes()) // without the buffer's spare room, as every chunk is kept until LLVM runs
}

func (m *module) newNodeID() int {
	m.nodeCount++
	return m.nodeCount - 1
}

func (m *module) node(fields ...metadata.Field) *metadata.Tuple {
	node := &metadata.Tuple{MetadataID: metadata.MetadataID(m.newNodeID()), Fields: fields}
	m.nodes = append(m.nodes, node)
	return node
}

// declare gives a symbol's address, and prints its declaration if this is its first use.
func declare[D ir.LLStringer](m *module, name string, declaration func() D) literal {
	address, ok := m.known[name]
	if !ok {
		address = symbol(name)
		m.known[name] = address
		m.print(declaration())
	}
	return address
}

func (m *module) declare(name string, declaration func() *ir.Func) literal {
	return declare(m, name, declaration)
}

func newGlobal(name string, content types.Type) *ir.Global {
	global := &ir.Global{ContentType: content, Align: 8}
	global.GlobalName = name
	return global
}

// external gives the address of a variable defined outside this module.
func (m *module) external(name string, adjust func(*ir.Global)) literal {
	return declare(m, name, func() *ir.Global {
		// It has no size, so that LLVM assumes nothing about its bounds.
		global := newGlobal(name, types.NewArray(0, types.I8))
		global.Linkage = enum.LinkageExternal
		adjust(global)
		return global
	})
}

// data gives the address of something that defineData defines.
func (m *module) data(name string, adjust func(*ir.Global)) literal {
	if m.chunk == 0 {
		return symbol(name)
	}
	return m.external(name, func(global *ir.Global) {
		global.Visibility = enum.VisibilityHidden
		adjust(global)
	})
}

func readOnly(global *ir.Global) { global.Immutable = true }

func writable(*ir.Global) {}

func threadLocal(global *ir.Global) { global.TLSModel = enum.TLSModelLocalExec }

// define defines data that the other modules, if there are any, may use.
func (m *module) define(name string, content constant.Constant, adjust func(*ir.Global)) {
	global := newGlobal(name, content.Type())
	global.Init = content
	if len(m.groups) == 1 {
		global.Linkage = enum.LinkageInternal
	} else {
		global.Visibility = enum.VisibilityHidden
	}
	adjust(global)
	m.print(global)
}

func private(global *ir.Global) {
	global.Immutable, global.Linkage, global.Visibility = true, enum.LinkagePrivate, enum.VisibilityNone
	global.UnnamedAddr = enum.UnnamedAddrUnnamedAddr
}

func forRuntime(global *ir.Global) {
	global.Immutable, global.Linkage = true, enum.LinkageNone
}

func structOf(fields ...constant.Constant) constant.Constant {
	list := make([]types.Type, len(fields))
	for i, field := range fields {
		list[i] = field.Type()
	}
	return &constant.Struct{Typ: types.NewStruct(list...), Fields: fields}
}

func arrayOf(element types.Type, elements []constant.Constant) constant.Constant {
	return &constant.Array{Typ: types.NewArray(uint64(len(elements)), element), Elems: elements}
}
