format: 1
title: When to leave a patch
doc: >-
  Foragers fly from bush to bush. The longer one stays, the slower the berries come. Each learns from its own trips what it
  usually gets in a second, and leaves when the bush gives less. Nobody is told the best stay.
source: Charnov's marginal value theorem gives the best stay, for comparison

params:
  travel_time: {value: 60 s, range: [1 s, 6 h], doc: The time from one bush to the next}
  learning: {value: 0.3, range: [0, 1], ours: true, doc: How much each trip changes what a forager expects}

world:
  size: [5 * travel_time * 1 m/s, 2 * travel_time * 1 m/s]
  edges: torus
  step: 0.25 s
  duration: 30 * (travel_time + 5 min)
  record_every: 1 min

species:
  bush: # every stay begins afresh, so they need no state
    body: {shape: bush, size: travel_time * 0.1 m/s}
    colour: "#4f7f4a"
    count: 20
    place: &rows {point: ["(mod(index, 5) + 0.5) * world.width / 5", "(floor(index / 5) + 0.5) * world.height / 4"], heading: 0}
    active: false
  forager:
    body: bird
    count: 20
    place: *rows
    drives:
      taken: {doc: "What this stay has yielded: 1 - exp(-t / 60 s).", rate: (1 - taken) / 60 s, jump_to: 0, when: &under_way state.travel and state_time > 0}
      intake: {doc: What it is getting in a second., follow: (1 - taken) / 60 s}
      trip: {doc: The time since it left the last bush., start: travel_time, rate: 1, jump_to: state_time, when: *under_way}
      stay: {jump_to: state_time + dt, when: state.feed}
      last_stay: {jump_to: stay, when: state.travel}
    learns:
      usual:
        doc: What a whole trip yields in a second. Each begins with a guess of its own.
        expect: taken / trip
        when: state.travel
        learning: learning
        start: uniform(0.001, 0.016)
    brain:
      start: feed
      graph:
        feed: {pose: graze, speed: 0, until: intake < usual, then: travel}
        travel: {timeout: travel_time, then: feed}
    motion: {speed: 1 m/s}

measures:
  residence: {value: "mean(forager, last_stay)", doc: The mean of their latest stays in seconds.}
  yield: {value: "60 * mean(forager, usual)", doc: What they expect in a minute.}
