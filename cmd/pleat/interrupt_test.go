//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Each command is left waiting for the rest of its input when the signal comes.
func TestASignalLeavesTheOldOutputAndNothingElse(t *testing.T) {
	for line, signal := range map[string]syscall.Signal{
		"predict - --method gor1 -o kept": syscall.SIGINT,
		"membrane - -o kept":              syscall.SIGTERM,
		"train gor1 --data - -o kept":     syscall.SIGINT,
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "kept"), []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), "pleat", strings.Fields(line)...)
		cmd.Dir = dir
		stdin, err := cmd.StdinPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// This is more than a pipe holds, so the write returns only once the command is reading.
		if _, err := io.WriteString(stdin, strings.Repeat(">a\nMKVLEGRDWYIFPQ\nCHHHHCCCEEEECC\n", 8000)); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait() // the status is checked below
		kept, _ := os.ReadFile(filepath.Join(dir, "kept"))
		if entries, _ := os.ReadDir(dir); cmd.ProcessState.ExitCode() != 128+int(signal) || string(kept) != "old" || len(entries) != 1 {
			t.Errorf("%s: %v, with %q in the output and %d files", line, cmd.ProcessState, kept, len(entries))
		}
	}
}
