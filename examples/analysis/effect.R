# Usage: Rscript effect.R TABLES
folder <- commandArgs(trailingOnly = TRUE)[1]
decisions <- read.csv(file.path(folder, "decisions.csv"), na.strings = "", fileEncoding = "UTF-8-BOM")
trial <- subset(decisions, randomised & !is.na(errors_5min))

trial$weight <- with(trial, 0.5 / ifelse(treated, probability, 1 - probability))
trial$shown <- trial$treated - 0.5
fit <- lm(errors_5min ~ errors_before + shown, trial, weights = weight)

variance <- clubSandwich::vcovCR(fit, cluster = trial$participant, type = "CR3")
estimate <- coef(fit)[["shown"]]
error <- sqrt(variance["shown", "shown"])
margin <- qt(0.975, length(unique(trial$participant)) - length(coef(fit))) * error
print(c(estimate = estimate, error = error, low = estimate - margin, high = estimate + margin))
