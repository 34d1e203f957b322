# R's own intervals for the runs of the study in test_intervals.py: name,value,low,high.
library(survival)
runs <- read.csv(file.path(commandArgs(trailingOnly = TRUE), "runs.csv"))
a <- runs[runs$condition == "a", ]
b <- runs[runs$condition == "b", ]
n <- nrow(a)
say <- function(name, ...) cat(name, sprintf("%.12g", c(...)), sep = ",", fill = 1000)

# Yes or no: Clopper and Pearson's, and MOVER on the two shares of discordant seeds.
exact <- function(yeses) c(yeses / n, binom.test(yeses, n)$conf.int)
say("won", exact(sum(a$won)))
up <- exact(sum(b$won > a$won))
down <- exact(sum(b$won < a$won))
link <- cor(b$won > a$won, b$won < a$won)
mover <- function(one, other) sqrt(one^2 + other^2 - 2 * link * one * other)
change <- up[1] - down[1]
say("won change", change, change - mover(up[1] - up[2], down[3] - down[1]),
    change + mover(up[3] - up[1], down[1] - down[2]))

# A quantity with no bounds: Student's, the paired t, Fieller's and the chi-squared.
say("height", mean(a$height), t.test(a$height)$conf.int)
say("height change", mean(b$height - a$height), t.test(b$height, a$height, paired = TRUE)$conf.int)
fieller <- function(ratio) t.test(b$height - ratio * a$height)$p.value - 0.05
ratio <- mean(b$height) / mean(a$height)
say("height ratio", ratio, uniroot(fieller, c(0, ratio), tol = 1e-12)$root,
    uniroot(fieller, c(ratio, 9), tol = 1e-12)$root)
say("level spread", sd(a$level), sqrt((n - 1) * var(a$level) / qchisq(c(0.975, 0.025), n - 1)))

# No events at all: Poisson's.
say("never", 0, poisson.test(0, n)$conf.int)

# An amount, and a count that varies less than Poisson's: the gamma interval.
effective <- function(x, freedom) var(x) / n * (qt(0.975, freedom) / qnorm(0.975))^2
gamma_interval <- function(x, dispersion) {
  down <- mean(x)^2 / effective(x, n - 1)
  up <- mean(x)^2 / effective(x, 2 / (2 / (n - 1) + (dispersion * (1 + 20 / n))^2 / n))
  mean(x) * c(1, qgamma(0.025, down) / down, qgamma(0.975, up + 1) / up)
}
say("mass", gamma_interval(a$mass, sd(a$mass) / mean(a$mass)))
say("litter", gamma_interval(a$litter, 0) + c(0, -1, 1) / (2 * n))

# A time: Kaplan and Meier's curve, the restricted mean, and Korn and Graubard's lower end for it.
waited <- ifelse(a$gone_reached == 1, a$gone, a$time)
curve <- survfit(Surv(waited, a$gone_reached) ~ 1)
horizon <- max(waited)
restricted <- summary(curve, rmean = horizon)$table
share <- restricted[["rmean"]] / horizon
doubt <- (restricted[["se(rmean)"]] / horizon * qt(0.975, n - 1) / qnorm(0.975))^2 * n / (n - 1)
trials <- share * (1 - share) / doubt
near <- if (share < 0.5) qbeta(0.025, trials * share, trials * (1 - share) + 1) else
  qbeta(0.975, trials * share + 1, trials * (1 - share))
say("gone", horizon * c(share, near))
say("curve times", curve$time)
say("curve", curve$surv)
