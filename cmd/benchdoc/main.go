// Benchdoc reruns the benchmarks that a Markdown page lists, and rewrites their figures.
//
//	benchdoc PLEAT PAGE
//
// It fills each table whose first heading is `pleat bench`. A row's first cell
// gives the arguments, in which $VARIABLES are expanded, and each further
// heading names a metric of the last method that they score.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"pleat/internal/atomicfile"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: benchdoc PLEAT PAGE")
	}
	page, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	rewritten, err := rewrite(string(page), func(arguments string) ([]byte, error) {
		log.Print(arguments)
		cmd := exec.Command(os.Args[1], strings.Fields("bench "+os.ExpandEnv(arguments)+" --format tsv")...)
		cmd.Stderr = os.Stderr
		return cmd.Output()
	})
	if err == nil {
		err = atomicfile.Write(os.Args[2], func(w io.Writer) error {
			_, err := io.WriteString(w, rewritten)
			return err
		})
	}
	if err != nil {
		log.Fatal(err)
	}
}

func rewrite(page string, bench func(arguments string) (tsv []byte, err error)) (string, error) {
	var out strings.Builder
	var metrics []string // of the table that the line is in
	for line := range strings.Lines(page) {
		cells := strings.Split(strings.Trim(strings.ReplaceAll(line, "`", ""), "| \n"), " | ")
		switch {
		case !strings.HasPrefix(line, "|"):
			metrics = nil
		case cells[0] == "pleat bench":
			metrics = cells[1:]
		case metrics != nil && strings.HasPrefix(line, "| `"):
			tsv, err := bench(cells[0])
			if err != nil {
				return "", fmt.Errorf("%s: %w", cells[0], err)
			}
			figures := parse(tsv)
			line = "| `" + cells[0] + "` |"
			for _, metric := range metrics {
				if value, err := strconv.ParseFloat(figures[metric], 64); err == nil {
					line += fmt.Sprintf(" %.3f |", value)
				} else {
					line += " – |"
				}
			}
			line += "\n"
		}
		out.WriteString(line)
	}
	return out.String(), nil
}

// parse returns the last method's value of each metric.
func parse(tsv []byte) map[string]string {
	figures, method := map[string]string{}, ""
	for row := range bytes.Lines(tsv) {
		cells := strings.Split(string(row), "\t")
		if len(cells) < 4 || strings.Contains(cells[0], " - ") { // a paired difference
			continue
		}
		if cells[0] != method {
			figures, method = map[string]string{}, cells[0]
		}
		figures[cells[2]] = cells[3]
	}
	return figures
}
