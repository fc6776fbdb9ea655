//! What the person says about the inputs, which overrules all that is worked out from them.

use std::ops::RangeInclusive;

use typein_machine::Model;

/// How inputs are read. The default is to detect the machine and repair the longest version.
#[derive(Clone, Default)]
pub struct Options {
    /// Detected when `None`.
    pub machine: Option<&'static dyn Model>,
    /// Which of the programs, from 1.
    pub program: Option<usize>,
    /// More programs to type in after that one, by their numbers.
    pub also: Vec<usize>,
    /// The only rows of the first input to read, from 1.
    pub rows: Option<RangeInclusive<u32>>,
    /// Make no repairs.
    pub as_is: bool,
    /// Also apply the suggestions of suspect findings.
    pub suggested: bool,
    /// More lines to type.
    pub lines: Vec<String>,
    /// The statements to type before loading, in place of those that the prose asks for.
    pub before: Vec<String>,
    /// Where to start machine code, whatever the prose says.
    pub start: Option<u16>,
    /// Kilobytes of expansion memory, whatever the prose says.
    pub memory: Option<u32>,
}
