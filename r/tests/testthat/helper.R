# The program, run without the package's own way of calling it.
cli <- function(...) {
  system2(eco_program(), shQuote(c(...)), stdout = TRUE, stderr = FALSE)
}

cli_json <- function(...) jsonlite::fromJSON(cli(..., "--json"))

cli_hash <- function(...) cli_json("run", ..., "--no-files")$hash

holds <- function(file, text) any(grepl(text, readLines(file), fixed = TRUE))

local_folder <- function(frame = parent.frame()) {
  withr::local_dir(withr::local_tempdir(.local_envir = frame), .local_envir = frame)
}

expect_refused <- function(code, pattern) {
  expect_error(code, pattern, class = "ecotone_input_error")
}

walkers <- eco_scenario(text = "
world: {size: [100 m, 50 m], step: 1 s, duration: 20 s, edges: torus}
params: {pace: 2 m/s}
species:
  walker:
    count: 3
    traits: {load: 1}
    motion: {speed: pace, heading: 0}
")

# Its value stops being finite at 3 s, when `limit` is 3.
failing <- eco_scenario(text = c(
  "world: {step: 1 s, duration: 5 s}",
  "params: {limit: 3}",
  "species:",
  "  a:",
  "    count: 1",
  "    motion: {speed: 1 m/s, heading: log(limit - time / 1 s)}"
))
