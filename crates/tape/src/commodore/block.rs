//! One block from what is left of its two copies.
//!
//! A copy is a countdown of nine bytes, the block, and the exclusive or of its bytes. Parity tells which bytes are
//! lost, so each copy can fill the other's holes.

pub const COUNTDOWN: u8 = 9;
/// What the first copy's countdown has added to it.
pub const FIRST_COPY: u8 = 0x80;
/// Up to so many lost bytes in a row are surely counted right from their time.
const SHORT_HOLE: usize = 8;

type Bytes = Vec<Option<u8>>;

/// What lies between two long leaders.
#[derive(Default)]
pub struct Block {
    pub runs: Vec<Run>,
}

/// What lies between two leaders: a copy, or both if the leader between them is lost.
#[derive(Default)]
pub struct Run {
    pub bytes: Bytes,
    /// Whether a leader follows its last byte at once, which is then the checksum.
    pub is_closed: bool,
}

pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

impl Block {
    pub fn is_more_than_noise(&self) -> bool {
        self.runs.iter().any(|run| run.after_countdown().is_some() || run.bytes.iter().flatten().count() > 32)
    }

    /// The block, if it is of this length, or else the places that both copies have lost.
    pub fn resolve(&self, length: usize) -> Result<Vec<u8>, Vec<usize>> {
        let alignments = Vec::from_iter(self.runs.iter().flat_map(|run| run.alignments(length + 1)));
        let mut sure = vec![None; length + 1];
        alignments.iter().for_each(|alignment| fill(&mut sure, &alignment.sure));
        // Beyond a long hole a copy may be out of step, which shows where it overlaps what is sure.
        let in_step = alignments.iter().map(|alignment| &alignment.all).filter(|all| agree(all, &sure));
        let spare = Vec::from_iter(alignments.iter().map(|alignment| &alignment.sure).chain(in_step));
        // A byte may be wrong in spite of its parity, so each copy gets its turn at coming first.
        let merged = alignments.iter().map(|first| {
            let mut bytes = first.sure.clone();
            spare.iter().for_each(|other| fill(&mut bytes, other));
            bytes
        });
        let mut lost = Vec::from_iter(0..length);
        for bytes in merged {
            match bytes.iter().copied().collect::<Option<Vec<u8>>>() {
                Some(whole) if checksum(&whole) == 0 => return Ok(whole[..length].to_vec()),
                _ => lost.retain(|&at| bytes[at].is_none()),
            }
        }
        Err(lost)
    }
}

/// A run's bytes, counted from one of its ends.
struct Alignment {
    all: Bytes,
    /// Those up to the first long hole.
    sure: Bytes,
}

impl Alignment {
    fn new(bytes: impl Iterator<Item = Option<u8>>, length: usize) -> Self {
        let all = Vec::from_iter(bytes.chain(std::iter::repeat(None)).take(length));
        let hole = all.windows(SHORT_HOLE + 1).position(|bytes| bytes.iter().all(Option::is_none));
        let mut sure = all.clone();
        sure[hole.unwrap_or(length)..].fill(None);
        Self { all, sure }
    }

    fn reversed(mut self) -> Self {
        self.all.reverse();
        self.sure.reverse();
        self
    }
}

impl Run {
    fn after_countdown(&self) -> Option<&[Option<u8>]> {
        let first = self.bytes.first().copied()??;
        let (countdown, rest) = self.bytes.split_at_checked((first & !FIRST_COPY).into())?;
        let counts =
            countdown.iter().zip((0..=first).rev()).all(|(byte, it)| byte.is_none_or(|byte| byte == it));
        (counts && (2..=COUNTDOWN.into()).contains(&countdown.len())).then_some(rest)
    }

    /// A run that has both its ends, and is clearly of another length, has none.
    fn alignments(&self, length: usize) -> impl Iterator<Item = Alignment> {
        let front = self.after_countdown();
        let fits =
            |found: usize| [length, 2 * length + 12].iter().any(|it| it.abs_diff(found) <= 2 + it / 32);
        let is_possible = !self.is_closed || front.is_none_or(|bytes| fits(bytes.len()));
        let front = front.map(|bytes| Alignment::new(bytes.iter().copied(), length));
        let back =
            self.is_closed.then(|| Alignment::new(self.bytes.iter().rev().copied(), length).reversed());
        front.into_iter().chain(back).filter(move |_| is_possible)
    }
}

fn fill(bytes: &mut Bytes, other: &Bytes) {
    bytes.iter_mut().zip(other).for_each(|(byte, &other)| *byte = byte.or(other));
}

fn agree(bytes: &Bytes, others: &Bytes) -> bool {
    let differing = bytes.iter().zip(others).filter(|pair| matches!(pair, (Some(a), Some(b)) if a != b));
    differing.count() <= 2
}
