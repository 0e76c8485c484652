# The figures of bench/estimators-in-r.mjs, from geepack, clubSandwich and base R.
suppressPackageStartupMessages({
  library(geepack)
  library(clubSandwich)
})
trial <- read.csv(commandArgs(trailingOnly = TRUE)[1])
rows <- subset(trial, available == 1 & !is.na(outcome))
rows$centred <- rows$treated - 0.5
rows$weight <- ifelse(rows$treated == 1, 0.5 / rows$probability, 0.5 / (1 - rows$probability))

# The estimate is geepack's. clubSandwich calls the correction of Mancl and DeRouen CR3.
wcls <- function(formula, term) {
  environment(formula) <- environment()
  gee <- geeglm(formula, data = rows, weights = weight, id = factor(participant))
  fit <- lm(formula, data = rows, weights = weight)
  error <- sqrt(vcovCR(fit, cluster = rows$participant, type = "CR3")[term, term])
  freedom <- length(unique(rows$participant)) - length(coef(fit))
  estimate <- coef(gee)[[term]]
  c(estimate, error, estimate + c(-1, 1) * qt(0.975, freedom) * error)
}

of_t_test <- function(test) c(mean(test$conf.int), test$stderr, test$conf.int)
own <- tapply(trial$outcome, trial[c("participant", "moment")], mean, na.rm = TRUE)
group <- tapply(trial$group, trial$participant, unique)
overall <- tapply(trial$outcome, trial$participant, mean, na.rm = TRUE)

# The policy treats always. A weighted mean is SNIPS, and a plain mean of w r is IPS.
rows$w <- rows$treated / rows$probability
jackknife <- function(statistic) {
  people <- unique(rows$participant)
  without <- sapply(people, function(id) statistic(rows[rows$participant != id, ]))
  error <- sd(without) * (length(people) - 1) / sqrt(length(people))
  estimate <- statistic(rows)
  freedom <- nrow(rows)^2 / sum(table(rows$participant)^2) - 1
  c(estimate, error, estimate + c(-1, 1) * qt(0.975, freedom) * error)
}

cat(jsonlite::toJSON(digits = NA, list(
  plain = wcls(outcome ~ centred, "centred"),
  controlled = wcls(outcome ~ before + moment + centred, "centred"),
  numericModerator = wcls(outcome ~ centred * before, "centred:before"),
  labelModerator = wcls(outcome ~ before + centred * moment, "centred:momentsave"),
  paired = of_t_test(t.test(own[, "pause"], own[, "commit"], paired = TRUE)),
  unpaired = of_t_test(t.test(overall[group == "b"], overall[group == "a"])),
  ips = jackknife(function(part) mean(part$w * part$outcome)),
  snips = jackknife(function(part) weighted.mean(part$outcome, part$w))
)))
