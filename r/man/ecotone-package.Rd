\name{ecotone-package}
\alias{ecotone-package}
\alias{ecotone}
\alias{ecotone_error}
\docType{package}
\title{Simulate animals, plants and the people among them}
\description{
Ecotone runs individual-based models that are written as short scenarios. One seed gives the same
result in R, on the command line and in a browser.
}
\details{
\tabular{ll}{
  \code{\link{eco_run}}, \code{\link{eco_study}} \tab Run a scenario once, or many times \cr
  \code{\link{eco_scenario}} \tab Write a scenario in R, with rasters and shapes \cr
  \code{\link{eco_world}}, \code{\link{eco_agents}}, \code{\link{eco_set}} \tab
    Step a world, read it and change it \cr
  \code{\link{eco_measure_tracks}}, \code{\link{eco_selection}}, \code{\link{eco_fit}} \tab
    Measure tracks, and fit models to them \cr
  \code{\link{eco_sf}}, \code{\link{eco_raster}} \tab Get results as shapes and rasters \cr
  \code{\link{eco_lab}} \tab Watch a scenario in a browser
}
Quantities are in metres, seconds and radians. Seeds and hashes are strings, since they have 64 bits.
}
\section{Conditions}{
An error has the class \code{ecotone_error}, and one of two more. An \code{ecotone_input_error}
means that a scenario, a file or an argument is wrong. An \code{ecotone_run_error} means that a value
stopped being finite, a limit was passed, or a file could not be written. A warning has the class
\code{ecotone_warning}.

Each has the fields \code{file}, \code{line} and \code{column}, which are \code{NA} where unknown,
and \code{reason}, which is the message without its place.
}
\examples{
scenario <- tempfile(fileext = ".yaml")
writeLines(c("species:", "  deer: {cuont: 3}"), scenario)
mistake <- tryCatch(eco_run(scenario), ecotone_input_error = identity)
mistake[c("line", "column", "reason")]
}
