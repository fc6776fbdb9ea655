//! The loudspeaker: PulseAudio or PipeWire on Linux, and the system's own sound elsewhere.

#[cfg(all(feature = "sound", not(target_os = "linux")))]
#[path = "native.rs"]
mod device;
#[cfg(all(feature = "sound", target_os = "linux"))]
#[path = "pulse.rs"]
mod device;
#[cfg_attr(not(feature = "sound"), allow(dead_code))]
mod queue;

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use queue::Queue;

pub const SAMPLE_RATE: u32 = 44_100;
/// How long a sound server may take to answer.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Speaker {
    queue: Arc<Mutex<Queue>>,
    /// The device stays open for as long as this exists.
    _hold: Sender<()>,
}

impl Speaker {
    pub fn open() -> Result<Self> {
        let queue = Arc::<Mutex<Queue>>::default();
        let source = Arc::clone(&queue);
        let (report, outcome) = mpsc::channel();
        let (hold, release) = mpsc::channel();
        // Opening may hang, and on some systems a stream must stay on the thread that made it.
        thread::spawn(move || match device::open(source) {
            Ok(_stream) => {
                let _ = report.send(Ok(()));
                // This returns when the speaker is dropped.
                let _ = release.recv();
            }
            Err(error) => _ = report.send(Err(error)),
        });
        outcome.recv_timeout(PATIENCE).context("the sound device does not answer")??;
        Ok(Self { queue, _hold: hold })
    }

    pub fn play(&self, samples: &[i16]) {
        if let Ok(mut queue) = self.queue.lock() {
            queue.push(samples);
        }
    }
}

#[cfg(not(feature = "sound"))]
mod device {
    pub fn open(_queue: std::sync::Arc<std::sync::Mutex<super::Queue>>) -> anyhow::Result<()> {
        anyhow::bail!("it was built without the `sound` feature")
    }
}
