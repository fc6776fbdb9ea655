//! The player's own text over and beside the picture: the guide and the panel. It only reads the playback.

mod guide;
mod inspector;
mod pages;
mod panel;
mod sheet;

pub use guide::{Activity, Guide};
pub use pages::{Page, machine_keys, pages};
pub use panel::Steering;
pub use sheet::{Row, Sheet, Style};

use panel::Panel;

pub struct Overlay {
    panel: Option<Panel>,
    /// Whether the front end draws the panel.
    has_panel: bool,
    /// A message, and when it goes on the person's clock.
    notice: Option<(String, f64)>,
}

impl Overlay {
    pub fn new(has_panel: bool) -> Self {
        Self { panel: None, has_panel, notice: None }
    }

    pub fn notify(&mut self, message: String, now: f64) {
        const SECONDS: f64 = 5.0;
        self.notice = Some((message, now + SECONDS));
    }

    pub fn expire_notice(&mut self, now: f64) {
        self.notice.take_if(|(_, until)| *until <= now);
    }
}
