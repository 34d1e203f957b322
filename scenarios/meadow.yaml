format: 1
like: library/plants
title: A meadow
doc: >-
  Six kinds of plant are sown at random and left for ten years. Each grows a circle of influence, and
  where circles overlap the less viable is set back, or dies.

params: {size: 20 m} # our reading of the paper's "20 m2"
world: {duration: 10 year}
