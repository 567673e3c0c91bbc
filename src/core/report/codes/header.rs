//! Codes about the header and the columns.

codes! { ISSUES:
    MISSING_COLUMN = "missing-column", Error,
        "The file has no column {column}. Add it, or give that name to the column that holds it.";
    EXTRA_COLUMN = "extra-column", Error,
        "The column {column} is not expected. Remove it, or rename it if it is one of the expected columns.";
    AMBIGUOUS_COLUMN = "ambiguous-column", Error,
        "More than one column could be {column}: {columns}. Rename or remove the wrong ones.";
    COLUMN_ORDER = "column-order", Error, "The column {column} is out of place. The order must be {order}.";
    NO_KNOWN_COLUMN = "no-known-column", Error,
        "The file has none of the expected columns. It needs at least one of {columns}.";
    UNCLEAR_HEADER = "unclear-header", Error,
        "Line {line} has none of the expected column names, and may be a row of data. Put a line with the names at the top: {columns}.";
    UNANSWERED = "unanswered-question", Error,
        "Line {line} can be read in more than one way. Answer the question \"{question}\".";
    HEADER_ENCODING = "header-encoding", Error,
        "The header on line {line} has bytes that are not text, in {value}. Retype it and save the file as UTF-8.";
    HEADER_QUOTING = "header-quoting", Error,
        "The header on line {line} has a misplaced quote, in {value}. Put the name in quotes, and double the quotes inside it.";
    EMPTY_COLUMN = "empty-column", Warning,
        "Column {position} has no name and no values, so it was left out.";
    MENDED_HEADER = "mended-header", Warning,
        "The header on line {line} has more or fewer cells than the rows, and was read as {columns}.";
    SHORT_HEADER = "short-header", Warning,
        "The rows end in an empty cell that the header on line {line} lacks, so it was left out. Check that each name stands above its values.";
    TITLE_SKIPPED = "title-skipped", Warning,
        "Line {line}, {value}, does not fit the rows below it, so it was skipped as a title.";
}

codes! { QUESTIONS:
    WHICH_DELIMITER = "delimiter", Warning, "Line {line} can be split in more than one way. What separates its cells?";
    BACKSLASHES = "backslashes", Warning,
        "Line {line} has {value}. Are the file's backslashes part of its text, or escapes as a database writes them?";
    WHICH_START = "table-start", Warning, "Does the table start on line {line} or on line {other}?";
    HAS_HEADER = "header", Warning, "Does line {line} name the columns, or is it a row of data?";
    HEADER_GOES_ON = "header-continues", Warning, "Does line {line} go on naming the columns, or is it a row of data?";
    WHICH_COLUMN = "column", Warning, "Which of the file's columns is {column}?";
}
