//! Codes about the shape of a record.

codes! { ISSUES:
    TOO_MANY_CELLS = "too-many-cells", Error,
        "Line {line} has {found} cells, but the table has {expected} columns. Remove the spare cells, or put quotes around text that holds the delimiter.";
    TOO_FEW_CELLS = "too-few-cells", Error,
        "Line {line} has only {found} of the table's {expected} cells. Add the missing ones, even if they are empty.";
    UNCLOSED_QUOTE = "unclosed-quote", Error,
        "Line {line} has a cell that opens with a quote but doesn't close with one. Close it, and double any quote inside the cell.";
    STRAY_QUOTE = "stray-quote", Error,
        "Line {line} has a quote inside an unquoted cell. Put quotes around the cell, and double the quote inside it.";
    AMBIGUOUS_ROW = "ambiguous-row", Error,
        "Line {line} can be read as {first} or as {second}. Put quotes around the cells that belong together, and remove any spare ones.";
    REPAIR_REFUSED = "repair-refused", Error,
        "Line {line} is damaged, and its repair was refused. Correct the row or remove it.";
    EDIT_NOT_ONE_ROW = "edit-not-one-row", Error,
        "The text given for line {line} holds more than one row. Give one, with quotes around any cell that has a line break.";
    SECOND_TABLE = "second-table", Error,
        "Line {line} may belong to another table, whose header is on line {start}. Save each table as a file of its own, or answer the question about it.";
    TOTALS_ROW = "totals-row", Error,
        "Line {line} may hold totals: {value}. Remove it, or answer the question about it.";
    FOOTER_ROW = "footer-row", Error,
        "Line {line} may be closing text below the table: {value}. Remove it, or answer the question about it.";
    HEADER_ROW = "header-row", Error,
        "Line {line} may be a header or a title: {value}. Remove it, or answer the question about it.";
    SEPARATOR_ROW = "separator-row", Error,
        "Line {line} has only dashes: {value}. Remove it, or answer the question about it.";
    ROWS_IN_CELL = "rows-in-cell", Error,
        "A quoted cell runs from line {line} to line {last}, and its lines look like rows. Remove the quote that opens it, or answer the question about it.";
    BROKEN_CELL = "broken-cell", Error,
        "Line {line} may be part of a cell of line {other}, which would make the row {reading}. Put quotes around the whole cell, or answer the question about it.";
    FOOTER = "footer", Warning,
        "Line {line} stands below the table and doesn't fit it, so it was skipped: {value}.";
    UNMATCHED_EDIT = "unmatched-edit", Warning,
        "An edit names line {line}, but no record starts there, so it was not applied.";
}

codes! { REPAIRS:
    KEPT_QUOTE = "kept-quote", Warning, "A quote that wraps no cell was kept as text.";
    TRIMMED_AROUND_QUOTES = "trimmed-around-quotes", Warning, "Spaces outside a cell's quotes were dropped.";
    UNESCAPED = "unescaped", Warning, "A backslash was read as an escape.";
    NULL_MARKER = "null-marker", Warning, "MySQL's marker for a missing value was read as an empty cell.";
    DOUBLED_QUOTES = "doubled-quotes", Warning, "Quotes inside a quoted cell were kept as text.";
    COMPLETED_QUOTES = "completed-quotes", Warning, "A quoted cell was given the quote that it lacked.";
    DROPPED_EMPTY_CELL = "dropped-empty-cell", Warning, "A spare empty cell was dropped.";
    PADDED_ROW = "padded-row", Warning, "Missing last cells were read as empty.";
    JOINED_CELLS = "joined-cells", Warning, "A delimiter was read as part of a cell's text.";
    JOINED_NUMBER = "joined-number", Warning, "A delimiter was read as part of a number.";
    JOINED_LINES = "joined-lines", Warning, "A line break was read as part of a cell's text.";
    RESPACED_DELIMITER = "respaced-delimiter", Warning, "A delimiter without its usual space was read as one.";
    UNWRAPPED_ROW = "unwrapped-row", Warning, "Quotes around the whole row were dropped.";
}

codes! { QUESTIONS:
    ASK_TOTALS = "totals", Warning, "There may be totals on line {lines}, such as {value}. Are they rows?";
    ASK_FOOTER = "footer", Warning, "There may be closing text on line {lines}, such as {value}. Are these lines rows?";
    ASK_SECOND_TABLE = "second-table", Warning, "There may be another table on line {lines}, starting with {value}. Are these lines rows?";
    ASK_REPEATED_HEADER = "repeated-header", Warning, "There may be headers or titles on line {lines}, such as {value}. Are they rows?";
    ASK_SEPARATOR = "separator", Warning, "There are only dashes on line {lines}, such as {value}. Are these lines rows?";
    ASK_ROWS_IN_CELL = "rows-in-cell", Warning, "A quoted cell whose lines look like rows starts on line {lines}. How should such cells be read?";
    ASK_BROKEN_CELL = "broken-cell", Warning, "The text on line {lines}, such as {value}, may be part of a cell in the row beside it. How should such lines be read?";
}
