# R's answers where statsmodels is wrong. From the top of the project:
#   Rscript tests/stats/reference.R
suppressPackageStartupMessages({library(car); library(lmtest); library(sandwich)})

set.seed(4)
n <- 30
d <- data.frame(
  x = round(rnorm(n), 2), z = round(runif(n, 0, 9), 1), w = round(runif(n, 0.2, 3), 1),
  g = sample(c("a", "b", "c"), n, TRUE), h = sample(c("p", "q"), n, TRUE), school = 1:n %% 7
)
d$y <- round(3 + d$x + d$z^2 / 9 + (d$g == "b") + rnorm(n) / sqrt(d$w), 2)
d$hit <- as.integer(d$x + rlogis(n) > 0)
d$some <- replace(d$w, c(2, 11, 30), 0)
d$twice <- 2 * d$x
d$lone <- as.integer(1:n == 5)
d$cell <- ifelse(d$g == "c", "p", d$h)

bare <- function(values) unname(as.matrix(values))

# The F test of powers of the fitted values, which keeps the weights.
reset <- function(fit, base = scale(fitted(fit)), powers = 2:3) {
  x <- model.matrix(fit)
  y <- model.response(model.frame(fit))
  w <- weights(fit)
  more <- do.call(cbind, lapply(powers, function(power) base^power))
  unlist(anova(lm(y ~ 0 + x, weights = w), lm(y ~ 0 + x + more, weights = w))[2, 5:6])
}

described <- function(formula, weights = rep(1, n)) {
  rows <- cbind(d, weight = weights)[weights > 0, ]
  fit <- lm(terms(formula, keep.order = TRUE), rows, weights = weight)
  kept <- !is.na(coef(fit))
  x <- model.matrix(fit)[, kept]
  white_x <- x * sqrt(rows$weight)
  white_y <- rows$y * sqrt(rows$weight)
  serial <- function(type) {
    bgtest(white_y ~ 0 + white_x, order = 2, type = type)[c("statistic", "p.value")]
  }
  errors <- function(covariance) sqrt(diag(covariance))
  found <- list(
    kept = unname(kept), params = coef(fit)[kept], bse = errors(vcov(fit))[kept],
    figures = c(nobs(fit), df.residual(fit), summary(fit)$r.squared, logLik(fit)),
    hat = hatvalues(fit), rstandard = rstandard(fit), rstudent = rstudent(fit),
    cooks = cooks.distance(fit), dffits = dffits(fit), cov_ratio = covratio(fit),
    press = rstandard(fit, type = "predictive"),
    bonferroni = p.adjust(2 * pt(-abs(rstudent(fit)), df.residual(fit) - 1), "bonferroni"),
    hc1 = errors(vcovHC(fit, "HC1")),
    hac = errors(NeweyWest(fit, 2, prewhite = FALSE)),
    cluster = errors(vcovCL(fit, rows$school)),
    two_way = errors(vcovCL(fit, rows[c("school", "g")], multi0 = FALSE)),
    anova1 = bare(anova(fit)),
    anova2 = bare(Anova(fit)[c(attr(terms(fit), "term.labels"), "Residuals"), ]),
    reset = reset(fit), godfrey = unlist(c(serial("Chisq"), serial("F"))),
    pagan = unlist(bptest(lm(formula, rows))[c("statistic", "p.value")])
  )
  if (max(hatvalues(fit)) < 1) {
    found$hc3 <- errors(vcovHC(fit, "HC3"))
    found$dfbeta <- bare(dfbeta(fit))
    found$dfbetas <- bare(dfbetas(fit))
  }
  found
}

logit <- glm(hit ~ x + z, binomial, d, control = list(epsilon = 1e-15))
logit <- update(logit, start = coef(logit))
dataset <- function(name) read.csv(file.path("data", paste0(name, ".csv")))
longley <- lm(totemp ~ gnpdefl + gnp + unemp + armed + pop + year, dataset("longley"))
penguins <- lm(body_mass_g ~ bill_depth_mm + flipper_length_mm, dataset("penguins"))

answers <- list(
  versions = c(R.version.string, sapply(c("car", "lmtest", "sandwich"), function(name) {
    paste(name, packageVersion(name))
  })),
  data = as.list(d),
  weighted = described(y ~ g + x + z, d$w),
  zero_weights = described(y ~ g + x + z, d$some),
  aliased = described(y ~ x + twice + z),
  weighted_aliased = described(y ~ x + twice + z, d$w),
  empty_cell = described(y ~ g + cell + g:cell + z),
  full_leverage = described(y ~ x + lone + z),
  logit = lapply(c(HC1 = "HC1", HC2 = "HC2", HC3 = "HC3"), function(type) {
    sqrt(diag(vcovHC(logit, type)))
  }),
  reset = list(
    longley = reset(longley), penguins = reset(penguins),
    cube = reset(penguins, fitted(penguins), 3)
  )
)
lines <- sapply(names(answers), function(name) {
  sprintf('"%s": %s', name, jsonlite::toJSON(answers[[name]], digits = I(12), na = "null"))
})
writeLines(c("{", paste(lines, collapse = ",\n"), "}"), "tests/stats/reference.json")
