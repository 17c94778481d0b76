package main

import (
	"context"
	"encoding"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pleat/hmm/membrane"
	"pleat/internal/analysis"
)

func (a *app) newTrainMembraneCommands() []*cobra.Command {
	var (
		cmd     *cobra.Command
		name    string
		options = membrane.DefaultHybridOptions()
	)
	cmd = a.newTrainer("membrane", "Fit a predictor of membrane topology", func(ctx context.Context, data []string) (encoding.BinaryMarshaler, error) {
		methods, err := analysis.MembraneMethods.Select(name)
		if err != nil {
			return nil, err
		}
		method, hybrid := methods[0], methods[0].Kind == membrane.HybridKind
		switch {
		case len(methods) > 1:
			return nil, usagef("a model file holds one method")
		case !hybrid && cmd.Flags().Changed("epochs"):
			return nil, usagef("--epochs is for the method hybrid")
		case options.Epochs < 1:
			return nil, usagef("--epochs is %d; want 1 or more", options.Epochs)
		}
		chains, err := a.loadTopologies(ctx, data...)
		if err != nil {
			return nil, err
		}
		var model membrane.Predictor
		if hybrid {
			update, finish := a.progress()
			options.Seed, options.Threads, options.Progress = a.seed, a.threads, func(done, total int) { update("epoch", done, total) }
			model, err = options.Fit(ctx, chains)
			finish()
		} else {
			model, err = method.Fit(ctx, chains, analysis.Settings{Threads: a.threads})
		}
		if err != nil {
			return nil, err
		}
		a.warnUnexplained(method.Name, model.Unexplained())
		return model.(encoding.BinaryMarshaler), nil
	})
	cmd.Long = `Fit a model for pleat membrane --model. A file of your own gives >name, the sequence
and its labels (I, O, M, S, B, P) for each protein. Include soluble and secreted
proteins, or the model will find helices in them.

Methods:
` + listMethods(analysis.MembraneMethods)
	cmd.Example = "  pleat train membrane --data deeptmhmm --data mine.3line -o my.model"
	cmd.Flags().StringVar(&name, "method", analysis.MembraneMethods[0].Name, "the method's `NAME`")
	cmd.Flags().IntVar(&options.Epochs, "epochs", options.Epochs, "hybrid: passes over the membrane proteins")
	return []*cobra.Command{cmd}
}

func (a *app) warnUnexplained(method string, ids []string) {
	if len(ids) > 0 {
		a.warn(fmt.Sprintf("%s: no path explains the labels of %d of the proteins, so they are not learnt from: %s", method, len(ids), strings.Join(ids, " ")))
	}
}
