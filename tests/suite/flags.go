package suite

import (
	"errors"
	"flag"
	"regexp"
	"time"
)

// Options are the settings that the check and bench commands share.
type Options struct {
	BuildTimeout time.Duration

	filter                  Filter
	compiler, compilerFlags string
	timeout                 time.Duration
	memoryMB                int64
}

// NewOptions declares the shared flags. [Options.Programs] parses them.
func NewOptions(flags *flag.FlagSet, defaults Limits) *Options {
	o := &Options{}
	flags.StringVar(&o.compiler, "compiler", "bin/basalt", "compiler `command`; without {exe} and {src} in it, \"-output {exe} {src}\" is added")
	flags.StringVar(&o.compilerFlags, "flags", "", "further `flags` for that compiler")
	RegexpFlag(flags, &o.filter.Run, "run", "take only the programs whose name matches `regexp`")
	RegexpFlag(flags, &o.filter.Skip, "skip", "leave out the programs whose name matches `regexp`")
	flags.StringVar(&o.filter.Extension, "ext", "", "take only the programs with this `extension`; without it, the .ml twin of an .sml is left out")
	flags.DurationVar(&o.BuildTimeout, "build-timeout", 10*time.Minute, "time allowed for one build")
	flags.DurationVar(&o.timeout, "timeout", defaults.Time, "time allowed for one run")
	flags.Int64Var(&o.memoryMB, "memory", defaults.Memory/Megabyte, "resident `megabytes` allowed to one run; 0 for no bound")
	return o
}

// Programs parses args, and returns the selected programs of the folders named.
func (o *Options) Programs(flags *flag.FlagSet, args []string) ([]Program, error) {
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() == 0 {
		flags.Usage()
		return nil, errors.New("no folder given")
	}
	return Find(o.filter, flags.Args()...)
}

// Selects reports whether -run and -skip admit a name.
func (o *Options) Selects(name string) bool { return o.filter.admits(name) }

// Compiler returns the command that -compiler and -flags make up.
func (o *Options) Compiler() (Command, error) {
	command, err := ParseCommand(o.compiler)
	if err != nil {
		return nil, err
	}
	flags, err := SplitWords(o.compilerFlags)
	return command.With(flags...), err
}

// Limits returns the bounds on one run.
func (o *Options) Limits() Limits {
	return Limits{Time: o.timeout, Memory: o.memoryMB * Megabyte}
}

// RegexpFlag declares a flag that sets target, which stays nil without it.
func RegexpFlag(flags *flag.FlagSet, target **regexp.Regexp, name, usage string) {
	flags.Func(name, usage, func(pattern string) (err error) {
		*target, err = regexp.Compile(pattern)
		return err
	})
}
