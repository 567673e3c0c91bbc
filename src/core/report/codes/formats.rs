//! Codes about dates, times and the types that have one spelling.

codes! { ISSUES:
    NOT_A_DATE = "not-a-date", Error,
        "Line {line} has {value} in column {column}, which needs a date such as 2024-12-31.";
    NOT_A_TIME = "not-a-time", Error,
        "Line {line} has {value} in column {column}, which needs a time such as 23:45:00.";
    NOT_A_DATETIME = "not-a-datetime", Error,
        "Line {line} has {value} in column {column}, which needs a date and time such as 2024-12-31T23:45:00.";
    DATE_PATTERN = "date-pattern", Error,
        "Line {line} has {value} in column {column}, which must be written like {example} ({pattern}).";
    DATE_SERIAL = "date-serial", Error,
        "Line {line} has {value} in column {column}, which looks like a spreadsheet's day number: format the column as dates and save the file again.";
    NO_SUCH_DATE = "no-such-date", Error,
        "Line {line} has {value} in column {column}, a date that is not in the calendar: check its day, month and year.";
    BUDDHIST_YEAR = "buddhist-year", Error,
        "Line {line} has {value} in column {column}, which looks like a year of the Buddhist calendar: write the Western year, which is 543 less.";
    WRONG_WEEKDAY = "wrong-weekday", Error,
        "Line {line} has {value} in column {column}, but no such date falls on that weekday: correct one of them.";
    NO_SUCH_TIME = "no-such-time", Error,
        "Line {line} has {value} in column {column}, a time that no clock shows: check its hour, minute, second and offset.";
    TIME_IN_DATE = "time-in-date", Error,
        "Line {line} has {value} in column {column}, which holds dates only: remove the time of day.";
    OTHER_DATE_ORDER = "other-date-order", Error,
        "Line {line} has {value} in column {column}, whose other dates have day, month and year in another order: write it as they are written.";
    ZONE_ABBREVIATION = "zone-abbreviation", Error,
        "Line {line} has {value} in column {column}, and time zone abbreviations differ between countries: write an offset such as -05:00.";
    UNKNOWN_TIME_ZONE = "unknown-time-zone", Error,
        "Line {line} has {value} in column {column}, whose time zone is unknown: write a name such as Europe/Berlin, or an offset.";
    SKIPPED_LOCAL_TIME = "skipped-local-time", Error,
        "Line {line} has {value} in column {column}, a time that does not exist in {zone} because the clocks went forward: correct it or add its offset.";
    REPEATED_LOCAL_TIME = "repeated-local-time", Error,
        "Line {line} has {value} in column {column}, a time that occurs twice in {zone} because the clocks went back: add its offset, such as +01:00.";
    NOT_A_YEAR = "not-a-year", Error,
        "Line {line} has {value} in column {column}, which needs a year of four digits.";
    NOT_A_YEARMONTH = "not-a-yearmonth", Error,
        "Line {line} has {value} in column {column}, which needs a year and month such as 2024-12.";
    NOT_A_DURATION = "not-a-duration", Error,
        "Line {line} has {value} in column {column}, which needs a duration such as P3D (three days) or PT1H30M (an hour and a half).";
    NOT_AN_EMAIL = "not-an-email", Error,
        "Line {line} has {value} in column {column}, which needs one email address such as name@example.com.";
    NOT_A_URI = "not-a-uri", Error,
        "Line {line} has {value} in column {column}, which needs a full address with no spaces, such as https://example.com/page.";
    NOT_A_UUID = "not-a-uuid", Error,
        "Line {line} has {value} in column {column}, which needs a UUID: groups of 8, 4, 4, 4 and 12 hexadecimal digits, joined by hyphens.";
    NOT_A_COUNTRY = "not-a-country", Error,
        "Line {line} has {value} in column {column}, which needs the name or code of one country, such as Germany or DE.";
    NOT_BASE64 = "not-base64", Error,
        "Line {line} has {value} in column {column}, which needs data in padded base64, such as aGk=.";
    SPACES_AROUND = "spaces-around", Error,
        "Line {line} has {value} in column {column}: remove the spaces before or after it.";
    NOT_A_GEOPOINT = "not-a-geopoint", Error,
        "Line {line} has {value} in column {column}, which needs a longitude and a latitude, such as \"13.4, 52.5\".";
    NOT_A_GEOPOINT_ARRAY = "not-a-geopoint-array", Error,
        "Line {line} has {value} in column {column}, which needs a longitude and a latitude in brackets, such as [13.4, 52.5].";
    NOT_A_GEOPOINT_OBJECT = "not-a-geopoint-object", Error,
        "Line {line} has {value} in column {column}, which needs a JSON object with just the numbers \"lon\" and \"lat\".";
    GEOPOINT_RANGE = "geopoint-range", Error,
        "Line {line} has {value} in column {column}, which needs the longitude (-180 to 180) first and then the latitude (-90 to 90).";
    NOT_AN_OBJECT = "not-an-object", Error,
        "Line {line} has {value} in column {column}, which needs a JSON object, in braces and with its names in double quotes.";
    NOT_AN_ARRAY = "not-an-array", Error,
        "Line {line} has {value} in column {column}, which needs a JSON array such as [1, \"two\"].";
    JSON_TOO_DEEP = "json-too-deep", Error,
        "Line {line} has JSON in column {column} that is nested deeper than the limit: flatten it.";
    NOT_GEOJSON = "not-geojson", Error,
        "Line {line} has {value} in column {column}, which needs a GeoJSON geometry, feature or feature collection.";
    NOT_TOPOJSON = "not-topojson", Error,
        "Line {line} has {value} in column {column}, which needs a TopoJSON topology with its objects and arcs.";
}

codes! { QUESTIONS:
    DATE_ORDER = "date-order", Error,
        "Column {column} has dates such as {value} on line {line}, which can be read in more than one order: does the day, the month or the year come first?";
    MIXED_DATE_ORDER = "mixed-date-order", Error,
        "Column {column} has {other} on line {otherLine} but {value} on line {line}, with day and month in different places: which order is right?";
    CENTURY = "century", Error,
        "Column {column} has two-digit years such as in {value} on line {line}: which century is meant?";
    DATE_SERIAL_QUESTION = "date-serial", Error,
        "Column {column} has numbers such as {value} on line {line}. Are they a spreadsheet's day numbers?";
    TIME_OR_TEXT = "time-or-text", Error,
        "Column {column} has values such as {value}. Are they times of day, or text such as minutes and seconds?";
}
