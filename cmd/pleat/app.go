package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/report"
)

// app is one run of the program: its streams, its global flags, and whether
// any record has failed.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	threads        int
	seed           uint64
	quiet          bool

	mutex     sync.Mutex
	skipped   atomic.Bool   // a record failed while the rest went on
	inputs    []fs.FileInfo // files read, which no output may replace
	stdinUsed bool
}

// usageError is a fault in the command line, as opposed to one in the input.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// run returns the exit status: 0, 1 for bad input, or 2 for bad usage.
func (a *app) run(ctx context.Context, args []string) int {
	root := a.newRootCommand()
	root.SetArgs(args)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	parsed := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if a.threads < 1 {
			return fmt.Errorf("--threads is %d; want 1 or more", a.threads)
		}
		a.threads = min(a.threads, 4*runtime.NumCPU())
		runtime.GOMAXPROCS(min(a.threads, runtime.GOMAXPROCS(0)))
		err := checkFlags(cmd)
		parsed = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err != nil && (misused || !parsed || errors.Is(err, analysis.ErrUnknownMethod)):
		a.say("pleat: %v\nSee '%s --help'.", err, cmd.CommandPath())
		return 2
	case err != nil:
		a.say("pleat: %v", err)
		return 1
	case a.skipped.Load():
		return 1
	}
	return 0
}

func (a *app) say(format string, args ...any) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		fmt.Fprintln(a.stderr, report.Printable(line))
	}
}

// note tells the user something that --quiet suppresses.
func (a *app) note(format string, args ...any) {
	if !a.quiet {
		a.say("pleat: "+format, args...)
	}
}

func (a *app) warn(message string) { a.note("warning: %s", message) }

// skip reports bad records of a batch. The rest go on, and the exit status is 1.
func (a *app) skip(errs ...error) {
	for _, err := range errs {
		a.say("pleat: %v", err)
		a.skipped.Store(true)
	}
}

// open returns a file, or standard input for "-".
func (a *app) open(path string) (io.ReadCloser, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if path == "-" {
		if a.stdinUsed {
			return nil, usagef("standard input can be read only once")
		}
		a.stdinUsed = true
		if file, ok := a.stdin.(*os.File); ok {
			if info, err := file.Stat(); err == nil {
				a.inputs = append(a.inputs, info)
			}
		}
		return io.NopCloser(a.stdin), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%s is a folder; name the files in it", path)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	a.inputs = append(a.inputs, info)
	return file, nil
}

// read parses a whole file.
func read[T any](a *app, path string, parse func(r io.Reader, name string) (T, error)) (T, error) {
	file, err := a.open(path)
	if err != nil {
		var none T
		return none, err
	}
	defer file.Close()
	return parse(file, displayName(path))
}

func displayName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}
