"""Prints what openpyxl finds in each workbook, as JSON. With `edits`, it first sets those cells and saves the file."""

import datetime
import json
import sys

import openpyxl


def describe_value(cell):
    """Text, numbers and booleans are plain JSON. Anything else is an object that names its type."""
    if isinstance(cell.value, (datetime.datetime, datetime.time)):
        return {"temporal": cell.value.isoformat()}
    return {"formula": cell.value} if cell.data_type in "fe" else cell.value


def describe_sheet(sheet):
    cells = [cell for row in sheet.iter_rows() for cell in row]
    return {
        "name": sheet.title,
        "isHidden": sheet.sheet_state != "visible",
        "firstUnfrozenCell": sheet.freeze_panes,
        "rows": [[describe_value(cell) for cell in row] for row in sheet.iter_rows()],
        "formats": {cell.coordinate: cell.number_format for cell in cells},
        "columnFormats": {name: column.number_format for name, column in sheet.column_dimensions.items()},
        "fills": {cell.coordinate: cell.fill.fgColor.rgb for cell in cells if cell.fill.fill_type},
        "notes": {cell.coordinate: cell.comment.text for cell in cells if cell.comment},
        "validations": {
            str(rule.sqref): [rule.type, rule.formula1, rule.formula2] for rule in sheet.data_validations.dataValidation
        },
    }


def process_workbook(path, edits=None):
    workbook = openpyxl.load_workbook(path)
    if edits:
        for address, value in edits.items():
            workbook.active[address] = value
        workbook.save(path)
    return [describe_sheet(sheet) for sheet in workbook]


json.dump([process_workbook(**request) for request in json.load(sys.stdin)], sys.stdout)
