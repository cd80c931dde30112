package driver

import "basalt/llvmgen"

// level is what -O0, -O1 or -O2 chooses. A program means the same at each.
type level struct {
	skipped []string // the optional passes that do not run, unless -enable-pass names them
	effort  llvmgen.Effort
}

// levels keeps, even for -O0, the passes that save LLVM more time than they take.
func levels() [3]level {
	growing := []string{"inline-recursive", "near-raises", "late-wraps", "hoist-checks"}
	return [3]level{
		{append([]string{"specialize", "inline", "loop-constructions", "escape-stack", "escape-region", "inline-refs", "flatten-large", "sink"}, growing...), llvmgen.Quick},
		{append([]string{"inline"}, growing...), llvmgen.Plain},
		{nil, llvmgen.Full},
	}
}
