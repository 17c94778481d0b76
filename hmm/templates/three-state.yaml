# The smallest membrane model: one state for each label.
#
# It has two faults to mend. A self-loop makes the shortest helix the likeliest,
# and the helix forgets which side it came from, so a chain can come back to it.
name: three-state

labels:
  I: inside
  M: membrane helix
  O: outside

states:
  inside: {label: I, stop: true}   # stop: a protein may end here
  helix: {label: M}
  outside: {label: O, stop: true}

# Training starts from these numbers. Arcs without one share what is left of 1.
arcs:
  begin: [inside, outside]
  inside: {inside: 0.98, helix: 0.02}
  helix: [helix: 0.95, inside, outside]
  outside: {outside: 0.98, helix: 0.02}

# So do amino acids. A state is its own group unless it names another.
groups:
  helix: {L: 0.16, I: 0.11, V: 0.11, A: 0.11, F: 0.09, G: 0.08}
  inside: {K: 0.08, R: 0.08}

decoder: viterbi
