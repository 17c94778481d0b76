package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"pleat/cd"
	"pleat/eval"
	"pleat/sequence/homology"
	"pleat/sequence/protein"
)

// Bench says how methods are to be tested.
type Bench struct {
	Protocol eval.Protocol
	// RandomFolds ignores homology, which lets a model see its test items' relatives.
	RandomFolds bool
	// Clusters gives each item's cluster by name. If it is nil, the items' own
	// clusters are used. Where those leave a doubt, homologues are found by sequence.
	Clusters map[string]string
	// Frozen scores embedded models as they are. Refit refits even when that takes hours.
	Frozen, Refit bool
	Settings      Settings
	Progress      func(stage string, done, total int)
}

// BenchData is the items of a benchmark.
type BenchData[S any] struct {
	// Tested are divided by the protocol.
	Tested []S
	// Extra join the training items of each fold, except for copies and
	// homologues of its test items.
	Extra []S
	// OneFold tests all of Tested on a model fitted to Extra.
	OneFold bool
}

// item is what a benchmark must know of a sample, whatever its task.
type item struct {
	name        string
	residues    protein.Residues // may be empty
	cluster     *string
	composition protein.Composition
}

func referenceItem(r *cd.Reference) item { return item{r.Name, r.Residues, &r.Cluster, r.Composition} }

func chainItem(c *protein.Chain) item {
	return item{c.ID, c.Residues, &c.Cluster, c.States.Composition()}
}

func itemsOf[S any](samples []S, describe func(*S) item) []item {
	items := make([]item, len(samples))
	for i := range samples {
		items[i] = describe(&samples[i])
	}
	return items
}

// ClusterReferences gives each reference that has a sequence a cluster that it
// shares with its homologues, unless all have one.
func ClusterReferences(ctx context.Context, references []cd.Reference, threads int) error {
	items := itemsOf(references, referenceItem)
	if !slices.ContainsFunc(items, item.unclustered) {
		return nil
	}
	return clusterBySequence(ctx, items, len(items), threads)
}

func (it item) unclustered() bool { return *it.cluster == "" }

// clusterNumbers gives each item the place of its cluster's first member.
func clusterNumbers(items []item) []int {
	clusters := make([]string, len(items))
	for i, it := range items {
		clusters[i] = *it.cluster
	}
	return eval.Number(clusters)
}

// clusterBySequence puts homologues in one cluster, and parts no cluster that
// there is. The items from the place second on are another set.
func clusterBySequence(ctx context.Context, items []item, second, threads int) error {
	settled := second
	if slices.ContainsFunc(items[second:], item.unclustered) {
		settled = len(items)
	}
	sequences := make([]protein.Residues, len(items))
	for i, it := range items {
		sequences[i] = it.residues
	}
	groups, err := homology.Join(ctx, sequences, clusterNumbers(items), settled, threads)
	for i, first := range groups {
		if items[first].unclustered() && items[first].residues != "" {
			*items[first].cluster = items[first].name + "#" + strconv.Itoa(first+1)
		}
		*items[i].cluster = *items[first].cluster
	}
	return err
}

// FoldMember says which fold tests an item.
type FoldMember struct {
	Name, Cluster string
	Fold          int // counted from 1; 0 if the item is only trained on
}

// Design describes the folds of a benchmark.
type Design struct {
	Protocol eval.Protocol `json:"protocol"`
	Tested   int           `json:"tested"`
	Extra    int           `json:"extra"`
	Folds    int           `json:"folds"`
	// Groups is the number of unrelated groups among the tested items, and
	// Grouping says how they were found.
	Groups   int          `json:"groups"`
	Grouping string       `json:"grouping"`
	Members  []FoldMember `json:"-"`
}

// plan is the samples of a benchmark, and their folds.
type plan[S any] struct {
	Design
	samples []S // the Tested, then the Extra
	folds   []eval.Fold
	scored  []int // the samples that are scored, ascending
	groups  []int // of each of those
}

func newPlan[S any](ctx context.Context, b Bench, data BenchData[S], describe func(*S) item) (plan[S], error) {
	n := len(data.Tested)
	p := plan[S]{samples: slices.Clone(data.Tested)}
	type identity struct {
		name        string
		residues    protein.Residues
		composition protein.Composition
	}
	seen := map[identity]bool{}
	for i, s := range slices.Concat(data.Tested, data.Extra) {
		it := describe(&s)
		key := identity{it.name, it.residues, it.composition}
		if i >= n && !seen[key] {
			p.samples = append(p.samples, s)
		}
		seen[key] = true
	}
	p.Extra = len(p.samples) - n
	items := itemsOf(p.samples, describe)
	groups, err := p.group(ctx, b, items, n)
	if err != nil {
		return p, err
	}
	if err := p.split(b, data.OneFold, items[:n], groups); err != nil {
		return p, err
	}
	p.Members = make([]FoldMember, n)
	for f, fold := range p.folds {
		for _, i := range fold.Test {
			if i < n {
				p.Members[i].Fold = f + 1
			}
		}
	}
	distinct := map[int]bool{}
	for i := range n {
		p.Members[i].Name, p.Members[i].Cluster = items[i].name, *items[i].cluster
		if p.Members[i].Fold > 0 {
			p.scored, p.groups, distinct[groups[i]] = append(p.scored, i), append(p.groups, groups[i]), true
		}
	}
	p.Tested, p.Folds, p.Groups = len(p.scored), len(p.folds), len(distinct)
	return p, nil
}

// group sets each item's cluster, and returns them as numbers.
func (d *Design) group(ctx context.Context, b Bench, items []item, tested int) ([]int, error) {
	switch {
	case b.RandomFolds:
		d.Grouping = "homologues are not kept together"
		for _, it := range items {
			*it.cluster = ""
		}
	case b.Clusters != nil:
		d.Grouping = "homologues kept together, as the cluster file says"
		for i, it := range items {
			if *it.cluster = b.Clusters[it.name]; *it.cluster == "" && i < tested {
				return nil, fmt.Errorf("the cluster file does not list %q", it.name)
			}
		}
	default:
		d.Grouping = "homologues kept together"
		if unknown := len(slices.DeleteFunc(slices.Clone(items), func(it item) bool { return *it.cluster != "" || it.residues != "" })); unknown == len(items) {
			d.Grouping = "homologues are not known: there are no sequences"
		} else if unknown > 0 {
			d.Grouping += fmt.Sprintf(", but for %d proteins with no sequence", unknown)
		}
	}
	// The clusters of one set say nothing of its relatives in another.
	twoSets := b.Clusters == nil && len(items) > tested
	if !b.RandomFolds && (twoSets || slices.ContainsFunc(items, item.unclustered)) {
		if err := clusterBySequence(ctx, items, tested, b.Settings.Threads); err != nil {
			return nil, err
		}
	}
	return clusterNumbers(items), nil
}

func (p *plan[S]) split(b Bench, oneFold bool, tested []item, groups []int) (err error) {
	n := len(tested)
	split := eval.Split{Protocol: b.Protocol, Groups: groups[:n], Classes: make([]int, n), Seed: b.Settings.Seed}
	for i, it := range tested {
		// Mostly helix, mostly sheet and mixed are spread evenly over the folds.
		if lead := it.composition.Of(protein.Helix) - it.composition.Of(protein.Sheet); lead > 0.3 {
			split.Classes[i] = 1
		} else if lead < -0.1 {
			split.Classes[i] = 2
		}
	}
	if p.Protocol = b.Protocol; oneFold {
		p.Protocol, split.Protocol = eval.HoldOut, eval.Resubstitution // whose one fold tests everything
	}
	if p.folds, err = split.Folds(n); err != nil || p.Extra == 0 && !oneFold {
		return err
	}
	if p.Protocol == eval.Resubstitution {
		return errors.New("resubstitution trains on the tested items alone")
	}
	for f, fold := range p.folds {
		// An extra item is kept out of training by testing it; its answer is dropped.
		held, withheld := map[int]bool{}, slices.Clone(fold.Test)
		for _, i := range fold.Test {
			held[groups[i]] = true
		}
		for i := n; i < len(p.samples); i++ {
			if held[groups[i]] {
				withheld = append(withheld, i)
			}
		}
		if len(withheld) == len(p.samples) {
			return errors.New("every protein that could be trained on is a copy or a homologue of a tested one; cross-validate with --protocol, or give another set")
		}
		p.folds[f] = eval.NewFold(len(p.samples), withheld)
	}
	return nil
}

// scoredSamples returns the samples that are scored.
func (p plan[S]) scoredSamples() []S {
	samples := make([]S, len(p.scored))
	for k, i := range p.scored {
		samples[k] = p.samples[i]
	}
	return samples
}
