//! Codes about numbers, booleans, constraints, keys and the app's own checks.

codes! { ISSUES:
    REQUIRED = "required", Error, "Line {line} has no value in column {column}, which needs one.";
    REQUIRED_COLUMN = "required-column", Error, "The file has no column {column}, but every row needs a value there. Add the column.";
    NOT_AN_INTEGER = "not-an-integer", Error, "Line {line} has {value} in column {column}, which expects a whole number.";
    NOT_A_NUMBER = "not-a-number", Error, "Line {line} has {value} in column {column}, which expects a number such as {example}.";
    PERCENTAGE = "percentage", Error, "Line {line} has {value} in column {column}, which expects a number, and 50% could be 50 or 0.5. Write the one that is meant, with no percent sign.";
    NOT_A_BOOLEAN = "not-a-boolean", Error, "Line {line} has {value} in column {column}, which expects {true} or {false}.";
    NOT_A_PHONE = "not-a-phone-number", Error, "Line {line} has {value} in column {column}, which is no valid phone number. Check its digits and its country code.";
    NOT_A_LIST = "not-a-list", Error, "Line {line} has {value} in column {column}, which expects a list of plain items that do not contain {delimiter}.";
    LOST_DIGITS = "lost-digits", Error, "Line {line} has {value} in column {column}: a spreadsheet shortened a long number, and its last digits are lost. Export the column again as text.";
    SHORTENED = "shortened-number", Warning, "Line {line} has {value} in column {column}. If that was a long number, a spreadsheet has lost its last digits: export the column again as text.";
    OTHER_CURRENCY = "other-currency", Error, "Line {line} has {value} in column {column}, whose other amounts do not share that currency. Use one currency, or none.";
    OUT_OF_RANGE = "out-of-range", Error, "Line {line} has {value} in column {column}, which is too large or too small to be held as a number.";
    UNSAFE_INTEGER = "unsafe-integer", Error, "Line {line} has {value} in column {column}, which JavaScript would round. Give the field as: \"bigint\" or as: \"string\".";
    LARGE_INTEGER = "large-integer", Warning, "Line {line} has {value} in column {column}, which JavaScript would round. For rows or JSON, give the field as: \"bigint\" or as: \"string\".";
    AMBIGUOUS = "ambiguous", Error, "Line {line} has {value} in column {column}, whose values can be read in two ways. Answer the question about this column.";
    MINIMUM = "minimum", Error, "Line {line} has {value} in column {column}, which must be at least {limit}.";
    MAXIMUM = "maximum", Error, "Line {line} has {value} in column {column}, which must be at most {limit}.";
    EXCLUSIVE_MINIMUM = "exclusive-minimum", Error, "Line {line} has {value} in column {column}, which must be more than {limit}.";
    EXCLUSIVE_MAXIMUM = "exclusive-maximum", Error, "Line {line} has {value} in column {column}, which must be less than {limit}.";
    MIN_LENGTH = "min-length", Error, "Line {line} has {value} in column {column}, which needs a length of at least {limit}.";
    MAX_LENGTH = "max-length", Error, "Line {line} has {value} in column {column}, which allows a length of at most {limit}.";
    PATTERN = "pattern", Error, "Line {line} has {value} in column {column}, which must match the pattern {pattern}.";
    ENUM = "enum", Error, "Line {line} has {value} in column {column}, which must be one of {allowed}.";
    JSON_SCHEMA = "json-schema", Error, "Line {line} has {value} in column {column}, which breaks its JSON Schema: {reason}.";
    ARRAY_ITEM = "array-item", Error, "Line {line} has {value} in column {column}, whose item {item} is invalid ({cause}).";
    DUPLICATE = "duplicate", Error, "Line {line} repeats {value} from line {firstLine}, but {columns} must be unique.";
    DUPLICATE_ACROSS_FILES = "duplicate-across-files", Error, "Line {line} repeats {value} from line {firstLine} of {firstFile}, but {columns} must be unique.";
    FOREIGN_KEY = "foreign-key", Error, "Line {line} refers to {value} in {columns}, but no row has that in {referenced}.";
    CONVERTER = "converter", Error, "Line {line} has {value} in column {column}, which could not be converted: {reason}";
    ROW_SCHEMA = "row-schema", Error, "Line {line}: {reason}";
    CHECK_ROWS = "check-rows", Error, "Line {line}: {reason}";
    CHECK_ROWS_WARNING = "check-rows-warning", Warning, "Line {line}: {reason}";
    NO_TIME_ZONE = "no-time-zone", Error, "Line {line} has {value} in column {column}, which needs a time zone. Add Z for UTC, or an offset such as +01:00.";
    ROW_JSON_SCHEMA = "row-json-schema", Error, "Line {line} breaks the JSON Schema: {reason}.";
    REFERENCE_ROWS_REJECTED = "reference-rows-rejected", Warning, "Rows of the table {resource} have no valid value in {columns}, so nothing can refer to them. Their count is {count}.";
    NOT_A_ROW = "not-a-row", Error, "Row {line} is not an object with a value for each field.";
    UNKNOWN_PROPERTY = "unknown-property", Error, "Row {line} has the property {column}, which the schema lacks.";
    NESTED_VALUE = "nested-value", Error, "Row {line} has {value} in {column}, which expects a single value.";
    UNSPLIT_RECORD = "unsplit-record", Error, "Line {line} still has a whole record in one cell: {value}. Put each of its values in its own column.";
    CELL_EDIT_UNUSED = "cell-edit-unused", Warning, "The edit of column {column} on line {line} was not applied, because no row that starts there has such a cell.";
    OUTLIER = "outlier", Warning, "Line {line} has {value} in column {column}, whose other values are of type {type}. The column was left as text.";
    SCHEMA_PROPERTY_IGNORED = "schema-property-ignored", Warning, "The schema property {property} is ignored. Did you mean {suggestion}?";
    FIELD_PROPERTY_IGNORED = "field-property-ignored", Warning, "The property {property} of the field {column} is ignored. Did you mean {suggestion}?";
    TOO_FEW_ROWS = "too-few-rows", Error, "The number of accepted rows is {count}, but must be at least {limit}.";
    FAIL_ON_WARNING = "fail-on-warning", Error, "No warnings are allowed, but their number is {count}.";
    FAIL_ON_REPAIR = "fail-on-repair", Error, "No repaired rows are allowed, but their number is {count}.";
    FAIL_ON_QUESTION = "fail-on-question", Error, "No open questions are allowed, but their number is {count}.";
    FILE_LEFT_OUT = "file-left-out", Warning, "The file {name} was left out, because it does not look like a table.";
    FILE_EMPTY = "file-empty", Warning, "The file {name} is empty.";
}

codes! { QUESTIONS:
    DECIMAL_MARK = "decimal-mark", Error, "Column {column} has numbers such as {value}. Does a dot or a comma mark the decimals?";
    DEBIT_CREDIT = "debit-credit", Error, "Column {column} has amounts such as {value}. Are debits or credits negative?";
    PERCENTAGE_QUESTION = "percentage", Error, "Column {column} has percentages such as {value}. Is 50% the number 50, or 0.5?";
    PLACEHOLDER = "placeholder", Error, "Column {column} has cells such as {value} on line {line}. Do they mean that there is no value?";
    NUMBER_OR_TEXT = "number-or-text", Error, "Column {column} has values such as {value}. Are they numbers, or text?";
}
