format: 1
title: Flocking as a hunting mechanic
doc: >-
  A hundred prey have a thousand steps to settle. Then four slightly faster predators are released at
  the centre. Either side can flock or go alone: does flocking help the hunters, or the hunted?
source: Jonsson and Ljungberg, Flocking as a Hunting Mechanic (KTH, 2017)

# The paper counts in distance units and frames. Here they are metres and seconds.
# `ours: true` marks a value that the paper does not give. We chose those on seeds 1001 to 1012,
# looking for chases that end and for the pattern of kills that the paper describes.
params:
  prey_flock: {value: 1, range: [0, 1], whole: true, doc: 1 if the prey flock}
  predators_flock: {value: 1, range: [0, 1], whole: true, doc: 1 if the predators flock}
  prey_count: {value: 100, range: [0, 1000000], whole: true, doc: How many prey there are}
  predator_count: {value: 4, range: [0, 1000000], whole: true, doc: How many predators are released}
  size: {value: 2048 m, range: [100 m, 1000 km], doc: The length of each side of the world}
  release_at: {value: 1000 s, range: [0 s, 1 day], doc: When the predators are released}
  prey_speed: {value: 5 m/s, range: [0, 50], doc: How fast prey fly}
  predator_speed: {value: 6 m/s, range: [0, 50], doc: How fast predators fly}

  # The paper's open questions. All are off by default, and how each works is ours.
  teamwork: {value: 0, range: [0, 3], whole: true, ours: true, doc: "1 if predators share a target and flank it, 2 if they do so in pairs, 3 if each takes a target of its own"}
  fear: {value: 0, range: [0, 1], whole: true, ours: true, doc: 1 if prey that see a predator warn others by a pheromone}
  handling_time: {value: 0 s, range: [0 s, 1 h], ours: true, doc: How long a predator stays at a kill}
  endurance: {value: 0 s, range: [0 s, 1 h], ours: true, doc: How long a predator can chase before it must rest as long; 0 is for ever}
  variation: {value: 0, range: [0, 0.3], ours: true, doc: The spread of speeds between individuals as a share of the mean}

  prey_sight: {value: 150 m, range: [0, 3000], ours: true, doc: How far prey see}
  predator_sight: {value: 150 m, range: [0, 3000], ours: true, doc: How far predators see}
  prey_turn: {value: 20 deg/s, range: [0 deg/s, 180 deg/s], ours: true, doc: How fast prey can turn}
  predator_turn: {value: 30 deg/s, range: [0 deg/s, 180 deg/s], ours: true, doc: How fast predators can turn}
  prey_cohesion: {value: 0.2, range: [0, 10], ours: true, doc: The pull on prey towards their flock}
  prey_alignment: {value: 1, range: [0, 10], ours: true, doc: The pull on prey into line with it}
  predator_cohesion: {value: 3, range: [0, 10], ours: true, doc: The pull on predators towards their flock}
  predator_alignment: {value: 3, range: [0, 10], ours: true, doc: The pull on predators into line with it}
  separation: {value: 3, range: [0, 10], ours: true, doc: The push from a flock mate that is too close}
  spacing: {value: 30 m, range: [0, 500], ours: true, doc: How close is too close}
  pursuit: {value: 5, range: [0, 10], ours: true, doc: The pull towards the nearest prey}
  evasion: {value: 3, range: [0, 10], ours: true, doc: The push from the nearest predator}
  prey_foresight: {value: 1 s, range: [0, 60], ours: true, doc: How far ahead prey predict a predator}
  predator_foresight: {value: 10 s, range: [0, 60], ours: true, doc: How far ahead predators predict prey}
  edge_zone: {value: 150 m, range: [1, 1000], ours: true, doc: How far from an edge the push back begins}
  edge_push: {value: 6, range: [0, 50], ours: true, doc: The push back at the very edge}

world: {size: size, edges: wall, step: 1 s, duration: 5000 s}

signals:
  alarm: {half_life: 10 s, radius: 20 m, expansion: 20 m/s}

species:
  prey:
    body: bird
    count: prey_count
    traits: &traits
      vigour: {value: "normal(1, variation)", range: [0.1, 2]}
    senses:
      flock: {see: kin, range: prey_sight, angle: 360 deg}
      danger: {see: predator, range: prey_sight, angle: 360 deg}
      nose: {smell: alarm}
    drives:
      fright: {jump_to: fear, when: danger.count or nose.count, half_life: 10 s}
    exudes: {alarm: fear * 2e-6 * (danger.count > 0)}
    # As in the paper, each rule is normalised and weighted, and their sum is added to the velocity.
    # The paper does not say what is left when flocking is off. We keep separation: without it,
    # predators that chase one prey end up on one point for good.
    steer:
      - {cohere: flock, when: prey_flock, normalise: true, weight: prey_cohesion * (1 + fright)}
      - {align: flock, when: prey_flock, normalise: true, weight: prey_alignment}
      - {separate: flock, within: spacing, normalise: true, weight: separation}
      - {evade: danger, foresight: prey_foresight, normalise: true, weight: evasion}
      - {flee: nose, when: not danger.count, normalise: true, weight: evasion * fright}
      - {keep_inside: world, margin: edge_zone, weight: edge_push}
    motion: {speed: prey_speed * vigour * (1 + 0.1 * fright), max_turn: prey_turn}

  predator:
    body: bird
    place: # symmetrically round the centre; the radius and the slant are ours
      ring: 20 m
      heading: atan2(y - world.height / 2, x - world.width / 2) + 30 deg
    traits: *traits
    senses:
      flock: {see: kin, range: predator_sight, angle: 140 deg}
      quarry:
        see: prey
        range: predator_sight
        angle: 140 deg
        where: other.id != taken
      pack: {see: kin, range: 2 * predator_sight, where: "teamwork == 1 or (teamwork == 2 and floor(other.id / 2) == floor(id / 2))"}
      rival: {see: kin, range: 2 * predator_sight, where: teamwork == 3 and other.chased == chased and other.gap < gap}
      mark: {share: quarry, with: pack}
    drives:
      chased: if(quarry.count, quarry.focus.id, -1)
      gap: quarry.distance
      taken: {doc: The prey that it last left to a mate who was nearer., start: -1, jump_to: chased, when: rival.count}
      feeding: {rate: -1, range: [0, 3600]} # seconds left
      stamina:
        start: 1
        rate: if(endurance > 0, if(quarry.count > 0 and not winded and not feeding, -1, 1) / endurance, 0)
        range: [0, 1]
      winded: stamina <= 0 or (winded and stamina < 1)
    steer:
      - {cohere: flock, when: predators_flock, normalise: true, weight: predator_cohesion}
      - {align: flock, when: predators_flock, normalise: true, weight: predator_alignment}
      - {separate: flock, within: spacing, normalise: true, weight: separation}
      - when: not winded
        priority:
          - surround: mark
            when: pack.count > 0 and quarry.distance > 2 * spacing
            foresight: predator_foresight
            normalise: true
            weight: pursuit
          - {pursue: quarry, foresight: predator_foresight, normalise: true, weight: pursuit}
      - {keep_inside: world, margin: edge_zone, weight: edge_push}
    motion:
      speed: if(feeding, 0, predator_speed * vigour * if(winded, 0.5, 1))
      max_turn: predator_turn
    acts:
      # At most one a step, and only one that it sees and would reach in its next step.
      - kill: prey
        per_step: true
        within: predator_speed * vigour * dt
        angle: 140 deg
        when: not feeding and not winded
        then: {feeding: handling_time}

timeline:
  - {at: release_at, release: predator, count: predator_count}

measures:
  prey_groups:
    value: groups(prey, 100 m)
    doc: How many separate flocks and lone prey there are.
  prey_polarisation:
    value: polarisation(prey)
    doc: 1 when all the prey fly one way.
  predator_spacing:
    value: nearest_distance(predator)
    doc: Metres from a predator to the nearest other.
