//! Doubts about a listing that take knowledge of the machine.

use typein_machine::{Finding, Kind as Verdict, Line};

use super::notation;
use super::survey::{Access, Survey, Use};
use crate::Kind;
use crate::basic::crunch::Case;
use crate::basic::image::StoredLine;
use crate::rom::Rom;

/// `stored` holds the same lines as `lines`, tokenized.
pub fn review(kind: Kind, lines: &[Line], stored: &[StoredLine]) -> Vec<Finding> {
    let survey = Survey::of(kind, stored.iter().copied());
    let mut review = Review { kind, lines, survey: &survey, findings: Vec::new() };
    lines.iter().for_each(|line| review.foreign_characters(line));
    // Machine code could do anything that the checks below miss.
    if !survey.accesses.iter().any(|access| access.how == Use::Sys) {
        review.silence();
        review.blank_screen();
        review.unguarded_character_rom();
    }
    review.missing_machine_code(stored);
    review.missing_rom_routines();
    review.findings
}

struct Review<'a> {
    kind: Kind,
    lines: &'a [Line],
    survey: &'a Survey,
    findings: Vec<Finding>,
}

impl Review<'_> {
    /// Doubts a line, perhaps with a statement to put at its start.
    fn doubt(&mut self, number: u16, why: &str, remedy: Option<&str>) {
        let Some(line) = self.lines.iter().find(|line| line.number == u32::from(number)) else { return };
        let finding =
            Finding::at(Verdict::Suspect, line, line.text.len() - line.body().len()..line.text.len(), why);
        self.findings.push(match remedy {
            Some(remedy) => finding.reading(format!("{remedy}:{}", line.body())),
            None => finding,
        });
    }

    fn first_poke(&self, is_wanted: impl Fn(&Access) -> bool) -> Option<u16> {
        let mut pokes = self.survey.accesses.iter().filter(|access| matches!(access.how, Use::Poke(_)));
        pokes.find(|access| is_wanted(access)).map(|access| access.line)
    }

    fn foreign_characters(&mut self, line: &Line) {
        let mut first = None;
        notation::read(&line.text, |stroke| {
            first = first.or((stroke.case == Case::Foreign).then_some(stroke.at))
        });
        let Some(start) = first.map(|at| at as usize) else { return };
        let rest = &line.text[start..];
        let (length, why) = match rest.find('}').filter(|_| rest.starts_with('{')) {
            Some(close) => (close + 1, "no key is known by this name, so it is typed as it stands"),
            None => (rest.ceil_char_boundary(1), "the machine has no such character"),
        };
        self.findings.push(Finding::at(Verdict::Suspect, line, start..start + length, why));
    }

    /// A chip is told to play, but its volume stays at zero.
    fn silence(&mut self) {
        let (voices, volume): (&[u16], u16) = match self.kind {
            Kind::C64 => (&[54276, 54283], 54296),
            Kind::Vic20 => (&[36874, 36875, 36876, 36877], 36878),
            Kind::Pet => return,
        };
        let sounds = |access: &Access| voices.contains(&access.address) && access.how != Use::Poke(Some(0));
        let near_volume = |access: &Access| {
            access.address == volume || !access.is_certain && access.address.abs_diff(volume) < 32
        };
        if let (Some(line), None) = (self.first_poke(sounds), self.first_poke(near_volume)) {
            let why = format!("this starts a sound, but the volume at {volume} is never turned up");
            self.doubt(line, &why, Some(&format!("POKE {volume},15")));
        }
    }

    fn blank_screen(&mut self) {
        const CONTROL: u16 = 53265;
        const DISPLAY_ON: u8 = 0x10;
        let blanks = |(_, byte): (u16, Option<u8>)| byte.is_some_and(|byte| byte & DISPLAY_ON == 0);
        if let (Kind::C64, Some((line, _))) = (self.kind, self.survey.pokes(CONTROL).last())
            && self.survey.pokes(CONTROL).all(blanks)
        {
            self.doubt(line, "this switches the screen off at 53265, and nothing switches it on again", None);
        }
    }

    /// The interrupt handler cannot reach its timer while the character ROM hides the chips.
    fn unguarded_character_rom(&mut self) {
        let hides_chips = |access: &Access| matches!((access.address, access.how), (1, Use::Poke(Some(51))));
        let stops_timer = |access: &Access| matches!(access.address, 56333 | 56334);
        if let (Kind::C64, Some(line), None) =
            (self.kind, self.first_poke(hides_chips), self.first_poke(stops_timer))
        {
            let why =
                "this hides the chips while the timer at 56334 still interrupts, which hangs the machine";
            self.doubt(line, why, None);
        }
    }

    /// A SYS to a routine that typein's own ROM does not have, unless the program may switch the ROM out.
    fn missing_rom_routines(&mut self) {
        let (survey, switches_banks) = (self.survey, self.kind == Kind::C64 && self.survey.touches(1..2));
        let calls = survey.accesses.iter().filter(|access| access.how == Use::Sys && access.is_certain);
        for &Access { line, address, .. } in calls.filter(|_| !switches_banks) {
            if address >= Rom::LOWEST && Rom::of(self.kind).lacks(address) {
                let why =
                    format!("typein lacks the ROM routine at {address}, so the run stops if it gets here");
                self.doubt(line, &why, None);
            }
        }
    }

    /// A SYS to free memory, in a program that neither pokes nor loads anything.
    fn missing_machine_code(&mut self, stored: &[StoredLine]) {
        use crate::basic::keywords::token::{DLOAD, LOAD, POKE, READ};
        let uses = |keyword: u8| stored.iter().any(|line| line.tokens.contains(&keyword));
        let is_free = |address: u16| {
            matches!(address, 679..=767 | 820..=1019) || self.kind == Kind::C64 && address >> 12 == 0xC
        };
        let call =
            self.survey.accesses.iter().find(|access| access.how == Use::Sys && is_free(access.address));
        if let Some(call) = call
            && !(uses(LOAD) || uses(DLOAD) || uses(POKE) && uses(READ))
            && self.first_poke(|access| access.address.abs_diff(call.address) < 256).is_none()
        {
            let why =
                format!("this calls machine code at {}, which the listing never puts there", call.address);
            self.doubt(call.line, &why, None);
        }
    }
}
