//! The zip archive that holds an xlsx, xlsb or ods file.

use crate::error::{Budget, Error, Result};
use crate::xml::XmlReader;
use memchr::memmem;
use self_cell::{MutBorrow, self_cell};
use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::rc::Rc;
use zip::ZipArchive;
use zip::read::ZipFile;

/// The file, which several readers share.
#[derive(Clone)]
pub struct Bytes(Rc<Vec<u8>>);

impl Bytes {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

type Archive = ZipArchive<Cursor<Bytes>>;
type Member<'a> = ZipFile<'a, Cursor<Bytes>>;

self_cell!(
    struct PartReader {
        owner: MutBorrow<Archive>,
        #[not_covariant]
        dependent: Member,
    }
);

impl Read for PartReader {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.with_dependent_mut(|_, member| member.read(buffer))
    }
}

/// A link from one part to another.
pub struct Relationship {
    /// The last segment of its type, such as `worksheet`.
    pub kind: String,
    pub path: String,
}

/// A part's relationships by their ids.
pub struct Relationships(pub HashMap<String, Relationship>);

impl Relationships {
    pub fn find_path(&self, kind: &str) -> Option<&str> {
        self.0.values().filter(|it| it.kind == kind).map(|it| it.path.as_str()).min()
    }

    /// The path of a sheet; `None` for a chart or another tab without cells. An id can be taken only once.
    pub fn take_worksheet_path(&mut self, id: &str) -> Result<Option<String>> {
        let relationship = self.0.remove(id).ok_or_else(|| Error::corrupt("a sheet has no part"))?;
        Ok((relationship.kind == "worksheet").then_some(relationship.path))
    }
}

pub struct Package {
    pub bytes: Bytes,
    pub budget: Budget,
    archive: Archive,
    /// The index and the expanded size of each part, by its normalized path.
    parts: HashMap<String, (usize, u64)>,
}

impl Package {
    pub fn open(bytes: Bytes, budget: Budget) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes.clone())).map_err(|error| {
            let head = &bytes.0[..bytes.0.len().min(8 << 10)];
            let markers = ["[Content_Types]", "_rels/", "xl/", "docProps/", "opendocument.spreadsheet"];
            let is_workbook = markers.iter().any(|marker| memmem::find(head, marker.as_bytes()).is_some());
            if is_workbook { Error::corrupt(error) } else { Error::not_workbook() }
        })?;
        let mut parts = HashMap::new();
        let mut expanded_bytes = 0_u64;
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index).map_err(Error::corrupt)?;
            // The zip reader fails if a part exceeds its declared size.
            expanded_bytes = expanded_bytes.saturating_add(member.size());
            parts.insert(normalize_path(&String::from_utf8_lossy(member.name_raw())), (index, member.size()));
        }
        budget.check_expansion(expanded_bytes)?;
        Ok(Self { bytes, budget, archive, parts })
    }

    pub fn contains(&self, path: &str) -> bool {
        self.parts.contains_key(&normalize_path(path))
    }

    /// The expanded size of a part; 0 if it is absent.
    pub fn get_size(&self, path: &str) -> u64 {
        self.parts.get(&normalize_path(path)).map_or(0, |part| part.1)
    }

    /// The reader verifies the part's checksum when it reaches the end.
    pub fn open_part(&self, path: &str) -> Result<Box<dyn Read>> {
        let part = self.parts.get(&normalize_path(path));
        let &(index, _) = part.ok_or_else(|| Error::corrupt(format_args!("{path} is missing")))?;
        let reader =
            PartReader::try_new(MutBorrow::new(self.archive.clone()), |it| it.borrow_mut().by_index(index));
        Ok(Box::new(reader.map_err(Error::corrupt)?))
    }

    pub fn open_xml(&self, path: &str) -> Result<XmlReader> {
        Ok(XmlReader::new(self.open_part(path)?, self.budget))
    }

    /// The main part of an Office Open XML workbook.
    pub fn find_workbook_path(&self) -> Result<String> {
        let usual_path = ["xl/workbook.xml", "xl/workbook.bin"].into_iter().find(|path| self.contains(path));
        let relationships = self.contains("_rels/.rels").then(|| self.read_relationships("")).transpose()?;
        let linked_path = relationships.as_ref().and_then(|it| it.find_path("officeDocument"));
        linked_path.or(usual_path).map(str::to_owned).ok_or_else(Error::not_workbook)
    }

    pub fn read_relationships(&self, path: &str) -> Result<Relationships> {
        let (directory, name) = path.rsplit_once('/').unwrap_or(("", path));
        let mut xml = self.open_xml(&format!("{directory}/_rels/{name}.rels"))?;
        let mut relationships = HashMap::new();
        while xml.next_element()? {
            if xml.get_name() == b"Relationship" {
                let target = xml.get_string("Target")?;
                let path = normalize_path(&if target.starts_with('/') {
                    target
                } else {
                    format!("{directory}/{target}")
                });
                let kind = xml.get_string("Type")?.rsplit('/').next().unwrap_or_default().to_owned();
                relationships.insert(xml.get_string("Id")?, Relationship { kind, path });
            }
        }
        // Sheets that share a part would multiply its size.
        let worksheets = relationships.values().filter(|it| it.kind == "worksheet");
        self.budget
            .check_expansion(worksheets.fold(0, |sum, it| self.get_size(&it.path).saturating_add(sum)))?;
        Ok(Relationships(relationships))
    }
}

/// Part names ignore case, and some writers separate them with backslashes.
fn normalize_path(path: &str) -> String {
    let mut segments = Vec::new();
    for segment in path.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop(),
            _ => segments.push(segment),
        }
    }
    segments.join("/").to_ascii_lowercase()
}
