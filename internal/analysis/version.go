package analysis

import (
	"runtime/debug"

	"pleat/data/models"
	"pleat/internal/modelfile"
)

// Version returns the program's version: its git tag, or the commit that it was built from.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// ModelVersion identifies an embedded model by its format and its checksum.
func ModelVersion(name string) (string, error) { return embedded(name, modelfile.Fingerprint) }

// Component is the program or one of its embedded models.
type Component struct{ Name, Version string }

// Components lists the program, and then each embedded model.
func Components() ([]Component, error) {
	components := []Component{{"pleat", Version()}}
	for _, name := range models.Names() {
		version, err := ModelVersion(name)
		if err != nil {
			return nil, err
		}
		components = append(components, Component{name, version})
	}
	return components, nil
}
