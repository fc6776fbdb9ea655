//! The graph screen.
//!
//! It keeps what was drawn on it until a setting changes. Then it is stale, and whoever next needs it
//! [plots](crate::basic::library::plotting) it afresh, which wipes the drawings.
//!
//! Reference: the TI-Basic Developer wiki, on the graph screen.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::canvas::Canvas;
use super::equations::Settings;
use super::window::{Viewport, Window};
use crate::basic::compile;
use crate::basic::text::Text;
use crate::basic::value::Value;
use crate::chips::hardware::{BLUE, BORDERS, Colour, Hardware};

#[derive(Clone, Debug)]
pub struct Graph {
    pub settings: Settings,
    pub canvas: Canvas,
    /// The window that the canvas was plotted in.
    pub viewport: Viewport,
    pub is_stale: bool,
    /// The values of the variables that the plotted equations use.
    pub inputs: Vec<Option<Value>>,
    /// The rows of the table beside the graph, in the mode G-T.
    pub table: Vec<[String; 2]>,
    /// The window before the last zoom.
    pub previous: Window,
    pub pictures: BTreeMap<u8, Arc<Canvas>>,
    pub databases: BTreeMap<u8, Arc<Settings>>,
    pub text_colour: Colour,
    pub border: Colour,
    pub shows_coordinates: bool,
    pub has_polar_coordinates: bool,
}

impl Graph {
    pub fn new(hardware: &Hardware) -> Self {
        Self {
            settings: Settings::new(hardware.colour),
            canvas: Canvas::default(),
            viewport: Viewport::default(),
            is_stale: true,
            inputs: Vec::new(),
            table: Vec::new(),
            previous: Window::default(),
            pictures: BTreeMap::new(),
            databases: BTreeMap::new(),
            text_colour: BLUE,
            border: BORDERS[0],
            shows_coordinates: true,
            has_polar_coordinates: false,
        }
    }

    pub fn invalidate(&mut self) {
        self.is_stale = true;
    }

    /// Changes the settings. The graph goes stale only if they end up different.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        let before = self.settings.clone();
        let outcome = change(&mut self.settings);
        self.is_stale |= self.settings != before;
        outcome
    }

    /// Stores an equation, which selects it.
    pub fn define(&mut self, index: u8, source: Text) {
        let equation = self.settings.equation(index);
        let was_drawn = equation.is_selected && !equation.source.is_empty();
        equation.code = compile::formula(&source).unwrap_or_else(compile::failure);
        equation.is_selected = !source.is_empty();
        equation.source = source;
        let matters = was_drawn || equation.is_selected;
        self.is_stale |= matters && self.settings.mode.curves().any(|curve| curve & 0xF0 == index & 0xF0);
    }
}
