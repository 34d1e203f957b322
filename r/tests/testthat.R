library(testthat)
library(ecotone)

test_check("ecotone")
