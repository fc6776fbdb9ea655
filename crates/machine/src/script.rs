//! Key scripts: `Y{ENTER}{WAIT 0.5}{HOLD LEFT 2}{JOY UP FIRE 1}`.
//!
//! A character is that key and `{{` is a brace. In braces stand a machine's named keys, `SPACE`, a
//! character after `SHIFT-`, `CTRL-` or `ALT-`, and the timed steps, which take seconds of machine time.

use std::fmt;

use crate::{Error, Key, NamedKey, Result, Stick};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(pub(crate) Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// Waits to be read.
    Press(Key),
    /// Lasts so many seconds, whether it is read or not.
    Timed(Gesture, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    Wait,
    Hold(Key),
    Joystick(usize, Stick),
}

/// How long a break or reset key is held, in seconds.
const TAP: f64 = 0.2;
const SWITCHES: [(&str, Stick); 5] = [
    ("UP", Stick::UP),
    ("DOWN", Stick::DOWN),
    ("LEFT", Stick::LEFT),
    ("RIGHT", Stick::RIGHT),
    ("FIRE", Stick::FIRE),
];

impl Script {
    pub fn parse(script: &str, keys: &[NamedKey]) -> Result<Self> {
        let mut steps = Vec::new();
        let mut rest = script;
        while let Some((plain, after)) = rest.split_once('{') {
            steps.extend(Self::typing(plain).0);
            let (step, after) = match (after.strip_prefix('{'), after.split_once('}')) {
                (Some(after), _) => (Step::Press(Key::Char('{')), after),
                (None, Some((inside, after))) => (step(&inside.trim().to_uppercase(), keys)?, after),
                (None, None) => {
                    return Err(Error::refused("a { is never closed; write {{ for the brace key"));
                }
            };
            steps.push(step);
            rest = after;
        }
        steps.extend(Self::typing(rest).0);
        Ok(Self(steps))
    }

    /// Types `text` as it stands. The end of a line is ENTER.
    pub fn typing(text: &str) -> Self {
        let key =
            |character| if matches!(character, '\n' | '\r') { Key::ENTER } else { Key::Char(character) };
        Self(text.replace("\r\n", "\n").chars().map(|character| Step::Press(key(character))).collect())
    }

    /// The keys that the script presses or holds, in order.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().filter_map(|step| match *step {
            Step::Press(key) | Step::Timed(Gesture::Hold(key), _) => Some(key),
            Step::Timed(..) => None,
        })
    }
}

impl FromIterator<Key> for Script {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().map(Step::Press).collect())
    }
}

/// As a script spells it.
impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => write!(formatter, "{{SPACE}}"),
            Self::Char('{') => write!(formatter, "{{{{"),
            Self::Char(character) => write!(formatter, "{character}"),
            Self::Shift(character) => write!(formatter, "{{SHIFT-{character}}}"),
            Self::Control(character) => write!(formatter, "{{CTRL-{character}}}"),
            Self::Alternate(character) => write!(formatter, "{{ALT-{character}}}"),
            Self::Named(name) => write!(formatter, "{{{name}}}"),
        }
    }
}

/// As a script spells it: "UP FIRE".
impl fmt::Display for Stick {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let closed = SWITCHES.iter().filter(|(_, switch)| self.has(*switch));
        formatter.write_str(&Vec::from_iter(closed.map(|(name, _)| *name)).join(" "))
    }
}

fn step(inside: &str, keys: &[NamedKey]) -> Result<Step> {
    let words: Vec<&str> = inside.split_whitespace().collect();
    let (gesture, time) = match words[..] {
        ["WAIT", time] => (Gesture::Wait, time),
        ["HOLD", ref name @ .., time] if !name.is_empty() => {
            (Gesture::Hold(key(&name.join(" "), keys)?), time)
        }
        ["JOY" | "JOY1", ref switches @ .., time] => (Gesture::Joystick(0, stick(switches)?), time),
        ["JOY2", ref switches @ .., time] => (Gesture::Joystick(1, stick(switches)?), time),
        ["WAIT" | "HOLD" | "JOY" | "JOY1" | "JOY2", ..] => return Err(needs_seconds(inside)),
        _ => {
            let key = key(inside, keys)?;
            let interrupts = keys.iter().any(|named| named.interrupts && named.key() == key);
            return Ok(if interrupts { Step::Timed(Gesture::Hold(key), TAP) } else { Step::Press(key) });
        }
    };
    let seconds = time.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    Ok(Step::Timed(gesture, seconds.ok_or_else(|| needs_seconds(inside))?))
}

fn needs_seconds(step: &str) -> Error {
    Error::refused(format!("{{{step}}} must end in a number of seconds, as in {{HOLD LEFT 0.5}}"))
}

fn key(name: &str, keys: &[NamedKey]) -> Result<Key> {
    let after = |prefix: &str| name.strip_prefix(prefix)?.parse::<char>().ok();
    let interrupting = |nth| keys.iter().filter(|key| key.interrupts).nth(nth).map(NamedKey::key);
    let by_alias = || match name {
        "SPACE" => Some(Key::Char(' ')),
        "RETURN" => Some(Key::ENTER),
        "BREAK" => interrupting(0),
        "RESET" => interrupting(1),
        _ => (after("").map(Key::Char))
            .or(after("SHIFT-").map(Key::Shift))
            .or(after("CTRL-").map(Key::Control))
            .or(after("ALT-").map(Key::Alternate)),
    };
    keys.iter().find(|key| key.name == name).map(NamedKey::key).or_else(by_alias).ok_or_else(|| {
        let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
        Error::refused(format!("this machine has no key {{{name}}}; it has {}", names.join(", ")))
    })
}

fn stick(switches: &[&str]) -> Result<Stick> {
    switches.iter().try_fold(Stick::CENTRED, |stick, &name| {
        let (_, switch) = SWITCHES.iter().find(|switch| switch.0 == name).ok_or_else(|| {
            Error::refused(format!("a joystick has UP, DOWN, LEFT, RIGHT and FIRE, but no {name}"))
        })?;
        Ok(stick | *switch)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: &[NamedKey] = &[NamedKey::new("ENTER", "", ""), NamedKey::new("STOP", "", "").interrupting()];

    #[test]
    fn every_kind_of_step_is_read() {
        let script = Script::parse("a{{{enter}{CTRL-c}{BREAK}{HOLD SPACE 2}{JOY2 UP FIRE .5}\r\n", KEYS);
        let wanted = [
            Step::Press(Key::Char('a')),
            Step::Press(Key::Char('{')),
            Step::Press(Key::ENTER),
            Step::Press(Key::Control('C')),
            Step::Timed(Gesture::Hold(Key::Named("STOP")), TAP),
            Step::Timed(Gesture::Hold(Key::Char(' ')), 2.0),
            Step::Timed(Gesture::Joystick(1, Stick::UP | Stick::FIRE), 0.5),
            Step::Press(Key::ENTER),
        ];
        assert_eq!(script.unwrap().0, wanted);
    }

    #[test]
    fn keys_are_spelled_as_they_are_read() {
        let keys = [Key::Char(' '), Key::Char('{'), Key::Shift('A'), Key::Alternate('4'), Key::ENTER];
        let spelled: String = keys.iter().map(Key::to_string).collect();
        assert_eq!(Script::parse(&spelled, KEYS).unwrap(), Script::from_iter(keys));
        assert_eq!((Stick::FIRE | Stick::UP).to_string(), "UP FIRE");
    }

    #[test]
    fn a_mistake_is_named() {
        for (script, cause) in [
            ("{F9}", "no key {F9}"),
            ("{WAIT -1}", "seconds"),
            ("{JOY IN 1}", "no IN"),
            ("{UP", "never closed"),
        ] {
            assert!(Script::parse(script, KEYS).unwrap_err().to_string().contains(cause), "{script}");
        }
    }
}
