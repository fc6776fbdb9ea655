//! The stack of operands.
//!
//! A [`Value`] is four words. Building one in a temporary and then copying it, or calling its destructor only
//! to find a number, each cost more than the arithmetic of a whole statement. This stack does neither.

use std::ops::{Deref, DerefMut};

use super::value::Value;

#[derive(Clone, Debug, Default)]
pub struct Stack(Vec<Value>);

impl Stack {
    /// Makes room first, so that the value is built where it will lie.
    #[inline(always)]
    pub fn push(&mut self, make: impl FnOnce() -> Value) {
        self.0.extend(std::iter::once_with(make));
    }

    /// Puts one value in the place of all from `first` on.
    #[inline(always)]
    pub fn replace(&mut self, first: usize, make: impl FnOnce() -> Value) -> &Value {
        self.truncate(first);
        self.push(make);
        &self.0[first]
    }

    pub fn pop(&mut self) -> Option<Value> {
        self.0.pop()
    }

    #[inline(always)]
    pub fn truncate(&mut self, height: usize) {
        while self.0.len() > height {
            if self.0.last().is_some_and(Value::is_self_contained) {
                std::mem::forget(self.0.pop());
            } else {
                self.0.truncate(self.0.len() - 1);
            }
        }
    }
}

impl Deref for Stack {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl DerefMut for Stack {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Value] {
        &mut self.0
    }
}
