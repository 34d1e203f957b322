# Interventions in a world.

eco_set <- function(.world, ...) {
  .Call(C_world_set, handle_of(.world), as_settings(list(...), "..."))
  invisible(.world)
}

eco_add <- function(world, species, x, y) {
  count <- if (length(x) == 1) length(y) else length(x)
  .Call(
    C_world_add, handle_of(world), one_text(species), numbers_for(x, count), numbers_for(y, count)
  )
}

eco_move <- function(world, species, ids, x, y) {
  .Call(
    C_world_move, handle_of(world), one_text(species), as_ids(ids),
    numbers_for(x, length(ids)), numbers_for(y, length(ids))
  )
  invisible(world)
}

eco_remove <- function(world, species, ids) {
  .Call(C_world_remove, handle_of(world), one_text(species), as_ids(ids))
  invisible(world)
}

eco_write <- function(world, species, ids, column, values) {
  .Call(
    C_world_write, handle_of(world), one_text(species), as_ids(ids),
    one_text(column), numbers_for(values, length(ids))
  )
  invisible(world)
}

eco_lead <- function(world, species, ids, vx, vy) {
  .Call(
    C_world_lead, handle_of(world), one_text(species), as_ids(ids),
    numbers_for(vx, length(ids)), numbers_for(vy, length(ids))
  )
  invisible(world)
}

eco_choose <- function(world, species, ids, state) {
  if (!length(state) %in% c(1, length(ids))) refuse("give one `state`, or one for each agent")
  states <- rep_len(as.character(state), length(ids))
  .Call(C_world_choose, handle_of(world), one_text(species), as_ids(ids), states)
  invisible(world)
}
