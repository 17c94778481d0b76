package main

import (
	"os"

	"pleat/internal/analysis"
	"pleat/sequence/profile"
)

// openProfiles returns the profile in a file, or those of a folder by id.
func (a *app) openProfiles(path string) (analysis.ProfileSource, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return profile.NewFolder(os.DirFS(path), path)
	}
	return read(a, path, profile.Read)
}
