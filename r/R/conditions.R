# Errors and warnings, with the place in a file that they concern.

# `fault` has a `reason`, and may have a `file`, a `line` and a `column`; "" and 0 stand for none.
placed_condition <- function(fault, class) {
  known <- function(value, none) if (length(value) == 1 && !value %in% c("", "0")) value else none
  place <- list(
    file = known(fault$file, NA_character_),
    line = as.integer(known(fault$line, NA)),
    column = as.integer(known(fault$column, NA))
  )
  where <- place_text(place)
  if (isTRUE(startsWith(place$file, "--"))) place$file <- NA_character_
  message <- paste0(where, if (nzchar(where)) ": ", fault$reason)
  structure(
    c(list(message = message, call = NULL, reason = fault$reason), place),
    class = c(class, "condition")
  )
}

# What the package wrote for the engine is named as its R user knows it.
place_text <- function(place) {
  if (!grepl(input_prefix, place$file)) {
    return(sub("^--", "", paste(Filter(Negate(is.na), place), collapse = ":")))
  }
  within <- if (!is.na(place$line)) {
    switch(tools::file_ext(place$file),
      csv = if (place$line > 1) sprintf("row %.0f", place$line - 1),
      yaml = paste("line", place$line),
      json = paste("at", gsub("^ +|,$", "", readLines(place$file, encoding = "UTF-8")[place$line]))
    )
  }
  name <- tools::file_path_sans_ext(basename(place$file))
  paste(c(sprintf("`%s`", name), within), collapse = ", ")
}

# The glue calls this too.
stop_at <- function(fault) {
  kind <- if (fault$bad_input) "ecotone_input_error" else "ecotone_run_error"
  stop(placed_condition(fault, c(kind, "ecotone_error", "error")))
}

warn_at <- function(fault) {
  warning(placed_condition(fault, c("ecotone_warning", "warning")))
}

refuse <- function(format, ...) {
  stop_at(list(reason = sprintf(format, ...), bad_input = TRUE))
}

need_package <- function(name) {
  if (!requireNamespace(name, quietly = TRUE)) {
    refuse("this needs the package %s; install.packages(\"%s\") gets it", name, name)
  }
}

`%||%` <- function(value, default) if (is.null(value)) default else value

listed <- function(names) if (length(names) > 0) paste(names, collapse = ", ") else "none"
