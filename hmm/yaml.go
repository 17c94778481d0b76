package hmm

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"pleat/internal/input"
	"pleat/internal/modelfile"
)

const maxModelFile = 16 << 20

// Read returns the model in a YAML file, trained or not, or in a file from Encode.
func Read(r io.Reader, file string) (*Model, error) {
	data, err := input.ReadBytes(r, file, maxModelFile)
	if err != nil {
		return nil, err
	}
	if _, err := modelfile.KindOf(data); !errors.Is(err, modelfile.ErrDamaged) {
		m, err := Decode(data)
		if err != nil {
			return nil, &input.ParseError{File: file, Err: err}
		}
		return m, nil
	}
	design, err := ReadDesign(bytes.NewReader(data), file)
	if err != nil {
		return nil, err
	}
	return design.Build()
}

// ReadDesign reads a YAML model file, which docs/hmm.md describes.
func ReadDesign(r io.Reader, file string) (Design, error) {
	text, err := input.ReadText(r, file, maxModelFile)
	if err != nil {
		return Design{}, err
	}
	text = strings.ReplaceAll(text, "\u00a0", " ") // as pasted from slides and web pages
	text = strings.ToValidUTF8(text, "\uFFFD")     // a comment saved in a Windows code page
	d := &yamlDesign{Design: Design{File: file, Training: DefaultTraining(), Decoder: PosteriorViterbi}}
	if strings.HasPrefix(text, ">") {
		return Design{}, d.errorf(1, "this looks like sequences, and a model is needed here")
	}
	var document, extra yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return Design{}, d.errorf(0, "the file is empty; a model has states or modules, and arcs")
	} else if err != nil {
		return Design{}, d.syntaxError(err, text)
	}
	if err := decoder.Decode(&extra); err == nil && extra.Content[0].Tag != "!!null" {
		return Design{}, d.errorf(extra.Line, "a second document starts here; a file holds one model, so remove the ---")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return Design{}, d.syntaxError(err, text)
	}
	d.fields(document.Content[0], "the model", map[string]any{
		"name":    &d.Name,
		"labels":  entries(d.label),
		"states":  entries(d.state),
		"modules": entries(d.module),
		"groups":  entries(d.group),
		"arcs":    entries(d.arcs),
		"decoder": &d.Decoder,
		"training": func(n *yaml.Node) {
			t := &d.Training
			d.fields(n, "training", map[string]any{
				"iterations": &t.Iterations, "tolerance": &t.Tolerance, "pseudocount": &t.Pseudocount, "slack": &t.Slack, "noise": &t.Noise,
				"discriminative": &t.Discriminative, "rate": &t.Rate, "subset": &t.Subset,
			})
			if err := t.Check(); err != nil {
				d.fail(n, "training: %w", err)
			}
		},
	})
	return d.Design, d.err
}

// yamlDesign fills a design from YAML nodes, and keeps the first mistake.
type yamlDesign struct {
	Design
	err    error
	values int // read so far; aliases could multiply them without end
}

func (d *yamlDesign) label(name, value *yaml.Node) {
	label := Label{Line: name.Line}
	if d.value(name, "a label", &label.Letter); !isEmpty(value) {
		d.value(value, "a label's meaning", &label.Meaning)
	}
	d.Labels = append(d.Labels, label)
}

func (d *yamlDesign) state(name, value *yaml.Node) {
	s, silent := State{Name: name.Value, Line: name.Line}, false
	if value.Kind == yaml.ScalarNode && !isEmpty(value) {
		d.fail(value, "write the settings of state %q in braces, as in {label: %.1s}", s.Name, value.Value)
	}
	d.fields(value, "state "+strconv.Quote(s.Name), map[string]any{
		"label": &s.Label, "silent": &silent, "group": &s.Group, "tie": &s.Tie, "stop": &s.Stop,
	})
	if silent != s.Silent() && s.Name != Begin && s.Name != End {
		d.fail(name, "state %q needs either a label or \"silent: true\"", s.Name)
	}
	d.States = append(d.States, s)
}

func (d *yamlDesign) module(name, value *yaml.Node) {
	m := Module{Name: name.Value, Line: name.Line}
	d.fields(value, "module "+strconv.Quote(m.Name), map[string]any{
		"kind": (*string)(&m.Kind), "label": &m.Label, "length": &m.Length, "min": &m.Min, "max": &m.Max, "mean": &m.Mean,
		"group": &m.Group, "groups": &m.Groups, "middle": &m.Middle, "tie": &m.Tie, "stop": &m.Stop,
	})
	d.Modules = append(d.Modules, m)
}

func (d *yamlDesign) group(name, value *yaml.Node) {
	g := Group{Name: name.Value, Emissions: map[byte]float64{}, Line: name.Line}
	d.each(value, "group "+strconv.Quote(g.Name), func(key, value *yaml.Node) {
		var letter byte
		var p float64
		d.value(key, "an amino acid", &letter)
		d.value(value, "the probability of "+key.Value, &p)
		letter = bytes.ToUpper([]byte{letter})[0]
		if _, repeated := g.Emissions[letter]; repeated {
			d.fail(key, "%c appears twice in group %q", letter, g.Name)
		}
		g.Emissions[letter] = p
	})
	d.Groups = append(d.Groups, g)
}

// arcs reads "from: to", "from: [to, to: 0.1]" or "from: {to: 0.9, to}". Lists may nest.
func (d *yamlDesign) arcs(from, value *yaml.Node) {
	what := "the arcs from " + strconv.Quote(from.Value)
	var zero *yaml.Node // the latest probability of 0
	add := func(to, probability *yaml.Node) {
		a := Arc{From: from.Value, Line: to.Line}
		if d.value(to, "the target of "+what, &a.To); zero != nil && to.Tag == "!!int" && to.Line == zero.Line && to.Column == zero.Column+len("0,") {
			d.fail(to, "%s seem to have a decimal comma; write 0.%s", what, to.Value)
		}
		if probability != nil && probability.Tag != "!!null" {
			d.value(probability, "the probability of the arc to "+strconv.Quote(a.To), &a.Probability)
			if a.Closed = a.Probability == 0; a.Closed {
				zero = probability
			}
		}
		d.Arcs = append(d.Arcs, a)
	}
	var list func(n *yaml.Node, depth int)
	list = func(n *yaml.Node, depth int) {
		const deepest = 8 // an alias can lead back to its own list
		switch n = d.resolve(n); {
		case d.err != nil:
		case n.Kind == yaml.MappingNode:
			d.each(n, what, add)
		case n.Kind == yaml.SequenceNode && depth < deepest:
			for _, item := range n.Content {
				list(item, depth+1)
			}
		default:
			add(n, nil)
		}
	}
	list(value, 0)
}
