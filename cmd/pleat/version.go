package main

import (
	"io"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/report"
)

func (a *app) newVersionCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "version", Short: "Print the versions of pleat and its embedded models", Args: cobra.NoArgs}
	out := a.addOutput(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		components, err := analysis.Components()
		if err != nil {
			return err
		}
		t := report.Table{Header: []string{"component", "version"}}
		for _, c := range components {
			t.Add(c.Name, c.Version)
		}
		return out.write(func(w io.Writer) error { return t.Write(w, out.format) })
	}
	return cmd
}
