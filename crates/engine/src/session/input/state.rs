//! A person's hands on the machine's keyboard and joysticks.
//!
//! While the program reads a joystick, the arrows are that joystick and Space is its button. While it reads two,
//! W, A, S, D and F are the other. A BASIC program may look only a few times a second, so a key that is let go
//! stays down for a moment, until the program has had a look.

use typein_machine::{Key, Keys, Stick, Ticks};

use super::{HostKey, Stroke};
use crate::Run;

/// A joystick or keyboard is in use for this long after it was read, in seconds.
const IN_USE: f64 = 2.0;
/// The shortest press, in seconds: time for any operating system to scan its keyboard twice.
const SHORTEST: f64 = 0.04;
/// How long a key waits to be seen: less than any machine waits before it repeats one.
const KEY_PATIENCE: f64 = 0.25;
const JOYSTICK_PATIENCE: f64 = 1.0;
/// Queued text is stuck if the program still passes it over after this long, or has not looked after this.
const PASSED_OVER: f64 = 0.5;
const UNREAD: f64 = 20.0;

#[derive(Default)]
pub struct InputState {
    /// How many steps of the script were left at the last frame, and when it last moved.
    backlog: usize,
    backlog_moved: Ticks,
    fingers: Vec<Finger>,
    pub swapped: bool,
    pub gamepads: [Stick; 2],
    pub paddle_buttons: [bool; 2],
}

/// One of the host's keys that is down, as far as the machine can tell.
struct Finger {
    id: u32,
    key: Option<Key>,
    /// The player, and the switch of their joystick.
    switch: Option<(usize, Stick)>,
    shifted: bool,
    since: Ticks,
    lifted: bool,
}

impl InputState {
    pub fn holds(&self, id: u32) -> bool {
        self.fingers.iter().any(|finger| finger.id == id && !finger.lifted)
    }

    /// Whether a key went down within the last `ticks`, and still is.
    pub fn is_tapping(&self, now: Ticks, ticks: Ticks) -> bool {
        self.fingers.iter().any(|finger| now < finger.since + ticks)
    }

    pub fn joysticks_in_use(&self, run: &Run) -> usize {
        (0..2).filter(|&port| is_recent(run, run.io.keys.joystick_read(port))).count()
    }

    /// Whether typed text may go to the back of the script, and be read in good time.
    pub fn can_queue(&self, run: &Run) -> bool {
        let after = |seconds| self.backlog_moved + run.machine.clock().ticks(seconds);
        let is_passed_over = run.io.keys.keyboard_read() > Some(after(PASSED_OVER));
        let is_stuck = self.backlog > 0 && (is_passed_over || run.machine.now() > after(UNREAD));
        !is_stuck && self.joysticks_in_use(run) == 0
    }

    /// Puts a finger on the host's key that is `key` on the machine, and perhaps a joystick's switch.
    pub fn strike(&mut self, id: u32, stroke: Stroke, key: Option<Key>, run: &mut Run) {
        let joysticks = self.joysticks_in_use(run);
        let switch = switch(stroke.key).filter(|&(player, _)| player == 0 || joysticks == 2);
        let may_be_typing =
            matches!(stroke.key, HostKey::Char(_)) && is_recent(run, run.io.keys.keyboard_read());
        let key = key.filter(|_| switch.is_none() || joysticks == 0 || may_be_typing);
        let since = run.machine.now();
        self.put_down(Finger { id, key, switch, shifted: stroke.shift, since, lifted: false }, run);
    }

    pub fn press(&mut self, id: u32, key: Key, run: &mut Run) {
        let since = run.machine.now();
        self.put_down(Finger { id, key: Some(key), switch: None, shifted: false, since, lifted: false }, run);
    }

    /// A terminal names a key by its character, which changes if Shift is let go first. An unknown key
    /// therefore stands for those that went down with Shift.
    pub fn lift(&mut self, id: u32) {
        let is_known = self.holds(id);
        for finger in &mut self.fingers {
            finger.lifted |= if is_known { finger.id == id } else { finger.shifted };
        }
    }

    pub fn lift_all(&mut self, keys: &mut Keys) {
        self.fingers.clear();
        keys.release_all();
    }

    /// Brings the machine's keys and joysticks up to date, before a frame.
    pub fn settle(&mut self, run: &mut Run) {
        let ports = self.ports(run);
        let (now, clock) = (run.machine.now(), run.machine.clock());
        let joysticks = self.joysticks_in_use(run);
        let keys = &mut run.io.keys;
        if keys.queued() < self.backlog || self.backlog == 0 {
            self.backlog_moved = now;
        }
        self.backlog = keys.queued();
        self.fingers.retain_mut(|finger| {
            let age = clock.seconds(now.saturating_sub(finger.since));
            let has_served = |read: Option<Ticks>, patience: f64| {
                finger.lifted && (age >= patience || age >= SHORTEST && read > Some(finger.since))
            };
            let key_served = has_served(keys.keyboard_read(), KEY_PATIENCE);
            let switch_served = match finger.switch {
                Some((player, _)) if joysticks > 0 => {
                    has_served(keys.joystick_read(ports[player]), JOYSTICK_PATIENCE)
                }
                _ => finger.lifted,
            };
            finger.key.take_if(|_| key_served).into_iter().for_each(|key| keys.release(key));
            finger.switch.take_if(|_| switch_served);
            !finger.lifted || finger.key.is_some() || finger.switch.is_some()
        });
        for (player, port) in ports.into_iter().enumerate() {
            keys.set_joystick(port, self.stick(player, joysticks > 0));
        }
    }

    fn put_down(&mut self, finger: Finger, run: &mut Run) {
        // A key that only lingers gives way to the next, unless one steers and the other fires.
        let fires = |finger: &Finger| finger.switch.map(|(player, switch)| (player, switch == Stick::FIRE));
        let gives_way = |old: &mut Finger| old.lifted && (old.key.is_some() || fires(old) == fires(&finger));
        for old in self.fingers.extract_if(.., gives_way) {
            old.key.into_iter().for_each(|key| run.io.keys.release(key));
        }
        finger.key.into_iter().for_each(|key| run.io.keys.press(key, finger.since));
        self.fingers.push(finger);
    }

    /// The port of each player. The first player gets the joystick that the program reads.
    fn ports(&self, run: &Run) -> [usize; 2] {
        let [first, second] = [0, 1].map(|port| is_recent(run, run.io.keys.joystick_read(port)));
        if (second && !first) != self.swapped { [1, 0] } else { [0, 1] }
    }

    fn stick(&self, player: usize, with_keys: bool) -> Stick {
        let fingers = self.fingers.iter().filter_map(|finger| finger.switch);
        let keys = fingers.filter(|&(whose, _)| with_keys && whose == player).map(|(_, switch)| switch);
        let buttons = [Stick::LEFT, Stick::RIGHT].into_iter().zip(self.paddle_buttons);
        let buttons = buttons.filter(|&(_, down)| down && player == 0).map(|(switch, _)| switch);
        keys.chain(buttons).fold(self.gamepads[player], close)
    }
}

/// Closes one more switch. A stick cannot lean both ways, so the later direction wins.
fn close(stick: Stick, switch: Stick) -> Stick {
    let axes = [Stick::UP | Stick::DOWN, Stick::LEFT | Stick::RIGHT];
    let axis = axes.into_iter().find(|axis| axis.has(switch)).unwrap_or_default();
    Stick(stick.0 & !axis.0) | switch
}

fn is_recent(run: &Run, read: Option<Ticks>) -> bool {
    read.is_some_and(|read| run.machine.now() < read + run.machine.clock().ticks(IN_USE))
}

fn switch(key: HostKey) -> Option<(usize, Stick)> {
    Some(match key.upper() {
        HostKey::Up => (0, Stick::UP),
        HostKey::Down => (0, Stick::DOWN),
        HostKey::Left => (0, Stick::LEFT),
        HostKey::Right => (0, Stick::RIGHT),
        HostKey::Char(' ') => (0, Stick::FIRE),
        HostKey::Char('W') => (1, Stick::UP),
        HostKey::Char('S') => (1, Stick::DOWN),
        HostKey::Char('A') => (1, Stick::LEFT),
        HostKey::Char('D') => (1, Stick::RIGHT),
        HostKey::Char('F') => (1, Stick::FIRE),
        _ => return None,
    })
}
