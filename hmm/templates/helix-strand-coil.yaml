# Secondary structure from one sequence. Trained, this is `predict --method hmm`.
#
# The start of a helix has tastes of its own, so it is a chain with a group
# for each place. Elsewhere the states of a label are all joined to each other,
# and training finds their parts: the buried and the exposed face, the turns.
name: helix-strand-coil

labels:
  H: helix
  E: strand
  C: coil

states:
  h1: {label: H}
  h2: {label: H}
  h3: {label: H}
  h4: {label: H}
  h5: {label: H}
  h6: {label: H}
  h7: {label: H}
  h8: {label: H}
  h9: {label: H}
  h10: {label: H}
  h11: {label: H}
  h12: {label: H}

  e1: {label: E}
  e2: {label: E}
  e3: {label: E}
  e4: {label: E}
  e5: {label: E}
  e6: {label: E}
  e7: {label: E}
  e8: {label: E}

  c1: {label: C}
  c2: {label: C}
  c3: {label: C}
  c4: {label: C}
  c5: {label: C}
  c6: {label: C}
  c7: {label: C}
  c8: {label: C}
  c9: {label: C}
  c10: {label: C}
  c11: {label: C}
  c12: {label: C}

modules:
  helix-start: {kind: chain, label: H, length: 2, groups: [first, second]}

# &name marks a list, and *name repeats it. Lists within a list are joined.
arcs:
  begin: [&coil [c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12], e1, h1]
  helix-start: &helix [h1, h2, h3, h4, h5, h6, h7, h8, h9, h10, h11, h12]
  e1: &from-strand [&strand [e1, e2, e3, e4, e5, e6, e7, e8], *coil, helix-start, h1]
  e2: *from-strand
  e3: *from-strand
  e4: *from-strand
  e5: *from-strand
  e6: *from-strand
  e7: *from-strand
  e8: *from-strand
  h1: &from-helix [*helix, *coil, e1]
  h2: *from-helix
  h3: *from-helix
  h4: *from-helix
  h5: *from-helix
  h6: *from-helix
  h7: *from-helix
  h8: *from-helix
  h9: *from-helix
  h10: *from-helix
  h11: *from-helix
  h12: *from-helix
  c1: &from-coil [*coil, *strand, helix-start, h1]
  c2: *from-coil
  c3: *from-coil
  c4: *from-coil
  c5: *from-coil
  c6: *from-coil
  c7: *from-coil
  c8: *from-coil
  c9: *from-coil
  c10: *from-coil
  c11: *from-coil
  c12: *from-coil

training:
  noise: 1   # states that start alike would stay alike
  iterations: 60
  subset: 1000   # all rounds but the last use this many chains
  discriminative: 1
  rate: 0.05
  pseudocount: 0.1

decoder: posterior
