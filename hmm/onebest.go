package hmm

// hypothesis is the one labelling so far that a slot keeps.
type hypothesis struct {
	// labelling is equal for two slots of a row exactly when their labels are.
	labelling int
	cost      float64 // of its paths that end in this slot, summed
}

// oneBest extends each slot's labelling by a residue, sums the paths that share
// a labelling, and keeps the best at each slot.
func (m *Model) oneBest(ev Evidence) (Path, error) {
	l, costs, n := m.lattice, m.costs().ofLink, len(ev.Residues)
	sources := newTable(n+1, l.width) // the slot from which each took its labelling
	defer sources.release()
	sums := make([]float64, l.width) // by labelling
	fill(sums, impossible)
	merge := func(links []int, row []hypothesis) (best hypothesis, source int) {
		best.cost = impossible
		for _, k := range links {
			from := l.links[k].from
			h := row[from]
			if c := h.cost + costs[k]; c < impossible {
				if sums[h.labelling] = either(sums[h.labelling], c); sums[h.labelling] < best.cost {
					best, source = hypothesis{h.labelling, sums[h.labelling]}, from
				}
			}
		}
		for _, k := range links {
			sums[row[l.links[k].from].labelling] = impossible
		}
		return best, source
	}
	previous, row := make([]hypothesis, l.width), make([]hypothesis, l.width)
	fillSilent := func(i int) {
		for s := m.emitting + 1; s < l.slots; s++ {
			h, source := merge(l.into[s], row)
			row[s], sources.row(i)[s] = h, float64(source)
		}
	}
	for s := 1; s < l.width; s++ {
		row[s].cost = impossible
	}
	fillSilent(0)
	emissions := make([]float64, len(l.classes))
	extended := make([]int, l.width*len(m.labels)) // by labelling and label; 0 until it is made
	for i := range n {
		previous, row = row, previous
		row[0].cost = impossible
		m.emissionCosts(ev, i, emissions)
		clear(extended)
		labellings := 0
		for s := 1; s <= m.emitting; s++ {
			h, source := merge(l.into[s], previous)
			if h.cost += emissions[l.classOf[s]]; h.cost < impossible {
				longer := &extended[h.labelling*len(m.labels)+l.classes[l.classOf[s]].label]
				if *longer == 0 {
					labellings++
					*longer = labellings
				}
				h.labelling = *longer
			}
			row[s], sources.row(i + 1)[s] = h, float64(source)
		}
		if labellings == 0 {
			return Path{}, &NoPathError{Residue: i}
		}
		fillSilent(i + 1)
	}
	best, slot := merge(l.finals, row)
	if best.cost == impossible {
		return Path{}, &NoPathError{Residue: n, AtEnd: true}
	}
	states := make([]int, n)
	for i := n; i > 0; {
		source := int(sources.row(i)[slot])
		if slot <= m.emitting {
			i--
			states[i] = slot
		}
		slot = source
	}
	return m.pathThrough(states, -best.cost), nil
}
