"""Checks a list of tables against their schemas, and prints each one's errors and values as JSON."""

import datetime
import decimal
import json
import sys

from frictionless import Dialect, Schema, formats, resources


def plain(value):
    if isinstance(value, decimal.Decimal):
        return float(value)
    if isinstance(value, datetime.datetime) and value.tzinfo:
        return value.astimezone(datetime.timezone.utc).isoformat().replace("+00:00", "Z")
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def check(csv, schema, delimiter=","):
    def table():
        control = formats.CsvControl(delimiter=delimiter, skip_initial_space=False)
        return resources.TableResource(
            data=csv.encode(),
            format="csv",
            encoding="utf-8",
            dialect=Dialect(header_rows=[1], controls=[control]),
            schema=Schema.from_descriptor(schema),
        )

    errors = table().validate().flatten(["rowNumber", "type", "message"])
    return {"errors": errors, "rows": [] if errors else [row.to_dict() for row in table().read_rows()]}


json.dump([check(**table) for table in json.load(sys.stdin)], sys.stdout, default=plain)
