# Reads a study's results in base R, and plots an outcome against a parameter. Writes study.pdf.
#
#   ecotone study flocking --vary radius=5,10,15 --replicates 10 --out radius
#   Rscript study.R radius radius polarisation

words <- commandArgs(trailingOnly = TRUE)
stopifnot("give a folder, a parameter and an outcome" = length(words) == 3)

# summary.csv has each condition's mean and interval. To read runs.csv, give its `seed` and `hash`
# the class "character": they have 64 bits, which R's numbers do not.
means <- read.csv(file.path(words[1], "summary.csv"), check.names = FALSE, encoding = "UTF-8")
means <- means[means$outcome == words[3], ]
intervals <- as.matrix(means[c("mean", "low", "high")])
rownames(intervals) <- means[[words[2]]]
write.csv(intervals)

pdf("study.pdf")
levels <- means[[words[2]]]
plot(levels, intervals[, "mean"], ylim = range(intervals), xlab = words[2], ylab = words[3])
arrows(levels, intervals[, "low"], levels, intervals[, "high"], angle = 90, code = 3, length = 0.05)
invisible(dev.off())
