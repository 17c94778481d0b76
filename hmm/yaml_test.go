package hmm_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pleat/hmm"
	"pleat/hmm/templates"
)

func parse(text string) (*hmm.Model, error) { return hmm.Read(strings.NewReader(text), "m.yaml") }

const twoStates = "states:\n  loop: {label: I}\n  helix: {label: M}\n"

// mistakes maps the start of each error to the file that causes it.
var mistakes = map[string]string{
	`m.yaml: the file is empty`:                                                   "# nothing\n",
	`m.yaml:1: this looks like sequences`:                                         ">a\nMKV\n",
	`m.yaml:2: the line is indented with a tab`:                                   "states:\n\tloop: {label: I}\n",
	`m.yaml:1: this is not valid YAML`:                                            "states: {loop: [\n",
	`m.yaml:4: a second document starts here`:                                     twoStates + "---\narcs: {}\n",
	`m.yaml:1: the model has no setting "state"; did you mean "states"?`:          "state:\n  a: {label: I}\n",
	`m.yaml:2: state "a" has no setting "lable"; did you mean "label"?`:           "states:\n  a: {lable: I}\n",
	`m.yaml:2: put a space after the colon in "label:I"`:                          "states:\n  a: {label:I}\n",
	`m.yaml:2: states must be written as "name: value"`:                           "states:\n  - a\n",
	`m.yaml:2: label is "helix"; want one letter`:                                 "states:\n  a: {label: helix}\n",
	`m.yaml:2: the label '-' is not a letter or digit`:                            "states:\n  a: {label: '-'}\n",
	`m.yaml:2: state "a" needs either a label or "silent: true"`:                  "states:\n  a: {group: g}\n",
	`m.yaml:2: "end" is built in`:                                                 "states:\n  end: {silent: true}\n",
	`m.yaml:4: "loop" appears twice in states (also on line 2)`:                   twoStates + "  loop: {label: O}\n",
	`m.yaml:5: the name "loop" is used twice (also on line 2)`:                    twoStates + "modules:\n  loop: {kind: self-loop, label: I}\n",
	`m.yaml:3: the label 'M' is not among the model's labels`:                     twoStates + "labels: {I: inside}\n",
	`m.yaml: no arc leaves begin`:                                                 twoStates,
	`m.yaml:6: there is no state or module "helx"; did you mean "helix"?`:         twoStates + "arcs:\n  begin: loop\n  loop: helx\n",
	`m.yaml:3: no path from begin reaches "helix"`:                                twoStates + "arcs:\n  begin: loop\n",
	`m.yaml:3: no path through "helix" can finish`:                                twoStates + "arcs:\n  begin: [loop, helix]\n  loop: end\n",
	`m.yaml:5: the arcs from "begin" sum to 0.9; want 1`:                          twoStates + "arcs:\n  begin: {loop: 0.5, helix: 0.4}\n",
	`m.yaml:5: the arcs from "begin" sum to 1 already`:                            twoStates + "arcs:\n  begin: {loop: 1, helix}\n",
	`m.yaml:5: the arcs from "begin" seem to have a decimal comma`:                twoStates + "arcs:\n  begin: {loop: 0,5, helix: 0,5}\n",
	`m.yaml:5: the arc from "begin" to "loop" has probability NaN`:                twoStates + "arcs:\n  begin: {loop: .nan}\n",
	`m.yaml:5: the probability of the arc to "loop" is "1/0"`:                     twoStates + "arcs:\n  begin: {loop: 1/0}\n",
	`m.yaml:5: there is no state or module "loop, helix"; put a list in brackets`: twoStates + "arcs:\n  begin: loop, helix\n",
	`m.yaml:5: there is no state or module "loop:0.5"; put a space`:               twoStates + "arcs:\n  begin: [loop:0.5, helix]\n",
	`m.yaml:5: there is no state or module "start"; paths start at begin`:         twoStates + "arcs:\n  start: loop\n",
	`m.yaml:5: the model has no setting "begin"; indent`:                          twoStates + "arcs:\nbegin: loop\n",
	`m.yaml:4: the model has no setting "transitions"; transitions go in`:         twoStates + "transitions:\n",
	`m.yaml:2: write the settings of state "a" in braces, as in {label: H}`:       "states:\n  a: H\n",
	`m.yaml:3: << is not supported`:                                               "states:\n  a: &a {label: H}\n  b: {<<: *a}\n",
	`m.yaml:1: A appears twice in group "g"`:                                      "groups: {g: {a: 0.1, A: 0.2}}\n",
	`m.yaml:5: the arc from "begin" to "loop" is given twice`:                     twoStates + "arcs:\n  begin: [loop, loop]\n",
	`m.yaml:5: no arc can lead to begin`:                                          twoStates + "arcs:\n  loop: begin\n",
	`m.yaml:5: the target of the arcs from "begin" must be a name`:                twoStates + "arcs:\n  begin: &a [*a, *a]\n",
	`m.yaml:9: the silent states a -> b -> a form a cycle`:                        twoStates + "  a: {silent: true}\n  b: {silent: true}\narcs:\n  begin: a\n  a: b\n  b: a\n",
	`m.yaml:5: no state is in the group "lop"; did you mean "loop"?`:              twoStates + "arcs: {begin: [loop, helix]}\ngroups: {lop: {A: 0.1}}\n",
	`m.yaml:5: group "loop" gives 'B' the probability 0.1`:                        twoStates + "arcs: {begin: [loop, helix]}\ngroups: {loop: {B: 0.1}}\n",
	`m.yaml:3: "b" has 1 arcs and "a", to which it is tied, has 2`:                "states:\n  a: {label: I, tie: t}\n  b: {label: I, tie: t}\narcs: {begin: a, a: [a, b], b: a}\n",
	`m.yaml:2: module "h": its kind is "range"`:                                   "modules:\n  h: {kind: range, label: M}\n",
	`m.yaml:2: module "h": the kind jumps takes min`:                              "modules:\n  h: {kind: jumps, label: M, min: 9, max: 5}\n",
	`m.yaml:2: length is "2.5"; want a whole number`:                              "modules:\n  h: {kind: chain, label: M, length: 2.5}\n",
	`m.yaml:2: module "h": its mean is 3`:                                         "modules:\n  h: {kind: minimum-length, label: M, min: 4, mean: 3}\n",
	`m.yaml:2: module "h": give one group, or groups`:                             "modules:\n  h: {kind: chain, label: M, length: 3, groups: [a, b]}\n",
	`m.yaml:2: module "h": the model has more than the limit`:                     "modules:\n  h: {kind: chain, label: M, length: 999999999999}\n",
	`m.yaml:2: no arc leaves "h"`:                                                 "modules:\n  h: {kind: chain, label: M, length: 2}\nstates: {a: {label: I, stop: true}}\narcs: {begin: a, a: h}\n",
	`m.yaml:1: name has no value`:                                                 "name:\n",
	`m.yaml:1: this is not valid YAML (found`:                                     "```yaml\n",
	`m.yaml:1: unknown decoder "best"`:                                            "decoder: best\n",
	`m.yaml:1: training: iterations is 0`:                                         "training: {iterations: 0}\n",
}

func TestErrorsNameTheLineAndTheMistake(t *testing.T) {
	for want, text := range mistakes {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestUnstatedProbabilitiesShareTheRest(t *testing.T) {
	m := must(parse("\ufeff" + strings.ReplaceAll(twoStates+"arcs:\n  begin: [loop: 0, helix]\n  helix: [helix: 0.8, loop, end]\n  loop:\u00a0end\ngroups: {loop: {a: 0.81}}\n", "\n", "\r\n")))
	if p := m.Parameters(); !floats.EqualApprox(p.Arcs, []float64{0, 1, 1, 0.8, 0.1, 0.1}, 1e-12) || !floats.EqualApprox(p.Emissions[:2], []float64{0.81, 0.01}, 1e-12) {
		t.Errorf("got %v", p)
	}
}

func TestHandTypedFormsEqualThePlainOne(t *testing.T) {
	const states = "states: {null: {label: I}, 2: {label: M}}\n"
	want := must(parse(states + "arcs: {begin: [null: 0.25, 2: 0.75], 2: [null: 0, end: 1], null: 2}\ngroups: {2: {A: 0.5, L: 0.5}}\ntraining: {iterations: 10}\n"))
	if emissions := want.Parameters().Emissions[hmm.Letters:]; emissions[0] != 0.5 || emissions[1] != 0 {
		t.Errorf("letters that sum to 1 leave %v", emissions)
	}
	for _, text := range []string{
		"arcs: {begin: [null: 1/4, 2: 75%], 2: [null: 0, end], null: 2}\ngroups: {2: {A: 1 / 2, L: 50 %}}\ntraining: {iterations: 1e1}\n",
		"# Mod\xe8le\narcs:\n  begin:\n    null: 0,25\n    2: 0,75\n  2: [null: 0, end]\n  null: 2\ngroups: {2: {a: .5, l: .5}}\ntraining: {iterations: 010}\n",
	} {
		got, err := parse(states + text)
		if err != nil || !reflect.DeepEqual(got.Parameters(), want.Parameters()) || got.Design().Training.Iterations != 10 {
			t.Fatalf("%v:\n%s", err, text)
		}
		checkFiles(t, got)
	}
	if _, err := parse(states + "arcs: {begin: [null: 0, 2], null: 2}\n"); err != nil {
		t.Errorf("a numbered state after a closed arc: %v", err)
	}
}

func checkFiles(t *testing.T, m *hmm.Model) {
	var text bytes.Buffer
	if err := m.WriteYAML(&text); err != nil {
		t.Fatal(err)
	}
	for tolerance, file := range map[float64]string{1e-5: text.String(), 0: string(must(m.Encode()))} {
		again, err := parse(file)
		if err != nil {
			t.Fatalf("%v in\n%s", err, &text)
		}
		p, q := m.Parameters(), again.Parameters()
		if !floats.EqualApprox(p.Arcs, q.Arcs, tolerance) || !floats.EqualApprox(p.Emissions, q.Emissions, tolerance) ||
			m.Labels() != again.Labels() || !reflect.DeepEqual(m.Groups(), again.Groups()) {
			t.Fatalf("the model changed on its way through\n%s", &text)
		}
	}
}

func TestModelsSurviveTheirFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range templates.Names() {
		checkFiles(t, randomised(must(templates.Model(name)), random))
	}
	for range 100 {
		checkFiles(t, randomModel(random))
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range mistakes {
		f.Add(text)
	}
	f.Add(must(templates.Text(templates.ThreeState)))
	f.Add("modules: {m: {kind: skips, label: a, min: 1, max: 3}, n: {kind: ladder, label: b, length: 2}}\narcs: {begin: m, m: [n, end], n: m}")
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := parse(text); err == nil {
			checkFiles(t, m)
			if path, err := m.Decode(hmm.Evidence{Residues: "MKV"}, hmm.PosteriorViterbi); err == nil && len(path.Labels) != 3 {
				t.Errorf("got %+v", path)
			}
		}
	})
}
