package llvmgen

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"basalt/internal/prim"
	rssa "basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// statement translates a statement, and gives its result if it has one.
func (t *translator) statement(s *ssa.Stmt) value.Value {
	if s.Op == prim.Frame {
		t.describeFrame(s)
		return nil
	}
	args := t.valuesOf(s.Args)
	result := llvmType(t.f.TypeOf(s.Result))
	if s.Mode == ssa.NoWrap {
		return withoutWrapping(t.scalarOperation(s.Op, args, result))
	}
	switch s.Op {
	case prim.New, prim.WeakNew:
		return t.newObject(s, args)
	case prim.Get, prim.WeakGet:
		return t.getField(s, args[0], result)
	case prim.Set:
		t.storeField(s, t.fieldAddress(s, args[0]), args, t.classOf(s))
	case prim.Link:
		t.storeField(s, t.index(args[0], args[1], 1), args, anyMemory())
	case prim.WeakAlive:
		return t.compare(enum.IPredNE, t.load(types.I64, t.offset(args[0], rssa.WeakAliveOffset), variantTags()), i64(0))

	case prim.ArrayFits:
		return t.unlessStressed(t.arrayFits(s, t.f.TypeOf(s.Args[1]), args[0]))
	case prim.ArrayNew:
		return t.newArray(s, t.f.TypeOf(s.Result), args[0])
	case prim.Length:
		return t.load(types.I64, args[0], arrayLengths())
	case prim.ArrayGet, prim.VectorGet:
		return t.load(result, t.elementAddress(s, args), t.classOf(s))
	case prim.ArraySet:
		t.storeField(s, t.elementAddress(s, args), args, t.classOf(s))
	case prim.ArrayCopy:
		t.copyElements(s, args)
	case prim.FreezeFirst:
		t.store(args[1], args[0], arrayLengths())
		return args[0]
	case prim.BytesGet:
		return t.load(result, t.index(t.offset(args[0], rssa.ElementsOffset), args[1], 1), rawBytes())
	case prim.BytesSet:
		t.store(args[2], t.index(t.offset(args[0], rssa.ElementsOffset), args[1], 1), rawBytes())

	case prim.GlobalGet:
		return t.load(result, t.data(t.globalNames[s.Index], writable), globalMemory())
	case prim.GlobalSet:
		t.store(args[0], t.data(t.globalNames[s.Index], writable), globalMemory())
	case prim.Peek:
		return t.load(result, t.convert(args[0], pointer{}), cMemory())
	case prim.Poke:
		t.store(args[1], t.convert(args[0], pointer{}), cMemory())
	case prim.Address:
		return t.convert(t.external(t.Foreigns[s.Index].Symbol, func(global *ir.Global) { global.Align = 1 }), result)
	case prim.CCall:
		return t.foreignCall(s, args)
	case prim.Guard:
		t.guard(args[0], args[1], s.Origin)
	case prim.NoteRaise:
		t.noteRaise()
	case prim.Count:
		counter := t.index(t.external("basalt_counts", writable), args[0], rssa.WordBytes)
		t.store(add(&t.builder, ir.NewAdd(t.load(types.I64, counter, cMemory()), i64(1))), counter, cMemory())
	case prim.Touch:
	case prim.Opaque:
		return t.pin(args[0])
	case prim.Keep:
		t.pin(args[0])
	case prim.Locate:
		return t.convert(args[0], result)
	case prim.Size:
		return t.inspect("basalt_size", result, s, args[0])
	case prim.Share:
		t.inspect("basalt_share", types.Void, s, args[0])

	case prim.Save:
		t.store(args[0], t.offset(t.roots, int(s.Index)*rssa.WordBytes), rootStack())
	case prim.Reload:
		return t.load(result, t.offset(t.roots, int(s.Index)*rssa.WordBytes), rootStack())
	case prim.HeapShort:
		return t.orStressed(t.isShort(s, args[0]))
	case prim.CollectNursery:
		t.collectIn(s, "basalt_collect", "basalt_refill_group", args[0])
	case prim.PollDue:
		limit := &ir.InstLoad{ElemType: pointer{}, Src: t.threadAddress(threadPollLimit), Volatile: true, Metadata: t.aliasTag(threadState())}
		return t.orStressed(t.compare(enum.IPredUGT, t.next, add(&t.builder, limit)))
	case prim.Poll:
		t.collect("basalt_interrupt")
	case prim.Capture, prim.Suspend:
		return t.copyStacks("basalt_capture")
	case prim.Switch:
		t.storeThread(threadResult, args[0])
		return t.copyStacks("basalt_switch")
	case prim.Collect:
		t.collect("basalt_collect_all")
	case prim.ArrayNewSlow:
		t.collectIn(s, "basalt_allocate_array", "basalt_allocate_group_array", t.shape(t.f.TypeOf(s.Result)), args[0])
		return t.loadThread(result, threadResult)

	case prim.RegionMark:
		return t.convert(t.next, result)
	case prim.RegionRelease:
		t.releaseRegion(args[0])
	case prim.RegionEpoch:
		return t.loadThread(result, threadEpoch)
	case prim.RegionForget:
		t.onlyIf(t.compare(enum.IPredNE, args[0], t.loadThread(types.I64, threadEpoch)), func() { t.callRemembered("basalt_forget") })
	case prim.CountStack:
		t.addToThread(threadOnStack, args[0])
	case prim.Sample:
		t.sample(s, args[0], args[1], args[2])
	case prim.SampleRelease:
		t.sampleRelease(args[0])

	default:
		return t.scalarOperation(s.Op, args, result)
	}
	return nil
}

func (t *translator) describeFrame(s *ssa.Stmt) {
	slots := make([]ssa.TypeID, len(s.Args))
	for i, v := range s.Args {
		slots[i] = t.f.TypeOf(v)
	}
	t.store(t.frame(slots), t.offset(t.roots, len(slots)*rssa.WordBytes), rootStack())
	t.frameBytes = (len(slots) + 1) * rssa.WordBytes
}

func (t *translator) collect(entry string, args ...value.Value) {
	top, _ := t.takeFrame()
	t.callCollector(entry, append([]value.Value{t.next, top}, args...)...)
	t.next = t.loadThread(pointer{}, threadNext)
}

// inspect calls a function of the runtime with a statement's operand and its type. An untraced one goes as null.
func (t *translator) inspect(entry string, result types.Type, s *ssa.Stmt, operand value.Value) value.Value {
	if typ := t.f.TypeOf(s.Args[0]); t.Layouts[typ].Traced {
		return t.callC(result, entry, operand, t.shape(typ))
	}
	return t.callC(result, entry, immediate(0), immediate(0))
}

// releaseRegion moves the allocation pointer back to a mark, unless a collection has left it lower still.
func (t *translator) releaseRegion(mark value.Value) {
	if t.options.Stress {
		t.releaseStressed(mark)
		return
	}
	next, before := t.convert(t.next, types.I64), t.block
	var released *ir.Incoming
	// A test keeps the cost off the turns of a loop that allocate nothing.
	t.onlyIf(t.compare(enum.IPredUGT, next, mark), func() {
		t.addToThread(threadReleased, add(&t.builder, ir.NewSub(next, mark)))
		// The same bytes will hold other types, so alias metadata must not move an access across this.
		barrier := &ir.InlineAsm{Typ: pointer{}, Constraint: "~{memory}", SideEffect: true}
		t.call(types.Void, barrier).FuncAttrs = []ir.FuncAttribute{enum.FuncAttrNoUnwind}
		released = ir.NewIncoming(t.convert(mark, pointer{}), t.block)
	})
	t.next = add(&t.builder, &ir.InstPhi{Typ: pointer{}, Incs: []*ir.Incoming{ir.NewIncoming(t.next, before), released}})
}
