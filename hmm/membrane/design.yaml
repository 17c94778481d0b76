# The grammar of both of pleat membrane's methods: TMHMM's cycle of loops and
# helices, a signal peptide, and a branch for barrels.
name: membrane

labels:
  I: inside
  O: outside
  M: membrane helix
  G: inside, before any helix
  X: outside after a signal peptide, before any helix
  N: signal peptide, n-region
  H: signal peptide, h-region
  C: signal peptide, c-region
  B: membrane strand
  P: periplasm
  E: outside a barrel

states:
  # Every path starts in the group "first", or the initial methionine would favour one of them.
  signal-start:  {label: N, group: first}
  n-region:      {label: N}
  inside-start:  {label: G, group: first}
  globular:      {label: G, group: far-inside}
  outside-start: {label: O, group: first}
  outer-tail:    {label: O, group: far-outside}
  mature-start:  {label: X, group: plus-1}
  secreted:      {label: X, group: far-outside}
  barrel-start:  {label: P, group: plus-1}
  before-barrel: {label: P, group: far-outside}
  in-periplasm:  {label: P, group: far-outside}
  in-exterior:   {label: E, group: far-outside}

modules:
  h-region: {kind: minimum-length, label: H, min: 7, mean: 12}
  c-region: {kind: self-loop, label: C, mean: 3}
  cleavage: {kind: chain, label: C, length: 5, groups: [minus-5, minus-4, minus-3, minus-2, minus-1]}

  inside:  {kind: ladder, label: I, length: 6, mean: 60, group: near-inside, middle: far-inside}
  outside: {kind: ladder, label: O, length: 6, mean: 60, group: near-outside, middle: far-outside}

  outward-start: {kind: chain, label: M, length: 4, group: inner-cap}
  outward-core:  {kind: jumps, label: M, min: 8, max: 19, group: core, tie: core}
  outward-end:   {kind: chain, label: M, length: 4, group: outer-cap}
  inward-start:  {kind: chain, label: M, length: 4, group: outer-cap}
  inward-core:   {kind: jumps, label: M, min: 8, max: 19, group: core, tie: core}
  inward-end:    {kind: chain, label: M, length: 4, group: inner-cap}

  # A strand's residues face lipid and pore by turns, and it ends in an aromatic girdle.
  up:
    {kind: jumps, label: B, min: 7, max: 11,
     groups: [lipid, pore, lipid, pore, lipid, pore, lipid, pore, lipid, pore, girdle]}
  exterior: {kind: minimum-length, label: E, min: 2, mean: 15}
  down:
    {kind: jumps, label: B, min: 7, max: 11,
     groups: [lipid, pore, lipid, pore, lipid, pore, lipid, pore, lipid, pore, girdle]}
  turn: {kind: minimum-length, label: P, min: 2, mean: 6}

groups:
  h-region: {L: 0.3, A: 0.15, V: 0.1, I: 0.08, F: 0.08}
  lipid:    {L: 0.2, V: 0.15, A: 0.1, F: 0.1, I: 0.1}
  girdle:   {Y: 0.25, F: 0.2, W: 0.1}

arcs:
  begin:        [signal-start, inside-start, outside-start]
  signal-start: [n-region, h-region]
  n-region:     [n-region, h-region]
  h-region:     [c-region, cleavage]
  c-region:     cleavage
  cleavage:     [mature-start, barrel-start]

  # A chain's first loop joins a ladder on its way back to the membrane.
  inside-start:  [globular, inside.9, inside.11, inside.13, end]
  globular:      {globular: 0.98, inside.8, end}
  outside-start: [outer-tail, outside.9, outside.11, outside.13]
  outer-tail:    {outer-tail: 0.9, outside.8}
  mature-start:  [secreted, outside.11]
  secreted:      {secreted: 0.98, outside.8, end}

  inside:        outward-start
  outward-start: outward-core
  outward-core:  outward-end
  outward-end:   outside
  outside:       inward-start
  inward-start:  inward-core
  inward-core:   inward-end
  inward-end:    inside
  inside.1:  {end: 0.01}
  inside.3:  {end: 0.01}
  inside.5:  {end: 0.01}
  inside.7:  {end: 0.005}
  outside.1: {end: 0.01}
  outside.3: {end: 0.01}
  outside.5: {end: 0.01}
  outside.7: {end: 0.005}

  barrel-start:  [before-barrel, turn]
  before-barrel: {before-barrel: 0.98, turn}
  up:            exterior
  exterior:      {down: 0.9, in-exterior}
  in-exterior:   {in-exterior: 0.98, down}
  down:          {turn: 0.9, in-periplasm}
  turn:          up
  in-periplasm:  {in-periplasm: 0.9, turn, end}

training: {iterations: 4, slack: 3, pseudocount: 1}
decoder: posterior-viterbi
