\name{eco_set}
\alias{eco_set}
\alias{eco_add}
\alias{eco_move}
\alias{eco_remove}
\alias{eco_write}
\alias{eco_lead}
\alias{eco_choose}
\title{Change a world}
\description{
\code{eco_set} changes parameters. \code{eco_add}, \code{eco_move} and \code{eco_remove} act on agents
at once, and \code{eco_write} sets one of their columns. If any part of such a call is refused, nothing
changes.

\code{eco_lead} gives agents a velocity for their next step, within their top speed.
\code{eco_choose} gives them a state at their next thought. These two stop at the first agent that is
refused.
}
\usage{
eco_set(.world, ...)

eco_add(world, species, x, y)

eco_move(world, species, ids, x, y)

eco_remove(world, species, ids)

eco_write(world, species, ids, column, values)

eco_lead(world, species, ids, vx, vy)

eco_choose(world, species, ids, state)
}
\arguments{
  \item{world, .world}{A world, from \code{\link{eco_world}}.}
  \item{...}{Parameters by name, as in \code{cohesion = 0.5}.}
  \item{species}{The name of a species.}
  \item{ids}{The ids of agents.}
  \item{x, y}{Metres from the world's south-west corner.}
  \item{column}{A trait, a drive or \code{"heading"}.}
  \item{values}{A number for each agent, or one for all. Each is held within the column's range.}
  \item{vx, vy}{Metres a second, to the east and to the north.}
  \item{state}{The name of a state of the species' brain.}
}
\value{\code{eco_add} gives the new ids. The rest give the world, invisibly.}
\examples{
world <- eco_world("deer")
you <- eco_add(world, "visitor", 200, 170)
for (i in 1:50) {
  eco_lead(world, "visitor", you, 0, 1.5)
  eco_step(world)
}
eco_agents(world, "visitor")
}
