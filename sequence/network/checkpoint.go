package network

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"pleat/internal/modelfile"
	"pleat/internal/nn"
	"pleat/sequence/protein"
)

const checkpointKind = "network checkpoint"

// checkpoint is the state of training between epochs. Its exported fields are the file's settings.
type checkpoint struct {
	Fingerprint string  `json:"fingerprint"`
	Epoch       int     `json:"epoch"`
	Step        int     `json:"step"`
	BestLoss    float64 `json:"best_loss"`

	state nn.State
	best  []byte // the model file of the best epoch
}

func (c checkpoint) encode() ([]byte, error) {
	c.Step = c.state.Step
	return modelfile.Encode(checkpointKind, c,
		modelfile.Float32s("weights", c.state.Weights),
		modelfile.Float32s("momentum", c.state.Momentum),
		modelfile.Float32s("variance", c.state.Variance),
		modelfile.Bytes("best", c.best))
}

func decodeCheckpoint(data []byte, fingerprint string) (checkpoint, error) {
	var c checkpoint
	file, err := modelfile.Decode(data, checkpointKind, &c)
	if err != nil {
		return c, fmt.Errorf("checkpoint: %w", err)
	}
	if c.Fingerprint != fingerprint {
		return c, errors.New("the checkpoint is from a run with other chains or options; repeat that command, or start afresh")
	}
	var errs [4]error
	c.state.Step = c.Step
	c.state.Weights, errs[0] = file.Float32s("weights", modelfile.AnyLength)
	c.state.Momentum, errs[1] = file.Float32s("momentum", modelfile.AnyLength)
	c.state.Variance, errs[2] = file.Float32s("variance", modelfile.AnyLength)
	c.best, errs[3] = file.Bytes("best")
	return c, errors.Join(errs[:]...)
}

// fingerprint sums up everything that decides the course of training.
func (o Options) fingerprint(firstWeights []float32, training, validation []protein.Chain) string {
	hash := fnv.New64a() // whose writes never fail
	_, _ = fmt.Fprintln(hash, o.shape(), o.Epochs, o.Rate, o.WeightDecay, o.Dropout, o.Seed, len(training))
	_ = binary.Write(hash, binary.LittleEndian, firstWeights)
	for _, c := range slices.Concat(training, validation) {
		_, _ = fmt.Fprintln(hash, c.Residues, c.States, c.ThreeState, c.Cluster)
		for i := range c.Profile {
			_ = binary.Write(hash, binary.LittleEndian, c.Profile[i][:])
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
