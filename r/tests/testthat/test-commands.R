test_that("the package has the engine's version", {
  expect_identical(cli("--version"), paste("ecotone", packageVersion("ecotone")))
})

test_that("a run has the command line's hash, whatever R's options", {
  withr::local_options(OutDec = ",", digits = 3, scipen = -10)
  run <- eco_run("flocking", set = list(radius = 10 / 3), time = as.difftime(0.1, units = "mins"))
  expect_identical(
    run$hash, cli_hash("flocking", "--set", "radius=3.3333333333333335", "--time", "6s")
  )
  expect_output(print(run), "bird .* alive.*Tables: .*populations")
})

test_that("a study has the command line's tables, and its seeds are exact", {
  local_folder()
  seed <- "9007199254740993"
  cli(
    "study", "flocking", "--vary", "radius=5,10", "--replicates", 3, "--steps", 5, "--seed", seed,
    "--out", "o"
  )
  study <- eco_study(
    "flocking",
    vary = list(radius = c(5, 10)), replicates = 3, steps = 5, seed = seed
  )
  expect_identical(study[c("runs", "summary")], eco_results("o")[c("runs", "summary")])
  expect_identical(study$runs$seed[1], seed)
  alone <- cli_hash("flocking", "--set=radius=5", "--steps=5", "--seed", seed)
  expect_identical(study$runs$hash[1], alone)
  spacing <- subset(study$summary, outcome == "spacing")
  expect_equal(spacing$mean, as.vector(tapply(study$runs$spacing, study$runs$radius, mean)))
  withr::local_pdf(NULL)
  plot(study, "spacing")
  expect_true(all(findInterval(c(spacing$low, spacing$high), par("usr")[3:4]) == 1))
  expect_refused(plot(study, "spice"), "spacing")
})

test_that("an empty table has the types of a full one", {
  types <- function(steps) lapply(eco_run("wolf-sheep", steps = steps)$events, class)
  expect_identical(types(0), types(3))
})

test_that("files last as long as their results, or are kept and never replaced unasked", {
  local_folder()
  run <- eco_run(walkers)
  folder <- run$folder
  expect_true(holds(eco_report(run, open = FALSE), "<svg"))
  rm(run)
  gc()
  expect_false(dir.exists(folder))

  everything <- function() tools::md5sum(dir(all.files = TRUE, recursive = TRUE))
  expect_refused(eco_run(walkers, set = list(none = 1), out = "o"), "none")
  expect_length(dir(), 0)
  eco_run(walkers, out = "o")
  writeLines(character(), "o/mine.csv")
  kept <- everything()
  expect_refused(eco_run(failing, out = "o"), "already holds")
  expect_identical(everything(), kept)
  expect_identical(eco_run(walkers, steps = 2, out = "o", force = TRUE)$info$steps, 2L)
})

test_that("an interrupted command keeps what it has done", {
  skip_on_os("windows")
  local_folder()
  code <- "ecotone::eco_run('flocking', steps = 1e9, threads = 1, out = 'o')"
  session <- processx::process$new(file.path(R.home("bin"), "Rscript"), c("-e", code))
  withr::defer(session$kill())
  rows <- function() dir("o", "populations", all.files = TRUE, recursive = TRUE, full.names = TRUE)
  while (session$is_alive() && !isTRUE(file.size(rows()) > 0)) Sys.sleep(0.05)
  session$interrupt()
  session$wait()
  expect_identical(eco_results("o")$info$status, "interrupted")
})

test_that("a scenario of lists is the same as its YAML, and finds files from here", {
  local_folder()
  writeLines(c("x,y", "10,20", "30.5,40"), "places.csv")
  writeLines(c(
    "world: {size: [100 m, 50 m], step: 0.5 s, duration: 5 s}",
    "species:",
    "  a: {place: {table: places.csv}, steer: [{wander: 2 s}], motion: {max_speed: 1.5}}"
  ), "a.yaml")
  in_r <- function(table) {
    eco_scenario(
      world = list(size = c(100, 50), step = 0.5, duration = as.difftime(5, units = "secs")),
      species = list(a = list(
        place = list(table = table), steer = list(list(wander = "2 s")),
        motion = list(max_speed = 1.5)
      ))
    )
  }
  expected <- cli_hash("a.yaml")
  expect_identical(eco_run(in_r("places.csv"))$hash, expected)
  expect_identical(eco_run(in_r(read.csv("places.csv")))$hash, expected)
  expect_identical(eco_run(eco_scenario("a.yaml", title = "A"))$hash, expected)
  slow <- eco_scenario("a.yaml", species = list(a = list(steer = NULL, motion = NULL)))
  expect_identical(eco_agents(eco_step_until(eco_world(slow)), "a")$x, c(10, 30.5))
})

test_that("pages are written and opened", {
  opened <- NULL
  withr::local_options(browser = function(url) opened <<- url)
  page <- eco_describe("flocking", open = TRUE)
  expect_identical(opened, page)
  expect_true(holds(page, "Flocking"))

  skip_if_not(file.exists(file.path(dirname(eco_program()), "lab-blank.html")), "built with no lab")
  expect_true(holds(eco_lab(walkers, open = TRUE), "WebAssembly"))
  expect_match(opened, "lab-.*html")
})
