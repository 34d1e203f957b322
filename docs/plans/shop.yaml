like: library/house-mouse
title: A shop
params: {founders: 40}
building:
  image: shop.png
  width: 22 m
  open: mod(time, 1 day) >= 4 h and mod(time, 1 day) < 14 h
