//! The vertical blank and the IRQs.
//!
//! The blank has two stages. The first, which always runs, counts time. The second copies the shadow registers
//! to the chips and the joysticks to their shadows; it is skipped while CRITIC is set or interrupts are masked.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the interrupt vectors and the shadow registers.

use typein_machine::Stick;
use typein_mos6502::Flags;

use super::{System, rom};
use crate::addresses::*;
use crate::board::SPEAKER_OFF;
use crate::chips::keyboard::{CONTROL, HELP, HOLD_OUTPUT, SHIFT};
use crate::chips::pokey::{BREAK_IRQ, KEY_IRQ};

const FIRST_STAGE_COST: u32 = 90;
const SECOND_STAGE_COST: u32 = 700;
const VECTOR_COST: u32 = 40;

/// The registers that are copied as they are, each after its shadow.
const SHADOWS: [(u16, u16); 6] =
    [(SDLSTL, DLISTL), (SDLSTH, DLISTH), (SDMCTL, DMACTL), (GPRIOR, PRIOR), (CHBAS, CHBASE), (CHACT, CHACTL)];

/// POKEY's interrupts, the most urgent first, with their vectors.
const IRQS: [(u8, u16); 5] =
    [(0x01, VTIMR1), (0x02, VTIMR2), (0x04, VTIMR4), (KEY_IRQ, VKEYBD), (BREAK_IRQ, BRKKY)];

/// From this value of ATRACT the screen saver dims and changes the colours. The timer stops short of it, so only
/// a POKE starts it.
const SAVING_SCREEN: u8 = 0x80;

impl System<'_> {
    pub(super) fn count_frame(&mut self) {
        self.spend(FIRST_STAGE_COST);
        let [high, middle, low] = self.memory().array(RTCLOK);
        let [_, clock @ ..] = (u32::from_be_bytes([0, high, middle, low]) + 1).to_be_bytes();
        self.memory().set_all(RTCLOK, clock);

        let idle = self.byte(ATRACT);
        if clock[2] == 0 && idle < SAVING_SCREEN - 1 {
            self.set(ATRACT, idle + 1);
        }
        self.memory().set_all(DRKMSK, if idle >= SAVING_SCREEN { [0xF6, clock[1]] } else { [0xFE, 0] });
        if self.count_down(CDTMV1) {
            self.call(self.word(CDTMA1));
        }
    }

    pub(super) fn copy_shadows(&mut self) {
        // Y, X and A lie on top of the flags of whatever was interrupted.
        let was_masked = Flags::from_byte(self.byte(self.cpu.stacked(4))).interrupt;
        if was_masked || self.byte(CRITIC) != 0 {
            self.cpu.pc = XITVBV;
            return;
        }
        self.spend(SECOND_STAGE_COST);
        self.cpu.flags.interrupt = false;
        self.set_chips();
        self.scan_controllers();
        self.repeat_key();
        for (timer, flag) in [(CDTMV3, CDTMF3), (CDTMV4, CDTMF4), (CDTMV5, CDTMF5)] {
            if self.count_down(timer) {
                self.set(flag, 0);
            }
        }
        if self.count_down(CDTMV2) {
            self.call(self.word(CDTMA2));
        }
    }

    pub(super) fn set_chips(&mut self) {
        for (shadow, register) in SHADOWS {
            self.bus.store(register, self.byte(shadow));
        }
        for index in 0..=COLOR4 - PCOLR0 {
            self.bus
                .store(COLPM0 + index, (self.byte(PCOLR0 + index) ^ self.byte(COLRSH)) & self.byte(DRKMSK));
        }
        self.bus.store(CONSOL, SPEAKER_OFF);
    }

    /// The XL has two ports, and repeats them in the shadows of the other two.
    pub(super) fn scan_controllers(&mut self) {
        for player in 0..2 {
            let stick = self.bus.scan_joystick(player.into());
            let paddles = [0, 1].map(|paddle| self.bus.paddle(usize::from(2 * player + paddle)));
            // A paddle's button is wired as left or right. The host's fire key presses the first one too.
            let buttons = [stick.has(Stick::LEFT | Stick::FIRE), stick.has(Stick::RIGHT)];
            for port in [player, player + 2] {
                self.set(STICK0 + port, !stick.0 & 0x0F);
                self.set(STRIG0 + port, (!stick.has(Stick::FIRE)).into());
                self.memory().set_all(PADDL0 + 2 * port, paddles);
                self.memory().set_all(PTRIG0 + 2 * port, buttons.map(|is_down| (!is_down).into()));
            }
        }
    }

    fn repeat_key(&mut self) {
        let frames = self.byte(SRTIMR);
        if frames == 0 {
            return;
        }
        match self.bus.held_key().filter(|&code| !matches!(code, HELP | HOLD_OUTPUT)) {
            None => self.set(SRTIMR, 0),
            Some(_) if frames > 1 => self.set(SRTIMR, frames - 1),
            Some(code) => {
                self.set(SRTIMR, self.byte(KEYREP));
                self.set(CH, code);
            }
        }
    }

    /// Says whether the timer has just run out.
    fn count_down(&mut self, timer: u16) -> bool {
        let frames = self.word(timer);
        self.set_word(timer, frames.saturating_sub(1));
        frames == 1
    }

    /// SETVBV: A names a countdown (1 to 5) or a stage of the blank (6, 7), which gets the word in X and Y.
    pub(super) fn set_vector(&mut self) {
        self.set_word(VIMIRQ + 2 * u16::from(self.cpu.a), u16::from_be_bytes([self.cpu.x, self.cpu.y]));
        self.spend(VECTOR_COST);
        self.cpu.pc = rom::RETURN;
    }

    /// Clears the cause of an IRQ and jumps through its vector, with A on the stack.
    pub(super) fn find_irq(&mut self) {
        let due = !self.bus.load(IRQST);
        let cause = IRQS.into_iter().find(|(bit, _)| due & bit != 0);
        if let Some((bit, _)) = cause {
            self.bus.store(IRQEN, !bit);
            self.bus.store(IRQEN, self.byte(POKMSK));
        }
        self.cpu.pc = self.word(cause.map_or(VBREAK, |(_, vector)| vector));
    }

    pub(super) fn key_struck(&mut self) {
        let code = self.bus.hardware.pokey.key_code;
        match code {
            _ if self.byte(KEYDIS) != 0 => return,
            HOLD_OUTPUT => self.set(SSFLAG, !self.byte(SSFLAG)),
            _ if code & !(SHIFT | CONTROL) == HELP => self.set(HELPFG, code),
            _ => self.set(CH, code),
        }
        self.set(CH1, code);
        self.set(ATRACT, 0);
        self.set(SRTIMR, self.byte(KRPDEL));
    }

    pub(super) fn break_struck(&mut self) {
        for flag in [BRKKEY, SSFLAG, CRSINH, ATRACT] {
            self.set(flag, 0);
        }
    }
}
