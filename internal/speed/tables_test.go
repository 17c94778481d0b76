//go:build linux

package speed

import (
	"flag"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"pleat/internal/atomicfile"
)

var page = flag.String("page", "", "rewrite the tables of timings in this Markdown `file`")

// scratch is the folder of this run's inputs and outputs.
var scratch string

// rows holds the rows of Markdown tables, by each table's first heading.
type rows map[string]string

var tables = rows{}

func (r rows) add(table string, cells ...string) {
	r[table] += "| " + strings.Join(cells, " | ") + " |\n"
}

func code(text string) string { return "`" + text + "`" }

// fill returns a page with these rows in place of those that their tables had.
func (r rows) fill(text string) string {
	var out strings.Builder
	table := "" // the first heading of the table that the line is in
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "|") {
			table = ""
		}
		switch {
		case table == "" && strings.HasPrefix(line, "| "):
			table, _, _ = strings.Cut(line[2:], " |")
		case strings.HasPrefix(line, "|-"):
			line += r[table]
		case r[table] != "":
			continue
		}
		out.WriteString(line)
	}
	return out.String()
}

func TestFillReplacesOnlyMeasuredTables(t *testing.T) {
	const head, other = "Text\n| Call | Time |\n|---|---|\n", "\n| Flag | Meaning |\n|---|---|\n| Call | b |\n"
	measured := rows{}
	measured.add("Call", "new", cost{1234567890, 31.4}.String())
	measured.add("Call", "newer", cost{123456, 0}.String())
	if got := measured.fill(head + "| old | 1 |\n" + other); got != head+"| new | 1.2 s, 31 MB |\n| newer | 0.12 ms, 0 MB |\n"+other {
		t.Errorf("got %q", got)
	}
}

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "pleat-speed"); err != nil {
		log.Fatal(err)
	}
	passed := m.Run() == 0
	if err = os.RemoveAll(scratch); err == nil && passed && *page != "" {
		err = rewrite(*page)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func rewrite(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error { return failure(io.WriteString(w, tables.fill(string(text)))) })
}
