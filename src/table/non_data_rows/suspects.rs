//! The one question for each kind of suspect line, and what its answer does to those lines.

use crate::core::batch::{RecordBatch, SkipReason};
use crate::core::error::Result;
use crate::core::report::codes::rows as codes;
use crate::core::report::{Choice, Code, Diagnostic, Questions, shorten_text};
use std::cell::RefCell;
use std::rc::Rc;

/// A question lists this many lines. Each line also has its own issue.
const MAX_LISTED_LINES: usize = 20;

type ChoiceText = (&'static str, &'static str);
const SKIP: ChoiceText = ("skip", "Leave them out");
const KEEP: ChoiceText = ("keep", "Keep them as rows");
const SPLIT: ChoiceText = ("split", "Read each line as a row");
const JOIN: ChoiceText = ("join", "Join them to their rows");

/// An index into `KINDS`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SuspectKind {
    Totals,
    Footer,
    SecondTable,
    RepeatedHeader,
    Separator,
    RowsInCell,
    BrokenCell,
    /// Header detection asks about this kind, since the answer may change the names.
    HeaderRow,
}

/// For each kind: its question, that question's choices, the issue of a line until then, and why it is skipped.
static KINDS: [(&Code, &[ChoiceText], &Code, SkipReason); 8] = [
    (&codes::ASK_TOTALS, &[SKIP, KEEP], &codes::TOTALS_ROW, SkipReason::Totals),
    (&codes::ASK_FOOTER, &[SKIP, KEEP], &codes::FOOTER_ROW, SkipReason::Footer),
    (&codes::ASK_SECOND_TABLE, &[SKIP, KEEP], &codes::SECOND_TABLE, SkipReason::SecondTable),
    (&codes::ASK_REPEATED_HEADER, &[SKIP, KEEP], &codes::HEADER_ROW, SkipReason::RepeatedHeader),
    (&codes::ASK_SEPARATOR, &[SKIP, KEEP], &codes::SEPARATOR_ROW, SkipReason::Separator),
    (&codes::ASK_ROWS_IN_CELL, &[SKIP, KEEP, SPLIT], &codes::ROWS_IN_CELL, SkipReason::Removed),
    (&codes::ASK_BROKEN_CELL, &[SKIP, JOIN], &codes::BROKEN_CELL, SkipReason::Removed),
    (&codes::ASK_REPEATED_HEADER, &[], &codes::HEADER_ROW, SkipReason::Header),
];

/// What becomes of a record that is not simply kept.
#[derive(Clone, Copy)]
pub enum Verdict {
    Skip(SkipReason),
    Suspect(SuspectKind),
    /// It belongs to the second table that starts on this line.
    SecondTable(u64),
}

#[derive(Default)]
struct SuspectLines {
    answer: Option<&'static str>,
    count: usize,
    listed: Vec<String>,
    /// The question, with the first line and its text.
    subject: Option<Diagnostic>,
}

pub struct Suspects {
    kinds: [SuspectLines; 8],
    questions: Rc<RefCell<Questions>>,
}

impl Suspects {
    pub fn new(questions: &Rc<RefCell<Questions>>) -> Result<Self> {
        let mut suspects = Self { kinds: Default::default(), questions: questions.clone() };
        for ((code, choices, ..), lines) in
            KINDS.iter().zip(&mut suspects.kinds).filter(|it| !it.0.1.is_empty())
        {
            let ids = Vec::from_iter(choices.iter().map(|choice| choice.0));
            lines.answer = questions.borrow().answer(code.id, None, &ids)?.map(|index| ids[index]);
        }
        Ok(suspects)
    }

    pub fn get_answer(&self, kind: SuspectKind) -> Option<&'static str> {
        self.kinds[kind as usize].answer
    }

    /// Of two verdicts on one line, the later holds. After the last batch, the questions are asked.
    pub(super) fn apply_verdicts(&mut self, batch: &mut RecordBatch, mut verdicts: Vec<(u64, Verdict)>) {
        verdicts.sort_by_cached_key(|verdict| verdict.0);
        let (mut skipped, mut rejected) = (Vec::new(), Vec::new());
        for (line, verdict) in verdicts.chunk_by(|a, b| a.0 == b.0).map(|same| same[same.len() - 1]) {
            let create_issue = |code| Diagnostic::new(code).line(line).value(batch.get_record_text(line));
            let kind = match verdict {
                Verdict::Skip(reason) => {
                    batch
                        .warnings
                        .extend((reason == SkipReason::Footer).then(|| create_issue(&codes::FOOTER)));
                    skipped.push((line, reason));
                    continue;
                }
                Verdict::SecondTable(_) => SuspectKind::SecondTable,
                Verdict::Suspect(kind) => kind,
            };
            let ((question, _, issue, reason), lines) =
                (KINDS[kind as usize], &mut self.kinds[kind as usize]);
            skipped.extend((lines.answer == Some(SKIP.0)).then_some((line, reason)));
            if lines.answer.is_none() {
                lines.count += 1;
                lines.subject.get_or_insert_with(|| create_issue(question));
                lines.listed.extend((lines.count <= MAX_LISTED_LINES).then(|| line.to_string()));
                let mut multiline =
                    batch.multiline_suspects.iter().filter(|_| kind == SuspectKind::RowsInCell);
                rejected.extend(match (verdict, multiline.find(|lines| lines.start == line)) {
                    (Verdict::SecondTable(start), _) => Some(create_issue(issue).detail("start", start)),
                    (_, Some(lines)) => Some(create_issue(issue).detail("last", lines.end - 1)),
                    // The source has rejected a stray line already.
                    _ => (kind != SuspectKind::BrokenCell).then(|| create_issue(issue)),
                });
            }
        }
        batch.skip_records(skipped);
        batch.reject_records(rejected);
        for ((_, choices, ..), lines) in
            KINDS.iter().zip(&mut self.kinds).filter(|it| batch.is_last && !it.0.1.is_empty())
        {
            let Some(mut subject) = lines.subject.take() else { continue };
            subject.value = subject.value.map(|text| shorten_text(&text, 200));
            lines.listed.extend((lines.count > MAX_LISTED_LINES).then(|| "…".into()));
            let choices = choices.iter().map(|&(id, label)| Choice::new(id, label, "")).collect();
            self.questions
                .borrow_mut()
                .add(subject.detail("lines", lines.listed.join(", ")).detail("count", lines.count), choices);
        }
    }
}
