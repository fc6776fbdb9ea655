//! Merges a list that two runs stored elements of.
//!
//! Games keep a saved position, a best score and their settings in one list, and a run holds all of it in memory.
//! Storing one element must not put the old values of the others back.

use typein_machine::Merge;

use super::container::{self, Entry, Generation};
use super::item::Item;
use crate::basic::number::Number;
use crate::basic::value::Value;
use crate::basic::variable::Variable;

/// Takes the stretch of elements that we changed from our list, and the rest from theirs. A list that we changed
/// for more than half of its length counts as written anew, as half of one board must not join half of another.
pub fn merge(files: Merge<&[u8]>) -> Option<Vec<u8>> {
    let (variable, is_archived, _) = list(files.ours)?;
    let Merge { base, ours, mut theirs } = files.decode(|file| Some(list(file)?.2))?;
    // A list grows by zeros.
    let mut base = base.unwrap_or_default();
    if base.len() > ours.len().min(theirs.len()) {
        return None;
    }
    base.resize(ours.len(), Number::ZERO);
    theirs.resize(theirs.len().max(ours.len()), Number::ZERO);

    let is_changed = |at: &usize| ours[*at] != base[*at];
    let first = (0..ours.len()).find(is_changed).unwrap_or(0);
    let changed = first..(0..ours.len()).rfind(is_changed).map_or(0, |last| last + 1);
    if 2 * changed.len() > ours.len() {
        return None;
    }
    theirs[changed.clone()].copy_from_slice(&ours[changed]);
    file(variable, is_archived, theirs)
}

fn list(file: &[u8]) -> Option<(Variable, bool, Vec<Number>)> {
    let [entry] = <[Entry; 1]>::try_from(container::read(file)?.ok()?).ok()?;
    match Item::decode(&entry).ok()?? {
        Item::Variable(variable, Value::List(list)) => Some((variable, entry.is_archived, list.to_vec())),
        _ => None,
    }
}

fn file(variable: Variable, is_archived: bool, list: Vec<Number>) -> Option<Vec<u8>> {
    let entry = Item::Variable(variable, list.into()).encode().ok()?;
    container::write(&[Entry { is_archived, ..entry }], Generation::Plus).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::variable::Name;

    fn merged(base: Option<[i32; 4]>, ours: [i32; 4], theirs: [i32; 4]) -> Option<Vec<u8>> {
        let base = base.map(stored);
        merge(Merge { base: base.as_deref(), ours: &stored(ours), theirs: &stored(theirs) })
    }

    fn stored<const N: usize>(elements: [i32; N]) -> Vec<u8> {
        let elements = elements.map(|element| Number::whole(element.into()));
        file(Variable::List(Name::new(b"GAME")), false, elements.to_vec()).unwrap()
    }

    #[test]
    fn an_element_that_we_left_alone_is_theirs() {
        assert_eq!(merged(Some([1, 1, 0, 0]), [2, 3, 0, 0], [4, 4, 8, 9]), Some(stored([2, 3, 8, 9])));
        assert_eq!(merged(None, [0, 0, 0, 0], [4, 4, 8, 9]), Some(stored([4, 4, 8, 9])));
    }

    #[test]
    fn a_list_that_we_are_only_setting_up_is_theirs() {
        let (empty, saved) = (stored([]), stored([4, 4, 8, 9]));
        assert_eq!(merge(Merge { base: None, ours: &empty, theirs: &saved }), Some(saved));
    }

    #[test]
    fn two_boards_are_not_mixed() {
        assert_eq!(merged(Some([0, 0, 0, 0]), [1, 0, 1, 0], [0, 1, 0, 1]), None);
    }
}
