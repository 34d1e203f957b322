# A first look at results. Arguments in `...` replace the defaults.

plot_with <- function(defaults, ...) {
  do.call(graphics::plot, utils::modifyList(defaults, list(...)))
}

plot.ecotone_run <- function(x, ...) {
  rows <- x$populations
  seconds <- c(s = 1, min = 60, h = 3600, days = 86400, years = 365 * 86400)
  unit <- seconds[max(1, which(3 * seconds <= max(rows$time)))]
  species <- split(rows, factor(rows$species, unique(rows$species)))
  plot_with(list(
    x = range(rows$time) / unit, y = c(0, 1.15 * max(rows$count)), type = "n",
    xlab = sprintf("Time (%s)", names(unit)), ylab = "Number alive"
  ), ...)
  for (i in seq_along(species)) {
    graphics::lines(species[[i]]$time / unit, species[[i]]$count, col = i, lty = i, lwd = 2)
  }
  each <- seq_along(species)
  graphics::legend("top", names(species), col = each, lty = each, lwd = 2, horiz = TRUE, bty = "n")
  invisible(x)
}

plot.ecotone_study <- function(x, outcome = x$summary$outcome[1], ...) {
  rows <- x$summary[x$summary$outcome == one_text(outcome), ]
  if (nrow(rows) == 0) {
    refuse("there is no outcome `%s`; try %s", outcome, listed(unique(x$summary$outcome)))
  }
  at <- seq_len(nrow(rows))
  unit <- if (!is.na(rows$unit[1])) sprintf(" (%s)", rows$unit[1])
  plot_with(list(
    x = at, y = rows$mean, pch = 19, xaxt = "n", xlim = range(at) + c(-0.5, 0.5),
    ylim = range(rows[c("mean", "low", "high")], finite = TRUE),
    xlab = "", ylab = paste0(outcome, unit)
  ), ...)
  graphics::axis(1, at, rows$condition)
  edges <- graphics::par("usr")[3:4]
  graphics::segments(at, pmax(rows$low, edges[1]), at, pmin(rows$high, edges[2]))
  invisible(x)
}
