package driver

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"basalt/rssa/report"
)

const packingProgram = "testdata/packing.sml"

func packingFile(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "my plan")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestPackingPlaces(t *testing.T) {
	for _, c := range []struct {
		text, level string
		want        []string
	}{
		{"", "-O2", []string{"Tree.grow#1 heap", "Tree.keep#1 heap", "probe#1 stack", "table#1 heap"}},
		{"trees: Tree, probe\nold: Tree.keep#1\nrows: table", "-O2", []string{"Tree.grow#1 packed trees", "Tree.keep#1 old", "probe#1 packed trees", "table#1 packed rows"}},
		{"heap: probe#1", "-O2", []string{"Tree.grow#1 heap", "Tree.keep#1 heap", "probe#1 heap", "table#1 heap"}},
		{"stack: probe#1\ntrees: Tree.keep#1", "-O0", []string{"Tree.grow#1 heap", "Tree.keep#1 packed trees", "probe#1 stack"}},
	} {
		allocations, _ := reportOn(t, packingProgram, c.level, "-packing", packingFile(t, c.text))
		var got []string
		for _, f := range allocations.Functions {
			for _, a := range f.Allocations {
				if strings.HasPrefix(a.Position, packingProgram) && a.Placement != report.Registers {
					got = append(got, strings.TrimSpace(a.ID+" "+string(a.Placement)+" "+a.Group))
				}
			}
		}
		got = slices.DeleteFunc(slices.Compact(got), func(fate string) bool {
			return !slices.ContainsFunc(c.want, func(want string) bool { return strings.Fields(want)[0] == strings.Fields(fate)[0] })
		})
		if !slices.Equal(got, c.want) {
			t.Errorf("%q:\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

// What must stay in the heap, or may stay in the remembered set, has no region around it.
func TestPackingAndRegions(t *testing.T) {
	source := filepath.Join(t.TempDir(), "scratch.sml")
	const text = `fun upto 0 = [] | upto n = n :: upto (n - 1)
fun loop (0, sum) = sum | loop (n, sum) = loop (n - 1, sum + foldl op+ 0 (upto n))
val () = print (Int.toString (loop (100 + length (CommandLine.arguments ()), 0)))`
	if err := os.WriteFile(source, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	plain, _ := reportOn(t, source)
	forced, _ := reportOn(t, source, "-packing", packingFile(t, "heap: upto"))
	if before, after := fatesAt(plain, source, 1), fatesAt(forced, source, 1); !slices.Contains(before, "region 16") || !slices.Contains(after, "heap 16") {
		t.Errorf("the cells are in %q, and then in %q", before, after)
	}
	for place, want := range map[string]bool{"cells": true, "old": false, "heap": false} {
		output := filepath.Join(t.TempDir(), "program")
		if status := Main([]string{"-packing", packingFile(t, place+": upto"), "-keep", "rssa", "-stop", "rssa", "-output", output, source}, os.Stdout, os.Stderr); status != success {
			t.Fatal(status)
		}
		if got := strings.Contains(readFile(t, output+".rssa"), "regionRelease"); got != want {
			t.Errorf("in %s, a region: %v", place, got)
		}
	}
}

func TestPackingErrors(t *testing.T) {
	for _, c := range []struct {
		text   string
		status int
		want   []string // in order
	}{
		{"stack: Tree.keep, Tree.grow#1, table, probe, swap", userError, []string{
			"plan:1:19: error: Tree.grow#1 cannot be on the stack: it may outlive its frame", "then returned from Tree.grow",
			"plan:1:8: error: Tree.keep#1 cannot be on the stack", "packing.sml:10:24", "then stored in the global kept",
			"table#1 cannot be on the stack: it is an array"}},
		{"a: Tree.grow#7, Tree.gorw, grow#1\nb: zzzzzz\nb: Tree.gorw\nc", userError, []string{
			"plan:3:4: error: Tree.gorw is in both a and b", "plan:4:1: error: this line has no colon",
			"plan:1:4: error: there is no allocation Tree.grow#7", "packing.sml:9:16", "the nearest is Tree.grow#1",
			"there is no function Tree.gorw", "the nearest is Tree.grow\n", "no allocation grow#1", "the nearest is Tree.grow#1",
			"plan:2:4: error: there is no function zzzzzz", "-keep allocs lists"}},
		{"a: swap", success, []string{"plan:1:4: warning: swap builds no object"}},
	} {
		var stderr strings.Builder
		status := Main([]string{"-packing", packingFile(t, c.text), "-stop", "rssa", "-output", filepath.Join(t.TempDir(), "program"), packingProgram}, &stderr, &stderr)
		for i, part := range c.want {
			c.want[i] = regexp.QuoteMeta(part)
		}
		if status != c.status || !regexp.MustCompile("(?s)"+strings.Join(c.want, ".*")).MatchString(stderr.String()) {
			t.Errorf("%q ended with %d:\n%s", c.text, status, &stderr)
		}
	}
}
