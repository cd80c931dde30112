package driver

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAnInterruptAbandonsAFile(t *testing.T) {
	folder := t.TempDir()
	writeFiles(t, folder, map[string]string{"kept": "old"})
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	c := &compilation{options: &options{}, interrupts: &interrupts{context: ctx}}
	err := c.replace(filepath.Join(folder, "kept"), 0o666, func(w io.Writer) error {
		must(t, printBytes(w, make([]byte, 1<<16)))
		interrupt()
		return printBytes(w, []byte("the rest"))
	})
	text, _ := os.ReadFile(filepath.Join(folder, "kept"))
	if entries, _ := os.ReadDir(folder); !errors.Is(err, context.Canceled) || string(text) != "old" || len(entries) != 1 {
		t.Errorf("got %v, with %.20q in the file and %v in the folder", err, text, entries)
	}
}

// The nodes are the test's own, so that a fault cannot replace the machine's.
func TestADeviceIsWrittenToAndStays(t *testing.T) {
	const null, full = 1<<8 | 3, 1<<8 | 7
	for device, want := range map[int]error{null: nil, full: syscall.ENOSPC} {
		node := filepath.Join(t.TempDir(), "node")
		err := errors.Join(syscall.Mknod(node, syscall.S_IFCHR|0o666, device), os.WriteFile(node, nil, 0o666))
		if err != nil && !errors.Is(err, syscall.ENOSPC) {
			t.Skipf("cannot make a device: %v", err)
		}
		c := &compilation{options: &options{}}
		if err := c.writeText(node, "text"); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		if info, err := os.Stat(node); err != nil || info.Mode()&os.ModeCharDevice == 0 {
			t.Errorf("the device is now %v, %v", info, err)
		}
	}
}
