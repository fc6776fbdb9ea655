//! The time that the real machine takes, statement by statement.
//!
//! Reserved words and subprograms have their costs in their own tables, and what depends on values is charged
//! where it runs. Here is the rest: what the compiler charges for the other parts of a line, and the prescan.

use typein_machine::Ticks;

use super::Basic;
use crate::chips::FRAME;

/// How long something takes in TI BASIC and in Extended BASIC, in thousandths of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost(pub u32, pub u32);

impl Cost {
    pub const NONE: Self = Self(0, 0);

    pub const fn ticks(self, basic: Basic) -> Ticks {
        basic.pick(self.0, self.1) as Ticks * FRAME / 1000
    }

    pub const fn times(self, count: usize) -> Self {
        Self(self.0 * count as u32, self.1 * count as u32)
    }

    pub const fn half(self) -> Self {
        Self(self.0 / 2, self.1 / 2)
    }
}

pub const STATEMENT: Cost = Cost(20, 40);
pub const NAME: Cost = Cost(45, 55);
pub const NAME_CHARACTER: Cost = Cost(3, 3);
/// Names are searched for from the newest to the oldest. This is for each one passed over.
pub const NAME_PASSED: Cost = Cost(5, 5);
pub const SUBSCRIPT: Cost = Cost(40, 80);
pub const NUMBER: Cost = Cost(57, 70);
pub const DIGIT: Cost = Cost(8, 8);
pub const STRING: Cost = Cost(120, 80);
pub const STRING_CHARACTER: Cost = Cost(5, 0);
pub const STRING_ASSIGNMENT: Cost = Cost(480, 130);
pub const STRING_COMPARISON: Cost = Cost(520, 0);
pub const LINE_NUMBER: Cost = Cost(15, 20);
pub const FUNCTION: Cost = Cost(3250, 4200);
pub const SUBPROGRAM: Cost = Cost(0, 100);
pub const ARGUMENT: Cost = Cost(0, 60);
pub const PRESCAN_LINE: Cost = Cost(500, 20);
pub const PRESCAN_TOKEN: Cost = Cost(200, 20);
pub const PRESCAN_NAME: Cost = Cost(800, 620);
pub const PRESCAN_SYMBOL: Cost = Cost(1800, 1900);
pub const PRESCAN_CELL: Cost = Cost(44, 14);
