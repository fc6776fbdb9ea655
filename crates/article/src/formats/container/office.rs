//! The text of a word processor's document: Office Open XML (ECMA-376, part 1) or OpenDocument.

use roxmltree::{Document, Node};

use super::{Result, unreadable};
use crate::formats::encoding;

/// The most blanks that one element stands for.
const MOST_BLANKS: usize = 255;

pub(super) struct Kind {
    name: &'static str,
    /// The file of the archive that holds the text, and the folder that holds the pictures.
    body: &'static str,
    pub pictures: &'static str,
    /// The elements whose own text is the document's.
    runs: &'static [&'static str],
}

const KINDS: [Kind; 2] = [
    Kind { name: "Word document", body: "word/document.xml", pictures: "word/media/", runs: &["t"] },
    Kind { name: "OpenDocument", body: "content.xml", pictures: "Pictures/", runs: &["p", "h", "span", "a"] },
];

/// Elements that hold what is not on the page: tab stops, tracked deletions, comments, a second copy for old readers.
const UNSEEN: [&str; 7] =
    ["pPr", "del", "moveFrom", "Fallback", "tracked-changes", "annotation", "automatic-styles"];

impl Kind {
    /// The kind of document whose text is in a file of this name.
    pub fn of(name: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.body == name)
    }

    pub fn text(&self, xml: &[u8]) -> Result<String> {
        let xml = encoding::decode(xml, Some("utf-8"));
        let document = Document::parse(&xml).map_err(|cause| unreadable(self.name, cause))?;
        let mut text = String::new();
        // Each node that is yet to be entered, or to be left.
        let mut stack = vec![(document.root(), false)];
        while let Some((node, is_left)) = stack.pop() {
            if is_left {
                text.push('\n');
            } else if !UNSEEN.contains(&name(node)) {
                self.write(node, &mut text);
                stack.extend(matches!(name(node), "p" | "h").then_some((node, true)));
                stack.extend(node.children().rev().map(|child| (child, false)));
            }
        }
        Ok(text)
    }

    fn write(&self, node: Node, text: &mut String) {
        match name(node) {
            "br" | "cr" | "line-break" => text.push('\n'),
            "tab" => text.push('\t'),
            "noBreakHyphen" => text.push('-'),
            "s" => {
                let count =
                    node.attributes().find(|it| it.name() == "c").and_then(|it| it.value().parse().ok());
                *text += &" ".repeat(count.unwrap_or(1).min(MOST_BLANKS));
            }
            _ if node.is_text() && node.parent().is_some_and(|run| self.runs.contains(&name(run))) => {
                *text += node.text().unwrap_or_default();
            }
            _ => {}
        }
    }
}

fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}
