package driver

import (
	"fmt"
	"runtime/debug"
)

// Version is the release that this source is, or that it follows.
const Version = "0.1.0"

func versionText() string {
	info, _ := debug.ReadBuildInfo()
	return describeBuild(info)
}

// describeBuild names a commit only if the Go tool recorded one, which it does when it builds in a git checkout.
func describeBuild(info *debug.BuildInfo) string {
	if info == nil {
		return "basalt " + Version + " (commit not recorded)\n"
	}
	settings := BuildSettings(info)
	source := "commit not recorded"
	if commit := settings["vcs.revision"]; commit != "" {
		source = fmt.Sprintf("commit %.12s of %.10s", commit, settings["vcs.time"])
		if settings["vcs.modified"] == "true" {
			source += ", with local changes"
		}
	}
	return fmt.Sprintf("basalt %s (%s; %s %s/%s)\n", Version, source, info.GoVersion, settings["GOOS"], settings["GOARCH"])
}

// BuildSettings gives what the Go tool recorded in a binary, by key.
func BuildSettings(info *debug.BuildInfo) map[string]string {
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	return settings
}
