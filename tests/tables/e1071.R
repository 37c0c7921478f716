# Writes e1071.json. Run it in this folder: Rscript e1071.R
library(e1071)

reference <- function(table, target, features, categorical, asked) {
  table[c(target, categorical)] <- lapply(table[c(target, categorical)], factor)
  model <- naiveBayes(table[features], table[[target]], laplace = 1)
  predicted <- predict(model, table[features], threshold = 0)
  posteriors <- predict(model, table[asked, features], type = "raw", threshold = 0)
  array <- function(items) paste0("[", paste(items, collapse = ", "), "]")
  rows <- function(matrix) array(apply(matrix, 1, array))
  fields <- c(
    features = array(dQuote(features, FALSE)),
    classes = array(dQuote(model$levels, FALSE)),
    confusion = rows(table(table[[target]], predicted)),
    asked = array(asked - 1),
    posteriors = rows(signif(posteriors, 12))
  )
  paste0("{\n", paste0('    "', names(fields), '": ', fields, collapse = ",\n"), "\n  }")
}

ferry <- read.csv("files/ferry_train.csv", na.strings = "")
cider <- read.csv("files/ciderquality.csv", sep = ";", check.names = FALSE)
labels <- c("Deck", "Sex", "Port")
cat(
  '{\n  "ferry_train.csv": ',
  reference(ferry, "Survived", c(labels, "Age", "Fare"), labels, c(1, 3, 34)),
  ',\n  "ciderquality.csv": ',
  reference(cider, "quality", head(names(cider), -1), NULL, 1:3),
  "\n}\n",
  sep = "", file = "e1071.json"
)
