\name{eco_results}
\alias{eco_results}
\alias{eco_report}
\alias{plot.ecotone_run}
\alias{plot.ecotone_study}
\title{Results, as data frames}
\description{
\code{eco_results} reads a folder that a command wrote, from R or from the command line.
\code{eco_report} shows its report in a browser. \code{plot} draws the populations of a run, or an
outcome of a study with its intervals.
}
\usage{
eco_results(folder)

eco_report(results, open = interactive())

\method{plot}{ecotone_run}(x, ...)

\method{plot}{ecotone_study}(x, outcome = x$summary$outcome[1], ...)
}
\arguments{
  \item{folder}{The path of a folder of results.}
  \item{results, x}{Results.}
  \item{open}{Whether to open a browser.}
  \item{outcome}{The name of an outcome.}
  \item{...}{Arguments of \code{\link{plot.default}}.}
}
\value{
Results are a list of the class \code{ecotone_results}. It has a data frame for each CSV file,
\code{info} with the command's JSON summary, and the path of the \code{folder}. A blank is
\code{NA}, and a \code{date} is a \code{POSIXct} that shows the scenario's calendar as UTC.

\code{eco_report} gives the path of the report, invisibly.
}
\examples{
folder <- tempfile()
eco_run("hunt", steps = 10, out = folder)
eco_results(folder)$info$parameters$prey_count
}
