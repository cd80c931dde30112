package driver

import (
	"slices"

	"basalt/internal/tuning"
)

// Usage describes the command line, for -help, the man page and shell completion.
type Usage struct {
	Commands                     []Command
	Flags, Thresholds, ProfFlags []FlagUsage
}

// Command is one form of the command line. The plain one has no name.
type Command struct{ Name, Operands, Help string }

// FlagUsage describes a flag.
type FlagUsage struct {
	Name, Operand, Help string
	Choices             []string // the usual operands, if they are few
}

func commands() []Command {
	return []Command{
		{"", "[flags] FILE [.c, .o and .a files]", "write an executable"},
		{"run", "[flags] FILE [arguments]", "compile the program and run it"},
		{"check", "[flags] FILE", "only report errors and warnings"},
		{"prof", "[flags] FILE", "show a profile; see basalt prof -help"},
		{"doctor", "[-cc COMPILER]", "check the tools that basalt needs"},
		{"clean", "", "empty the cache of compiled objects"},
	}
}

// Describe gives the usage that the tables of flags imply.
func Describe() Usage {
	return Usage{
		Commands:   commands(),
		Flags:      describeFlags(new(options).flags()),
		Thresholds: describeFlags(thresholdFlags(tuning.Defaults())),
		ProfFlags:  describeFlags(new(profCommand).flags()),
	}
}

func describeFlags(table []flag) (flags []FlagUsage) {
	for _, f := range table {
		flags = append(flags, FlagUsage{f.name, f.operand, f.help, f.choices()})
	}
	return flags
}

func (f flag) choices() []string {
	switch {
	case f.operand == "BOOL":
		return []string{"true", "false"}
	case f.name == "-keep":
		return slices.Concat(stageNames(), reportNames(), []string{"all", "g", "o"})
	case f.name == "-stop":
		return append(stageNames(), "tc", "f", "g", "o")
	}
	return map[string][]string{
		"-color":       {"auto", "always", "never"},
		"-diagnostics": {"text", "json"},
		"-profile":     {string(timeProfile), string(allocProfile), string(heapProfile), string(countProfile)},
		"-show":        {"path-map", "anns"},
	}[f.name]
}
