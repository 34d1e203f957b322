# lintr's usual linters on the files that are named, with lines as long as those of our other code.
# object_usage_linter needs the package installed; `R CMD check` makes the same check.

linters <- lintr::linters_with_defaults(
  line_length_linter = lintr::line_length_linter(100),
  object_usage_linter = NULL
)
found <- lapply(commandArgs(trailingOnly = TRUE), lintr::lint, linters = linters)
for (lints in found) print(lints)
quit(status = any(lengths(found) > 0))
