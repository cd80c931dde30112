package llvmgen

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"basalt/internal/target"
)

// machine is what is particular to a processor. runtime/c/machine_ARCH.h is the other half.
type machine struct {
	// mlConvention must pass and return this many values in the same registers, so that the allocation
	// pointer and the root stack stay put from call to call, and nothing goes on the native stack.
	mlConvention                 enum.CallingConv
	wordRegisters, realRegisters int
	// mlAttributes go on every ML function and every call of one.
	mlAttributes []ir.FuncAttribute

	slowPathConvention enum.CallingConv

	// An address is in the nursery if its bits from areaShift up are nurseryArea.
	areaShift, nurseryArea int64
}

func machineOf(m target.Machine) *machine {
	if m == target.ARM64Linux {
		return arm64()
	}
	return amd64()
}

// amd64 has callees save no registers, so a raise has nothing to restore but the stack pointer; and then
// there can be no frame pointer to realign by.
func amd64() *machine {
	return &machine{
		mlConvention: enum.CallingConvX86RegCall, wordRegisters: 11, realRegisters: 16,
		mlAttributes:       []ir.FuncAttribute{enum.FuncAttrNoUnwind, ir.AttrString("no_callee_saved_registers"), ir.AttrString("no-realign-stack")},
		slowPathConvention: enum.CallingConvPreserveAll,
		areaShift:          40, nurseryArea: 0x20,
	}
}

// arm64 keeps C's callee-saved registers, which the runtime's stubs save for handlers and captured stacks.
// LLVM has preserve_all there only from version 17, and preserve_none from 19.
func arm64() *machine {
	return &machine{
		mlConvention: enum.CallingConvFast, wordRegisters: 8, realRegisters: 8,
		mlAttributes:       []ir.FuncAttribute{enum.FuncAttrNoUnwind},
		slowPathConvention: enum.CallingConvPreserveMost,
		areaShift:          35, nurseryArea: 1,
	}
}
