package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"

	"pleat/internal/atomicfile"
	"pleat/internal/report"
)

// output is a command's --format, -o and --plot.
type output struct {
	app      *app
	formats  []report.Format // the first is the default
	format   report.Format   // settled before the command runs
	path     string
	plotPath string
}

// addOutput gives a command --format and -o, with the table, TSV, JSON and more.
func (a *app) addOutput(cmd *cobra.Command, more ...report.Format) *output {
	o := &output{app: a, formats: append([]report.Format{report.Text, report.TSV, report.JSON}, more...)}
	cmd.Flags().StringVar((*string)(&o.format), "format", "", "one of "+o.formatNames()+" (default: from the extension of -o, else table)")
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE` in place of standard output")
	cmd.PreRunE = func(*cobra.Command, []string) error { return o.settle() }
	return o
}

// withPlot adds --plot.
func (o *output) withPlot(cmd *cobra.Command, what string) *output {
	cmd.Flags().StringVar(&o.plotPath, "plot", "", "draw "+what+" in `FILE` (.svg, .png or .pdf)")
	return o
}

func (o *output) formatNames() string {
	names := make([]string, len(o.formats))
	for i, format := range o.formats {
		names[i] = string(format)
	}
	return strings.Join(names, ", ")
}

func (o *output) settle() error {
	if o.plotPath != "" {
		if _, err := report.ImageFormatOf(o.plotPath); err != nil {
			return usagef("--plot: %w", err)
		}
		if filepath.Clean(o.plotPath) == filepath.Clean(o.path) {
			return usagef("-o and --plot name the same file")
		}
	}
	if o.format = report.Format(strings.ToLower(string(o.format))); o.format == "" {
		extension := strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(o.path), ".gz")), ".")
		switch o.format = report.Format(extension); {
		case extension == "htm", extension == "gff":
			o.format = map[string]report.Format{"htm": report.HTML, "gff": report.GFF3}[extension]
		case slices.Contains([]string{"svg", "png", "pdf"}, extension):
			return usagef("-o writes results, not pictures; use --plot %s", o.path)
		case !slices.Contains(o.formats, o.format) && !slices.Contains([]string{"html", "csv", "xlsx"}, extension):
			o.format = o.formats[0]
		}
	}
	if !slices.Contains(o.formats, o.format) {
		return usagef("this command cannot write %q; its formats are %s", o.format, o.formatNames())
	}
	return errors.Join(checkWritable(o.path), checkWritable(o.plotPath))
}

// checkWritable finds a wrong path before the work, not after it.
func checkWritable(path string) error {
	if isStdout(path) {
		return nil
	}
	return atomicfile.Check(path)
}

// write sends the results to standard output or to the file.
func (o *output) write(write func(io.Writer) error) error {
	if isStdout(o.path) {
		return write(o.app.stdout)
	}
	return o.app.save(o.path, write)
}

// isStdout reports a path that means standard output. /dev/stdout can lead to a
// log that is being appended to, which must not be replaced.
func isStdout(path string) bool {
	return slices.Contains([]string{"", "-", "/dev/stdout", "/dev/fd/1"}, path)
}

// plot draws the figure, if one was asked for.
func (o *output) plot(figure func() report.Figure) error {
	if o.plotPath == "" {
		return nil
	}
	format, _ := report.ImageFormatOf(o.plotPath) // checked by settle
	return o.app.save(o.plotPath, func(w io.Writer) error { return figure().Write(w, format) })
}

// save writes a file whole or not at all, gzipped if its name ends in .gz, and
// never over one of this run's inputs.
func (a *app) save(path string, write func(io.Writer) error) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if err := a.checkNotInput(path); err != nil {
			return err
		}
		var err error
		if strings.HasSuffix(path, ".gz") {
			packed := gzip.NewWriter(w)
			err = errors.Join(write(packed), packed.Close())
		} else {
			err = write(w)
		}
		if err != nil {
			return err
		}
		return a.checkNotInput(path) // a stream opens its inputs as it goes
	})
}

func (a *app) checkNotInput(path string) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if target, err := os.Stat(path); err == nil && target.Mode().IsRegular() {
		for _, input := range a.inputs {
			if os.SameFile(input, target) {
				return usageError{fmt.Errorf("%s is also an input, and would be lost; write to another file", path)}
			}
		}
	}
	return nil
}
