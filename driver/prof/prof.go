// Package prof shows the profiles that programs write under -profile: as tables, and as a flame graph.
// docs/profiling.md describes both. It imports nothing of basalt.
package prof

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// Options chooses a view of a profile.
type Options struct {
	Value   string // a column of the profile; empty for its main one
	Top     int    // the most rows in a table
	Library bool   // leave library code its own costs
}

// Profile is one column of a profile.
type Profile struct {
	Options
	title   string
	unit    string
	others  []string // the columns not chosen
	total   int64
	samples []sample
}

type sample struct {
	frames []frame // innermost first, and at least one
	value  int64
	label  string // a type, a phase or a way out of a test
}

type frame struct {
	function, file string
	line           int64
}

// collectorRoot is the outermost frame of the collector's samples. runtime/c/profile_time.c agrees.
const collectorRoot = "(collector)"

// isUsers tells the program's own code from the libraries', C and the collector.
func (f frame) isUsers() bool { return f.line > 0 && !strings.HasPrefix(f.file, "$(SML_LIB)") }

func (f frame) position() string {
	if f.line == 0 {
		return f.file
	}
	return fmt.Sprintf("%s:%d", f.file, f.line)
}

// Read reads a file in pprof's format.
func Read(path string, options Options) (*Profile, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the profile: %w", err)
	}
	parsed, err := profile.ParseData(data)
	if err == nil && len(parsed.SampleType) == 0 {
		err = errors.New("it has no values")
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a profile that -profile wrote: %w", path, err)
	}
	var names []string
	for _, column := range parsed.SampleType {
		names = append(names, column.Type)
	}
	options.Value = cmp.Or(options.Value, parsed.DefaultSampleType, names[len(names)-1])
	column := slices.Index(names, options.Value)
	if column < 0 {
		return nil, fmt.Errorf("%s has no value %q; it has %s", path, options.Value, strings.Join(names, ", "))
	}
	p := &Profile{Options: options, title: titleOf(options.Value), unit: parsed.SampleType[column].Unit, others: slices.Delete(names, column, column+1)}
	for _, s := range parsed.Sample {
		if value := s.Value[column]; value > 0 {
			p.total += value
			p.samples = append(p.samples, sample{framesOf(s), value, strings.Join(slices.Concat(s.Label["type"], s.Label["way"]), " ")})
		}
	}
	return p, nil
}

// Files lists the source files in which there are samples.
func (p *Profile) Files() []string {
	files := map[string]bool{}
	for _, s := range p.samples {
		for _, f := range s.frames {
			files[f.file] = true
		}
	}
	return slices.Sorted(maps.Keys(files))
}

func titleOf(column string) string {
	first, _, _ := strings.Cut(column, "_")
	return cmp.Or(map[string]string{
		"cpu": "Processor time", "samples": "Samples", "calls": "Calls", "branches": "Branches taken",
		"alloc": "Allocated", "peak": "Live at the peak", "inuse": "Live after the last major collection",
	}[first], column)
}

func framesOf(s *profile.Sample) (frames []frame) {
	for _, location := range s.Location {
		for _, line := range location.Line {
			frames = append(frames, frame{line.Function.Name, line.Function.Filename, line.Line})
		}
	}
	if frames == nil {
		return []frame{{function: "(unknown)"}}
	}
	return frames
}

// charged gives the frame that answers for a sample, and the library function, if any, that it was calling.
func (p *Profile) charged(s sample) (owner frame, callee string) {
	if i := slices.IndexFunc(s.frames, frame.isUsers); i > 0 && !p.Library {
		for _, f := range slices.Backward(s.frames[:i]) {
			if f.function != "toplevel" { // as which the library's "val sin = _import ..." appears
				return s.frames[i], f.function
			}
		}
		return s.frames[i], ""
	}
	return s.frames[0], ""
}

// amount writes a value in the unit that suits it.
func (p *Profile) amount(value int64) string {
	n := float64(value)
	switch {
	case p.unit == "nanoseconds" && n >= 1e9:
		return fmt.Sprintf("%.2f s", n/1e9)
	case p.unit == "nanoseconds":
		return fmt.Sprintf("%.0f ms", n/1e6)
	case p.unit != "bytes":
		return fmt.Sprint(value)
	case n >= 1<<30:
		return fmt.Sprintf("%.2f GB", n/(1<<30))
	case n >= 1<<20:
		return fmt.Sprintf("%.1f MB", n/(1<<20))
	case n >= 1<<10:
		return fmt.Sprintf("%.1f kB", n/(1<<10))
	}
	return fmt.Sprintf("%d B", value)
}

func (p *Profile) share(value int64) string {
	return fmt.Sprintf("%.1f%%", 100*float64(value)/float64(max(p.total, 1)))
}

// Heading gives the total, and for time the collector's part of it.
func (p *Profile) Heading() string {
	heading := p.title + ": " + p.amount(p.total)
	if p.unit != "nanoseconds" {
		return heading
	}
	phases := map[string]int64{}
	for _, s := range p.samples {
		phases[s.frames[0].function] += s.value
	}
	minor, major := phases["(minor collection)"], phases["(major collection)"]
	return fmt.Sprintf("%s, of which the collector took %s (minor %s, major %s)", heading, p.share(minor+major), p.amount(minor), p.amount(major))
}
