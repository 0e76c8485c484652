# Prints what R makes of each table of an export, as read.py does for its readers.
arguments <- commandArgs(trailingOnly = TRUE)
form <- arguments[1]
folder <- arguments[2]
source(file.path("examples", "analysis", "read_table.R"))

read <- function(name) {
  if (form != "parquet") return(read_table(folder, name, form))
  nanoparquet::read_parquet(file.path(folder, paste0(name, ".parquet")))
}

describe <- function(column) {
  kind <- switch(class(column)[1],
    POSIXct = "time", numeric = "number", logical = "boolean", character = "text", class(column)[1]
  )
  list(kind = jsonlite::unbox(kind), cells = if (kind == "time") round(1000 * as.numeric(column)) else column)
}

tables <- sapply(arguments[-(1:2)], function(name) lapply(read(name), describe), simplify = FALSE)
cat(jsonlite::toJSON(tables, na = "null", digits = I(17)))
