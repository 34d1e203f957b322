# Do deer that smell each other's alarm flee more? A study answers that, and one world shows how the
# fear spreads. Run it with `Rscript alarm.R`; it writes alarm.pdf.

library(ecotone)

study <- eco_study("deer", vary = list(pheromones = c(0, 1)), replicates = 20, time = "90 s")
print(subset(study$summary, outcome == "fled", c(pheromones, mean, low, high)))

# Step until a fifth of the herd is afraid.
world <- eco_world("deer")
repeat {
  herd <- eco_agents(eco_step(world), "deer", "fear")
  if (mean(herd$fear > 0.5) >= 0.2 || eco_status(world)$finished) break
}

pdf("alarm.pdf", width = 10, height = 5)
par(mfrow = c(1, 2))
plot(study, "fled")
plot(
  y ~ x, herd,
  asp = 1, pch = 21, bg = gray(1 - herd$fear), xlab = "East (m)", ylab = "North (m)",
  main = sprintf("Fear at %.0f s (black is greatest)", eco_status(world)$time)
)
invisible(dev.off())
