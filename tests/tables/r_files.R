# Writes the R files in files/r. Run it in this folder: Rscript r_files.R
dir.create("files/r", showWarnings = FALSE)
setwd("files/r")

plants <- data.frame(
  height = c(1.234, NA, 30, 4.5),
  leaves = c(3L, 5L, NA, 1000000L),
  size = factor(c("small", "large", NA, "small"), c("small", "medium", "large"), ordered = TRUE),
  potted = c(TRUE, NA, FALSE, TRUE),
  sown = as.Date(c("2024-01-31", NA, "1969-12-31", "2024-02-29")),
  seen = as.POSIXct(c("2024-01-31 09:30:07", NA, NA, "2024-03-01 23:59:59"), tz = "UTC"),
  note = c("Zo\u00eb's", NA, iconv("caf\u00e9", "UTF-8", "latin1"), "a, \"b\""),
  pot = 1:4,
  row.names = c("fern", "ivy", "oak", "moss")
)
saveRDS(plants, "plants.rds")
saveRDS(plants, "plants_xz.rds", compress = "xz")
saveRDS(plants, "plants_text.rds", ascii = TRUE, compress = FALSE)
save(plants, file = "plants_bzip2.rda", compress = "bzip2")
save(plants, file = "plants_version2.rda", version = 2)

pots <- data.frame(width = c(10, 12), clay = c("yes", "no"))
pots$tags <- list(1:2, "a")
twice <- function(x) 2 * x
split <- list(train = pots[1:2])
answer <- 42
save(pots, plants, twice, split, answer, file = "workspace.RData")
save(twice, answer, file = "no_table.rda")

terms <- matrix(c(3, 0, 1, 2), 2, dimnames = list(NULL, c("goal", "vote")))
saveRDS(data.frame(terms, topic = factor(c("NA", "?"))), "odd_levels.rds")
saveRDS(structure(list(n = 1:1e9), class = "data.frame", row.names = c(NA, -1e9L)), "billion.rds")

# Needs the packages bit64 and haven.
survey <- data.frame(debt = bit64::as.integer64(c(101000, -7, NA, 0)))
survey$agree <- haven::labelled_spss(c(2, 1, 9, 2), c(yes = 1, no = 2, refused = 9), na_values = 9)
survey$age <- haven::labelled_spss(c(31, 98, 47, 99), c(unknown = 98), na_range = c(98, Inf))
survey$mood <- haven::labelled(c(1, 3, 5, 2), c(low = 1, high = 5))
survey$sex <- haven::labelled(c("f", "m", NA, "f"), c(female = "f", male = "m"))
saveRDS(survey, "survey.rds")

write.csv(Titanic, "titanic_table.csv")
write.csv(as.data.frame(Titanic), "titanic_frame.csv", row.names = FALSE)
saveRDS(Titanic, "titanic_table.rds")
saveRDS(as.data.frame(Titanic), "titanic_frame.rds")
save(Titanic, file = "titanic_table.rda")
titanic <- as.data.frame(Titanic)
save(titanic, file = "titanic_frame.rda")
