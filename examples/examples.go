// Package examples embeds the simulated sample that the page offers.
package examples

import "embed"

// Files holds sample.csv, buffer.csv and protein.fasta.
//
//go:embed sample.csv buffer.csv protein.fasta
var Files embed.FS
