//! Identifies formats other than CSV by their first bytes.
//!
//! A cell can start with any text, so a printable signature also requires binary content.

use crate::core::error::{Error, ErrorCode, Result};
use memchr::memmem;
use serde::de::IgnoredAny;

/// The description of a format, and advice on converting it to CSV.
type Format = (&'static str, &'static str);

const SAVE_AS: &str = "Open it in its spreadsheet program, choose Save As or Export, and pick CSV UTF-8.";
const EXPORT: &str = "Export the table as CSV from the program that holds the data.";
const UNPACK: &str = "Unpack it, and choose the CSV file inside.";

/// Reported only if `Module::Workbook` finds no workbook in the file.
const OFFICE_FILE: Format = ("an Office document", DOCUMENT.1);
const DOCUMENT: Format =
    ("a text document", "Copy its table into a spreadsheet, and save that as CSV UTF-8.");
const IMAGE: Format = ("an image", EXPORT);
const MEDIA: Format = ("an image, sound or video", EXPORT);
const ARCHIVE: Format = ("a compressed archive", UNPACK);
const ENCRYPTED: Format = ("encrypted", "Decrypt it first.");
const WEB_PAGE: Format = (
    "a web page (HTML)",
    "If it was meant to be a download, sign in and download it again. If it shows a table, open it in a spreadsheet program and save it as CSV UTF-8.",
);

/// The offset of a signature, its bytes, and its format.
const SIGNATURES: &[(usize, &[u8], Format)] = &[
    (0, b"PK\x03\x04", ARCHIVE),
    (0, b"PK\x05\x06", ARCHIVE),
    (4, b"PK\x03\x04", ARCHIVE),
    (0, b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", OFFICE_FILE),
    (0, b"\x89PNG\r\n", IMAGE),
    (0, b"\xFF\xD8\xFF", IMAGE),
    (0, b"GIF8", IMAGE),
    (0, b"II*\0", IMAGE),
    (0, b"MM\0*", IMAGE),
    (0, b"BM", IMAGE),
    (8, b"WEBP", IMAGE),
    (4, b"ftyp", MEDIA),
    (0, b"RIFF", MEDIA),
    (0, b"ID3", MEDIA),
    (0, b"\x1F\x8B\x08", ARCHIVE),
    (0, b"7z\xBC\xAF\x27\x1C", ARCHIVE),
    (0, b"Rar!\x1A\x07", ARCHIVE),
    (0, b"BZh", ARCHIVE),
    (0, b"\xFD7zXZ\0", ARCHIVE),
    (0, b"\x28\xB5\x2F\xFD", ARCHIVE),
    (257, b"ustar", ARCHIVE),
    (0, b"SQLite format 3\0", ("an SQLite database", EXPORT)),
    (4, b"Standard Jet DB", ("an Access database", EXPORT)),
    (4, b"Standard ACE DB", ("an Access database", EXPORT)),
    (0, b"PAR1", ("a Parquet file", EXPORT)),
    (0, b"ARROW1", ("an Arrow file", EXPORT)),
    (0, b"age-encryption.org/v1\n", ENCRYPTED),
];

/// Office files are ZIP archives, identified by the names of their first members.
const ZIP_MEMBERS: &[(&[u8], Format)] = &[
    (b"opendocument.spreadsheet", OFFICE_FILE),
    (b"opendocument.", DOCUMENT),
    (b"xl/", OFFICE_FILE),
    (b"word/", DOCUMENT),
    (b"ppt/", ("a presentation", DOCUMENT.1)),
    (b".iwa", ("an Apple Numbers or Pages document", SAVE_AS)),
    (b"[Content_Types].xml", OFFICE_FILE),
];

/// The error has the detail `container` if the file may be a workbook.
pub fn reject_by_signature(head: &[u8]) -> Result<()> {
    if is_tar_header(head) {
        return Err(create_error(ARCHIVE));
    }
    let starts_as_binary = || {
        split_lines(head)
            .next()
            .is_some_and(|line| line.iter().any(|&byte| byte == 0 || is_binary_control(byte)))
            && !(split_lines(head).count() > 1 && starts_as_table(head))
    };
    let matches_signature = |&&(offset, signature, _): &&(usize, &[u8], Format)| {
        head.get(offset..).is_some_and(|rest| rest.starts_with(signature))
            && (!signature.iter().all(|byte| (b' '..=b'~').contains(byte)) || starts_as_binary())
    };
    let Some(&(_, signature, format)) = SIGNATURES.iter().find(matches_signature) else { return Ok(()) };
    let member = ZIP_MEMBERS.iter().find(|member| signature.starts_with(b"PK") && contains(head, member.0));
    let format = member.map_or(format, |member| member.1);
    // The first members of a zip archive need not show that it is a workbook.
    let may_be_workbook = format == OFFICE_FILE || member.is_none() && head.starts_with(b"PK");
    let error = create_error(format);
    Err(if may_be_workbook { error.with_detail("container", "office") } else { error })
}

/// `head` is in an encoding that extends ASCII.
pub fn reject_by_content(head: &[u8]) -> Result<()> {
    let text = head.trim_ascii_start();
    let format = match text.first() {
        Some(b'%') if is_pdf(text) => Some(("a PDF document", EXPORT)),
        _ if text.starts_with(b"-----BEGIN AGE ENCRYPTED FILE-----") => Some(ENCRYPTED),
        _ if text.starts_with(b"-----BEGIN PGP MESSAGE-----") => Some(ENCRYPTED),
        _ if is_binary(head) => Some(("binary data", EXPORT)),
        Some(b'{' | b'[') if is_json(text) => Some(("JSON", EXPORT)),
        _ if starts_as_table(text) => None,
        Some(b'<') => classify_markup(&text.to_ascii_lowercase()),
        _ if text.starts_with(b"{\\rtf1") => {
            Some(("a rich text document (RTF)", "Save it as plain text, or export the table as CSV again."))
        }
        _ if text.starts_with(b"MIME-Version:") => Some(WEB_PAGE),
        _ => None,
    };
    format.map_or(Ok(()), |format| Err(create_error(format)))
}

fn create_error((description, advice): Format) -> Error {
    Error::new(ErrorCode::NotCsv, format!("The file is {description}, not CSV. {advice}"))
}

fn contains(text: &[u8], part: &[u8]) -> bool {
    memmem::find(text, part).is_some()
}

/// A control character that does not occur in text. Some of the others serve as delimiters or padding.
fn is_binary_control(byte: u8) -> bool {
    matches!(byte, 0x04..=0x08 | 0x0E..=0x19)
}

fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|&&byte| is_binary_control(byte));
    let distinct = controls.clone().fold(0_u32, |distinct, byte| distinct | 1 << byte).count_ones();
    let nul_count = head.iter().filter(|&&byte| byte == 0).count();
    let is_padded_text = || head.iter().any(|byte| b"\r\n".contains(byte)) && distinct == 0;
    // Compressed data has one such byte in fifteen.
    (distinct >= 4 && controls.count() > head.len() / 50)
        || (nul_count > head.len() / 3 && !is_padded_text() && !starts_as_table(head))
}

fn split_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

/// Whether the first lines have the same number of some delimiter.
fn starts_as_table(text: &[u8]) -> bool {
    let first_lines = split_lines(text).take(3);
    // Minified markup is one line, with commas in its text.
    let is_minified_markup =
        first_lines.clone().count() == 1 && text.iter().filter(|&&byte| byte == b'>').count() > 3;
    let is_delimiter = |delimiter: &u8| {
        let mut counts = first_lines.clone().map(|line| {
            let unquoted = line.split(|&byte| byte == b'"').step_by(2);
            unquoted.flatten().filter(|&byte| byte == delimiter).count()
        });
        counts.next().is_some_and(|first| first > 0 && counts.all(|count| count == first))
    };
    !is_minified_markup && b",;\t|".iter().any(is_delimiter)
}

/// A v7 header and a GNU volume label have no signature, but they have a checksum.
fn is_tar_header(head: &[u8]) -> bool {
    let Some(header) = head.get(..512).filter(|header| header.contains(&0)) else { return false };
    let sum_bytes = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>();
    let field = &header[148..156];
    let digits = str::from_utf8(field).unwrap_or_default().trim_matches(['\0', ' ']);
    u32::from_str_radix(digits, 8) == Ok(sum_bytes(header) - sum_bytes(field) + sum_bytes(&[b' '; 8]))
}

fn is_pdf(text: &[u8]) -> bool {
    matches!(text.strip_prefix(b"%PDF-"), Some([b'1' | b'2', b'.', _, b'\r' | b'\n' | b' ' | b'%', ..]))
}

/// One object or array, or one on each line. The last may be truncated.
fn is_json(text: &[u8]) -> bool {
    // A truncated number would be a syntax error instead of an EOF error.
    let text = &text[..text.iter().rposition(|byte| !b"+-.eE".contains(byte)).map_or(0, |last| last + 1)];
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    loop {
        match values.next() {
            Some(Ok(_)) => {}
            Some(Err(error)) => return error.is_eof() && text.len() > 1,
            None => return true,
        }
        let rest = &text[values.byte_offset()..];
        let (gap, next) = rest.split_at(rest.len() - rest.trim_ascii_start().len());
        if !(next.is_empty() || gap.contains(&b'\n') && matches!(next[0], b'{' | b'[')) {
            return false;
        }
    }
}

/// `text` is in lower case, and starts with `<`.
fn classify_markup(text: &[u8]) -> Option<Format> {
    let has = |parts: &[&str]| parts.iter().any(|part| contains(text, part.as_bytes()));
    let starts = |parts: &[&str]| parts.iter().any(|part| text.starts_with(part.as_bytes()));
    let tag_line_count =
        split_lines(text).filter(|line| line.starts_with(b"<") && line.ends_with(b">")).count();
    let is_markup = starts(&["<!doctype ", "<?xml "])
        || (has(&["</", "/>"]) && 2 * tag_line_count > split_lines(text).count())
        || (has(&["<head", "<body", "<tr", "<meta", "</html>"])
            && starts(&["<html", "<head", "<body", "<table", "<meta", "<style", "<script", "<div", "<!--"]));
    is_markup.then(|| match () {
        () if has(&["office:spreadsheet", "office:excel"]) => ("a workbook saved as XML or HTML", SAVE_AS),
        () if has(&["<html", "<!doctype html", "<body", "<table", "<div", "<script", "<h1", "<p>"]) => {
            WEB_PAGE
        }
        () if has(&["<svg"]) => IMAGE,
        () => ("XML", EXPORT),
    })
}
