package report

import (
	"image/color"
	"slices"
	"strings"

	"pleat/hmm"
)

// The colours of DSSP's states and of a topology's labels, in every figure.
var (
	stateColours    = map[byte]color.Color{'H': vermilion, 'G': orange, 'I': purple, 'E': blue, 'B': sky, 'T': green, 'S': grey, 'C': grey, 'L': grey}
	topologyColours = map[byte]color.Color{'I': blue, 'O': green, 'M': vermilion, 'S': orange, 'B': purple, 'P': sky}
)

var meaningColours = map[string]color.Color{
	"helix": stateColours['H'], "strand": stateColours['E'], "sheet": stateColours['E'], "turn": stateColours['T'],
	"coil": stateColours['C'], "loop": stateColours['C'],
	"inside": topologyColours['I'], "outside": topologyColours['O'], "membrane": topologyColours['M'], "membrane helix": topologyColours['M'],
	"signal peptide": topologyColours['S'], "periplasm": topologyColours['P'],
}

// modelColours gives each label the colour of its meaning, or else of its letter
// among states or topologies. The rest take the colours that are left.
func modelColours(model *hmm.Model) map[byte]color.Color {
	labels := model.Labels()
	letters := strings.ToUpper(labels)
	var known map[byte]color.Color
	if strings.ContainsAny(letters, "MB") && strings.Contains(letters, "O") {
		known = topologyColours
	} else if strings.ContainsAny(letters, "HE") {
		known = stateColours
	}
	colours := map[byte]color.Color{}
	var taken []color.Color
	offer := func(label byte, colour color.Color) {
		if colours[label] == nil && colour != nil && !slices.Contains(taken, colour) {
			colours[label], taken = colour, append(taken, colour)
		}
	}
	for _, label := range model.Design().Labels {
		offer(label.Letter, meaningColours[strings.ToLower(label.Meaning)])
	}
	for k := range len(labels) {
		offer(labels[k], known[letters[k]])
	}
	for k := range len(labels) {
		for _, colour := range append(seriesPalette[:], ink) {
			offer(labels[k], colour)
		}
		if colours[labels[k]] == nil {
			colours[labels[k]] = seriesColour(k)
		}
	}
	return colours
}
