format: 1
like: meadow-farmed
title: A meadow with cows
doc: >-
  The meadow grows alone for ten years. Then ten cows come every week for half a year, to roam,
  graze and trample. To see them sooner, bring `first_visit` forward.

params: {farmers: 0, cows: 10}
