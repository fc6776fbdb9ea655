//! The clock of the TI-84 Plus: seconds since the start of 1997, and the calendar around them.
//!
//! Reference: the TI-Basic Developer wiki, on the time and date commands.

pub const SECONDS_PER_DAY: i64 = 86_400;

/// The start of 1997, in days since 1970.
const EPOCH: i64 = 9862;

#[derive(Clone, Copy, Debug)]
pub struct Calendar {
    /// The reading at RUN, or the reading for good while the clock is off.
    start: i64,
    pub is_on: bool,
    /// 1 for M/D/Y, 2 for D/M/Y, 3 for Y/M/D.
    pub date_format: i64,
    /// 12 or 24.
    pub time_format: i64,
}

impl Calendar {
    /// A clock that shows `date`, in seconds since 1970, or else the earliest time that it can.
    pub fn new(date: u64) -> Self {
        let start = (date.min(u32::MAX.into()) as i64 - EPOCH * SECONDS_PER_DAY).max(0);
        Self { start, is_on: true, date_format: 1, time_format: 12 }
    }

    /// What the clock reads, `elapsed` seconds after RUN.
    pub fn read(self, elapsed: i64) -> i64 {
        self.start + if self.is_on { elapsed } else { 0 }
    }

    pub fn set(&mut self, elapsed: i64, reading: i64) {
        self.start += reading - self.read(elapsed);
    }
}

/// The days from the start of 1997 to a date, if it exists.
pub fn day_number([year, month, day]: [i64; 3]) -> Option<i64> {
    if !(1..=12).contains(&month) || !(1..=days_in(year, month)).contains(&day) {
        return None;
    }
    let days_before = |year: i64| 365 * year + (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
    let earlier_months: i64 = (1..month).map(|month| days_in(year, month)).sum();
    Some(days_before(year) - days_before(1997) + earlier_months + day - 1)
}

/// The year, month and day of a [`day_number`] that is not negative.
pub fn date(mut days: i64) -> [i64; 3] {
    let (mut year, mut month) = (1997, 1);
    while days >= days_in(year, month) {
        days -= days_in(year, month);
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
    [year, month, days + 1]
}

fn days_in(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
