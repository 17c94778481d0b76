package main

import (
	"bytes"
	"context"
	"encoding"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pleat/internal/atomicfile"
	"pleat/sequence/network"
	"pleat/sequence/profile"
	"pleat/sequence/protein"
)

// networkFlags are the flags of `train network`.
type networkFlags struct {
	app        *app
	options    network.Options
	clusters   *clusterFlags
	profiles   []string
	start      string
	checkpoint string
}

func (a *app) newTrainNetworkCommand() *cobra.Command {
	f := &networkFlags{app: a, options: network.DefaultOptions()}
	cmd := a.newTrainer(network.Kind, "Train a neural network on labelled chains", f.fit)
	cmd.Long = `Train a neural network on labelled chains.

The chains of --validation-fold, or else a tenth of the clusters, are held out
to choose the best epoch and to calibrate the probabilities.`
	cmd.Example = `  pleat train network --data chains.3line --checkpoint run.checkpoint -o my.model
  pleat train network --data chains.3line --blocks 0 --window 13 --width 32 -o window.model
  pleat train network --data chains.3line --profiles pssms/ --read-profile --model my.model -o profile.model`
	f.clusters = a.addClusterFlags(cmd).withValidationFold(cmd)

	flags, o := cmd.Flags(), &f.options
	flags.IntVar(&o.Window, "window", o.Window, "residues that the first layer reads")
	flags.IntVar(&o.Width, "width", o.Width, "channels, a multiple of 32")
	flags.IntVar(&o.Blocks, "blocks", o.Blocks, "residual blocks; 0 gives a window network with one hidden layer")
	flags.IntVar(&o.Epochs, "epochs", o.Epochs, "passes over the data")
	flags.Float64Var(&o.Rate, "rate", o.Rate, "peak learning rate")
	flags.Float64Var(&o.WeightDecay, "weight-decay", o.WeightDecay, "share of each weight lost in a step, per unit of --rate")
	flags.Float64Var(&o.Dropout, "dropout", o.Dropout, "share of each block's channels silenced in training")
	flags.StringArrayVar(&f.profiles, "profiles", nil, "a profile, alignment or .freq `FILE`, or a folder of them, matched to chains by sequence; may be repeated")
	flags.BoolVar(&o.Profile, "read-profile", false, "make a model that predicts from profiles; otherwise they only help training")
	flags.StringVar(&f.start, "model", "", "go on from the network in `FILE`, and keep its size")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "save the run in `FILE` after each epoch, and resume from it if it exists")
	for _, size := range []string{"window", "width", "blocks"} {
		cmd.MarkFlagsMutuallyExclusive("model", size)
	}
	return cmd
}

func (f *networkFlags) fit(ctx context.Context, data []string) (encoding.BinaryMarshaler, error) {
	o, err := f.settle()
	if err != nil {
		return nil, err
	}
	train, validation, err := f.clusters.split(ctx, data)
	if err != nil {
		return nil, err
	}
	if len(f.profiles) > 0 {
		donors, err := f.app.readProfiles(f.profiles...)
		if err != nil {
			return nil, err
		}
		train, validation = network.LendProfiles(train, donors), network.LendProfiles(validation, donors)
		matched := len(slices.DeleteFunc(slices.Concat(train, validation), func(c protein.Chain) bool { return c.Profile == nil }))
		if matched == 0 {
			return nil, errors.New("no sequence of --profiles occurs in a chain of --data")
		}
		f.app.note("read %d profiles; %d chains have one", len(donors), matched)
	}
	o.Validation = validation
	return o.Fit(ctx, train)
}

// settle completes the options, short of the data.
func (f *networkFlags) settle() (o network.Options, err error) {
	o = f.options
	o.Seed, o.Threads, o.Progress = f.app.seed, f.app.threads, f.app.noteEpochs()
	if f.start != "" {
		if o.Start, err = readModel(f.app, f.start, network.Decode); err != nil {
			return o, err
		}
	}
	if err := o.Validate(); err != nil {
		return o, usageError{err}
	}
	if f.checkpoint == "" {
		return o, nil
	}
	o.Checkpoint = func(state []byte) error {
		return atomicfile.Write(f.checkpoint, func(w io.Writer) error {
			_, err := io.Copy(w, bytes.NewReader(state))
			return err
		})
	}
	if o.Resume, err = os.ReadFile(f.checkpoint); err == nil {
		f.app.note("resuming from %s", f.checkpoint)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = atomicfile.Check(f.checkpoint) // before the first epoch, not after it
	}
	return o, err
}

// readProfiles returns the sequences of profile files and folders, with their profiles.
func (a *app) readProfiles(paths ...string) ([]protein.Sequence, error) {
	var sequences []protein.Sequence
	for _, path := range paths {
		files := []string{path}
		if entries, err := os.ReadDir(path); err == nil {
			files = nil
			for _, entry := range entries {
				if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
					files = append(files, filepath.Join(path, entry.Name()))
				}
			}
		}
		for _, file := range files {
			found, err := read(a, file, readProfileFile)
			if err != nil {
				return nil, err
			}
			sequences = append(sequences, found...)
		}
	}
	return sequences, nil
}

func readProfileFile(r io.Reader, name string) ([]protein.Sequence, error) {
	if !strings.HasSuffix(strings.TrimSuffix(name, ".gz"), ".freq") {
		file, err := profile.Read(r, name)
		if err != nil {
			return nil, err
		}
		return []protein.Sequence{file.Query()}, nil
	}
	chains, err := protein.ReadChains(r, name)
	sequences := make([]protein.Sequence, len(chains))
	for i, chain := range chains {
		sequences[i] = chain.Sequence
	}
	return sequences, err
}

// noteEpochs returns a callback that writes one line for each epoch. The
// validation scores are a record of the run, so they go to a log file too.
func (a *app) noteEpochs() func(network.Progress) {
	var (
		began           time.Time
		steps, residues int
	)
	return func(p network.Progress) {
		if steps++; steps == 1 {
			began = time.Now()
		}
		residues += p.Residues
		if v := p.Validation; v != nil {
			elapsed := max(time.Since(began), time.Millisecond)
			left := elapsed / time.Duration(steps) * time.Duration(p.Steps-p.Step)
			a.note("epoch %d of %d: validation loss %.4f, Q3 %.4f; %.0f residues/s, %v left",
				p.Epoch, p.Epochs, v.Loss, v.Q3, float64(residues)/elapsed.Seconds(), left.Round(time.Second))
		}
	}
}
