//! Selects the encoding of one file.
//!
//! A byte order mark takes precedence, then the `encoding` option. Otherwise the selection is deferred while the
//! input is ASCII. If the first non-ASCII window is valid UTF-8, the file is UTF-8; if not, `detect` reads all of it.

use crate::core::error::{Error, Result};
use crate::core::host::{Decoder, EncodingCandidate, Host};
use crate::core::protocol::{Channel, Module};
use crate::core::report::{Choice, Diagnostic, Questions, codes, quote_text};
use crate::core::suggest;
use crate::options::Options;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub(super) const UTF_8: &str = "utf-8";

/// Common encoding names with their descriptions. The host supports more.
const DESCRIPTIONS: &[(&str, &str)] = &[
    (UTF_8, "Unicode"),
    ("utf-16le", "Unicode"),
    ("utf-16be", "Unicode"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-1257", "Baltic"),
    ("windows-1258", "Vietnamese"),
    ("windows-874", "Thai"),
    ("iso-8859-2", "Central European"),
    ("iso-8859-4", "Baltic"),
    ("iso-8859-5", "Cyrillic"),
    ("iso-8859-6", "Arabic"),
    ("iso-8859-7", "Greek"),
    ("iso-8859-8", "Hebrew"),
    ("iso-8859-13", "Baltic"),
    ("iso-8859-15", "Western European"),
    ("macintosh", "Western European, Mac"),
    ("ibm437", "American, DOS"),
    ("ibm850", "Western European, DOS"),
    ("ibm852", "Central European, DOS"),
    ("koi8-u", "Cyrillic"),
    ("ibm866", "Cyrillic"),
    ("shift_jis", "Japanese"),
    ("euc-jp", "Japanese"),
    ("euc-kr", "Korean"),
    ("gbk", "Simplified Chinese"),
    ("big5", "Traditional Chinese"),
];

/// Shared by all streams and passes of a file, so that detection runs once.
pub struct Encoding {
    option_label: Option<String>,
    charset: Option<String>,
    region: Option<String>,
    pub file: usize,
    pub channel: Channel,
    questions: Rc<RefCell<Questions>>,
    pub host: Rc<dyn Host>,
    name: OnceCell<String>,
    open_question: OnceCell<Diagnostic>,
}

impl Encoding {
    /// `options` are those of this file. `charset` is the label that its source declares.
    pub fn new(
        options: &Options,
        charset: Option<String>,
        file: usize,
        questions: Rc<RefCell<Questions>>,
        host: Rc<dyn Host>,
        channel: Channel,
    ) -> Rc<Self> {
        let (option_label, region) = (options.encoding.clone(), options.region.clone());
        let (name, open_question) = Default::default();
        Rc::new(Self { option_label, charset, region, file, channel, questions, host, name, open_question })
    }

    /// The WHATWG name, in lower case, under which the file is being read.
    pub fn label(&self) -> String {
        self.name().unwrap_or(UTF_8).to_owned()
    }

    /// The `encoding` option that reproduces this run. `None` while the question is open, as any value would
    /// answer it.
    pub fn setting(&self) -> Option<String> {
        self.open_question.get().is_none().then(|| self.label())
    }

    /// File-level diagnostics.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.open_question.get().cloned().into_iter().collect()
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.name.get().map(String::as_str)
    }

    /// Has no effect once an encoding is selected.
    pub(super) fn select(&self, name: &str) {
        self.name.get_or_init(|| name.to_owned());
    }

    /// The encoding name for the `encoding` option, or else for a `charset` that cannot be detected.
    pub(super) async fn resolve_option(&self) -> Result<Option<String>> {
        let Some(label) = &self.option_label else {
            return Ok(self
                .resolve_charset()
                .await
                .filter(|name| name.starts_with("utf-16") || name == "iso-2022-jp"));
        };
        if label.eq_ignore_ascii_case(UTF_8) || label.eq_ignore_ascii_case("utf8") {
            return Ok(Some(UTF_8.to_owned()));
        }
        self.channel.load(Module::Encodings).await;
        self.host.resolve_encoding_label(label).map(Some).ok_or_else(|| create_unknown_label_error(label))
    }

    /// `None` for an unknown label, and for UTF-8 and ASCII, which servers declare for any bytes.
    async fn resolve_charset(&self) -> Option<String> {
        let is_default = |label: &str| {
            [UTF_8, "utf8", "us-ascii", "ascii"].iter().any(|it| label.eq_ignore_ascii_case(it))
        };
        let label = self.charset.as_deref().filter(|label| !is_default(label))?;
        self.channel.load(Module::Encodings).await;
        self.host.resolve_encoding_label(label)
    }

    /// `None` while the input is ASCII or UTF-8.
    pub(super) async fn create_decoder(&self) -> Option<Box<dyn Decoder>> {
        let name = self.name().filter(|&name| name != UTF_8)?;
        self.channel.load(Module::Encodings).await;
        Some(self.host.create_decoder(name))
    }

    /// Selects the encoding from the whole file, read on a second stream. While the question is open, the first
    /// candidate is used for the report.
    pub(super) async fn detect(&self) -> Result<()> {
        // Small enough to stay in the CPU cache while it is copied to the host.
        const CHUNK_SIZE: usize = 1 << 16;
        self.channel.load(Module::Encodings).await;
        let (mut detector, mut stream) = (self.host.create_detector(), self.channel.open(self.file, true));
        while let bytes @ [_, ..] = stream.take(CHUNK_SIZE).await
            && detector.feed(bytes)
        {}
        let candidates = detector.finish(self.region.as_deref());
        if let Some(name) = self.resolve_charset().await.filter(|_| candidates[0].encoding != UTF_8) {
            self.select(&name);
            return Ok(());
        }
        let answer = if candidates.len() > 1 { self.ask_question(&candidates)? } else { None };
        self.select(&candidates[answer.unwrap_or(0)].encoding);
        Ok(())
    }

    /// Returns the index of the candidate that `answers` selects, if any.
    fn ask_question(&self, candidates: &[EncodingCandidate]) -> Result<Option<usize>> {
        let examples: Vec<_> = candidates.iter().map(|candidate| quote_text(&candidate.example)).collect();
        let diagnostic = Diagnostic::new(&codes::input::ENCODING)
            .line(candidates[0].line)
            .detail("readings", examples.join(" / "));
        let create_choice = |EncodingCandidate { encoding, example, .. }: &EncodingCandidate| {
            let label = match DESCRIPTIONS.iter().find(|entry| entry.0 == encoding) {
                Some((_, description)) => format!("{description} ({encoding})"),
                None => encoding.clone(),
            };
            Choice::new(encoding, label, example)
        };
        let choices = candidates.iter().map(create_choice).collect();
        let answer = self.questions.borrow_mut().ask(diagnostic.clone(), choices)?;
        if answer.is_none() {
            self.open_question.get_or_init(|| diagnostic);
        }
        Ok(answer)
    }
}

fn create_unknown_label_error(label: &str) -> Error {
    let normalized = label.to_ascii_lowercase().replace(['-', '_', ' '], "");
    // Aliases from Windows, Python and Java.
    let suggestion = match normalized.trim_start_matches("cp").trim_start_matches("win") {
        "ansi" | "latin1" => Some("windows-1252"),
        "utf8sig" | "utf8bom" | "utf8mb4" | "65001" => Some(UTF_8),
        "macroman" => Some("macintosh"),
        "932" => Some("shift_jis"),
        "936" => Some("gbk"),
        "949" => Some("euc-kr"),
        "950" => Some("big5"),
        // A similar name with different digits is a different encoding, so it is never suggested.
        other => {
            let extract_digits = |name: &str| name.replace(|character: char| !character.is_ascii_digit(), "");
            let mut similar = DESCRIPTIONS
                .iter()
                .map(|entry| entry.0)
                .filter(|&name| extract_digits(name) == extract_digits(other));
            if extract_digits(other).len() > 2 { similar.next() } else { suggest::nearest(label, similar) }
        }
    };
    let advice = match suggestion {
        Some(name) => format!("Did you mean \"{name}\"?"),
        None => "Use a WHATWG label such as \"windows-1252\", or save the file as UTF-8.".to_owned(),
    };
    Error::options(format!("The encoding {} is not known. {advice}", quote_text(label)))
        .with_detail("option", "encoding")
}
