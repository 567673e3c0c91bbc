"""Runs a list of queries, and prints the rows of each as JSON."""

import json
import sys

import duckdb

database = duckdb.connect(config={"autoinstall_known_extensions": False})
database.execute("SET TimeZone = 'UTC'")
json.dump([database.execute(query).fetchall() for query in json.load(sys.stdin)], sys.stdout)
