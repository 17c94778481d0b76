// Package analysis runs whole analyses, written once for every interface, and
// holds the tables of methods by name. It knows no flags and formats nothing.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pleat/data/models"
	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// Settings holds what users can set when a method is fitted. Each method reads
// the fields that concern it, and a zero field is that method's default.
type Settings struct {
	Seed    uint64
	Threads int

	Rank        int  // svd
	FourClasses bool // svd

	Reduction protein.Reduction // chou-fasman, gor
	Plain     bool              // gor
}

// Method is one way to fit a model M to samples S.
type Method[S, M any] struct {
	Name    string
	Summary string
	Fit     func(ctx context.Context, samples []S, settings Settings) (M, error)
	// Costly marks a Fit that takes minutes or hours, which never starts unasked.
	Costly bool

	// Kind is that of the method's model files, and Decode reads them. Both are
	// zero for a method that cannot be stored.
	Kind   string
	Decode func(data []byte) (M, error)
	// Owns tells this method's models from those of another of the same Kind.
	Owns func(M) bool

	// Shipped returns the model that works offline. If it is nil, the method
	// needs samples: the user's, or those of the data set DefaultData.
	Shipped     func() (M, error)
	DefaultData string
}

// Methods is a table of the methods for one task. The first is the default.
type Methods[S, M any] []Method[S, M]

// All stands for every method of a table.
const All = "all"

// Names lists the methods.
func (ms Methods[S, M]) Names() []string {
	names := make([]string, len(ms))
	for i, m := range ms {
		names[i] = m.Name
	}
	return names
}

// ErrUnknownMethod is wrapped by the error for a name that no method has.
var ErrUnknownMethod = errors.New("unknown method")

// Select returns the named methods: the default for none, and every one for All.
func (ms Methods[S, M]) Select(names ...string) (Methods[S, M], error) {
	if len(names) == 0 {
		return ms[:1], nil
	}
	var selected Methods[S, M]
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		switch i := slices.Index(ms.Names(), name); {
		case name == All:
			return ms, nil
		case i < 0:
			return nil, fmt.Errorf("%w %q; use %s or %s", ErrUnknownMethod, name, strings.Join(ms.Names(), ", "), All)
		case !slices.Contains(selected.Names(), name):
			selected = append(selected, ms[i])
		}
	}
	return selected, nil
}

// Named is a model and the name of its method.
type Named[M any] struct {
	Name  string
	Model M
}

// Open decodes a model file, which must belong to one of the methods.
func (ms Methods[S, M]) Open(data []byte) (Named[M], error) {
	kind, err := modelfile.KindOf(data)
	if err != nil {
		return Named[M]{}, err
	}
	for _, m := range ms {
		if m.Kind != kind {
			continue
		}
		if model, err := m.Decode(data); err != nil || m.Owns == nil || m.Owns(model) {
			return Named[M]{m.Name, model}, err
		}
	}
	return Named[M]{}, fmt.Errorf("this is a %q model, and this job takes a model of %s", kind, strings.Join(ms.Names(), ", "))
}

// Loader returns the samples of the named data sets or files.
type Loader[S any] func(ctx context.Context, names ...string) ([]S, error)

// Ready returns the method's model: fitted to the named data if there are any,
// and otherwise its default.
func (m Method[S, M]) Ready(ctx context.Context, load Loader[S], data []string, settings Settings) (Named[M], error) {
	named := Named[M]{Name: m.Name}
	var err error
	switch {
	case len(data) > 0 && m.Costly:
		return named, fmt.Errorf("%s takes long to fit, so it does not take --data; run `pleat train %s`, then pass --model", m.Name, m.Name)
	case len(data) == 0 && m.Shipped != nil:
		named.Model, err = m.Shipped()
		return named, err
	case len(data) == 0:
		data = []string{m.DefaultData}
	}
	samples, err := load(ctx, data...)
	if err == nil {
		named.Model, err = m.Fit(ctx, samples, settings)
	}
	if err != nil {
		return named, fmt.Errorf("%s: %w", m.Name, err)
	}
	return named, nil
}

// stored returns m with its model files, and with the embedded model that has its name.
func stored[S, M, T any](m Method[S, M], kind string, decode func([]byte) (T, error)) Method[S, M] {
	m.Kind = kind
	m.Decode = func(data []byte) (M, error) { return as[M](decode(data)) }
	if m.Shipped == nil && m.DefaultData == "" {
		m.Shipped = func() (M, error) { return embedded(m.Name, m.Decode) }
	}
	return m
}

func embedded[T any](name string, decode func([]byte) (T, error)) (model T, err error) {
	data, err := models.Read(name)
	if err == nil {
		model, err = decode(data)
	}
	if err != nil {
		err = fmt.Errorf("embedded model %s: %w", name, err)
	}
	return model, err
}

// as converts a method's own model type to the interface of its task.
func as[M, T any](model T, err error) (M, error) {
	if err != nil {
		var none M
		return none, err
	}
	return any(model).(M), nil
}
