//! The keys that a program reads, for a front end that has to offer them.
//!
//! Each likely key is pressed in a fork of the same moment. One that leads elsewhere than a few unlikely keys do is
//! a control.

use std::collections::BTreeSet;

use typein_machine::{Frame, Key, Result};

use crate::Subject;
use crate::effort::{self, Budget, Effort};
use crate::explorer::Explorer;
use crate::moves::Action;
use crate::play::{Play, Status};

/// The seconds that a key is given to show its effect.
const EFFECT: f64 = 0.4;
/// Keys that few programs have a use for.
const UNLIKELY: [char; 5] = ['G', '7', 'V', '/', '6'];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// In the order of the machine's keypad.
    pub keys: Vec<Key>,
    pub joystick: bool,
    /// Whether it takes words or numbers, so that any key may be needed.
    pub typing: bool,
}

/// The lines that ran, with their steps, and the picture.
type Effect = (BTreeSet<(u32, u32)>, Frame);

impl Controls {
    pub fn of(subject: &dyn Subject) -> Result<Self> {
        let mut explorer = Explorer::new(subject, Effort::BRIEF)?;
        explorer.search();
        let (mut controls, mut budget) = (Self::default(), Budget::new(Effort::millis(120)));
        let mut sites = Vec::from_iter(&explorer.sites);
        sites.sort_by_key(|(_, site)| std::cmp::Reverse(site.moves));
        let mut found = BTreeSet::new();
        for (key, site) in sites {
            let plays = explorer.moments.iter().map(|moment| &moment.play);
            let Some(play) = plays.rev().find(|play| explorer.site_key(play) == *key) else { continue };
            let (keyboard, ports) = play.status.reads();
            controls.joystick |= ports.contains(&true);
            controls.typing |= site.takes_line && site.asks;
            if site.takes_line {
                found.insert(Key::ENTER);
            } else if keyboard && !budget.is_spent() {
                let likely = BTreeSet::from_iter(site.likely_keys());
                controls.typing |= !try_keys(play, &likely, &mut found, &mut budget);
            }
        }
        controls.keys = found.into_iter().collect();
        controls.keys.sort_by_key(|&key| explorer.keyboard.keys().position(|listed| listed == key));
        Ok(controls)
    }
}

/// Adds the keys that matter at this moment to `found`, or says that all do.
fn try_keys(play: &Play, likely: &BTreeSet<Key>, found: &mut BTreeSet<Key>, budget: &mut Budget) -> bool {
    let unlikely = UNLIKELY.map(Key::Char).into_iter().filter(|key| !likely.contains(key)).take(3);
    let usual = Vec::from_iter(unlikely.map(|key| effect(play, Action::key(key), budget)));
    if usual.len() < 2 || usual.windows(2).all(|pair| pair[0] != pair[1]) {
        return false;
    }
    let untried = Vec::from_iter(likely.difference(found).copied());
    found.extend(untried.into_iter().filter(|&key| !usual.contains(&effect(play, Action::key(key), budget))));
    let takes_any_key =
        play.status == Status::Blocked || effect(play, Action::Rest(0), budget).1 != usual[0].1;
    if takes_any_key && found.is_disjoint(likely) {
        found.insert(Key::Char(' '));
    }
    true
}

fn effect(play: &Play, action: Action, budget: &mut Budget) -> Effect {
    let mut play = play.fork(budget);
    play.make(action, budget);
    while play.idle_seconds() < EFFECT && !play.is_over() && play.status != Status::Blocked {
        play.advance_unwatched(budget);
    }
    budget.spend(effort::PICTURE);
    (play.take_visits().into_iter().collect(), play.machine.picture())
}
