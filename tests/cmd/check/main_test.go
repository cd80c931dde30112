package main

import (
	"slices"
	"strings"
	"testing"

	"basalt/tests/suite"
	"basalt/tests/suite/suitetest"
)

func TestCommand(t *testing.T) {
	compiler := suitetest.Compiler(t)
	folder := suitetest.Folder(t, map[string]string{
		"bad.sml": "echo 2", "bad.out": "1\n",
		"good.sml": "echo $flags $1", "good.out": "-a -b one word\n",
	})
	passing := []string{"-flags", "-a", "-flags-for", "good=-b", "-args", "'one word'"}
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{slices.Concat(passing, []string{"-j", "2", "-v", folder}), 1, "ok   " + folder + "/good.sml\n1 passed, 1 failed\n"},
		{slices.Concat(passing, []string{"-skip", "bad", folder}), 0, "1 passed, 0 failed\n"},
		{[]string{"-mode", "reject", "-run", "good", folder}, 1, "good.sml: accepted\n0 passed, 1 failed\n"},
		{[]string{"-mode", "guess", folder}, 2, "want out, ok, reject, reference or expect\n"},
		{[]string{"-j", "0", folder}, 2, "at least 1\n"},
		{nil, 2, "no folder given\n"},
	} {
		var output strings.Builder
		status := suite.Main("check", run, append([]string{"-compiler", compiler}, c.args...), &output, &output)
		if status != c.status || !strings.HasSuffix(output.String(), c.want) {
			t.Errorf("%q: status %d, output\n%swant status %d and the ending\n%s", c.args, status, &output, c.status, c.want)
		}
	}
}
