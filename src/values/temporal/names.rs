//! The names of months and weekdays.

use chrono::Weekday;
use std::borrow::Cow;

/// English first; then German, French, Spanish, Italian, Portuguese, Dutch, the Scandinavian languages, Indonesian,
/// Turkish, Russian and Ukrainian, where a name is not the start of another. Polish, Czech and Croatian are left
/// out, as they give the same names to different months.
const MONTHS: [&str; 12] = [
    "January jänner janvier enero gennaio janeiro januari ocak январь января січня",
    "February février fevrier febrero febbraio fevereiro februari şubat февраль февраля лютого",
    "March märz maerz mrz mars marzo março marco maart mrt marts maret марта березня",
    "April avril abril aprile nisan апрель апреля квітня",
    "May mayo maggio maio mei maj mayıs май мая травня",
    "June juni juin junio giugno junho haziran июнь июня червня",
    "July juillet julio luglio julho temmuz июль июля липня",
    "August août aout agosto augustus augusti agustus ağustos августа серпня",
    "September septembre septiembre setiembre settembre setembro eylül сентябрь сентября вересня",
    "October oktober octobre octubre ottobre outubro ekim октябрь октября жовтня",
    "November novembre noviembre novembro kasım ноябрь ноября листопада",
    "December dezember décembre decembre diciembre dicembre dezembro desember aralık декабрь декабря грудня",
];

const WEEKDAYS: [&str; 7] = [
    "Monday montag mo lundi lunes lunedì maandag ma",
    "Tuesday dienstag di mardi martes martedì dinsdag",
    "Wednesday mittwoch mi mercredi miércoles mercoledì woensdag wo",
    "Thursday donnerstag do jeudi jueves giovedì donderdag",
    "Friday freitag fr vendredi viernes venerdì vrijdag vr",
    "Saturday samstag sa samedi sábado sabato zaterdag za",
    "Sunday sonntag so dimanche domingo domenica zondag zo",
];

/// For each first byte of a name, a bit for each second byte. Most other words fail this at once.
static PREFIX_FILTER: [u32; 32] = {
    let mut starts = [0; 32];
    let mut entry = 0;
    while entry < MONTHS.len() + WEEKDAYS.len() {
        let names =
            if entry < MONTHS.len() { MONTHS[entry] } else { WEEKDAYS[entry - MONTHS.len()] }.as_bytes();
        let mut at = 0;
        while at < names.len() {
            if at == 0 || names[at - 1] == b' ' {
                starts[names[at] as usize % 32] |= 1 << (names[at + 1] % 32);
            }
            at += 1;
        }
        entry += 1;
    }
    starts
};

/// The month, from 1, that `take_word` names or abbreviates.
pub fn parse_month(word: &[u8]) -> Option<u8> {
    find_entry(&MONTHS, word).map(|index| index + 1)
}

pub fn parse_weekday(word: &[u8]) -> Option<Weekday> {
    // "Mar" is March, although it also starts Tuesday in three languages.
    find_entry(&WEEKDAYS, word).filter(|_| parse_month(word).is_none())?.try_into().ok()
}

pub fn get_english_month(month: u8) -> &'static str {
    get_first_name(MONTHS[usize::from(month) - 1])
}

pub fn get_english_weekday(weekday: Weekday) -> &'static str {
    get_first_name(WEEKDAYS[weekday.num_days_from_monday() as usize])
}

fn get_first_name(names: &str) -> &str {
    names.split(' ').next().unwrap_or(names)
}

/// The one entry with a name that `take_word` is, or is three or more first letters of.
fn find_entry(entries: &[&str], word: &[u8]) -> Option<u8> {
    let word = str::from_utf8(word).ok()?;
    let word = if word.is_ascii() { Cow::Borrowed(word) } else { Cow::Owned(word.to_lowercase()) };
    let (letters, word) = (word.chars().count(), word.as_bytes());
    (PREFIX_FILTER[usize::from(word.first()? % 32)] >> (word.get(1)? % 32) & 1 != 0).then_some(())?;
    let is_match = |name: &[u8]| {
        (letters >= 3 || word.len() == name.len())
            && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let mut found =
        (0..).zip(entries).filter(|(_, names)| names.as_bytes().split(|&byte| byte == b' ').any(is_match));
    let (index, _) = found.next()?;
    found.next().is_none().then_some(index)
}
