like: library/house-mouse
title: A bakery
params: {founders: 40}
building:
  image: bakery.png
  width: 22 m
  open: mod(time, 1 day) >= 4 h and mod(time, 1 day) < 14 h
