"""Reads a table of a CSV or JSON Lines export, with the types that its codebook gives."""
from pathlib import Path

import pandas as pd

DTYPES = {"integer": "Int64", "number": "Float64", "boolean": "boolean"}


def read_table(folder, name, extension="csv"):
    book = pd.read_csv(Path(folder, "codebook.csv"))
    book = book[(book.table == name) & book.part.isna()]
    types = dict(zip(book.column, book.type))
    dtypes = {column: DTYPES.get(kind, "string") for column, kind in types.items()}
    path = Path(folder, f"{name}.{extension}")
    if extension == "csv":
        table = pd.read_csv(path, dtype=dtypes, float_precision="round_trip")
    else:
        table = pd.read_json(path, lines=True, dtype=False, convert_dates=False, precise_float=True)
        table = table.reindex(columns=list(types)).astype(dtypes)
    for column, kind in types.items():
        if kind == "time":
            table[column] = pd.to_datetime(table[column], utc=True, format="ISO8601")
        elif kind == "free-text" and extension == "csv":
            # The apostrophe keeps a spreadsheet from running or converting the text.
            table[column] = table[column].str.removeprefix("'")
    return table
