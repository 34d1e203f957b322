\name{eco_lab}
\alias{eco_lab}
\alias{eco_describe}
\title{Open the lab, or a model's description}
\description{
\code{eco_lab} writes one web page in which to watch and change a scenario. The page holds the
scenario and its maps, and needs no network. \code{eco_describe} writes the model's description under
the headings of the ODD protocol.
}
\usage{
eco_lab(scenario = NULL, out = NULL, force = FALSE, open = interactive())

eco_describe(scenario, set = list(), out = NULL, force = FALSE, open = interactive())
}
\arguments{
  \item{scenario}{A shipped name, the path of a file, an \code{\link{eco_scenario}}, or a model from
    \code{\link{eco_selection}} or \code{\link{eco_fit}}.}
  \item{set}{Parameters to change, as a named list. A value is a number, a \code{difftime}, or a
    string with a unit, such as \code{"40 m"}.}
  \item{out}{The file to write. The default is a temporary one.}
  \item{force}{Replace a page that is already there.}
  \item{open}{Whether to open it in a browser.}
}
\value{The path of the file, invisibly.}
\examples{
page <- eco_describe("flocking")
if (interactive()) eco_lab("valley")
}
