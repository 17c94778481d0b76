package analysis

import (
	"fmt"
	"strconv"
	"strings"
)

// Juror is a member of a jury: a method's name and its weight.
type Juror struct {
	Method string
	Weight float64
}

// DefaultJury weights the network, which is far the better, above GOR IV.
const DefaultJury = "network:4,gor4:1"

// ParseJury reads names with optional weights, such as DefaultJury.
func ParseJury(text string) ([]Juror, error) {
	var jurors []Juror
	for field := range strings.SplitSeq(text, ",") {
		name, weight, weighted := strings.Cut(field, ":")
		juror := Juror{strings.TrimSpace(name), 1}
		if weighted {
			var err error
			if juror.Weight, err = strconv.ParseFloat(strings.TrimSpace(weight), 64); err != nil || !(juror.Weight > 0 && juror.Weight < 1e9) {
				return nil, fmt.Errorf("the weight of %s is %q; want a positive number, as in %s", name, weight, DefaultJury)
			}
		}
		jurors = append(jurors, juror)
	}
	return jurors, nil
}

func (s Settings) jurors() []Juror {
	if s.Jury == nil {
		s.Jury, _ = ParseJury(DefaultJury) // a constant
	}
	return s.Jury
}

// Members returns the methods whose models m needs: a jury's members, or else m alone.
func (ms Methods[S, M]) Members(m Method[S, M], settings Settings) (Methods[S, M], error) {
	if m.Join == nil {
		return Methods[S, M]{m}, nil
	}
	var members Methods[S, M]
	for _, juror := range settings.jurors() {
		found, err := ms.Select(juror.Method)
		if err != nil {
			return nil, err
		}
		if len(found) > 1 || found[0].Join != nil {
			return nil, fmt.Errorf("%w %q in a jury; name single methods", ErrUnknownMethod, juror.Method)
		}
		members = append(members, found[0])
	}
	return members, nil
}

// Assemble returns the model of m, made of the model that get gives for each of its Members.
func (ms Methods[S, M]) Assemble(m Method[S, M], settings Settings, get func(Method[S, M]) (M, error)) (model M, err error) {
	if m.Join == nil {
		return get(m)
	}
	members, err := ms.Members(m, settings)
	if err != nil {
		return model, err
	}
	models := make([]M, len(members))
	for i, member := range members {
		if models[i], err = get(member); err != nil {
			return model, err
		}
	}
	return m.Join(models, settings)
}
