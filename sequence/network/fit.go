package network

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"pleat/internal/nn"
	"pleat/sequence/protein"
)

// Fit trains a model. It does not modify chains.
func (o Options) Fit(ctx context.Context, chains []protein.Chain) (*Model, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	training, validation, err := o.divide(chains)
	if err != nil {
		return nil, err
	}
	r, err := o.begin(training, validation)
	if err != nil {
		return nil, err
	}
	for r.saved.Epoch < o.Epochs {
		if err := r.epoch(ctx); err != nil {
			return nil, err
		}
	}
	// This rounds the weights as a file does, so that saving a model changes no prediction.
	return Decode(r.saved.best)
}

// run is training under way.
type run struct {
	Options
	schedule   *schedule
	steps      int
	validation []protein.Chain
	threeState bool
	trainer    *nn.Trainer
	saved      checkpoint // as of the last whole epoch
}

func (o Options) begin(training, validation []protein.Chain) (*run, error) {
	r := &run{Options: o, schedule: newSchedule(training, o.Profile, o.Seed), validation: validation}
	r.threeState = !slices.ContainsFunc(training, func(c protein.Chain) bool { return !c.ThreeState }) &&
		(o.Start == nil || o.Start.threeState)
	for epoch := range o.Epochs {
		r.steps += len(r.schedule.epoch(epoch + 1))
	}
	weights, err := o.firstWeights()
	if err != nil {
		return nil, err
	}
	r.saved.Fingerprint, r.saved.state = o.fingerprint(weights, training, validation), nn.NewState(weights)
	if o.Resume != nil {
		if r.saved, err = decodeCheckpoint(o.Resume, r.saved.Fingerprint); err != nil {
			return nil, err
		}
	}
	r.trainer, err = nn.NewTrainer(o.shape(), r.saved.state, nn.Settings{
		Steps: r.steps, Rate: o.Rate, WeightDecay: o.WeightDecay, Dropout: o.Dropout, Seed: o.Seed, Threads: o.Threads,
	})
	return r, err
}

func (o Options) firstWeights() ([]float32, error) {
	if o.Start == nil {
		return o.shape().RandomWeights(o.Seed), nil
	}
	network, err := o.Start.network.WithInputs(o.shape().Inputs)
	if err != nil {
		return nil, err
	}
	return network.Weights(), nil
}

func (r *run) epoch(ctx context.Context) error {
	p := Progress{Step: r.saved.state.Step, Steps: r.steps, Epoch: r.saved.Epoch + 1, Epochs: r.Epochs}
	batches := r.schedule.epoch(p.Epoch)
	for n, batch := range batches {
		err := ctx.Err()
		if err != nil {
			return err
		}
		if p.Loss, err = r.trainer.Step(batch); err != nil {
			return err
		}
		p.Step, p.Residues = p.Step+1, 0
		for _, e := range batch {
			p.Residues += e.Len()
		}
		if n == len(batches)-1 {
			if p.Validation, err = r.endEpoch(); err != nil {
				return err
			}
		}
		if r.Progress != nil {
			r.Progress(p)
		}
	}
	return nil
}

// endEpoch scores the weights, keeps them if they are the best so far, and saves a checkpoint.
func (r *run) endEpoch() (*Score, error) {
	r.saved.Epoch, r.saved.state = r.saved.Epoch+1, r.trainer.State()
	network, err := nn.New(r.shape(), r.saved.state.Weights)
	if err != nil {
		return nil, err
	}
	model := &Model{network: network, threeState: r.threeState}
	score := model.calibrate(r.validation, r.Threads)
	if r.saved.best == nil || score.Loss < r.saved.BestLoss {
		r.saved.BestLoss = score.Loss
		if r.saved.best, err = model.MarshalBinary(); err != nil {
			return nil, err
		}
	}
	if r.Checkpoint == nil {
		return &score, nil
	}
	data, err := r.saved.encode()
	if err != nil {
		return nil, err
	}
	return &score, r.Checkpoint(data)
}

// divide returns the chains to learn from and the chains to validate on.
func (o Options) divide(chains []protein.Chain) (training, validation []protein.Chain, err error) {
	if training, err = labelled(chains); err != nil {
		return nil, nil, err
	}
	if validation, err = labelled(o.Validation); err != nil {
		return nil, nil, err
	}
	hasProfile := func(c protein.Chain) bool { return c.Profile != nil }
	if len(training) == 0 {
		return nil, nil, errors.New("there is no labelled residue to train on")
	}
	if len(validation) == 0 {
		training, validation = setAside(training, o.Seed)
	}
	if o.Profile && !slices.ContainsFunc(training, hasProfile) {
		return nil, nil, errors.New("none of the chains left for training has a profile")
	}
	if o.Profile && slices.ContainsFunc(validation, hasProfile) {
		validation = slices.DeleteFunc(slices.Clone(validation), func(c protein.Chain) bool { return !hasProfile(c) })
	}
	return training, validation, nil
}

// labelled checks the chains, and returns those with a residue that is not masked.
func labelled(chains []protein.Chain) ([]protein.Chain, error) {
	for _, chain := range chains {
		if err := checkProfile(chain.Sequence); err != nil {
			return nil, fmt.Errorf("chain %q: %w", chain.ID, err)
		}
	}
	return protein.Labelled(chains)
}

// setAside takes a tenth of the clusters for validation. A lone cluster has to serve as both.
func setAside(chains []protein.Chain, seed uint64) (training, validation []protein.Chain) {
	groups := clusters(chains)
	if len(groups) == 1 {
		return chains, chains
	}
	rand.New(rand.NewPCG(^seed, 0)).Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	n := max(1, len(groups)/10)
	return slices.Concat(groups[n:]...), slices.Concat(groups[:n]...)
}
