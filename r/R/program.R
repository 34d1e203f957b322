# Running the `ecotone` program that is installed with the package.

# Unless it is loaded with this variable set, processx hides the ends of mclapply's workers
# from R, which then stalls when it quits.
.onLoad <- function(libname, pkgname) {
  if (!nzchar(Sys.getenv("PROCESSX_NOTIFY_OLD_SIGCHLD"))) {
    Sys.setenv(PROCESSX_NOTIFY_OLD_SIGCHLD = "true")
    on.exit(Sys.unsetenv("PROCESSX_NOTIFY_OLD_SIGCHLD"))
  }
  loadNamespace("processx")
}

eco_program <- function() {
  name <- if (.Platform$OS.type == "windows") "ecotone.exe" else "ecotone"
  file.path(dirname(getLoadedDLLs()$ecotoneglue[["path"]]), name)
}

eco_command <- function(command, ...) {
  arguments <- list(...)
  named <- nzchar(names(arguments) %||% character(length(arguments)))
  operands <- path.expand(as.character(unlist(arguments[!named])))
  call_program(one_text(command), operands, arguments[named])
}

# TRUE is a bare flag, a vector is joined by commas, and a list repeats its option.
option_words <- function(name, value) {
  flag <- paste0("--", chartr("_", "-", name))
  if (length(value) == 0 || isFALSE(value)) {
    return(character())
  }
  if (isTRUE(value) && is.null(names(value))) {
    return(flag)
  }
  if (anyNA(value, recursive = TRUE)) refuse("`%s` has a missing value", name)
  paste0(flag, "=", option_texts(name, value))
}

option_texts <- function(name, value) {
  joined <- function(values) paste(as_text(values), collapse = ",")
  if (name %in% c("set", "term")) value <- as.list(as_settings(value, name))
  if (name == "seed") {
    seed_text(value)
  } else if (name == "crs") {
    crs_text(value)
  } else if (name %in% c("out", "save", "load", "replay")) {
    one_path(value, name)
  } else if (is.list(value)) {
    paste0(names(value), if (!is.null(names(value))) "=", vapply(value, joined, ""))
  } else {
    joined(value)
  }
}

# Gives what it printed. Its notes, warnings and errors become R's.
call_program <- function(command, operands, options) {
  check_named(options, "...")
  words <- unlist(Map(option_words, names(options), options), use.names = FALSE)
  done <- run_to_end(c(command, words, if (length(operands) > 0) "--", operands))
  faults <- faults_in(done$errors)
  for (fault in faults) {
    if (fault$level == "warning") warn_at(fault)
    if (fault$level == "note") message(placed_condition(fault, "message")$message)
  }
  if (done$status != 0) {
    errors <- Filter(function(fault) fault$level == "error", faults)
    stop_at(c(utils::tail(errors, 1)[1][[1]] %||% bare_failure(done), bad_input = done$status == 2))
  }
  done$output
}

bare_failure <- function(done) {
  said <- if (length(done$errors) > 0) done$errors else done$output
  ending <- sprintf("ecotone ended with status %d", done$status)
  list(reason = paste(c(ending, utils::tail(said, 10)), collapse = "\n"))
}

run_to_end <- function(words) {
  logs <- tempfile(c("output", "errors"))
  on.exit(unlink(logs))
  process <- processx::process$new(eco_program(), words, stdout = logs[1], stderr = logs[2])
  on.exit(wind_up(process), add = TRUE, after = FALSE)
  while (process$is_alive()) process$wait(200)
  read <- function(path) {
    iconv(readLines(path, warn = FALSE), "UTF-8", "UTF-8", sub = "byte")
  }
  list(status = process$get_exit_status(), output = read(logs[1]), errors = read(logs[2]))
}

# When R is interrupted, the program is given time to keep what it has done, as after Ctrl-C.
wind_up <- function(process) {
  on.exit(process$kill())
  if (process$is_alive()) {
    process$interrupt()
    process$wait(30000)
  }
}

faults_in <- function(lines) {
  pattern <- "^(.*?)(?::(\\d+))?(?::(\\d+))?: (error|warning|note): (.*)$"
  lapply(Filter(length, regmatches(lines, regexec(pattern, lines, perl = TRUE))), function(parts) {
    fault <- as.list(stats::setNames(parts[-1], c("file", "line", "column", "level", "reason")))
    if (fault$file == "ecotone") fault$file <- ""
    fault
  })
}
