package hmm

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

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

// isEmpty is false for the word null, which is a fair name for a state.
func isEmpty(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Tag == "!!null" && !strings.EqualFold(n.Value, "null")
}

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
		if lines[key.Value] = key.Line; key.Tag == "!!merge" {
			d.fail(key, "<< is not supported; repeat the settings, or share them by group and tie")
		}
		visit(key, d.resolve(n.Content[k+1]))
	}
}

// fields reads a mapping whose keys are fixed. A target is a pointer or a function.
func (d *yamlDesign) fields(n *yaml.Node, what string, targets map[string]any) {
	d.each(n, what, func(key, value *yaml.Node) {
		switch target := targets[key.Value].(type) {
		case nil:
			d.fail(key, "%s has no setting %q%s", what, key.Value, suggestSetting(key.Value, slices.Sorted(maps.Keys(targets))))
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
	case *int:
		const largest = 1 << 53
		value, valid := number(n)
		want, ok, *target = "a whole number", valid && value == math.Trunc(value) && math.Abs(value) < largest, int(value)
	case *float64:
		want = "a number, such as 0.25"
		*target, ok = number(n)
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

// number also reads 1/4, 25% and 0,25. Unlike YAML, it does not take 010 for octal.
func number(n *yaml.Node) (value float64, ok bool) {
	text, divisor, isFraction := strings.Cut(n.Value, "/")
	if !isFraction {
		divisor = "1"
		if rest, isPercentage := strings.CutSuffix(text, "%"); isPercentage {
			text, divisor = rest, "100"
		}
	}
	if rest, decimalComma := strings.CutPrefix(text, "0,"); decimalComma {
		text = "0." + rest
	}
	above, err1 := strconv.ParseFloat(strings.TrimSpace(text), 64)
	below, err2 := strconv.ParseFloat(strings.TrimSpace(divisor), 64)
	if err1 != nil || err2 != nil {
		ok = n.Tag != "!!null" && n.Kind == yaml.ScalarNode && n.Decode(&value) == nil
		return value, ok
	}
	return above / below, below != 0
}
