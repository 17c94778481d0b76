// Package analysis runs whole analyses, written once for every interface, and
// holds the tables of methods by name. It knows no flags and formats nothing.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"pleat/sequence/protein"
)

// Settings holds what users can set when a method is fitted. Each method reads
// the fields that concern it, and a zero field is that method's default.
type Settings struct {
	Seed    uint64
	Threads int

	Rank        int  // svd, lsa
	FourClasses bool // svd

	Reduction protein.Reduction // chou-fasman, gor, neighbours
	Plain     bool              // gor

	Jury []Juror
	Vote bool // a jury counts states in place of averaging probabilities
}

// Method is one way to fit a model M to samples S.
type Method[S, M any] struct {
	Name    string
	Summary string
	Fit     func(ctx context.Context, samples []S, settings Settings) (M, error)
	// Cost, if set, estimates the processor time of a Fit that can take hours.
	// Such a Fit never starts unasked.
	Cost func(samples []S) time.Duration
	// Join, in place of Fit, makes a jury of other methods' models.
	Join func(members []M, settings Settings) (M, error)

	// Kind is that of the method's model files, and Decode reads them. Both are
	// zero for a method that cannot be stored.
	Kind   string
	Decode func(data []byte) (M, error)
	// Owns tells this method's models from those of another of the same Kind.
	Owns func(M) bool

	// Shipped returns the model that works offline. If it is nil, the method
	// needs samples: those of the data set DefaultData, or with NeedsData, the user's.
	Shipped     func() (M, error)
	DefaultData string
	NeedsData   bool
	// ShippedData names the sets that Shipped was fitted to. Sketched says that
	// the embedded sketch describes them instead.
	ShippedData []string
	Sketched    bool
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
	data, kind, err := asModelFile(data)
	if err != nil {
		return Named[M]{}, err
	}
	var storable []string
	for _, m := range ms {
		if m.Kind != "" {
			storable = append(storable, m.Name)
		}
		if m.Kind != kind {
			continue
		}
		if model, err := m.Decode(data); err != nil || m.Owns == nil || m.Owns(model) {
			return Named[M]{m.Name, model}, err
		}
	}
	return Named[M]{}, fmt.Errorf("this is a %q model, and this job takes a model of %s", kind, strings.Join(storable, ", "))
}

// Loader returns the samples of the named data sets or files.
type Loader[S any] func(ctx context.Context, names ...string) ([]S, error)

// Supply says where models come from.
type Supply[S, M any] struct {
	// Given holds models that are already made, which stand in for their methods.
	Given []Named[M]
	// Data names the sets or files to fit the other methods to. Without any,
	// each gives its default.
	Data     []string
	Load     Loader[S]
	Settings Settings
}

// Errors for a method that cannot be readied as asked.
var (
	ErrNeedsData = errors.New("it has no model of its own; give it data with --library or --data")
	ErrCostly    = errors.New("it takes long to fit, so it does not take --data; run `pleat train`, then pass --model")
)

// Ready returns the model of one of the methods. In a jury, a member that is
// costly to fit keeps its embedded model.
func (ms Methods[S, M]) Ready(ctx context.Context, method Method[S, M], supply Supply[S, M]) (Named[M], error) {
	if given, ok := supply.given(method.Name); ok {
		return given, nil
	}
	model, err := ms.Assemble(method, supply.Settings, func(m Method[S, M]) (model M, err error) {
		data := supply.Data
		switch given, ok := supply.given(m.Name); {
		case ok:
			return given.Model, nil
		case m.Shipped != nil && (len(data) == 0 || m.Cost != nil && method.Join != nil):
			return m.Shipped()
		case m.Cost != nil:
			return model, ErrCostly
		case len(data) == 0 && m.NeedsData:
			return model, ErrNeedsData
		case len(data) == 0:
			data = []string{m.DefaultData}
		}
		samples, err := supply.Load(ctx, data...)
		if err != nil {
			return model, err
		}
		return m.Fit(ctx, samples, supply.Settings)
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", method.Name, err)
	}
	return Named[M]{method.Name, model}, err
}

func (s Supply[S, M]) given(name string) (Named[M], bool) {
	if i := slices.IndexFunc(s.Given, func(n Named[M]) bool { return n.Name == name }); i >= 0 {
		return s.Given[i], true
	}
	return Named[M]{}, false
}
