\name{eco_selection}
\alias{eco_measure_tracks}
\alias{eco_selection}
\alias{eco_compare}
\alias{eco_fit}
\title{Measure tracks, and fit models to them}
\description{
\code{eco_measure_tracks} gives each animal's speeds, turns, pauses and home range.
\code{eco_selection} fits an integrated step-selection function, and makes a scenario of it.
\code{eco_compare} sets tracks beside simulations of a scenario, and \code{eco_fit} estimates that
scenario's parameters by approximate Bayesian computation.
}
\usage{
eco_measure_tracks(tracks, ..., layers = list(), out = NULL, force = FALSE)

eco_selection(tracks, ..., layers = list(), home_range = FALSE, terms = list(),
              without = character(), out = NULL, force = FALSE)

eco_compare(scenario, tracks, ..., set = list(), layers = list(), out = NULL,
            force = FALSE)

eco_fit(scenario, tracks, ..., fit = list(), set = list(), layers = list(),
        out = NULL, force = FALSE)
}
\arguments{
  \item{tracks}{A data frame, \code{sf} or \code{terra} points, a run that has tracks, or the paths
    of tracking files. It needs a time, a position and, for several animals, an id. A message says
    which columns were taken.}
  \item{...}{Other options of the command; see \code{\link{eco_command}}. \code{id}, \code{x},
    \code{y} and \code{time_column} name columns. \code{crs} is an EPSG number, a string or an
    \code{sf::st_crs()}; points bring their own.}
  \item{layers}{Habitat maps: a \code{SpatRaster} with named layers, or a named list. An element is
    a raster, shapes, a path, or the keys of a layer, such as \code{list(distance_to = "forest")}.}
  \item{home_range}{Add terms that hold each animal about its mean position.}
  \item{terms}{More terms, as in \code{list(long_in_forest = "forest * step.length")}.}
  \item{without}{The names of usual terms to leave out.}
  \item{scenario}{A shipped name, the path of a file, an \code{\link{eco_scenario}}, or a model from
    \code{\link{eco_selection}} or \code{\link{eco_fit}}.}
  \item{fit}{The range of each parameter to fit, as in \code{list(run_speed = c(0.05, 0.5))}. The
    default is those that the scenario offers.}
  \item{set}{Parameters to change, as a named list. A value is a number, a \code{difftime}, or a
    string with a unit, such as \code{"40 m"}.}
  \item{out}{A folder in which to keep the files. Maps and tables from R are written to
    \file{inputs} in it, where the fitted scenario reads them.}
  \item{force}{Replace results that are already in \code{out}.}
}
\value{
\link[=eco_results]{Results}, with these data frames among others:
\item{eco_measure_tracks}{\code{animals} and \code{groups}.}
\item{eco_selection}{\code{coefficients}; \code{check}, which sets the real animals among
  simulated ones; and, with \code{write_steps = TRUE}, \code{steps}, for \code{survival::clogit}.}
\item{eco_compare}{\code{check} and \code{runs}.}
\item{eco_fit}{\code{parameters}, \code{check}, \code{held_out} and \code{runs}.}

The results of \code{eco_selection} and \code{eco_fit} have a \code{coef} method, and serve as a
scenario.
}
\seealso{\code{vignette("collars", package = "ecotone")} uses a habitat map.}
\examples{
mice <- eco_run("open-field", set = list(mice = 4, run_speed = 0.25), time = "20 s", tracks = 5)
box <- c(0, 0, 0.5, 0.5)
eco_measure_tracks(mice$tracks, arena = box)$animals[c("id", "speed", "thigmotaxis")]

fit <- eco_fit("open-field", mice$tracks, arena = box, set = list(mice = 4),
               fit = list(run_speed = c(0.05, 0.5)), runs = 100)
coef(fit)
}
