package hmm

import (
	"slices"

	"pleat/internal/kernel/sparse"
)

// weights gives a lattice's links their values, as probabilities or as costs.
type weights struct {
	ofLink        []float64
	inner, finals []edge
}

type edge struct {
	from, to uint32
	weight   float64
}

func (l *lattice) edges(links []int, ofLink []float64) []edge {
	list := make([]edge, len(links))
	for i, k := range links {
		list[i] = edge{uint32(l.links[k].from), uint32(l.links[k].to), ofLink[k]}
	}
	return list
}

func (l *lattice) weigh(ofLink []float64) weights {
	return weights{ofLink, l.edges(l.inner, ofLink), l.edges(l.finals, ofLink)}
}

// odds weighs links by their probability.
type odds struct {
	weights
	onward, back sparse.Matrix
}

func (l *lattice) odds(probabilities []float64) *odds {
	ofStep := func(i int) float64 { return probabilities[l.steps[i]] }
	return &odds{l.weigh(probabilities), l.onward.Matrix(ofStep), l.back.Matrix(ofStep)}
}

// tolls weighs links by a cost.
type tolls struct {
	weights
	onward sparse.Costs
}

func (l *lattice) tolls(probabilities []float64, costOf func(p float64) float64) *tolls {
	ofLink := make([]float64, len(probabilities))
	for k, p := range probabilities {
		ofLink[k] = costOf(p)
	}
	return &tolls{l.weigh(ofLink), l.onward.Costs(func(i int) float64 { return ofLink[l.steps[i]] })}
}

// probabilities returns that of each link.
func (l *lattice) probabilities(arcs []float64) []float64 {
	p := make([]float64, len(l.links))
	for k, e := range l.links {
		switch e.parameter {
		case stop:
			p[k] = 1
		case joined:
			p[k] = p[e.first] * p[e.second]
		default:
			p[k] = arcs[e.parameter]
		}
	}
	return p
}

// credit adds weight times the uses of links, which it spoils, to the arcs that they are made of.
func (l *lattice) credit(uses, arcs []float64, weight float64) {
	for k, e := range slices.Backward(l.links) {
		switch e.parameter {
		case stop:
		case joined:
			uses[e.first] += uses[k]
			uses[e.second] += uses[k]
		default:
			arcs[e.parameter] += weight * uses[k]
		}
	}
}
