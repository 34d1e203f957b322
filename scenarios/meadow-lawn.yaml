format: 1
like: meadow-farmed
title: A meadow, kept as a lawn
doc: >-
  The meadow grows alone for ten years. Then ten lawn keepers come every week for half a year, to mow,
  cut bushes and pull up wheat. To see them sooner, bring `first_visit` forward.

params: {farmers: 0, keepers: 10}
