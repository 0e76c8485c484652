# Reads a table of a CSV or JSON Lines export, with the types that its codebook gives.
read_table <- function(folder, name, extension = "csv") {
  read_text <- function(file) {
    read.csv(file.path(folder, file), colClasses = "character", na.strings = "", fileEncoding = "UTF-8-BOM")
  }
  book <- subset(read_text("codebook.csv"), table == name & is.na(part))
  file <- paste0(name, ".", extension)
  rows <- if (extension == "csv") {
    read_text(file)
  } else {
    jsonlite::stream_in(file(file.path(folder, file)), verbose = FALSE)
  }
  convert <- function(column, type) {
    values <- rows[[column]]
    switch(type,
      # R's own integers end at 25 days in milliseconds.
      integer = , number = as.numeric(values),
      boolean = as.logical(values),
      time = as.POSIXct(as.character(values), format = "%Y-%m-%dT%H:%M:%OSZ", tz = "UTC"),
      # The apostrophe keeps a spreadsheet from running or converting the text.
      "free-text" = if (extension == "csv") sub("^'", "", values) else as.character(values),
      as.character(values)
    )
  }
  data.frame(Map(convert, book$column, book$type))
}
