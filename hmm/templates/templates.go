// Package templates embeds model files to start a design from.
package templates

import (
	"embed"
	"fmt"
	"strings"

	"pleat/hmm"
)

// The templates.
const (
	ThreeState      = "three-state"
	TMHMM           = "tmhmm"
	HelixStrandCoil = "helix-strand-coil"
	extension       = ".yaml"
)

//go:embed *.yaml
var files embed.FS

// Names lists the templates, the simplest first.
func Names() []string { return []string{ThreeState, TMHMM, HelixStrandCoil} }

// Text returns a template's YAML.
func Text(name string) (string, error) {
	text, err := files.ReadFile(name + extension)
	if err != nil {
		return "", fmt.Errorf("there is no template %q; use %s", name, strings.Join(Names(), ", "))
	}
	return string(text), nil
}

// Model returns a template's untrained model.
func Model(name string) (*hmm.Model, error) {
	text, err := Text(name)
	if err != nil {
		return nil, err
	}
	return hmm.Read(strings.NewReader(text), name+extension)
}
