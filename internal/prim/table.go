package prim

// The operations.
const (
	_ Op = iota

	// Words. Arithmetic wraps; shift and rotation counts are taken modulo the width.
	Add
	Sub
	Mul
	MulHighU // the upper half of the unsigned double-width product
	QuotS    // rounds to zero; the divisor is not zero, and the quotient fits
	QuotU
	RemS // as QuotS
	RemU
	And
	Or
	Xor
	Shl
	ShrS
	ShrU
	Rol
	Clz // the width, for zero
	Ctz
	Popcount
	ByteSwap
	Wrap63 // sign-extends from the low 63 bits
	Add63  // these three wrap so, and their operands fit 63 bits
	Sub63
	Mul63
	Eq
	LtS
	LeS
	LtU
	LeU
	AddOverflows // whether the signed result does not fit
	SubOverflows
	MulOverflows
	ResizeS // sign-extends, truncates or, between types of one width, does nothing
	ResizeU // zero-extends, truncates or does nothing

	// Reals, as IEEE 754 has them.
	FAdd
	FSub
	FMul
	FDiv
	FNeg
	FAbs
	FSqrt
	FMulAdd
	FCopySign
	FEq
	FLt
	FLe
	FResize
	WordToRealS
	RealToWordS // rounds to zero; the result fits
	RealToBits
	BitsToReal

	// Choose is the second operand if the first holds, else the third. All three are scalars.
	Choose

	// An IntInf that fits 63 bits is always small: the odd word 2n+1. Any other is a vector of
	// 64-bit words: 1 if negative else 0, then the magnitude, least significant first, with no leading zero.
	IntInfBits      // the word of a small one; some even word for a big one
	IntInfFromBits  // the small one with this odd word
	IntInfLimbs     // the vector of a big one
	IntInfFromLimbs // the big one with this vector

	// Arrays and vectors, which are one type in SSA. There an element has any number of fields,
	// and Stmt.Index says which is read or written.
	ArrayNew // elements must be written before they are read
	Length   // of an array or vector
	ArrayGet
	ArraySet
	VectorGet
	ArrayCopy   // (target, at, source array or vector, from, count); the ranges may overlap
	Freeze      // the array as a vector, without a copy; it is never written again
	FreezeFirst // as Freeze, of only the first n elements; the array is never used again
	BytesGet    // the scalar at a byte offset of an array or vector of scalars, in the machine's order
	BytesSet

	// C memory.
	Peek
	Poke

	// Weak pointers.
	WeakNew
	WeakAlive
	WeakGet // it is alive, and nothing was allocated since that was tested

	// Same is physical equality: of the identity of arrays and mutable objects, of the bits of scalars.
	Same
	// Touch keeps its operand alive up to here.
	Touch
	// Opaque gives its operand, which is computed in full though nothing uses it. In SSA it takes only a scalar,
	// of whose result nothing is known; any other value goes to Keep.
	Opaque
	// Keep makes its operand, and all that it reaches, exist.
	Keep
	// Collect runs a full collection.
	Collect
	// Size is the number of bytes in the objects that its operand reaches.
	Size
	// Share makes equal immutable objects that its operand reaches one object.
	Share
	// Locate is the word that holds its operand: for an object, an address that is good until the next collection.
	Locate

	// Threads, continuations and signals. A copy of the stacks has the type of an array of 64-bit words.
	Capture // gives such a copy, and returns again, with a placeholder, whenever the runtime resumes that
	Suspend // as Capture, but the first return ends by leaving the stacks, and the copy is resumed at most once
	Switch  // makes a copy, and resumes its operand, whose Switch or Suspend gives that copy
	Poll    // runs the handlers of any signals that have arrived

	// Gone after monomorph.
	Equal     // structural equality
	Identical // Same, part by part for values that need not be objects
	Hash      // (value, state): mixes the value's structure into a 64-bit state
	ExnName   // the name of an exception's constructor, as a string
	Show      // (value, hooks): walks the value, and calls a record of the library's functions
	TypeName  // (value, record): the value's type as a string, where each label is a name for its field's type
	Marshal   // (value, hooks): as Show, to write the value
	Unmarshal // (hooks): reads a value of the result's type

	// Also gone after monomorph. These see a value as a number, a string, a real or a tagged block of values; see xml.Form.
	Compare   // -1, 0 or 1, in a total order where a NaN is the least real
	PartialEq // in the same order, except that a NaN is unordered
	PartialNe
	PartialLt
	PartialLe
	PartialGt
	PartialGe
	PhysicalEq // Same, but through constructors that are Transparent
	PhysicalNe
	BoundedHash // (most leaves, most parts, seed, value): 30 bits from a breadth-first walk
	ExnParts    // (exception, and functions of a number, a string, a real and unit): calls one for each argument
	ExnNumber   // (exception, spare): its constructor's Tag plus, if that is generative, the first spare given with it
	Duplicate   // a shallow copy
	Refuse      // (a literal message): of any type; an error of the build, unless it is in unused code
	TagOf       // of a block; NumberTag for a number
	FieldCount  // of a block
	FieldOf     // (block, index): a field, coerced to the result's type
	Coerce      // an unchecked change of type

	// Gone after closureconv.
	Cast        // between types of one representation, such as char vector and Word8.word vector
	Unreachable // of any type; control never gets here
	Entry       // the address of a C function, which applies the operand as last given to unit

	// Only in SSA, whose Stmt gives their constant operands.
	New       // an object of the result's type and the Variant, from its fields
	Get       // field Index of an object known to be of the Variant
	Set       // (object, value): the same, for a mutable field
	GlobalGet // global Index
	GlobalSet
	Guard   // (condition, exception): if it holds, raises to the function's caller
	CCall   // Foreign Index; an array or vector operand is passed as the address of its elements
	Address // of Foreign Index
	Count   // adds one to the counter with this number, for a profile
	// NoteRaise records that an exception is raised here, to a handler in the same function.
	NoteRaise

	// Only in RSSA. An operation that Collects is the last statement of a block that ends in a Goto.
	HeapShort      // whether the nursery lacks room for the slack and this constant number of bytes more
	CollectNursery // makes that room
	PollDue        // whether a signal has arrived, or the nursery lacks room for the slack; Poll makes that room
	ArrayFits      // (length, placeholder of the array's type): whether ArrayNew has room for it
	ArrayNewSlow   // as ArrayNew, when it has not
	Save           // writes slot Index of the function's frame on the root stack
	Reload         // reads it
	Frame          // describes that frame to the next call or collection: a placeholder of each slot's type, or false
	Link           // (object, offset, value): fills a field that was left a placeholder, with a barrier
	RegionMark     // the allocation pointer
	RegionRelease  // moves it back to such a mark
	RegionEpoch    // the number of collections so far
	RegionForget   // empties the remembered set if that number has changed
	CountStack     // adds this many bytes to the statistics of the stack
	Sample         // (object, type's name, bytes unless it is an array): offers a new object to the profiler
	SampleRelease  // tells the profiler of a release to this mark

	opCount
)

func takes(shapes ...Shape) []Shape { return shapes }

var table = [opCount]Info{
	Add:          {"add", takes(Word, Word), Word, 0},
	Sub:          {"sub", takes(Word, Word), Word, 0},
	Mul:          {"mul", takes(Word, Word), Word, 0},
	MulHighU:     {"mulHighU", takes(Word, Word), Word, 0},
	QuotS:        {"quotS", takes(Word, Word), Word, Partial},
	QuotU:        {"quotU", takes(Word, Word), Word, Partial},
	RemS:         {"remS", takes(Word, Word), Word, Partial},
	RemU:         {"remU", takes(Word, Word), Word, Partial},
	And:          {"and", takes(Word, Word), Word, 0},
	Or:           {"or", takes(Word, Word), Word, 0},
	Xor:          {"xor", takes(Word, Word), Word, 0},
	Shl:          {"shl", takes(Word, Word2), Word, 0},
	ShrS:         {"shrS", takes(Word, Word2), Word, 0},
	ShrU:         {"shrU", takes(Word, Word2), Word, 0},
	Rol:          {"rol", takes(Word, Word2), Word, 0},
	Clz:          {"clz", takes(Word), Word, 0},
	Ctz:          {"ctz", takes(Word), Word, 0},
	Popcount:     {"popcount", takes(Word), Word, 0},
	ByteSwap:     {"byteSwap", takes(Word), Word, 0},
	Wrap63:       {"wrap63", takes(Index), Index, 0},
	Add63:        {"add63", takes(Index, Index), Index, 0},
	Sub63:        {"sub63", takes(Index, Index), Index, 0},
	Mul63:        {"mul63", takes(Index, Index), Index, 0},
	Eq:           {"eq", takes(Word, Word), Bool, 0},
	LtS:          {"ltS", takes(Word, Word), Bool, 0},
	LeS:          {"leS", takes(Word, Word), Bool, 0},
	LtU:          {"ltU", takes(Word, Word), Bool, 0},
	LeU:          {"leU", takes(Word, Word), Bool, 0},
	AddOverflows: {"addOverflows", takes(Word, Word), Bool, 0},
	SubOverflows: {"subOverflows", takes(Word, Word), Bool, 0},
	MulOverflows: {"mulOverflows", takes(Word, Word), Bool, 0},
	ResizeS:      {"resizeS", takes(Word), Word2, 0},
	ResizeU:      {"resizeU", takes(Word), Word2, 0},

	FAdd:        {"fAdd", takes(Real, Real), Real, 0},
	FSub:        {"fSub", takes(Real, Real), Real, 0},
	FMul:        {"fMul", takes(Real, Real), Real, 0},
	FDiv:        {"fDiv", takes(Real, Real), Real, 0},
	FNeg:        {"fNeg", takes(Real), Real, 0},
	FAbs:        {"fAbs", takes(Real), Real, 0},
	FSqrt:       {"fSqrt", takes(Real), Real, 0},
	FMulAdd:     {"fMulAdd", takes(Real, Real, Real), Real, 0},
	FCopySign:   {"fCopySign", takes(Real, Real), Real, 0},
	FEq:         {"fEq", takes(Real, Real), Bool, 0},
	FLt:         {"fLt", takes(Real, Real), Bool, 0},
	FLe:         {"fLe", takes(Real, Real), Bool, 0},
	FResize:     {"fResize", takes(Real), Real2, 0},
	WordToRealS: {"wordToRealS", takes(Word), Real, 0},
	RealToWordS: {"realToWordS", takes(Real), Word, Partial},
	RealToBits:  {"realToBits", takes(Real), Word, 0},
	BitsToReal:  {"bitsToReal", takes(Word), Real, 0},

	Choose: {"choose", takes(Bool, Scalar, Scalar), Scalar, 0},

	IntInfBits:      {"intInfBits", takes(IntInf), Index, 0},
	IntInfFromBits:  {"intInfFromBits", takes(Index), IntInf, Partial},
	IntInfLimbs:     {"intInfLimbs", takes(IntInf), Sequence, Partial | Raw},
	IntInfFromLimbs: {"intInfFromLimbs", takes(Sequence), IntInf, Partial | Raw},

	ArrayNew:    {"arrayNew", takes(Index), Sequence, Partial | Fresh},
	Length:      {"length", takes(Sequence), Index, 0},
	ArrayGet:    {"arrayGet", takes(Sequence, Index), Element, Partial | Reads},
	ArraySet:    {"arraySet", takes(Sequence, Index, Element), None, Writes},
	VectorGet:   {"vectorGet", takes(Sequence, Index), Element, Partial},
	ArrayCopy:   {"arrayCopy", takes(Sequence, Index, Sequence2, Index, Index), None, Reads | Writes},
	Freeze:      {"freeze", takes(Sequence), Sequence2, Partial | Reads},
	FreezeFirst: {"freezeFirst", takes(Sequence, Index), Sequence2, Reads | Writes},
	BytesGet:    {"bytesGet", takes(Sequence, Index), Scalar, Partial | Reads | Raw},
	BytesSet:    {"bytesSet", takes(Sequence, Index, Scalar), None, Writes | Raw},

	Peek: {"peek", takes(Index), Scalar, Partial | Reads},
	Poke: {"poke", takes(Index, Scalar), None, Writes},

	WeakNew:   {"weakNew", takes(Value), Special, Fresh},
	WeakAlive: {"weakAlive", takes(Special), Bool, Reads | Fresh},
	WeakGet:   {"weakGet", takes(Special), Value, Partial | Reads | Fresh},

	Same:    {"same", takes(Value, Value), Bool, 0},
	Touch:   {"touch", takes(Value), None, Writes},
	Opaque:  {"opaque", takes(Value), Value, Reads | Writes},
	Keep:    {"keep", takes(Value), None, Reads | Writes},
	Collect: {"collect", nil, None, Reads | Writes | Collects},
	Size:    {"size", takes(Value), Index, Reads | Writes},
	Share:   {"share", takes(Value), None, Reads | Writes},
	Locate:  {"locate", takes(Value), Index, Reads | Writes},

	Equal:     {"equal", takes(Value, Value), Bool, 0},
	Identical: {"identical", takes(Value, Value), Bool, 0},
	Hash:      {"hash", takes(Value, Index), Index, 0},
	ExnName:   {"exnName", takes(Value), Sequence, 0},
	Show:      {"show", takes(Value, Value2), None, Reads | Writes},
	TypeName:  {"typeName", takes(Value, Value2), Sequence, 0},
	Marshal:   {"marshal", takes(Value, Value2), None, Reads | Writes},
	Unmarshal: {"unmarshal", takes(Value2), Value, Reads | Writes},

	Compare:     {"compare", takes(Value, Value), Index, Reads | Writes},
	PartialEq:   {"partialEq", takes(Value, Value), Bool, Reads | Writes},
	PartialNe:   {"partialNe", takes(Value, Value), Bool, Reads | Writes},
	PartialLt:   {"partialLt", takes(Value, Value), Bool, Reads | Writes},
	PartialLe:   {"partialLe", takes(Value, Value), Bool, Reads | Writes},
	PartialGt:   {"partialGt", takes(Value, Value), Bool, Reads | Writes},
	PartialGe:   {"partialGe", takes(Value, Value), Bool, Reads | Writes},
	PhysicalEq:  {"physicalEq", takes(Value, Value), Bool, 0},
	PhysicalNe:  {"physicalNe", takes(Value, Value), Bool, 0},
	BoundedHash: {"boundedHash", takes(Index, Index, Index, Value), Index, Reads},
	ExnParts:    {"exnParts", takes(Value, Special, Special, Special, Special), None, Reads | Writes},
	ExnNumber:   {"exnNumber", takes(Value, Index), Index, Reads | Writes},
	Duplicate:   {"duplicate", takes(Value), Value, Reads | Fresh},
	Refuse:      {"refuse", takes(Sequence), Value, Writes},
	TagOf:       {"tagOf", takes(Value), Index, Reads},
	FieldCount:  {"fieldCount", takes(Value), Index, Reads},
	FieldOf:     {"fieldOf", takes(Value, Index), Value2, Partial | Reads},
	Coerce:      {"coerce", takes(Value), Value2, 0},

	Capture: {"capture", nil, Sequence, Reads | Writes | Fresh | Raw | Collects},
	Suspend: {"suspend", nil, Sequence, Reads | Writes | Fresh | Raw | Collects},
	Switch:  {"switch", takes(Sequence), Sequence, Reads | Writes | Fresh | Raw | Collects},
	Poll:    {"poll", nil, None, Reads | Writes | Collects},

	Entry:       {"entry", takes(Value), Index, Writes},
	Cast:        {"cast", takes(Value), Value2, 0},
	Unreachable: {"unreachable", nil, Value, Writes},

	// The effects of these depend on the type, field, global or function: see Program.Effects in ssa/ir.
	New:       {"new", takes(Special), Special, 0},
	Get:       {"get", takes(Special), Special, Partial},
	Set:       {"set", takes(Special), None, Writes},
	GlobalGet: {"globalGet", takes(Special), Special, Partial},
	GlobalSet: {"globalSet", takes(Special), None, Writes},
	Guard:     {"guard", takes(Bool, Value), None, Writes},
	CCall:     {"cCall", takes(Special), Special, Partial | Reads | Writes | Raw},
	Address:   {"address", nil, Index, 0},
	Count:     {"count", takes(Index), None, Writes},
	NoteRaise: {"noteRaise", nil, None, Writes},

	HeapShort:      {"heapShort", takes(Index), Bool, Reads},
	CollectNursery: {"collectNursery", takes(Index), None, Reads | Writes | Collects},
	PollDue:        {"pollDue", nil, Bool, Reads},
	ArrayFits:      {"arrayFits", takes(Index, Sequence), Bool, Reads},
	ArrayNewSlow:   {"arrayNewSlow", takes(Index), Sequence, Partial | Fresh | Collects},
	Save:           {"save", takes(Value), None, Writes},
	Reload:         {"reload", nil, Value, Partial | Reads},
	Frame:          {"frame", takes(Special), None, Writes},
	Link:           {"link", takes(Value, Index, Value), None, Writes},
	RegionMark:     {"regionMark", nil, Index, Reads},
	RegionRelease:  {"regionRelease", takes(Index), None, Writes},
	RegionEpoch:    {"regionEpoch", nil, Index, Reads},
	RegionForget:   {"regionForget", takes(Index), None, Writes},
	CountStack:     {"countStack", takes(Index), None, Writes},
	Sample:         {"sample", takes(Value, Index, Index), None, Writes},
	SampleRelease:  {"sampleRelease", takes(Index), None, Writes},
}
