package hmm

import (
	"io"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"pleat/sequence/protein"
)

// WriteYAML writes the design with every probability filled in, to six digits.
// Read accepts the result, to decode with or to train further.
func (m *Model) WriteYAML(w io.Writer) error {
	d, t := m.design, m.design.Training
	labels, states, modules, arcs, groups := mapping(0), mapping(0), mapping(0), mapping(0), mapping(0)
	for _, label := range d.Labels {
		put(labels, string(label.Letter), label.Meaning)
	}
	for _, s := range d.States {
		label := ""
		if !s.Silent() {
			label = string(s.Label)
		}
		put(states, s.Name, settings("label", label, "silent", s.Silent(), "group", s.Group, "tie", s.Tie, "stop", s.Stop))
	}
	for _, u := range d.Modules {
		put(modules, u.Name, settings("kind", string(u.Kind), "label", string(u.Label), "length", u.Length, "min", u.Min, "max", u.Max,
			"group", u.Group, "groups", u.Groups, "middle", u.Middle, "tie", u.Tie, "stop", u.Stop))
	}
	for s, leaving := range m.out {
		row := mapping(yaml.FlowStyle)
		for _, a := range leaving {
			put(row, m.states[a.to].Name, m.parameters.Arcs[a.parameter])
		}
		// A module's chain of certain steps goes without saying.
		if implied := len(leaving) == 1 && m.moduleOf[s] >= 0 && m.states[s].Name != d.Modules[m.moduleOf[s]].Out(); len(leaving) > 0 && !implied {
			put(arcs, m.states[s].Name, row)
		}
	}
	for g, name := range m.groups {
		row := mapping(yaml.FlowStyle)
		for k, letter := range protein.AminoAcids {
			put(row, string(letter), m.parameters.Emissions[g*Letters+k])
		}
		put(groups, name, row)
	}
	training := mapping(yaml.FlowStyle)
	if t.Check() == nil {
		// The noise is left out, as it would spoil what has been learnt.
		training = settings("iterations", t.Iterations, "subset", t.Subset, "slack", t.Slack, "discriminative", t.Discriminative)
		put(training, "pseudocount", t.Pseudocount)
		put(training, "tolerance", t.Tolerance)
		put(training, "rate", t.Rate)
	}
	document := settings("name", d.Name, "labels", labels, "states", states, "modules", modules,
		"arcs", arcs, "groups", groups, "training", training, "decoder", string(d.Decoder))
	document.Style = 0
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	return encoder.Close()
}

func mapping(style yaml.Style) *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode, Style: style} }

func put(mapping *yaml.Node, name string, value any) {
	mapping.Content = append(mapping.Content, nodeOf(name), nodeOf(value))
}

// settings returns a mapping of names and values in turn, without the values that are zero or empty.
func settings(pairs ...any) *yaml.Node {
	all := mapping(yaml.FlowStyle)
	for pair := range slices.Chunk(pairs, 2) {
		node := nodeOf(pair[1])
		if pair[1] != 0 && pair[1] != false && (node.Value != "" || len(node.Content) > 0) {
			put(all, pair[0].(string), node)
		}
	}
	return all
}

func nodeOf(value any) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch value := value.(type) {
	case *yaml.Node:
		return value
	case string:
		node.SetString(value)
	case bool:
		node.Value = strconv.FormatBool(value)
	case int:
		node.Value = strconv.Itoa(value)
	case float64:
		node.Value = strconv.FormatFloat(value, 'g', 6, 64)
	case []string:
		node.Kind, node.Style = yaml.SequenceNode, yaml.FlowStyle
		for _, item := range value {
			node.Content = append(node.Content, nodeOf(item))
		}
	}
	return node
}
