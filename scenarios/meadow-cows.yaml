format: 1
like: meadow-farmed
title: A meadow with cows
doc: >-
  The meadow grows alone for ten years. Then ten cows come every week for half a year, and wear a path
  across it. To see them sooner, bring `first_visit` forward.

params: {farmers: 0, cows: 10}
