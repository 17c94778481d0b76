package analysis

import (
	"fmt"
	"reflect"
	"sync"

	"pleat/data/models"
)

// stored returns m with its model files, and with the embedded model that has its name.
func stored[S, M, T any](m Method[S, M], kind string, decode func([]byte) (T, error)) Method[S, M] {
	m.Kind = kind
	m.Decode = func(data []byte) (M, error) { return as[M](decode(data)) }
	if m.Shipped == nil && m.DefaultData == "" && !m.NeedsData {
		m.Shipped = func() (M, error) { return as[M](embedded(m.Name, decode)) }
	}
	return m
}

// decoded holds a func() (T, error) for each embedded model that has been asked for.
var decoded sync.Map

// embedded decodes a model on its first use, and shares it from then on.
func embedded[T any](name string, decode func([]byte) (T, error)) (T, error) {
	type key struct {
		name string
		as   reflect.Type
	}
	once, _ := decoded.LoadOrStore(key{name, reflect.TypeFor[T]()}, sync.OnceValues(func() (model T, err error) {
		data, err := models.Read(name)
		if err == nil {
			model, err = decode(data)
		}
		if err != nil {
			err = fmt.Errorf("embedded model %s: %w", name, err)
		}
		return model, err
	}))
	return once.(func() (T, error))()
}

// as converts a method's own model type to the interface of its task.
func as[M, T any](model T, err error) (M, error) {
	if err != nil {
		var none M
		return none, err
	}
	return any(model).(M), nil
}
