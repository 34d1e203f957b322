format: 1
like: mouse-8
title: The thesis's mouse among obstructions (10 states)
doc: The mouse of `library/mouse-8`, which also runs, stops and nests in tunnels.
source: Agiriga, A Multiagent Based Simulation Framework for Mammalian Behaviour (2016), appendix D

species:
  mouse:
    brain:
      graph:
        moving_along_wall:
          weights: {roaming: ground.wall or ground.choice}
          next: [{stopped_at_corner: "ground.choice and speed > 0 and uniform(0, 1) < stop_at_choice"}, {turning: run.turning}, {moving_in_space: ground.open}, {moving_in_tunnel: ground.tunnel}]
        moving_in_tunnel:
          weights: {roaming: ground.tunnel}
          next: [{stopped_in_tunnel: nest.better and speed > 0}, {turning: run.turning}, {moving_along_wall: not ground.tunnel}]
          patience: 7.2 s
          then: [moving_in_tunnel, stopped_in_tunnel]
        stopped_in_tunnel:
          speed: 0
          weights: {stop_at_wall: ground.tunnel}
          patience: 3.6 s
          then: [stopped_in_tunnel, moving_in_tunnel, creating_nest]
        turning: {then: [moving_along_wall, moving_in_space, moving_in_tunnel]}
        creating_nest: {then: [stopped_at_wall, stopped_at_corner, stopped_in_tunnel]}
