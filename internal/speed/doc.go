// Package speed holds only benchmarks. They time every command and method through
// the command line, the library and the page, on inputs of three sizes, and can
// rewrite the timings in docs/benchmarks.md. They need Linux, GNU time, PLEAT_DATA
// and the binary that `make build` leaves.
package speed
