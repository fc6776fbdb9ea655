//! A stream to a PulseAudio server, or to PipeWire in its place, with no C library in between.

use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

use super::{Queue, SAMPLE_RATE};

const SAMPLE_BYTES: usize = size_of::<f32>();
/// What the server is asked to keep in hand: 40 ms.
const LATENCY_BYTES: u32 = SAMPLE_RATE / 25 * SAMPLE_BYTES as u32;

pub fn open(queue: Arc<Mutex<Queue>>) -> Result<(Client, PlaybackStream)> {
    let client = connect().context("there is no PulseAudio or PipeWire server")?;
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { target_length: LATENCY_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let fill = move |buffer: &mut [u8]| {
        let Ok(mut queue) = queue.lock() else { return 0 };
        let (samples, _) = buffer.as_chunks_mut::<SAMPLE_BYTES>();
        samples.fill_with(|| queue.pull(SAMPLE_RATE).to_le_bytes());
        samples.len() * SAMPLE_BYTES
    };
    let stream = pollster::block_on(client.create_playback_stream(parameters, fill.as_playback_source()));
    Ok((client, stream.context("there is no sound device")?))
}

fn connect() -> Result<Client> {
    let servers = std::env::var("PULSE_SERVER").unwrap_or_default();
    let mut sockets =
        sockets(&servers).chain(servers.is_empty().then(pulseaudio::socket_path_from_env).flatten());
    let socket = sockets.find_map(|path| UnixStream::connect(path).ok()).context("no socket answers")?;
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    Ok(Client::new_unix(c"typein", socket, cookie)?)
}

/// The local ones among a list of servers. Each is a path, perhaps after `unix:` and after a host's name in braces.
fn sockets(servers: &str) -> impl Iterator<Item = PathBuf> {
    servers.split_whitespace().filter_map(|server| {
        let server =
            server.strip_prefix('{').and_then(|rest| rest.split_once('}')).map_or(server, |(_, rest)| rest);
        server.strip_prefix("unix:").or(server.starts_with('/').then_some(server)).map(PathBuf::from)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_server_may_be_a_bare_path_and_one_of_a_list() {
        let sockets = super::sockets("/a unix:/b tcp:host:4713 {name}unix:/c host");
        assert_eq!(Vec::from_iter(sockets), ["/a", "/b", "/c"].map(std::path::PathBuf::from));
    }
}
