package driver

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// cleanUpTime is how long an interrupt waits for the command to tidy up. Only a blocked write takes so long.
const cleanUpTime = 2 * time.Second

var errInterrupted = errors.New("interrupted")

// interrupts ends the command on a signal: at once while it only computes, and otherwise as soon as it has
// removed its temporary files. A nil one catches nothing.
type interrupts struct {
	context    context.Context // done once a signal has come
	tidy       sync.Mutex      // held while there are temporary files
	holds      int
	workFolder atomic.Pointer[string]
}

// catchInterrupts watches for signals until stop is called.
func (c *compilation) catchInterrupts() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	in, signals, ended := &interrupts{context: ctx}, make(chan os.Signal, 1), make(chan struct{})
	c.interrupts = in
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		defer close(ended)
		defer cancel()
		if caught, ok := <-signals; ok {
			var orphans []int
			if folder := in.workFolder.Load(); folder != nil {
				orphans = startedByTools(*folder)
			}
			cancel() // which kills the tools themselves
			for _, orphan := range orphans {
				_ = syscall.Kill(orphan, syscall.SIGKILL)
			}
			time.AfterFunc(cleanUpTime, func() {
				if folder := in.workFolder.Load(); folder != nil {
					_ = os.RemoveAll(*folder)
				}
				dieOf(caught)
			})
			in.tidy.Lock()
			c.progress.stop()
			c.conclude(errInterrupted)
			dieOf(caught)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		<-ended // never, after a signal, so the errors that it caused are not printed
		c.interrupts = nil
	}
}

// dieOf ends the process by the signal itself, which is how a shell or make knows to stop too.
func dieOf(caught os.Signal) {
	number := caught.(syscall.Signal)
	signal.Reset(caught)
	_ = syscall.Kill(os.Getpid(), number)
	time.Sleep(time.Second) // the first process of a container is immune
	os.Exit(128 + int(number))
}

// hold delays the end of the process until release is called. The context says when to hurry.
// Holds may nest, and are all taken by one goroutine.
func (in *interrupts) hold() (ctx context.Context, release func()) {
	if in == nil {
		return context.Background(), func() {}
	}
	if in.holds++; in.holds == 1 {
		in.tidy.Lock()
	}
	return in.context, func() {
		if in.holds--; in.holds == 0 {
			in.tidy.Unlock()
		}
	}
}

// makeWorkFolder gives a temporary folder, which is removed by remove or by an interrupt.
func (in *interrupts) makeWorkFolder() (ctx context.Context, folder string, remove func(), err error) {
	ctx, release := in.hold()
	if folder, err = os.MkdirTemp("", "basalt-"); err != nil {
		release()
		return nil, "", nil, temporaryFolderError(err)
	}
	if in != nil {
		in.workFolder.Store(&folder)
	}
	// A message to a closed pipe would end the process, and leave the folder.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	return ctx, folder, func() {
		_ = os.RemoveAll(folder)
		signal.Stop(brokenPipes)
		release()
	}, nil
}
