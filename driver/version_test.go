package driver

import (
	"runtime/debug"
	"testing"
)

func TestVersionSaysOnlyWhatWasRecorded(t *testing.T) {
	const commit = "build\tvcs.revision=0123456789abcdef0123\nbuild\tvcs.time=2026-03-04T05:06:07Z\n"
	for settings, want := range map[string]string{
		"":                                     "commit not recorded",
		commit + "build\tvcs.modified=false\n": "commit 0123456789ab of 2026-03-04",
		commit + "build\tvcs.modified=true\n":  "commit 0123456789ab of 2026-03-04, with local changes",
	} {
		info, err := debug.ParseBuildInfo("build\tGOOS=linux\nbuild\tGOARCH=arm64\n" + settings)
		if err != nil {
			t.Fatal(err)
		}
		info.GoVersion = "go1.26.8"
		if got, want := describeBuild(info), "basalt "+Version+" ("+want+"; go1.26.8 linux/arm64)\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
