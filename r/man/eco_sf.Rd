\name{eco_sf}
\alias{eco_sf}
\alias{eco_raster}
\title{Results as shapes and rasters}
\description{
\code{eco_sf} gives the tracks or the events of a run as an \pkg{sf} object. \code{eco_raster} gives a
layer, a field or a grid of occupancy as a \pkg{terra} raster.
}
\usage{
eco_sf(run, table = "tracks", lines = FALSE)

eco_raster(x, name)
}
\arguments{
  \item{run}{The results of \code{\link{eco_run}}.}
  \item{table}{\code{"tracks"} or \code{"events"}.}
  \item{lines}{Give a line for each agent, in place of a point for each row.}
  \item{x}{The results of \code{\link{eco_run}}, or a world.}
  \item{name}{Of a run, the name of a layer, a field or an occupancy. Of a world, the name of a field,
    or \code{"terrain"}.}
}
\details{
A run on a map needs \code{gis = TRUE}, and its shapes and rasters are in the map's coordinate system.
Those of any other run, and of a world, are in metres from the south-west corner, with no coordinate
system. A run that is not on a map has no rasters but its occupancy.
}
\value{An \code{sf} data frame, or a \code{SpatRaster} that is held in memory.}
\examples{
if (requireNamespace("sf", quietly = TRUE) && requireNamespace("terra", quietly = TRUE)) {
  run <- eco_run("red-deer", set = list(hinds = 5), time = "10 day", tracks = "6 h",
                 track_species = "deer", gis = TRUE)
  terra::plot(eco_raster(run, "forest"))
  plot(sf::st_geometry(eco_sf(run, lines = TRUE)), add = TRUE)
}
}
