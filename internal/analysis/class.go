package analysis

import (
	"pleat/sequence/protein"
	"pleat/vsm/class"
)

// ClassCall is one method's class for a chain.
type ClassCall struct {
	ID, Method string
	class.Prediction
	// Caveat, unless empty, says why the chain may have no single class.
	Caveat string
}

// ClassOf returns a chain's structural class by the default method, with the
// probability of each of class.Names.
func ClassOf(seq protein.Sequence) (ClassCall, error) {
	model, err := ClassMethods[0].Shipped()
	if err != nil {
		return ClassCall{}, err
	}
	calls, err := CallClasses([]Named[*class.Model]{{ClassMethods[0].Name, model}}, seq)
	if err != nil {
		return ClassCall{}, err
	}
	return calls[0], nil
}

// CallClasses returns each model's class for a chain.
func CallClasses(models []Named[*class.Model], seq protein.Sequence) ([]ClassCall, error) {
	const shortest, longest = 30, 550 // residues; 99% of SCOP's domains lie between
	caveat := ""
	if len(seq.Residues) < shortest {
		caveat = "too short for a domain"
	} else if len(seq.Residues) > longest {
		caveat = "probably several domains"
	}
	calls := make([]ClassCall, len(models))
	for i, m := range models {
		prediction, err := m.Model.Predict(seq)
		if err != nil {
			return nil, err
		}
		calls[i] = ClassCall{seq.ID, m.Name, prediction, caveat}
	}
	return calls, nil
}
