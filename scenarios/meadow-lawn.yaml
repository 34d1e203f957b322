format: 1
like: meadow-farmed
title: A meadow, kept as a lawn
doc: >-
  The meadow grows alone for ten years. Then ten lawn keepers come every week for half a year, to mow,
  and pull up all that is not grass. To see them sooner, bring `first_visit` forward.

params: {farmers: 0, keepers: 10}
