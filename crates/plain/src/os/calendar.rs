//! The date and the time of day.
//!
//! Reference: Microsoft, *GW-BASIC User's Guide* and *Reference*, on DATE$, TIME$ and TIMER.

use typein_machine::Ticks;

use super::SECOND;

const DAY: i64 = 24 * 60 * 60;

#[derive(Clone, Copy, Debug)]
pub struct Calendar {
    /// Seconds since 1970 at tick 0.
    origin: i64,
}

impl Calendar {
    pub fn new(date: u64) -> Self {
        const LAST: u64 = 8000 * 365 * DAY as u64;
        Self { origin: date.min(LAST) as i64 }
    }

    fn seconds(self, now: Ticks) -> i64 {
        self.origin + (now / SECOND) as i64
    }

    /// Seconds since midnight, in steps of a twentieth.
    pub fn timer(self, now: Ticks) -> f32 {
        (self.seconds(now).rem_euclid(DAY) as f64 + (now % SECOND * 20 / SECOND) as f64 / 20.0) as f32
    }

    pub fn time(self, now: Ticks) -> String {
        let seconds = self.seconds(now).rem_euclid(DAY);
        format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    pub fn date(self, now: Ticks) -> String {
        let mut day = self.seconds(now) / DAY;
        for (year, month) in months() {
            if day < days_in(year, month) {
                return format!("{month:02}-{:02}-{year}", day + 1);
            }
            day -= days_in(year, month);
        }
        unreachable!("the months never end")
    }

    /// Takes "H", "H:M" or "H:M:S".
    pub fn set_time(&mut self, text: &[u8], now: Ticks) -> Option<()> {
        let mut fields = fields(text, b":").filter(|fields| fields.len() <= 3)?;
        fields.resize(3, 0);
        let [hours @ 0..24, minutes @ 0..60, seconds @ 0..60] = fields[..] else { return None };
        self.origin += (hours * 60 + minutes) * 60 + seconds - self.seconds(now).rem_euclid(DAY);
        Some(())
    }

    /// Takes month, day and year, with hyphens or slashes.
    pub fn set_date(&mut self, text: &[u8], now: Ticks) -> Option<()> {
        let [month @ 1..=12, day, year] = fields(text, b"-/")?[..] else { return None };
        let year = match year {
            0..78 => year + 2000,
            80..100 => year + 1900,
            1980..2100 => year,
            _ => return None,
        };
        let earlier = months().take_while(|&it| it < (year, month)).map(|(year, month)| days_in(year, month));
        let days = earlier.sum::<i64>() + day - 1;
        (1..=days_in(year, month))
            .contains(&day)
            .then(|| self.origin += (days - self.seconds(now) / DAY) * DAY)
    }
}

fn fields(text: &[u8], separators: &[u8]) -> Option<Vec<i64>> {
    text.split(|byte| separators.contains(byte))
        .map(|field| str::from_utf8(field).ok()?.trim().parse().ok())
        .collect()
}

fn months() -> impl Iterator<Item = (i64, i64)> {
    (1970..).flat_map(|year| (1..=12).map(move |month| (year, month)))
}

fn days_in(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
