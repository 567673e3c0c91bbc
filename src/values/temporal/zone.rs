//! Converts local times in an IANA time zone to UTC. Offsets are cached, because host calls are slow.

use super::fields::DAY;
use super::layout_cache::mix_hash;
use crate::core::host::Host;
use crate::core::report::Code;
use crate::core::report::codes::formats::{
    REPEATED_LOCAL_TIME, SKIPPED_LOCAL_TIME, UNKNOWN_TIME_ZONE, ZONE_ABBREVIATION,
};
use chrono::NaiveDate;
use hashbrown::HashTable;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// With a margin of one day at each end, an interval lasts six days. No zone has kept an offset for so short a time
/// since 1940, so an interval has at most one transition, and none if the offsets at its ends are equal.
const INTERVAL_DAYS: i32 = 4;

#[derive(Clone, Copy)]
struct Interval {
    number: i32,
    before: i32,
    after: i32,
    /// The first instant with the offset `after`, in seconds from the start of the interval.
    change: i32,
}

#[derive(Clone)]
pub struct Zone {
    pub name: String,
    host: Rc<dyn Host>,
    intervals: RefCell<HashTable<Interval>>,
}

impl Zone {
    pub fn new(name: &str, host: &Rc<dyn Host>) -> Result<Self, String> {
        match host.zone_offset(name, 0) {
            Some(_) => {
                Ok(Self { name: name.to_owned(), host: Rc::clone(host), intervals: RefCell::default() })
            }
            None => Err(format!("\"{name}\" is no time zone. Use an IANA name, such as \"Europe/Berlin\".")),
        }
    }

    /// Seconds east of UTC when the zone's clocks show this date and time.
    pub fn get_offset(&self, date: NaiveDate, time: i32) -> Result<i32, &'static Code> {
        let day = date.to_epoch_days();
        let Interval { before, after, change, .. } = self.get_interval(day.div_euclid(INTERVAL_DAYS));
        let local = day.rem_euclid(INTERVAL_DAYS) * DAY + time;
        match (local - before < change, local - after >= change) {
            (true, false) => Ok(before),
            (false, true) => Ok(after),
            (true, true) => Err(&REPEATED_LOCAL_TIME),
            (false, false) => Err(&SKIPPED_LOCAL_TIME),
        }
    }

    fn get_interval(&self, number: i32) -> Interval {
        let hash = |number: i32| mix_hash(number as u64);
        let mut intervals = self.intervals.borrow_mut();
        if let Some(&known) = intervals.find(hash(number), |interval| interval.number == number) {
            return known;
        }
        let interval = self.query_interval(number);
        intervals.insert_unique(hash(number), interval, |interval| hash(interval.number));
        interval
    }

    #[cold]
    fn query_interval(&self, number: i32) -> Interval {
        let start = i64::from(number) * i64::from(INTERVAL_DAYS * DAY);
        let offset_at = |seconds: i32| {
            self.host.zone_offset(&self.name, start + i64::from(seconds)).expect("the host knew this zone")
        };
        let (mut early, mut change) = (-DAY, (INTERVAL_DAYS + 1) * DAY);
        let (before, after) = (offset_at(early), offset_at(change));
        while before != after && change - early > 1 {
            let middle = early.midpoint(change);
            *(if offset_at(middle) == before { &mut early } else { &mut change }) = middle;
        }
        Interval { number, before, after, change }
    }
}

/// The zones that the cells of a column name.
#[derive(Clone)]
pub struct ZoneCache {
    host: Rc<dyn Host>,
    zones: RefCell<BTreeMap<Vec<u8>, Zone>>,
}

impl ZoneCache {
    /// More than the IANA database has. Hosts ignore case, so a file could still exceed it.
    const CAPACITY: usize = 1000;
    /// `Intl` also accepts abbreviations as names: `BST` is Asia/Dhaka there.
    const THREE_LETTER_IDS: [&str; 7] = ["CET", "EET", "MET", "WET", "PRC", "ROK", "UCT"];

    pub fn new(host: &Rc<dyn Host>) -> Self {
        Self { host: Rc::clone(host), zones: RefCell::default() }
    }

    /// `Zone::get_offset` in the zone `id`.
    pub fn get_offset(&self, id: &[u8], date: NaiveDate, time: i32) -> Result<i32, &'static Code> {
        let mut zones = self.zones.borrow_mut();
        if !zones.contains_key(id) {
            let name = String::from_utf8_lossy(id);
            if id.len() == 3 && !Self::THREE_LETTER_IDS.contains(&&*name) {
                return Err(&ZONE_ABBREVIATION);
            }
            if zones.len() == Self::CAPACITY {
                zones.clear();
            }
            zones.insert(id.to_vec(), Zone::new(&name, &self.host).map_err(|_| &UNKNOWN_TIME_ZONE)?);
        }
        zones[id].get_offset(date, time)
    }
}
