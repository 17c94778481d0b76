//go:build linux

package speed

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

// cost is what one run takes.
type cost struct {
	time      time.Duration
	megabytes float64 // at the peak
}

func (c cost) report(b *testing.B) cost {
	b.ReportMetric(float64(c.time), "ns/op")
	b.ReportMetric(c.megabytes, "peak-MB")
	return c
}

// String gives the time to two figures, which is as well as it repeats.
func (c cost) String() string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", c.time.Seconds()*1000), 64) // it was just printed
	if rounded >= 1000 {
		return fmt.Sprintf("%g s, %.0f MB", rounded/1000, c.megabytes)
	}
	return fmt.Sprintf("%g ms, %.0f MB", rounded, c.megabytes)
}

func perLoop(b *testing.B) time.Duration { return b.Elapsed() / time.Duration(b.N) }

// peakOf returns the most memory that a process has held, in MB.
func peakOf(tb testing.TB, pid int) (megabytes float64) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	check(tb, err)
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	check(tb, failure(fmt.Sscan(rest, &megabytes)))
	return megabytes / 1024
}

// atEachSize runs a benchmark for each size, and returns their cells.
func atEachSize(b *testing.B, name string, measure func(*testing.B, size) cost) (cells []string) {
	for _, s := range sizes {
		b.Run(strings.ReplaceAll(name, "`", "")+"/"+s.String(), func(b *testing.B) { cells = append(cells, measure(b, s).String()) })
	}
	return cells
}
