# The shape of TMHMM (Sonnhammer, von Heijne and Krogh 1998), untrained:
# 133 emitting states that share seven tables of emissions, and a leader of our own.
#
# A chain goes round: inside loop, outward helix, outside loop, inward helix.
name: tmhmm

labels:
  I: inside
  M: membrane helix
  O: outside

modules:
  # Ten states lead away from the membrane and ten lead back. Longer loops
  # wait in the globular state between them. Long loops on both sides are tied,
  # so that a large domain's length alone cannot pull it across the membrane.
  inside: {kind: ladder, label: I, length: 10, mean: 100, middle: globular, tie: long, stop: true}

  # A helix is two caps of five and a core of 5 to 25. Each direction has its
  # own copy, which remembers the side, but they share every parameter.
  up-inner-cap: {kind: chain, label: M, length: 5, group: inner-cap}
  up-core: {kind: jumps, label: M, min: 5, max: 25, group: core, tie: core}
  up-outer-cap: {kind: chain, label: M, length: 5, group: outer-cap}

  outside-short: {kind: ladder, label: O, length: 10, mean: 10, middle: globular, stop: true}
  outside-long: {kind: ladder, label: O, length: 10, mean: 200, middle: globular, tie: long, stop: true}

  down-outer-cap: {kind: chain, label: M, length: 5, group: outer-cap}
  down-core: {kind: jumps, label: M, min: 5, max: 25, group: core, tie: core}
  down-inner-cap: {kind: chain, label: M, length: 5, group: inner-cap}

  # TMHMM has no leader, and takes signal peptides for helices. This one gives
  # a hydrophobic stretch at the start another explanation.
  leader-start: {kind: self-loop, label: O, mean: 6}
  leader-core: {kind: jumps, label: O, min: 8, max: 16, group: core}

arcs:
  begin: [inside: 0.5, leader-start, outside-short, outside-long]
  leader-start: leader-core
  leader-core: outside-long
  inside: up-inner-cap
  up-inner-cap: up-core
  up-core: up-outer-cap
  up-outer-cap: [outside-short, outside-long]
  outside-short: down-outer-cap
  outside-long: down-outer-cap
  down-outer-cap: down-core
  down-core: down-inner-cap
  down-inner-cap: inside

training:
  slack: 5   # the ends of helices are uncertain, so each may move five residues
  iterations: 8

decoder: posterior-viterbi
