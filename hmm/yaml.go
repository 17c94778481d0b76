package hmm

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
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

// entries reads each "name: value" of a section.
type entries func(name, value *yaml.Node)

func (d *yamlDesign) fail(at *yaml.Node, format string, args ...any) {
	if d.err == nil {
		d.err = d.errorf(at.Line, format, args...)
	}
}

func (d *yamlDesign) syntaxError(err error, text string) error {
	line, cause := 0, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(cause); match != nil {
		line, _ = strconv.Atoi(match[1])
		cause = match[2]
	} else if strings.HasPrefix(cause, "found ") || strings.HasPrefix(cause, "did not find") || strings.HasPrefix(cause, "mapping values") {
		line = 1 // the parser numbers every line but the first
	}
	if tab := regexp.MustCompile(`(?m)^ *\t\s*[^\s#]`).FindStringIndex(text); tab != nil {
		return d.errorf(1+strings.Count(text[:tab[0]], "\n"), "the line is indented with a tab; YAML needs spaces")
	}
	return d.errorf(line, "this is not valid YAML (%s); check the indentation, colons and brackets on this line and the next", cause)
}

// resolve follows an alias.
func (d *yamlDesign) resolve(n *yaml.Node) *yaml.Node {
	const most = 1_000_000
	if d.values++; d.values > most {
		d.fail(n, "the model has more than %d values", most)
	}
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isEmpty(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func (d *yamlDesign) each(n *yaml.Node, what string, visit entries) {
	if n = d.resolve(n); n.Kind != yaml.MappingNode && !isEmpty(n) {
		d.fail(n, "%s must be written as \"name: value\" entries, with a space after each colon and no dashes", what)
	}
	lines := map[string]int{}
	for k := 0; k+1 < len(n.Content) && d.err == nil; k += 2 {
		key := n.Content[k]
		if first, ok := lines[key.Value]; ok {
			d.fail(key, "%q appears twice in %s (also on line %d); merge them", key.Value, what, first)
		} else if key.Kind != yaml.ScalarNode {
			d.fail(key, "a name in %s must be one word, not a list", what)
		} else if strings.Contains(key.Value, ":") && isEmpty(n.Content[k+1]) {
			d.fail(key, "put a space after the colon in %q", key.Value)
		}
		lines[key.Value] = key.Line
		visit(key, d.resolve(n.Content[k+1]))
	}
}

// fields reads a mapping whose keys are fixed. A target is a pointer or a function.
func (d *yamlDesign) fields(n *yaml.Node, what string, targets map[string]any) {
	d.each(n, what, func(key, value *yaml.Node) {
		switch target := targets[key.Value].(type) {
		case nil:
			known := slices.Sorted(maps.Keys(targets))
			hint := suggest(key.Value, known)
			if hint == "" {
				hint = "; it takes " + strings.Join(known, ", ")
			}
			d.fail(key, "%s has no setting %q%s", what, key.Value, hint)
		case entries:
			d.each(value, key.Value, target)
		case func(*yaml.Node):
			target(value)
		default:
			d.value(value, key.Value, target)
		}
	})
}

func (d *yamlDesign) value(n *yaml.Node, what string, target any) {
	want, ok := "a name", n.Kind == yaml.ScalarNode && !isEmpty(n)
	switch target := target.(type) {
	case *byte:
		if want, ok = "one letter", ok && len(n.Value) == 1; ok {
			*target = n.Value[0]
		}
	case *Decoder:
		var err error
		if *target, err = ParseDecoder(n.Value); err != nil {
			d.fail(n, "%w", err)
		}
	case *[]string:
		want, ok = "a list, such as [a, b]", n.Kind == yaml.SequenceNode
		*target = make([]string, len(n.Content))
		for k, item := range n.Content {
			d.value(d.resolve(item), "each of "+what, &(*target)[k])
		}
	case *int, *uint64:
		want, ok = "a whole number", n.Tag == "!!int" && n.Decode(target) == nil
	case *float64:
		want, ok = "a number, such as 0.25", ok && n.Decode(target) == nil
	case *bool:
		want, ok = "true or false", ok && n.Decode(target) == nil
	case *string:
		*target = n.Value
	}
	switch {
	case ok:
	case isEmpty(n):
		d.fail(n, "%s has no value; want %s", what, want)
	case n.Kind == yaml.ScalarNode:
		d.fail(n, "%s is %q; want %s", what, n.Value, want)
	default:
		d.fail(n, "%s must be %s", what, want)
	}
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
		g.Emissions[bytes.ToUpper([]byte{letter})[0]] = p
	})
	d.Groups = append(d.Groups, g)
}

// arcs reads "from: to", "from: [to, to: 0.1]" or "from: {to: 0.9, to}". Lists may nest.
func (d *yamlDesign) arcs(from, value *yaml.Node) {
	what := "the arcs from " + strconv.Quote(from.Value)
	add := func(to, probability *yaml.Node) {
		a := Arc{From: from.Value, Line: to.Line}
		if d.value(to, "the target of "+what, &a.To); to.Tag == "!!int" && len(d.Arcs) > 0 && d.Arcs[len(d.Arcs)-1].Closed {
			d.fail(to, "%s seem to have a decimal comma; write 0.%s", what, to.Value)
		}
		if probability != nil && !isEmpty(probability) {
			d.value(probability, "the probability of the arc to "+strconv.Quote(a.To), &a.Probability)
			a.Closed = a.Probability == 0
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
