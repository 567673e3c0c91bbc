//! Codes about bytes and files.

codes! { ISSUES:
    INVALID_BYTES = "invalid-bytes", Error,
        "Line {line} has bytes that are not valid {encoding} text. Retype the damaged characters, or export the file again as CSV UTF-8.";
    CELL_ERROR = "cell-error", Error,
        "Cell {cell} has the error {value} in column {column}. Correct its formula, or recalculate the workbook and save it again.";
    HIDDEN_CELLS = "hidden-cells", Warning,
        "The sheet has hidden rows or columns, which were read too: {ranges}. Remove them if they do not belong.";
}

codes! { QUESTIONS:
    ENCODING = "encoding", Error,
        "The file does not say how its letters are encoded, so line {line} could read {readings}. Choose the right one, or save the file as CSV UTF-8.";
    SHEET = "sheet", Error, "The workbook has more than one sheet with data. Choose the one to read.";
}
