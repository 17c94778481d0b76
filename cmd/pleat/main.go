// Pleat estimates protein secondary structure from circular dichroism spectra
// and from sequence, compares the two, and scores any method.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"pleat/internal/atomicfile"
)

func main() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		// Every file is written atomically, so stopping at once loses nothing saved.
		received := <-signals
		atomicfile.Abandon()
		os.Exit(128 + int(received.(syscall.Signal)))
	}()
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.run(context.Background(), os.Args[1:]))
}
