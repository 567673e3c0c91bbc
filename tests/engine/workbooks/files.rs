//! Writes xlsx and xlsb files from a short notation.

use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Each is the format of the style with its index. A cell `45000@1` has the style 1.
pub const FORMATS: [&str; 9] = [
    "General",
    "dd.mm.yyyy",
    "h:mm",
    "yyyy-mm-dd hh:mm",
    "[h]:mm",
    "00000",
    "0%",
    "#,##0.00 €",
    "000-00-0000",
];

pub fn create_zip(parts: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in parts {
        zip.start_file(path.as_ref(), SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn format_relationships(links: &[(&str, String)]) -> Vec<u8> {
    let links = links.iter().enumerate().map(|(index, (kind, target))| {
        format!(r#"<Relationship Id="r{index}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#)
    });
    format!("<Relationships>{}</Relationships>", links.collect::<String>()).into()
}

#[derive(Default)]
pub struct Xlsx {
    /// Each name, and the content of its `worksheet` element. A name that starts with `.` is hidden.
    pub sheets: Vec<(String, String)>,
    /// The content of each `si` element.
    pub strings: Vec<String>,
    pub is_1904: bool,
}

impl Xlsx {
    /// `rows` are separated by `/` with a space on each side, and their cells by `|`. A cell is a number with an optional
    /// `@style`, `TRUE`, an error such as `#N/A`, a formula without a result, or text, which may start with `'`.
    pub fn add_sheet(self, name: &str, rows: &str) -> Self {
        self.add_sheet_with(name, rows, |data| data)
    }

    /// `edit` changes the `sheetData` element.
    pub fn add_sheet_with(mut self, name: &str, rows: &str, edit: impl FnOnce(String) -> String) -> Self {
        let mut data = String::new();
        for (row, number) in rows.split(" / ").zip(1..) {
            let cells = row
                .split('|')
                .zip('A'..)
                .map(|(cell, letter)| self.format_cell(cell, &format!("{letter}{number}")));
            data += &format!(r#"<row r="{number}">{}</row>"#, cells.collect::<String>());
        }
        self.add_raw_sheet(name, &edit(format!("<sheetData>{data}</sheetData>")))
    }

    pub fn add_raw_sheet(mut self, name: &str, content: &str) -> Self {
        self.sheets.push((name.into(), content.into()));
        self
    }

    fn format_cell(&mut self, cell: &str, reference: &str) -> String {
        let (number, style) = cell.split_once('@').unwrap_or((cell, "0"));
        match cell.as_bytes() {
            [] => String::new(),
            b"TRUE" | b"FALSE" => {
                format!(r#"<c r="{reference}" t="b"><v>{}</v></c>"#, u8::from(cell == "TRUE"))
            }
            [b'#', ..] => format!(r#"<c r="{reference}" t="e"><f>A1</f><v>{cell}</v></c>"#),
            [b'=', ..] => format!(r#"<c r="{reference}"><f>{}</f><v/></c>"#, &cell[1..]),
            _ if number.parse::<f64>().is_ok() => {
                format!(r#"<c r="{reference}" s="{style}"><v>{number}</v></c>"#)
            }
            _ => {
                let text = cell.strip_prefix('\'').unwrap_or(cell).replace('&', "&amp;").replace('<', "&lt;");
                self.strings.push(format!(r#"<t xml:space="preserve">{text}</t>"#));
                format!(r#"<c r="{reference}" t="s"><v>{}</v></c>"#, self.strings.len() - 1)
            }
        }
    }

    pub fn get_parts(&self) -> Vec<(String, Vec<u8>)> {
        let (mut parts, mut links, mut tabs) = (Vec::new(), Vec::new(), String::new());
        let mut add_part = |path: &str, xml: String| parts.push((path.to_owned(), xml.into_bytes()));
        for (index, (name, content)) in self.sheets.iter().enumerate() {
            let state = if name.starts_with('.') { "hidden" } else { "visible" };
            tabs += &format!(
                r#"<sheet name="{}" state="{state}" r:id="r{index}"/>"#,
                name.trim_start_matches('.')
            );
            links.push(("worksheet", format!("worksheets/sheet{index}.xml")));
            add_part(&format!("xl/worksheets/sheet{index}.xml"), format!("<worksheet>{content}</worksheet>"));
        }
        let properties = format!(r#"<workbookPr date1904="{}"/>"#, self.is_1904);
        add_part("xl/workbook.xml", format!("<workbook>{properties}<sheets>{tabs}</sheets></workbook>"));
        let strings: String = self.strings.iter().map(|it| format!("<si>{it}</si>")).collect();
        add_part("xl/sharedStrings.xml", format!("<sst>{strings}</sst>"));
        let formats = FORMATS.iter().zip(164..);
        let codes: String = formats
            .clone()
            .map(|(code, id)| format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#))
            .collect();
        let styles: String = formats.map(|(_, id)| format!(r#"<xf numFmtId="{id}"/>"#)).collect();
        add_part(
            "xl/styles.xml",
            format!("<styleSheet><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>"),
        );
        links.extend(["styles", "sharedStrings"].map(|kind| (kind, format!("{kind}.xml"))));
        parts.push(("xl/_rels/workbook.xml.rels".into(), format_relationships(&links)));
        parts.push((
            "_rels/.rels".into(),
            format_relationships(&[("officeDocument", "xl/workbook.xml".into())]),
        ));
        parts
    }

    pub fn write(&self) -> Vec<u8> {
        create_zip(&self.get_parts())
    }
}

pub fn create_xlsx(rows: &str) -> Vec<u8> {
    Xlsx::default().add_sheet("Data", rows).write()
}

fn encode_record(record_type: u16, fields: &[&[u8]]) -> Vec<u8> {
    let (mut record, data) = (Vec::new(), fields.concat());
    for mut number in [usize::from(record_type), data.len()] {
        while number >= 0x80 {
            record.push(number as u8 | 0x80);
            number >>= 7;
        }
        record.push(number as u8);
    }
    [record, data].concat()
}

fn encode_string(text: &str) -> Vec<u8> {
    let length = (text.encode_utf16().count() as u32).to_le_bytes();
    length.into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect()
}

/// One sheet in the notation of `Xlsx::add_sheet`, without formulas. Its row 3 and its column B are hidden.
pub fn get_xlsb_parts(rows: &str) -> Vec<(String, Vec<u8>)> {
    let (long, count) = (u32::to_le_bytes, (FORMATS.len() as u32).to_le_bytes());
    let mut sheet = vec![encode_record(0x94, &[&[0; 16]])];
    sheet.extend([encode_record(0x3c, &[&long(1), &long(1), &[0; 8], &[1, 0]]), encode_record(0x91, &[])]);
    for (row, index) in rows.split(" / ").zip(0..) {
        sheet.push(encode_record(0, &[&long(index), &[0; 7], &[if index == 2 { 0x10 } else { 0 }], &[0; 5]]));
        for (cell, column) in row.split('|').zip(0..).filter(|it| !it.0.is_empty()) {
            let (number, style) = cell.split_once('@').unwrap_or((cell, "0"));
            let (record_type, value) = match (cell, number.parse::<f64>()) {
                ("#N/A", _) => (3, vec![0x2a]),
                ("TRUE" | "FALSE", _) => (4, vec![u8::from(cell == "TRUE")]),
                (_, Ok(number)) => (5, number.to_le_bytes().into()),
                _ => (6, encode_string(cell.trim_start_matches('\''))),
            };
            sheet.push(encode_record(record_type, &[&long(column), &long(style.parse().unwrap()), &value]));
        }
    }
    sheet.push(encode_record(0x92, &[]));
    let formats = FORMATS.iter().zip(164_u16..);
    let mut styles = vec![encode_record(0x267, &[&count])];
    styles.extend(
        formats.clone().map(|(code, id)| encode_record(0x2c, &[&id.to_le_bytes(), &encode_string(code)])),
    );
    styles.push(encode_record(0x269, &[&count]));
    styles.extend(formats.map(|(_, id)| encode_record(0x2f, &[&[0; 2], &id.to_le_bytes(), &[0; 12]])));
    let tab = encode_record(0x9c, &[&[0; 8], &encode_string("r0"), &encode_string("Data")]);
    let parts = [
        ("xl/workbook.bin", [tab, encode_record(0x90, &[]), encode_record(0x84, &[])].concat()),
        (
            "xl/_rels/workbook.bin.rels",
            format_relationships(&[
                ("worksheet", "worksheets/sheet1.bin".into()),
                ("styles", "styles.bin".into()),
            ]),
        ),
        ("xl/styles.bin", styles.concat()),
        ("xl/worksheets/sheet1.bin", sheet.concat()),
    ];
    parts.map(|(path, content)| (path.to_owned(), content)).into()
}
