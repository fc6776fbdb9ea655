//! GTIA's registers: the colours, the four players and four missiles, and their collisions.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on GTIA.

use std::ops::Range;

use super::playfield::{Inks, solid};
use crate::addresses::{
    COLBK, COLPM0, GRACTL, GRAFM, GRAFP0, GRAFP3, HITCLR, HPOSM3, HPOSP0, PRIOR, SIZEM, SIZEP0, SIZEP3,
    VDELAY,
};

/// The bits of GRACTL.
const TAKE_MISSILES: u8 = 0x01;
const TAKE_PLAYERS: u8 = 0x02;
const LATCH_TRIGGERS: u8 = 0x04;

/// The bit of PRIOR that gives all missiles the colour and the priority of playfield 3.
pub const FIFTH_PLAYER: u8 = 0x10;

/// Indices of the colours, which start with those of the players.
pub const PLAYFIELD: usize = 4;
pub const BACKGROUND: usize = 8;

/// What the top bits of PRIOR make of the playfield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Normal,
    /// GRAPHICS 9: sixteen luminances.
    Shades,
    /// GRAPHICS 10: the nine colour registers.
    Registers,
    /// GRAPHICS 11: sixteen hues.
    Hues,
}

/// Objects 0 to 3 are the players, and 4 to 7 the missiles.
#[derive(Clone, Default)]
pub struct Gtia {
    pub colours: [u8; 9],
    pub prior: u8,
    positions: [u8; 8],
    player_sizes: [u8; 4],
    missile_sizes: u8,
    players: [u8; 4],
    missiles: u8,
    vertical_delay: u8,
    control: u8,
    /// For each object, the playfields that it has touched, and the players.
    pub playfield_hits: [u8; 8],
    pub player_hits: [u8; 8],
    latched_triggers: [bool; 2],
}

impl Gtia {
    pub fn write(&mut self, register: u16, byte: u8) {
        match register {
            HPOSP0..=HPOSM3 => self.positions[usize::from(register - HPOSP0)] = byte,
            SIZEP0..=SIZEP3 => self.player_sizes[usize::from(register - SIZEP0)] = byte,
            SIZEM => self.missile_sizes = byte,
            GRAFP0..=GRAFP3 => self.players[usize::from(register - GRAFP0)] = byte,
            GRAFM => self.missiles = byte,
            COLPM0..=COLBK => self.colours[usize::from(register - COLPM0)] = byte & 0xFE,
            PRIOR => self.prior = byte,
            VDELAY => self.vertical_delay = byte,
            GRACTL => self.control = byte,
            HITCLR => (self.playfield_hits, self.player_hits) = Default::default(),
            _ => {}
        }
    }

    /// One of the sixteen collision registers: the missiles' and then the players' hits on playfields, then the
    /// same on players.
    pub fn collisions(&self, index: usize) -> u8 {
        let object = (index % 8) ^ 4;
        if index < 8 { self.playfield_hits[object] } else { self.player_hits[object] & !(1 << object) & 0x0F }
    }

    /// Whether a joystick's button counts as down.
    pub fn trigger(&mut self, player: usize, is_down: bool) -> bool {
        let latched = &mut self.latched_triggers[player];
        *latched = self.control & LATCH_TRIGGERS != 0 && (*latched || is_down);
        *latched || is_down
    }

    /// Takes the shapes that ANTIC fetched. A delayed object takes them on odd lines only.
    #[inline]
    pub fn take_shapes(&mut self, line: u16, [missiles, players @ ..]: [u8; 5], with_players: bool) {
        const TAKE_ALL: u8 = TAKE_MISSILES | TAKE_PLAYERS;
        if self.vertical_delay == 0 && with_players && self.control & TAKE_ALL == TAKE_ALL {
            (self.missiles, self.players) = (missiles, players);
            return;
        }
        let delayed = if line.is_multiple_of(2) { self.vertical_delay } else { 0 };
        if self.control & TAKE_MISSILES != 0 {
            let kept: u8 = (0..4).map(|missile| ((delayed >> missile & 1) * 3) << (2 * missile)).sum();
            self.missiles = self.missiles & kept | missiles & !kept;
        }
        if with_players && self.control & TAKE_PLAYERS != 0 {
            for player in (0..4).filter(|player| delayed & 0x10 << player == 0) {
                self.players[player] = players[player];
            }
        }
    }

    #[inline]
    pub fn mode(&self) -> Mode {
        [Mode::Normal, Mode::Shades, Mode::Registers, Mode::Hues][usize::from(self.prior >> 6)]
    }

    #[inline]
    pub fn inks(&self) -> Inks {
        let [.., first, second, third, fourth, background] = self.colours;
        Inks {
            background: solid(background),
            playfields: [first, second, third, fourth].map(solid),
            paper: solid(third),
            lit: solid(third & 0xF0 | second & 0x0F),
        }
    }

    #[inline]
    pub fn has_objects(&self) -> bool {
        self.players != [0; 4] || self.missiles != 0
    }

    /// Lists the objects that show within `span`, and says how many they are.
    #[inline]
    pub fn list_objects(&self, span: &Range<usize>, list: &mut [Object; 8]) -> usize {
        let mut count = 0;
        let mut add = |index: usize, shape: u8, size: u8| {
            let (start, scale) = (usize::from(self.positions[index]), [0, 1, 0, 2][usize::from(size & 3)]);
            let end = start + ((8 - shape.trailing_zeros() as usize) << scale);
            let clocks = start.max(span.start)..end.min(span.end);
            if !clocks.is_empty() {
                list[count] = Object { index, clocks, start, shape, scale };
                count += 1;
            }
        };
        for player in (0..4).filter(|&player| self.players[player] != 0) {
            add(player, self.players[player], self.player_sizes[player]);
        }
        for missile in (0..4).filter(|missile| self.missiles >> (2 * missile) & 3 != 0) {
            add(4 + missile, self.missiles >> (2 * missile) << 6, self.missile_sizes >> (2 * missile));
        }
        count
    }
}

/// A player or a missile on one scan line.
#[derive(Clone, Default)]
pub struct Object {
    pub index: usize,
    /// The colour clocks that are to be drawn, out of those from `start` to its last bit.
    pub clocks: Range<usize>,
    start: usize,
    shape: u8,
    /// A bit is `1 << scale` colour clocks wide.
    scale: u8,
}

impl Object {
    /// The colour clocks that it covers.
    #[inline]
    pub fn covered(&self) -> impl Iterator<Item = usize> {
        self.clocks.clone().filter(|clock| self.shape << ((clock - self.start) >> self.scale) & 0x80 != 0)
    }
}
