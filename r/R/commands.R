# The program's commands.

eco_run <- function(scenario, ..., seed = NULL, steps = NULL, time = NULL, set = list(),
                    tracks = NULL, gis = FALSE, out = NULL, force = FALSE) {
  options <- list(
    ...,
    seed = seed, steps = steps, time = time, set = set, tracks = tracks, gis = gis, force = force
  )
  gather_results("run", out, options, scenario = if (!missing(scenario)) scenario)
}

eco_study <- function(scenario, ..., vary = list(), replicates = NULL, seed = NULL, set = list(),
                      out = NULL, force = FALSE) {
  if (!is.list(vary)) refuse("`vary` must be a list, such as list(radius = c(5, 10))")
  check_named(vary, "vary")
  options <- list(..., vary = vary, replicates = replicates, seed = seed, set = set, force = force)
  gather_results("study", out, options, scenario = scenario)
}

eco_measure_tracks <- function(tracks, ..., layers = list(), out = NULL, force = FALSE) {
  gather_results("measure", out, list(..., force = force), tracks = tracks, layers = layers)
}

eco_selection <- function(tracks, ..., layers = list(), home_range = FALSE, terms = list(),
                          without = character(), out = NULL, force = FALSE) {
  options <- list(
    ...,
    home_range = home_range, term = terms, without = as.list(without), force = force
  )
  gather_results("selection", out, options, tracks = tracks, layers = layers)
}

eco_compare <- function(scenario, tracks, ..., set = list(), layers = list(), out = NULL,
                        force = FALSE) {
  gather_results("compare", out, list(..., set = set, force = force), scenario, tracks, layers)
}

eco_fit <- function(scenario, tracks, ..., fit = list(), set = list(), layers = list(),
                    out = NULL, force = FALSE) {
  check_named(fit, "fit")
  if (any(lengths(fit) != 2)) refuse("`fit` must be a list of ranges, as list(speed = c(1, 5))")
  ranges <- lapply(fit, function(ends) paste(as_text(ends), collapse = ":"))
  options <- list(..., fit = ranges, set = set, force = force)
  gather_results("fit", out, options, scenario, tracks, layers)
}

gather_results <- function(command, out, options, scenario = NULL, tracks = NULL, layers = list()) {
  apart <- intersect(names(options), c("no_files", "slurm", "shard", "show_run", "check_step"))
  if (length(apart) > 0) refuse("`%s` leaves no results to read; use eco_command()", apart[1])
  scratch <- if (is.null(out)) scratch_folder()
  folder <- scratch$path %||% one_path(out)
  printed <- withCallingHandlers(
    call_into(folder, command, options, scenario, tracks, layers),
    ecotone_input_error = if (is.null(out)) identity else undo_inputs(folder)
  )
  printed <- grep("^(Report|Model|Scenario): ", printed, value = TRUE, invert = TRUE)
  structure(
    eco_results(folder),
    printed = sub(input_prefix, "", printed), keeps = list(scratch, scenario)
  )
}

call_into <- function(folder, command, options, scenario, tracks, layers) {
  inputs <- inputs_in(folder)
  operands <- if (!is.null(scenario)) scenario_path(scenario, inputs)
  if (!is.null(tracks)) {
    written <- write_tracks(tracks, inputs)
    operands <- c(operands, written$files)
    options <- c(options, written$options[setdiff(names(written$options), names(options))])
  }
  layers <- layer_keys(layers)
  options <- c(options, list(layer = Map(json_text, layers, inputs, names(layers)), out = folder))
  tryCatch(call_program(command, operands, options), ecotone_run_error = function(failure) {
    if (command != "study" || !grepl("[0-9]+ of [0-9]+ runs failed;", failure$reason)) stop(failure)
    warn_at(list(reason = paste("some runs failed; see the table `runs`:", failure$reason)))
    character()
  })
}

eco_lab <- function(scenario = NULL, out = NULL, force = FALSE, open = interactive()) {
  write_page("lab", scenario, list(force = force), out, open)
}

eco_describe <- function(scenario, set = list(), out = NULL, force = FALSE, open = interactive()) {
  write_page("describe", scenario, list(set = set, force = force), out, open)
}

write_page <- function(command, scenario, options, out, open) {
  scratch <- scratch_folder()
  page <- out %||% tempfile(paste0(command, "-"), fileext = ".html")
  operand <- if (!is.null(scenario)) scenario_path(scenario, inputs_in(scratch$path))
  call_program(command, operand, c(options, out = page))
  show_page(page, open)
}

eco_report <- function(results, open = interactive()) {
  check_results(results)
  show_page(result_file(results, "report.html"), open)
}

show_page <- function(path, open) {
  path <- full_path(path)
  if (open) utils::browseURL(path)
  invisible(path)
}
