"""Prints the types and values that pyarrow and DuckDB read from each Parquet or Arrow file, as JSON."""

import datetime
import decimal
import json
import sys

import duckdb
import pyarrow
import pyarrow.parquet

database = duckdb.connect(config={"autoinstall_known_extensions": False})
database.execute("SET TimeZone = 'UTC'")


def format_value(value):
    """Numbers become exact text, which JSON does not round."""
    if isinstance(value, list):
        return [format_value(item) for item in value]
    if isinstance(value, decimal.Decimal):
        return f"{value:f}"
    if isinstance(value, datetime.date):
        return value.isoformat()
    return value if value is None or isinstance(value, (str, bool)) else repr(value)


def get_tick_type(data_type):
    """Times and timestamps are compared as counts of their unit, since Python's own types stop at microseconds."""
    if pyarrow.types.is_list(data_type):
        return pyarrow.list_(get_tick_type(data_type.value_type))
    return pyarrow.int64() if pyarrow.types.is_timestamp(data_type) or pyarrow.types.is_time(data_type) else data_type


def describe_table(table, types):
    table.validate(full=True)
    return [
        {"name": name, "type": str(data_type), "values": format_value(column.cast(get_tick_type(column.type)).to_pylist())}
        for name, data_type, column in zip(table.column_names, types, table.columns)
    ]


def describe_file(path):
    if path.endswith(".parquet"):
        table, relation = pyarrow.parquet.read_table(path), database.read_parquet(path)
        metadata = pyarrow.parquet.read_metadata(path)
        groups = [metadata.row_group(index).column(0).compression for index in range(metadata.num_row_groups)]
    else:
        table = pyarrow.ipc.open_stream(path).read_all()
        relation, groups = database.from_arrow(table), None
    return {
        "pyarrow": describe_table(table, table.schema.types),
        "duckdb": describe_table(relation.to_arrow_table(), relation.types),
        "rowGroupCodecs": groups,
    }


json.dump([describe_file(path) for path in json.load(sys.stdin)], sys.stdout)
