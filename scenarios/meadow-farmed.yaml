format: 1
like: library/visitors
title: A meadow, farmed
doc: >-
  The meadow grows alone for ten years. Then ten farmers come every week for half a year, and pull up
  grass, flowers and young bushes. To see them sooner, bring `first_visit` forward.

params: {size: 20 m, first_visit: 10 year, farmers: 10}
