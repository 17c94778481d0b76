// Package models embeds the fitted models that every default uses. `make models`
// refits them, and docs/models.md lists their cards.
package models

import "embed"

//go:embed *.model
var files embed.FS

// Read returns the model file of that name, such as "gor4". Nothing is read
// or decoded until it is asked for.
func Read(name string) ([]byte, error) { return files.ReadFile(name + ".model") }
