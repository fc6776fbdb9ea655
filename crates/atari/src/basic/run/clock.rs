//! Turbo-BASIC XL's PAUSE, TIME and TIME$.

use typein_machine::Ticks;

use super::Interpreter;
use crate::addresses::RTCLOK;
use crate::os::error::{Code, Result};

/// It was written for PAL, so its clock gains on an NTSC machine.
const FRAMES_PER_SECOND: u32 = 50;
/// How many hours, minutes and seconds there are before each starts again, and the seconds in one of each.
const FIELDS: [(u32, u32); 3] = [(24, 3600), (60, 60), (60, 1)];

impl Interpreter<'_, '_> {
    pub(super) fn pause(&mut self) -> Result {
        let (frames, beam) = (self.pop_word()?, &self.system.bus.hardware.beam);
        self.state.wake = beam.next_blank() + Ticks::from(frames) * beam.standard.clock().per_frame;
        Ok(())
    }

    /// ANTIC takes an unknown share of the cycles, so each step waits only for a part of what is left.
    pub(super) fn wait(&mut self) -> Result {
        const SHORTEST: Ticks = 100;
        const LONGEST: Ticks = 20_000;
        self.system.check_break()?;
        if let Some(left) = self.state.wake.checked_sub(self.system.bus.now()) {
            self.system.spend((left / 3).clamp(SHORTEST, LONGEST) as u32);
            self.state.at -= 1;
        }
        Ok(())
    }

    pub(super) fn frames(&self) -> u32 {
        let [high, middle, low] = self.system.bus.hardware.memory.array(RTCLOK);
        u32::from_be_bytes([0, high, middle, low])
    }

    pub(super) fn time_of_day(&self) -> String {
        let seconds = self.frames() / FRAMES_PER_SECOND;
        FIELDS.map(|(count, unit)| format!("{:02}", seconds / unit % count)).concat()
    }

    pub(super) fn set_time_of_day(&mut self) -> Result {
        let text = self.pop_text()?;
        let digits = self.characters(text).get(..6).filter(|digits| digits.iter().all(u8::is_ascii_digit));
        let mut seconds = 0;
        for (pair, (count, unit)) in digits.ok_or(Code::NOT_A_NUMBER)?.chunks(2).zip(FIELDS) {
            let value = u32::from(10 * (pair[0] - b'0') + (pair[1] - b'0'));
            seconds += unit * Some(value).filter(|&value| value < count).ok_or(Code::NOT_A_NUMBER)?;
        }
        let [_, bytes @ ..] = (seconds * FRAMES_PER_SECOND).to_be_bytes();
        self.system.memory().set_all(RTCLOK, bytes);
        Ok(())
    }
}
