# Reads a study's results in base R, and plots an outcome against a parameter. Writes study.pdf.
#
#   ecotone study flocking --vary radius=5,10,15 --replicates 10 --out radius
#   Rscript study.R radius radius polarisation

words <- commandArgs(trailingOnly = TRUE)
stopifnot("give a folder, a parameter and an outcome" = length(words) == 3)

# Seeds and hashes have 64 bits, which R's numbers do not.
runs <- read.csv(file.path(words[1], "runs.csv"), check.names = FALSE, encoding = "UTF-8",
                 colClasses = c(seed = "character", hash = "character"))
groups <- split(runs[[words[3]]], runs[[words[2]]])
intervals <- t(sapply(groups, function(values) c(mean(values), t.test(values)$conf.int)))
colnames(intervals) <- c("mean", "low", "high")
write.csv(intervals)

pdf("study.pdf")
levels <- as.numeric(names(groups))
plot(levels, intervals[, "mean"], ylim = range(intervals), xlab = words[2], ylab = words[3])
arrows(levels, intervals[, "low"], levels, intervals[, "high"], angle = 90, code = 3, length = 0.05)
invisible(dev.off())
