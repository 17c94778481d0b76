package dssp

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// bridge pairs residue i with a later one, j.
type bridge struct{ i, j int }

// ladder is consecutive bridges of one type, bulges allowed, in order of i.
type ladder struct {
	parallel bool
	bridges  []bridge
	sheet    int // from 1
}

// span is the residues from first to last, both included.
type span struct{ first, last int }

func (l ladder) strands() (near, far span) {
	first, last := l.bridges[0], l.bridges[len(l.bridges)-1]
	return span{first.i, last.i}, span{min(first.j, last.j), max(first.j, last.j)}
}

// partner is the other end of a residue's bridge.
type partner struct{ residue, ladder int }

func (a *Assignment) markSheets() {
	a.ladders = a.joinAcrossBulges(a.findLadders())
	a.numberSheets()
	for n, l := range a.ladders {
		// A ladder keeps to one of the two columns of partners, along each strand.
		var nearSlot, farSlot int
		for _, b := range l.bridges {
			if a.Residues[b.i].partners[0].residue != none {
				nearSlot = 1
			}
			if a.Residues[b.j].partners[0].residue != none {
				farSlot = 1
			}
		}
		for _, b := range l.bridges {
			a.Residues[b.i].partners[nearSlot], a.Residues[b.j].partners[farSlot] = partner{b.j, n}, partner{b.i, n}
		}
		near, far := l.strands()
		for _, strand := range []span{near, far} {
			for i := strand.first; i <= strand.last; i++ {
				r := &a.Residues[i]
				if r.sheet = l.sheet; len(l.bridges) > 1 {
					r.State = 'E'
				} else if r.State != 'E' {
					r.State = 'B'
				}
			}
		}
	}
}

// bridgeType tests for the four patterns of hydrogen bonds.
func (a *Assignment) bridgeType(i, j int) (parallel, found bool) {
	if j < i+3 || !a.unbroken(i-1, i+1) || !a.unbroken(j-1, j+1) {
		return false, false
	}
	if a.bonded(i+1, j) && a.bonded(j, i-1) || a.bonded(j+1, i) && a.bonded(i, j-1) {
		return true, true
	}
	return false, a.bonded(i+1, j-1) && a.bonded(j+1, i-1) || a.bonded(i, j) && a.bonded(j, i)
}

// findLadders returns them in order of their first residues.
func (a *Assignment) findLadders() []ladder {
	type rung struct {
		bridge
		parallel bool
	}
	var ladders []ladder
	awaited := map[rung]int{} // the bridge that would lengthen each ladder
	for i := range len(a.Residues) - 1 {
		// Every pattern has a bond from the NH of i or i+1 to the CO of j or j-1.
		candidates := make([]int, 0, 8)
		for _, donor := range []int{i, i + 1} {
			for _, b := range a.Residues[donor].acceptors {
				candidates = append(candidates, b.residue, b.residue+1)
			}
		}
		slices.Sort(candidates)
		for _, j := range slices.Compact(candidates) {
			parallel, found := a.bridgeType(i, j)
			if !found {
				continue
			}
			n, lengthens := awaited[rung{bridge{i, j}, parallel}]
			if !lengthens {
				n, ladders = len(ladders), append(ladders, ladder{parallel: parallel})
			}
			ladders[n].bridges = append(ladders[n].bridges, bridge{i, j})
			next := bridge{i + 1, j - 1}
			if parallel {
				next.j = j + 1
			}
			awaited[rung{next, parallel}] = n
		}
	}
	return ladders
}

// A bulge has at most four extra residues on one strand and one on the other.
const longBulge, shortBulge = 5, 2 // as steps from one bridge to the next

func (a *Assignment) joinAcrossBulges(ladders []ladder) []ladder {
	var joined []ladder
	for n, l := range ladders {
		if l.bridges == nil {
			continue
		}
		for m := n + 1; m < len(ladders); m++ {
			later := &ladders[m]
			if later.bridges == nil {
				continue
			}
			if later.bridges[0].i > l.bridges[len(l.bridges)-1].i+longBulge {
				break
			}
			if a.bulgeBetween(l, *later) {
				l.bridges, later.bridges = append(l.bridges, later.bridges...), nil
			}
		}
		joined = append(joined, l)
	}
	return joined
}

func (a *Assignment) bulgeBetween(l, later ladder) bool {
	near, far := l.strands()
	laterNear, laterFar := later.strands()
	nearGap, farGap := laterNear.first-near.last, far.first-laterFar.last
	if l.parallel {
		farGap = laterFar.first - far.last
	}
	return l.parallel == later.parallel && nearGap > 0 && farGap >= 0 &&
		max(nearGap, farGap) <= longBulge && min(nearGap, farGap) <= shortBulge &&
		a.unbroken(near.first, laterNear.last) && a.unbroken(min(far.first, laterFar.first), max(far.last, laterFar.last))
}

// numberSheets groups the ladders that share residues, and sorts them by sheet.
func (a *Assignment) numberSheets() {
	links, latest := simple.NewUndirectedGraph(), map[int]int{}
	for n, l := range a.ladders {
		links.AddNode(simple.Node(n))
		for _, b := range l.bridges {
			for _, residue := range []int{b.i, b.j} {
				if other, shared := latest[residue]; shared && other != n {
					links.SetEdge(simple.Edge{F: simple.Node(other), T: simple.Node(n)})
				}
				latest[residue] = n
			}
		}
	}
	groups := topo.ConnectedComponents(links)
	groupOf := make([]int, len(a.ladders))
	for g, group := range groups {
		for _, node := range group {
			groupOf[node.ID()] = g
		}
	}
	numbers, count := make([]int, len(groups)), 0
	for n, g := range groupOf {
		if numbers[g] == 0 {
			count++
			numbers[g] = count
		}
		a.ladders[n].sheet = numbers[g]
	}
	slices.SortStableFunc(a.ladders, func(l, m ladder) int { return cmp.Compare(l.sheet, m.sheet) })
}
