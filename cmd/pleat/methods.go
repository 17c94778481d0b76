package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/input"
	"pleat/internal/report"
)

// methodFlags is a command's --method, --model and --data.
type methodFlags[S, M any] struct {
	app       *app
	table     analysis.Methods[S, M]
	load      analysis.Loader[S]
	names     []string
	modelPath string
	data      []string
	settings  analysis.Settings
}

func addMethodFlags[S, M any](a *app, cmd *cobra.Command, table analysis.Methods[S, M], load analysis.Loader[S]) *methodFlags[S, M] {
	f := &methodFlags[S, M]{app: a, table: table, load: load}
	cmd.Flags().StringSliceVar(&f.names, "method", nil, fmt.Sprintf("a method's `NAME`, several with commas, or all (default %s)", table[0].Name))
	cmd.Flags().StringVar(&f.modelPath, "model", "", "use the model in `FILE`, from pleat train")
	cmd.Flags().StringArrayVar(&f.data, "data", nil, "fit the method to this data `SET` or file first; may be repeated")
	cmd.MarkFlagsMutuallyExclusive("model", "data")
	cmd.Long += "\n\nMethods:\n" + listMethods(table)
	return f
}

func listMethods[S, M any](table analysis.Methods[S, M]) string {
	var list report.Table
	for _, m := range table {
		list.Add("", m.Name, m.Summary)
	}
	return strings.TrimSuffix(list.String(), "\n")
}

// all reports --method all.
func (f *methodFlags[S, M]) all() bool { return slices.Contains(f.names, analysis.All) }

// models returns the chosen models; given ones stand in for their methods. Under
// --method all, one that does not apply is left out, and one that cannot be had
// (its data are not there, say) is reported while the others go on.
func (f *methodFlags[S, M]) models(ctx context.Context, given ...analysis.Named[M]) ([]analysis.Named[M], error) {
	methods, err := f.table.Select(f.names...)
	if err != nil {
		return nil, err
	}
	f.settings.Seed, f.settings.Threads = f.app.seed, f.app.threads
	supply := analysis.Supply[S, M]{Given: given, Data: f.data, Load: loadOnce(f.load), Settings: f.settings}
	if f.modelPath != "" {
		own, err := readModel(f.app, f.modelPath, f.table.Open)
		if err != nil || len(f.names) == 0 {
			return []analysis.Named[M]{own}, err
		}
		if !slices.ContainsFunc(methods, func(m analysis.Method[S, M]) bool {
			members, _ := f.table.Members(m, f.settings) // a bad jury is reported below
			return m.Name == own.Name || slices.Contains(members.Names(), own.Name)
		}) {
			return nil, fmt.Errorf("%s is a model of %s, and --method asks for %s; leave out --method", f.modelPath, own.Name, strings.Join(f.names, ", "))
		}
		supply.Given = append(supply.Given, own)
	}
	var models []analysis.Named[M]
	for _, method := range methods {
		model, err := f.table.Ready(ctx, method, supply)
		inapplicable := errors.Is(err, analysis.ErrNeedsData) || errors.Is(err, analysis.ErrCostly)
		switch {
		case err == nil:
			models = append(models, model)
		case inapplicable && !f.all():
			return nil, usageError{err}
		case inapplicable:
		case f.all() && len(models) > 0:
			f.app.skip(err)
		default:
			return nil, err
		}
	}
	return models, nil
}

// loadOnce lets several methods share one reading of their data, which may be a pipe.
func loadOnce[S any](load analysis.Loader[S]) analysis.Loader[S] {
	loaded := map[string][]S{}
	return func(ctx context.Context, names ...string) (samples []S, err error) {
		key := strings.Join(names, "\x00")
		if samples = loaded[key]; samples == nil {
			if samples, err = load(ctx, names...); err == nil {
				loaded[key] = samples
			}
		}
		return samples, err
	}
}

// readModel decodes a model file.
func readModel[T any](a *app, path string, decode func([]byte) (T, error)) (T, error) {
	return read(a, path, func(r io.Reader, name string) (model T, err error) {
		data, err := input.ReadBytes(r, name, input.MaxFile)
		if err != nil {
			return model, err
		}
		if model, err = decode(data); err != nil {
			return model, fmt.Errorf("%s: %w", name, err)
		}
		return model, nil
	})
}
