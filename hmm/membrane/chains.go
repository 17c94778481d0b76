package membrane

import (
	"io"
	"strings"

	"pleat/sequence/protein"
)

// ReadChains reads a 3line file of topologies, as protein.ReadRecords does.
func ReadChains(r io.Reader, file string) ([]Chain, error) {
	check := func(labels string) error {
		_, err := ParseTopology(labels)
		return err
	}
	return protein.ReadRecords(r, file, check, func(record protein.Record) Chain {
		return Chain{Sequence: record.Sequence, Topology: Topology(strings.ToUpper(record.Labels))}
	})
}
