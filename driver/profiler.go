package driver

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"basalt/driver/prof"
	"basalt/rssa"
	"basalt/runtime"
	"basalt/ssa/profile"
)

// This file holds -profile, and "basalt prof". The profiles that steer the optimizer are in profile.go.

// profileKind is the operand of -profile. It is empty for none.
type profileKind string

const (
	timeProfile  profileKind = "time"
	allocProfile profileKind = "alloc"
	heapProfile  profileKind = "heap"
	countProfile profileKind = "count"
)

func (o *options) setProfile(kind string) error {
	switch o.profile = profileKind(kind); kind {
	case "time", "alloc", "heap", "count":
	case "time-field", "time-label": // MLton's two ways to profile time
		o.profile = timeProfile
	case "no", "call", "drop", "label": // none of MLton's others writes a profile
		o.profile = ""
	default:
		return errors.New("expected time, alloc, heap, count or no")
	}
	return nil
}

// hidesCalls reports whether a pass would remove calls before -profile count sees them. SSA inlines them later.
func (o *options) hidesCalls(p *pass) bool {
	return o.profile == countProfile && slices.Contains([]string{"inline-tiny", "inline-once"}, p.name)
}

func (c *compilation) countSource() error {
	if c.profile != countProfile {
		return nil
	}
	if c.profileGenerate {
		return errors.New("-profile count and -profile-generate cannot go together")
	}
	var counters []runtime.Counted
	for _, counted := range profile.InstrumentSource(c.ssa) {
		counters = append(counters, runtime.Counted{At: runtime.Place(counted.At), Callee: runtime.Place(counted.Callee), Way: counted.Way})
	}
	c.job.GeneratedC = append(c.job.GeneratedC, runtime.CountProfilerSource(counters)...)
	return nil
}

func (c *compilation) addSampling() error {
	c.debugInfo = c.debugInfo || c.profile != "" && c.profile != countProfile // to name the frames
	switch c.profile {
	case timeProfile:
		c.job.GeneratedC = append(c.job.GeneratedC, runtime.TimeProfilerSource()...)
	case allocProfile, heapProfile:
		types := rssa.SampleAllocations(c.rssa, c.profile == heapProfile)
		c.job.GeneratedC = append(c.job.GeneratedC, runtime.MemoryProfilerSource(string(c.profile), types)...)
	}
	return nil
}

// profCommand is a parsed "basalt prof".
type profCommand struct {
	prof.Options
	files        []string
	page         string
	noOpen, help bool
}

func (c *profCommand) flags() []flag {
	return []flag{
		{"-value", "NAME", "show another of the profile's values, such as alloc_objects or branches", store(&c.Value)},
		{"-top", "N", "print so many rows in each table (default 10)", number(&c.Top)},
		{"-library", "", "do not charge library code to the line that called it", turnOn(&c.Library)},
		{"-output", "FILE", "name the flame graph (default: the profile's name, with .html)", store(&c.page)},
		{"-no-open", "", "do not open the flame graph", turnOn(&c.noOpen)},
		{"-help", "", "print this text", turnOn(&c.help)},
	}
}

func (c *compilation) showProfile(args []string, stdout io.Writer) (err error) {
	command := &profCommand{Options: prof.Options{Top: 10}}
	for len(args) > 0 {
		if !strings.HasPrefix(args[0], "-") {
			command.files, args = append(command.files, args[0]), args[1:]
		} else if args, err = takeFlag(command.flags(), args); err != nil {
			return err
		}
	}
	if command.help {
		say(stdout, "usage: basalt prof [flags] FILE\n\nflags:\n")
		for _, f := range command.flags() {
			say(stdout, "  %-16s%s\n", f.name+" "+f.operand, f.help)
		}
		return nil
	}
	if len(command.files) != 1 {
		return errors.New("basalt prof takes one profile, such as basalt.time.pprof")
	}
	return command.show(command.files[0], c, stdout)
}

func (c *profCommand) show(file string, session *compilation, stdout io.Writer) error {
	p, err := prof.Read(file, c.Options)
	if err != nil {
		return err
	}
	if err := printResult(stdout, p.Tables()); err != nil {
		return err
	}
	if c.page == "" {
		c.page = strings.TrimSuffix(file, ".pprof") + ".html"
	}
	if sameFileAmong(c.files, c.page) != "" {
		return fmt.Errorf("the flame graph would overwrite the profile %s", file)
	}
	if name := sameFileAmong(p.Files(), c.page); name != "" {
		return fmt.Errorf("the flame graph would overwrite the source file %s", name)
	}
	if err := checkIsNoSource(c.page); err != nil {
		return err
	}
	if err := session.replace(c.page, 0o666, p.WriteFlameGraph); err != nil {
		return err
	}
	say(stdout, "\nThe flame graph is in %s\n", c.page)
	if !c.noOpen && hasScreen(stdout) {
		path, err := filepath.Abs(c.page)
		if err = errors.Join(err, exec.Command("xdg-open", path).Start()); err != nil {
			say(session.stderr, "basalt: warning: cannot open the flame graph: %v\n", err)
		}
	}
	return nil
}

// hasScreen reports whether a person is there to look at a page.
func hasScreen(stdout io.Writer) bool {
	file, isFile := stdout.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
}
