test_that("a mistake has its file, line and column, in a world and in a run", {
  local_folder()
  file <- "chevreuil d\u00e9j\u00e0: vu.yaml"
  if (.Platform$OS.type == "windows" || !l10n_info()$`UTF-8`) file <- "roe deer.yaml"
  writeLines(c("species:", "  deer: {cuont: 3}"), file)
  for (start in c(eco_world, eco_run, eco_study, eco_describe)) {
    mistake <- expect_refused(start(file), paste0(file, ":2:10: unknown key `cuont`"))
    expect_identical(list(mistake$file, mistake$line, mistake$column), list(file, 2L, 10L))
  }
})

test_that("what R wrote is named in R's terms", {
  expect_refused(eco_run(eco_scenario(text = "species:\n  a: {cuont: 3}")), "^`scenario`, line 2: ")
  expect_refused(
    eco_world(eco_scenario(species = list(a = list(cuont = 3)))), "^`scenario`, at \"cuont\": 3: "
  )
  expect_true(is.na(expect_refused(eco_run(walkers, set = list(pac = 1)), "pace")$file))
  expect_refused(eco_run("species:\n  a: {}"), "eco_scenario")

  fixes <- data.frame(time = c(1:3, "noon", 5:9), x = 1:9 * 100, y = 500)
  expect_warning(
    suppressMessages(eco_measure_tracks(fixes)), "^`tracks`, row 4: `noon`",
    class = "ecotone_warning"
  )
})

test_that("a run that fails is an error of its own class, and a study goes on", {
  for (start in c(eco_run, function(scenario) eco_step_until(eco_world(scenario)))) {
    expect_identical(expect_error(start(failing), class = "ecotone_run_error")$line, 6L)
  }
  expect_warning(
    study <- eco_study(failing, vary = list(limit = c(3, 30)), replicates = 2), "some runs failed"
  )
  expect_identical(study$runs$status, ifelse(study$runs$limit == 3, "failed", "ok"))
})

test_that("a scenario's warnings are R's", {
  doubtful <- eco_scenario(walkers, params = list(unused = 1))
  from_world <- expect_warning(eco_world(doubtful), "unused", class = "ecotone_warning")
  from_run <- expect_warning(eco_run(doubtful), "unused", class = "ecotone_warning")
  expect_identical(from_run[c("reason", "line")], from_world[c("reason", "line")])
  expect_false(is.na(from_run$line))
})
