# Where a command's inputs and results are kept.

# A path in R's temporary directory. What is there goes when nothing refers to this any more.
scratch_folder <- function() {
  scratch <- new.env(parent = emptyenv())
  scratch$path <- tempfile("ecotone-")
  scratch$process <- Sys.getpid()
  reg.finalizer(scratch, remove_scratch)
  scratch
}

# A forked worker leaves its parent's folders alone.
remove_scratch <- function(scratch) {
  if (scratch$process == Sys.getpid()) unlink(scratch$path, recursive = TRUE)
}

# Maps and tables from R are written among the results, since a fitted model goes on reading them.
inputs_in <- function(folder) file.path(folder, "inputs")

# Gives a function that removes whatever inputs are written from now on.
undo_inputs <- function(folder) {
  inputs <- inputs_in(folder)
  made <- Filter(Negate(file.exists), c(inputs, folder))
  before <- list.files(inputs)
  function(...) {
    unlink(file.path(inputs, setdiff(list.files(inputs), before)), recursive = TRUE)
    for (path in made) {
      if (length(list.files(path, all.files = TRUE, no.. = TRUE)) == 0) unlink(path, TRUE)
    }
  }
}

result_file <- function(results, name) {
  if (!dir.exists(results$folder)) {
    refuse("the files of these results are gone; to keep them, give the command an `out`")
  }
  file.path(results$folder, name)
}
