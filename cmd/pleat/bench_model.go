package main

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"pleat/hmm"
	"pleat/hmm/templates"
	"pleat/internal/analysis"
	"pleat/internal/input"
	"pleat/internal/modelfile"
)

// benchedMethods returns the methods to score, and the user's own model if there is one.
func benchedMethods[S, M any](f *benchFlags[S], table analysis.Methods[S, M], names []string, modelPath string) (methods analysis.Methods[S, M], own analysis.Named[M], err error) {
	if modelPath != "" {
		if own, err = readModel(f.app, modelPath, table.Open); err != nil {
			return nil, own, err
		}
	}
	methods, err = methodsBeside(own, f.bench, table, names)
	return methods, own, err
}

// methodsBeside returns the named methods, and that of the user's model if there is one.
func methodsBeside[S, M any](own analysis.Named[M], bench analysis.Bench, table analysis.Methods[S, M], names []string) (analysis.Methods[S, M], error) {
	if own.Name == "" {
		return table.Select(names...)
	}
	methods, err := table.Select(append(names, own.Name)...)
	if bench.Refit && len(methods) == 1 {
		return nil, usagef("a model file is scored frozen, so there is nothing to refit; give --method %s in place of --model", own.Name)
	}
	return methods, err
}

// readModelOrDesign reads a model file, or else an HMM's YAML file or template.
func readModelOrDesign[S, M any](a *app, path string, table analysis.Methods[S, M]) (model analysis.Named[M], design *hmm.Design, err error) {
	data, err := read(a, path, func(r io.Reader, file string) ([]byte, error) { return input.ReadBytes(r, file, input.MaxFile) })
	if text, unknown := templates.Text(path); errors.Is(err, fs.ErrNotExist) && unknown == nil {
		data, err = []byte(text), nil
	}
	if err != nil {
		return model, nil, err
	}
	if _, err := modelfile.KindOf(data); err != nil && filepath.Ext(path) != ".model" {
		read, err := hmm.ReadDesign(bytes.NewReader(data), displayName(path))
		return model, &read, err
	}
	if model, err = table.Open(data); err != nil {
		err = &input.ParseError{File: displayName(path), Err: err}
	}
	return model, nil, err
}

// stem names a method after its file.
func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(displayName(path)), filepath.Ext(path))
}
