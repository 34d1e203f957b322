\name{eco_run}
\alias{eco_run}
\alias{eco_study}
\title{Run a scenario or a study}
\description{
\code{eco_run} runs a scenario once. \code{eco_study} runs a study file, or a scenario with many
seeds, and gives means and intervals.
}
\usage{
eco_run(scenario, ..., seed = NULL, steps = NULL, time = NULL, set = list(),
        tracks = NULL, gis = FALSE, out = NULL, force = FALSE)

eco_study(scenario, ..., vary = list(), replicates = NULL, seed = NULL,
          set = list(), out = NULL, force = FALSE)
}
\arguments{
  \item{scenario}{A shipped name, the path of a file, an \code{\link{eco_scenario}}, or a model from
    \code{\link{eco_selection}} or \code{\link{eco_fit}}.}
  \item{...}{Other options of the command, such as \code{track_species = "deer"} or
    \code{jobs = 4}; see \code{\link{eco_command}}.}
  \item{seed}{A whole number; by default 1. Give one of over 15 digits as a string.}
  \item{steps, time}{How long to run, in place of the scenario's duration. A time is a number of
    seconds, a \code{difftime}, or a string such as \code{"20 min"}.}
  \item{set}{Parameters to change, as a named list. A value is a number, a \code{difftime}, or a
    string with a unit, such as \code{"40 m"}.}
  \item{tracks}{Record positions every so many steps, or every so long, as in \code{"6 h"}.}
  \item{gis}{For a world on a map, keep what \code{\link{eco_sf}} and \code{\link{eco_raster}} need.}
  \item{vary}{A named list of the values of parameters. Every combination is run.}
  \item{replicates}{How many seeds to run in each condition.}
  \item{out}{A folder in which to keep the files. Without it, they last only as long as the result
    does. With it, the same call carries on a study that was interrupted.}
  \item{force}{Replace results that are already in \code{out}.}
}
\value{
\link[=eco_results]{Results}. A run has the data frames \code{populations}, \code{measures},
\code{events} and, if asked, \code{tracks}; and its \code{hash}. A study has \code{runs},
\code{summary}, \code{effects} and \code{claims}. Some scenarios and designs add more. If only some
runs of a study fail, there is a warning, and \code{runs} has their errors.
}
\examples{
run <- eco_run("wolf-sheep", steps = 100)
tail(run$populations)
plot(run)

study <- eco_study("flocking", vary = list(radius = c(5, 10)), replicates = 3, steps = 20)
study$summary[c("radius", "outcome", "mean", "low", "high")]
plot(study, "neighbours")
}
