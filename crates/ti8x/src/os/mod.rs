//! The calculator's operating system, as far as a program meets it: memory, modes, screens and dialogs.

pub mod canvas;
pub mod dialog;
pub mod display;
pub mod editor;
pub mod equations;
pub mod format;
pub mod graph;
pub mod memory;
pub mod modes;
pub mod page;
pub mod pointer;
pub mod random;
pub mod report;
mod variable_table;
pub mod window;

use typein_machine::{Area, Setup, Ticks};

use self::dialog::Dialog;
use self::graph::Graph;
use self::memory::Memory;
use self::modes::{Modes, Split};
use self::page::Page;
use self::random::Random;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::Real;
use crate::chips::calendar::Calendar;
use crate::chips::hardware::Hardware;
use crate::chips::keypad::Keypad;

/// The rows of the home screen in the mode Horiz.
const SPLIT_ROWS: usize = 4;

#[derive(Clone, Debug)]
pub struct Os {
    pub hardware: &'static Hardware,
    /// When the work in hand is done, and the next statement can begin.
    pub time: Ticks,
    pub memory: Memory,
    pub modes: Modes,
    pub home: Page,
    pub graph: Graph,
    pub showing: ActiveScreen,
    /// What the program is waiting for.
    pub dialog: Option<Dialog>,
    pub keypad: Keypad,
    pub calendar: Calendar,
    pub random: Random,
}

#[derive(Clone, Debug)]
pub enum ActiveScreen {
    Home,
    Graph,
    /// A table or an error.
    Other(Page),
}

impl Os {
    pub fn new(hardware: &'static Hardware, setup: &Setup) -> Self {
        Self {
            hardware,
            time: 0,
            memory: Memory::default(),
            modes: Modes::default(),
            home: Page::new(hardware.columns, hardware.rows),
            graph: Graph::new(hardware),
            showing: ActiveScreen::Home,
            dialog: None,
            keypad: Keypad::default(),
            calendar: Calendar::new(setup.date),
            random: Random::new(setup.seed),
        }
    }

    /// Brings the home screen to the front.
    pub fn show_home(&mut self) -> &mut Page {
        self.showing = ActiveScreen::Home;
        &mut self.home
    }

    pub fn blank_page(&self) -> Page {
        Page::new(self.hardware.columns, self.hardware.rows)
    }

    pub fn set_split(&mut self, split: Split) {
        if split != self.modes.split {
            self.modes.split = split;
            self.home.set_rows(if split == Split::Horizontal { SPLIT_ROWS } else { self.hardware.rows });
            self.graph.invalidate();
        }
    }

    /// Where the graph is on the panel.
    pub fn graph_area(&self) -> Area {
        self.hardware.graphs[self.modes.split as usize]
    }

    /// Whole seconds since RUN.
    pub fn elapsed(&self) -> i64 {
        (self.time / self.hardware.clock.per_second) as i64
    }

    /// A window, table or finance variable.
    pub fn system(&self, index: u8) -> Real {
        let window = &self.graph.settings.window;
        match window::axis_of_step(index) {
            Some(axis) => window.step(axis, self.graph_area()).unwrap_or_default(),
            None if window::FINANCE.contains(&index) => self.memory.finance[index],
            None => window[index],
        }
    }

    pub fn set_system(&mut self, index: u8, value: Real) -> Result<()> {
        let (area, window) = (self.graph_area(), &self.graph.settings.window);
        if window::FINANCE.contains(&index) {
            self.memory.finance[index] = value;
            if index == window::PAYMENTS_PER_YEAR {
                self.memory.finance[window::COMPOUNDINGS_PER_YEAR] = value;
            }
            return Ok(());
        }
        ensure(window::admits(index, value), Error::Domain)?;
        let (index, value) = match window::axis_of_step(index) {
            Some(axis) => (axis.max(), value.checked_mul(axis.steps(area))?.checked_add(window[axis.min()])?),
            None => (index, value),
        };
        if window[index] != value && window::shapes_graph(index) {
            self.graph.invalidate();
        }
        self.graph.settings.window[index] = value;
        Ok(())
    }
}
