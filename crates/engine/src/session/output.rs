//! What a session has for its host: sound, printed text, the trace, a recording and requests.

use typein_machine::Transcript;

use super::Request;
use crate::{Gif, Run};

#[derive(Default)]
pub struct Output {
    pub sound: Vec<i16>,
    pub text: Transcript,
    pub trace: Vec<u32>,
    pub gif: Option<Gif>,
    pub requests: Vec<Request>,
}

impl Output {
    /// Takes from the run what must not be lost when it is rewound or replaced.
    pub fn collect(&mut self, run: &mut Run) {
        self.sound.append(&mut run.take_sound());
        self.text.push_str(&run.io.output.take());
        run.io.probe.trace.iter_mut().for_each(|lines| self.trace.append(lines));
    }
}
