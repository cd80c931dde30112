package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"basalt/internal/source"
	"basalt/tests/expect"
	"basalt/tests/suite"
)

// judgeFile prints a line for each group of an expect test: its verdict, a tab, and any error.
func judgeFile(name string, stdout io.Writer) error {
	debug.SetMaxStack(256 << 20)
	file, err := source.Read(name)
	if err != nil {
		return err
	}
	session := expect.NewSession()
	for _, group := range expect.Groups(file) {
		verdict, message := judgeGroup(session, group)
		_, _ = fmt.Fprintf(stdout, "%s\t%s\n", verdict, strings.ReplaceAll(message, "\n", " "))
	}
	return nil
}

func judgeGroup(session *expect.Session, group expect.Group) (verdict expect.Verdict, message string) {
	defer func() {
		if cause := recover(); cause != nil {
			verdict, message = expect.Unjudged, fmt.Sprint("panic: ", cause)
		}
	}()
	return session.Judge(group)
}

// checkExpectTests judges each file in a process of its own, so that a hang or a crash costs only that file.
func checkExpectTests(ctx context.Context, programs []suite.Program, timeout time.Duration, verbose bool, stdout io.Writer) (failed int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	counts := map[expect.Verdict]int{}
	for _, program := range programs {
		file, err := source.Read(program.Path())
		if err != nil || !strings.Contains(file.Text, "%%expect") {
			continue
		}
		bounded, cancel := context.WithTimeout(ctx, timeout)
		output, ending := exec.CommandContext(bounded, self, "-judge", program.Path()).Output()
		if cancel(); ctx.Err() != nil {
			return failed, ctx.Err()
		}
		lines := strings.Split(string(output), "\n")
		for i, group := range expect.Groups(file) {
			word, message := string(expect.Unjudged), fmt.Sprint("the checker ended: ", ending)
			if i < len(lines)-1 {
				word, message, _ = strings.Cut(lines[i], "\t")
			}
			verdict := expect.Verdict(word)
			counts[verdict]++
			wrong := verdict != expect.Agreed && verdict != expect.OutOfScope
			if wrong {
				failed++
			}
			if wrong || verbose {
				_, _ = fmt.Fprintf(stdout, "%s:%d: %s\n", program.Path(), group.Line, strings.TrimSuffix(word+": "+message, ": "))
			}
		}
	}
	if len(counts) == 0 {
		return 0, fmt.Errorf("none of the %d programs is an expect test", len(programs))
	}
	var totals []string
	for _, verdict := range []expect.Verdict{expect.Agreed, expect.WronglyRejected, expect.WronglyAccepted, expect.Unjudged, expect.OutOfScope} {
		totals = append(totals, fmt.Sprint(counts[verdict], " ", verdict))
	}
	_, err = fmt.Fprintln(stdout, strings.Join(totals, ", "))
	return failed, err
}
