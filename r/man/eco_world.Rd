\name{eco_world}
\alias{eco_world}
\alias{eco_model}
\alias{eco_step}
\alias{eco_step_until}
\alias{eco_save}
\alias{eco_save_replay}
\alias{eco_restore}
\title{Make a world, step it and keep it}
\description{
A world is one run of a scenario, inside R's own process. \code{eco_model} compiles a scenario once,
for many worlds.
}
\usage{
eco_world(scenario, seed = 1, set = list(), threads = 1, logged = FALSE)

eco_model(scenario)

eco_step(world, steps = 1)

eco_step_until(world, time = eco_status(world)$duration)

eco_save(world, file)

eco_save_replay(world, file)

eco_restore(file, set = list(), threads = 1)
}
\arguments{
  \item{scenario}{A shipped name, the path of a file, an \code{\link{eco_scenario}}, or a model from
    \code{\link{eco_selection}} or \code{\link{eco_fit}}.}
  \item{seed}{A whole number. Give one of over 15 digits as a string.}
  \item{set}{Parameters to change, as a named list. A value is a number, a \code{difftime}, or a
    string with a unit, such as \code{"40 m"}.}
  \item{threads}{How many threads step the world; 0 is one for each processor. Results do not change.}
  \item{logged}{Keep every intervention, for \code{eco_save_replay}.}
  \item{world}{A world.}
  \item{steps}{How many steps to take.}
  \item{time}{The time to stop at, in seconds from the start or as a \code{difftime}.}
  \item{file}{The path of a snapshot, or of a replay for \code{eco_run(replay = file)}. Saving
    replaces only a file of the same kind.}
}
\details{
A world changes in place, as an environment does: \code{b <- a} makes no copy. An interrupt stops it
between two steps, and it can go on from there. \code{saveRDS} cannot keep a world; \code{eco_save}
does, in a snapshot that opens on any machine.
}
\value{
\code{eco_world} and \code{eco_restore} give a world. \code{eco_model} gives a list with the
\code{title}, a data frame of \code{parameters}, the \code{species}, and the names of the
\code{measures} and \code{fields}; a world has it as \code{world$model}. The rest give the world,
invisibly.
}
\seealso{\code{\link{eco_agents}} to read a world, and \code{\link{eco_set}} to change it.}
\examples{
world <- eco_world("deer", seed = 7, set = list(sight = "40 m"))
eco_step_until(world, 10)
world

snapshot <- tempfile()
eco_save(world, snapshot)
eco_hash(eco_step(eco_restore(snapshot), 5)) == eco_hash(eco_step(world, 5))
}
