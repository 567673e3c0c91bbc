//! Evidence that cells like `03:45` are times of day, and not minutes and seconds.

#[derive(Debug, Clone, Copy, Default)]
pub struct ClockStats {
    has_morning: bool,
    has_afternoon: bool,
    /// Some minute is no multiple of five.
    has_odd_minute: bool,
}

impl ClockStats {
    #[inline]
    pub fn observe(&mut self, hour: u8, minute: u8) {
        self.has_morning |= hour < 12;
        self.has_afternoon |= hour > 12;
        self.has_odd_minute |= !minute.is_multiple_of(5);
    }

    /// Durations can show any one of the three signs, so it takes two.
    pub fn is_time_of_day(self, has_date_column: bool) -> bool {
        let signs = [self.has_morning && self.has_afternoon, !self.has_odd_minute, has_date_column];
        signs.into_iter().filter(|&sign| sign).count() >= 2
    }
}
