"""Prints what one reader makes of each table of an export, as JSON: {table: {column: {kind, cells}}}."""
import json
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[2] / "examples" / "analysis"))
from read_table import read_table

reader, form, folder, *names = sys.argv[1:]

QUERIES = {
    "csv": "read_csv('{}.csv', sample_size = -1)",
    "jsonl": "read_json('{}.jsonl', sample_size = -1)",
    "parquet": "read_parquet('{}.parquet')",
    "partitioned": "read_parquet('{}/*/*.parquet', hive_partitioning = true)",
}


def read(name):
    path = Path(folder, name)
    if reader == "duckdb":
        return pa.table(duckdb.sql("from " + QUERIES[form].format(path.as_posix())).arrow())
    if form in ("csv", "jsonl"):
        table = read_table(folder, name, form)
    else:
        source = path if form == "partitioned" else path.with_suffix(".parquet")
        table = pd.read_parquet(source, dtype_backend="numpy_nullable")
    return pa.Table.from_pandas(table)


def describe(column):
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    kinds = {
        "time": pa.types.is_timestamp,
        "integer": pa.types.is_integer,
        "number": pa.types.is_floating,
        "boolean": pa.types.is_boolean,
        "text": lambda it: pa.types.is_string(it) or pa.types.is_large_string(it),
    }
    kind = next((name for name, fits in kinds.items() if fits(column.type)), str(column.type))
    if kind == "time":
        column = column.cast(pa.timestamp("ms", column.type.tz)).cast(pa.int64())
    return {"kind": kind, "cells": column.to_pylist()}


tables = {name: read(name) for name in names}
print(json.dumps({
    name: {column: describe(table[column]) for column in table.column_names}
    for name, table in tables.items()
}))
