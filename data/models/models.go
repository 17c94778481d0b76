// Package models embeds the fitted models that every default uses. `make models`
// refits them, and docs/models.md lists their cards.
package models

import (
	"embed"
	"strings"
)

const extension = ".model"

//go:embed *.model
var files embed.FS

// Read returns the model file of that name, such as "gor4". Nothing is read
// or decoded until it is asked for.
func Read(name string) ([]byte, error) { return files.ReadFile(name + extension) }

// Names lists the models.
func Names() []string {
	entries, _ := files.ReadDir(".") // an embedded folder can always be read
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), extension)
	}
	return names
}
