//! What the blocks of code on a page are to each other. This is the only judge of what belongs together, and of
//! the machine. Each step reads what those before it found, and none goes back.
//!
//! | Step | Decides |
//! | --- | --- |
//! | [`runs`] | which blocks follow on from each other, and which are only shown |
//! | [`join`] | which runs are one program, its caption, and how well it suits each machine |
//! | [`story`] | where one article ends and the next begins |
//! | [`parts`] | which programs load each other, and what each patch changes |
//! | [`machine`] | the machine of each program |
//! | [`title`] | what to call it |
//!
//! [`choice`] then says which program to run, and [`version`] all that goes into the machine with it.

mod choice;
mod join;
mod lead_in;
mod links;
mod machine;
mod parts;
mod program;
mod runs;
mod story;
mod title;
mod version;

use typein_listing::Block;
use typein_machine::{Dialect, DialectKind};

use crate::{Document, Names, Patch};
use program::Program;
pub use program::{Input, Origin, Outline, Saved};
pub use version::Version;

/// All the code that was found in some inputs.
pub struct Code<'a> {
    /// In reading order.
    pub blocks: Vec<Block>,
    pub patches: Vec<Patch>,
    pub saved: Vec<Saved>,
    /// The dialects that the blocks were found with.
    pub dialects: &'a [&'static dyn Dialect],
}

impl Outline {
    /// `document` holds the rows of all the `inputs`.
    pub fn new(document: Document, inputs: Vec<Input>, names: Names, code: Code) -> Self {
        let Code { mut blocks, mut patches, saved, dialects } = code;
        let is_patch = |block: &Block| patches.iter().any(|patch| patch.rows.contains(&block.rows.start));
        let has_base = blocks.iter().any(|block| block.kind == DialectKind::Basic && !is_patch(block))
            || saved.iter().any(|saved| saved.dialect.lexicon().kind == DialectKind::Basic);
        // With nothing to change, the changes are the program.
        blocks.retain(|block| !has_base || !is_patch(block));
        patches.retain(|patch| has_base && !patch.audience.is_empty());

        let patches = patches.into_iter().map(|patch| {
            let rows = patch.rows.clone();
            Program { scores: vec![None; names.count()], ..Program::new(Origin::Patch(patch), rows, &inputs) }
        });
        let saved = saved.into_iter().enumerate().map(
            |(at, Saved { row, name, dialect, lines, scores, foreign })| {
                let program = Program::new(Origin::Saved(at), row + 1..row + 1, &inputs);
                Program { name, dialects: vec![dialect], lines, scores, foreign, ..program }
            },
        );
        let others = saved.chain(patches).collect();
        let runs = runs::runs(&document, &names, &inputs, blocks);

        let (programs, stories, fresh_inputs) = Default::default();
        let mut outline = Self { document, names, inputs, programs, stories, fresh_inputs };
        outline.join(runs, others, dialects);
        outline.divide_into_stories();
        outline.fresh_inputs = outline.find_fresh_inputs().collect();
        for story in 0..outline.stories.len() {
            outline.name_parts(story);
            outline.join_parts(story);
            outline.place_patches(story);
            outline.choose_machines(story);
        }
        outline.follow_the_majority();
        (0..outline.stories.len()).for_each(|story| outline.qualify_titles(story));
        outline
    }
}
