# The glue, and beside it the engine's library, its programs and the lab. The glue has a name of its
# own, since on Windows the engine's library is ecotone.dll.
libs <- file.path(R_PACKAGE_DIR, paste0("libs", R_ARCH))
dir.create(libs, recursive = TRUE, showWarnings = FALSE)
engine <- setdiff(list.files("engine"), "include")
from <- c(paste0("ecotone", SHLIB_EXT), file.path("engine", engine), Sys.glob("symbols.rds"))
to <- c(paste0("ecotoneglue", SHLIB_EXT), basename(from[-1]))
stopifnot(file.copy(from, file.path(libs, to), overwrite = TRUE))
