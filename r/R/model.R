# A compiled scenario.

eco_model <- function(scenario) {
  if (inherits(scenario, "ecotone_model")) {
    return(scenario)
  }
  scratch <- scratch_folder()
  path <- scenario_path(scenario, inputs_in(scratch$path))
  model <- new_model(.Call(C_model_load, path))
  model$scenario <- scenario
  model
}

new_model <- function(handle) {
  about <- .Call(C_model_about, handle)
  for (fault in about$warnings) warn_at(fault)
  columns <- list(
    name = "", value = 0, unit = "", least = 0, most = 0, fixed = NA, initial = NA, doc = ""
  )
  model <- list(
    title = about$title,
    doc = about$doc,
    parameters = records_table(about$parameters, columns),
    species = stats::setNames(about$species, vapply(about$species, `[[`, "", "name")),
    measures = as.character(about$measures),
    fields = as.character(about$fields),
    handle = handle
  )
  structure(model, class = "ecotone_model")
}

# `columns` has a value of each column's type.
records_table <- function(records, columns) {
  list2DF(Map(function(type, name) vapply(records, `[[`, type, name), columns, names(columns)))
}

print.ecotone_model <- function(x, ...) {
  cat("<Ecotone model> ", x$title, "\n", sep = "")
  print_names(list(
    Species = names(x$species), Parameters = x$parameters$name,
    Measures = x$measures, Fields = x$fields
  ))
  invisible(x)
}

print_names <- function(groups) {
  groups <- groups[lengths(groups) > 0]
  writeLines(strwrap(sprintf("%s: %s", names(groups), vapply(groups, listed, "")), exdent = 2))
}
