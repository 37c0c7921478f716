# Writes two made-up tables, and e1071's answers for them. Run it in this folder: Rscript tables.R
library(e1071)
set.seed(1)

survived <- rbinom(60, 1, 0.4)
passengers <- data.frame(
    Survived = survived,
    Pclass = pmin(3, 1 + rbinom(60, 3, 0.6 - 0.3 * survived)),
    Sex = ifelse(runif(60) < 0.2 + 0.5 * survived, "female", "male"),
    Age = replace(round(runif(60, 1, 70 - 15 * survived)), sample(60, 12), NA),
    Fare = round(rlnorm(60, 2.5 + survived, 1), 4),
    Embarked = replace(sample(c("S", "C", "Q"), 60, TRUE, c(7, 2, 1)), c(5, 40), NA)
)

# Six classes of uneven size, and eleven measurements whose spreads run from 0.002 to 30.
quality <- rep(3:8, c(3, 5, 20, 19, 9, 4))
centre <- c(8.3, 0.53, 0.47, 2.5, 0.087, 26, 96, 0.9967, 3.3, 0.66, 10.4)
spread <- c(1.7, 0.18, 0.15, 0.7, 0.02, 8, 30, 0.002, 0.15, 0.17, 1.1)
measure <- function(m, s) signif(m + s * rnorm(60, (quality - 5.5) * runif(1, -0.4, 0.4)), 4)
wines <- data.frame(quality, mapply(measure, centre, spread))
names(wines)[-1] <- paste("measure", 1:11)

array <- function(x) paste0("[", paste(x, collapse = ", "), "]")
text <- function(x) sprintf('"%s"', x)
cell <- function(x) if (is.na(x)) "null" else if (is.factor(x)) text(x) else x
rows <- function(x) paste0("[\n      ", paste(x, collapse = ",\n      "), "\n    ]")

answers <- function(file, data, categorical, asked) {
    write.csv(data, file, row.names = FALSE, na = "", quote = FALSE)
    y <- factor(data[[1]])
    x <- data[-1]
    x[categorical] <- lapply(x[categorical], factor)
    model <- naiveBayes(x, y, laplace = 1)
    posteriors <- predict(model, x[asked, ], type = "raw", threshold = 0)
    query <- function(i) paste0("{", toString(paste0(text(names(x)), ": ", sapply(x[i, ], cell))), "}")
    fields <- c(
        target = text(names(data)[1]), features = array(text(names(x))), alpha = 1, rows = nrow(x),
        categorical = array(text(categorical)), classes = array(text(levels(y))),
        confusion = rows(apply(table(y, predict(model, x, threshold = 0)), 1, array)),
        queries = rows(sapply(asked, query)),
        posteriors = rows(apply(posteriors, 1, function(p) array(sprintf("%.12g", p))))
    )
    body <- paste0("    ", text(names(fields)), ": ", fields, collapse = ",\n")
    sprintf('  "%s": {\n%s\n  }', file, body)
}

both <- c(
    answers("passengers.csv", passengers, c("Pclass", "Sex", "Embarked"), c(1, 5, 60)),
    answers("wines.csv", wines, character(), c(1, 30, 60))
)
writeLines(c("{", paste(both, collapse = ",\n"), "}"), "tables.json")
