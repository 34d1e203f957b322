format: 1
title: Is a migration learnt, lost and learnt again?
doc: >-
  A herd begins with no knowledge, and is judged in years 95 to 100. It may have been moved to another range 3 or 50 years before that.
  An animal lives seven years on average. In an untaught herd, each has only its own experience.

scenario: migration
design:
  conditions:
    native: {}
    just_moved: {moved_at: 92 year}
    moved_long_ago: {moved_at: 45 year}
    untaught: {trust: 0}
seed: 6001
replicates: 10

outcomes:
  surfing: {mean: surfing, from: 95 year}

claims:
  - {claim: A herd that is moved follows the wave worse, outcome: surfing, in: just_moved, against: native, expect: lower}
  - {claim: It recovers over generations, outcome: surfing, in: moved_long_ago, against: just_moved, expect: higher}
  - {claim: And beyond what one life can teach, outcome: surfing, in: moved_long_ago, against: untaught, expect: higher}
