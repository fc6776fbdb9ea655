//! Matrices of reals, and their linear algebra.
//!
//! Sums and products are decimal. Elimination works in binary floats, takes what cancels to within rounding
//! for 0, and keeps 13 digits, so that a matrix of small integers gets exact results.

use super::error::{Error, Result, ensure};
use super::number::Real;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    pub rows: usize,
    pub columns: usize,
    /// Row after row.
    pub cells: Vec<Real>,
}

impl Matrix {
    /// The most rows or columns.
    pub const LARGEST: usize = 99;

    pub fn from_fn(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> Real) -> Result<Self> {
        Self::try_from_fn(rows, columns, |row, column| Ok(cell(row, column)))
    }

    pub fn try_from_fn(
        rows: usize,
        columns: usize,
        cell: impl Fn(usize, usize) -> Result<Real>,
    ) -> Result<Self> {
        ensure([rows, columns].iter().all(|size| (1..=Self::LARGEST).contains(size)), Error::InvalidDim)?;
        let cells = (0..rows * columns).map(|index| cell(index / columns, index % columns));
        Ok(Self { rows, columns, cells: cells.collect::<Result<_>>()? })
    }

    pub fn identity(size: usize) -> Result<Self> {
        Self::from_fn(size, size, |row, column| (row == column).into())
    }

    pub fn at(&self, row: usize, column: usize) -> Real {
        self.cells[row * self.columns + column]
    }

    pub fn map(&self, change: impl Fn(Real) -> Result<Real>) -> Result<Self> {
        Self::try_from_fn(self.rows, self.columns, |row, column| change(self.at(row, column)))
    }

    /// Pairs the cells of two matrices of one size.
    pub fn zip(&self, other: &Self, combine: impl Fn(Real, Real) -> Result<Real>) -> Result<Self> {
        ensure((self.rows, self.columns) == (other.rows, other.columns), Error::DimMismatch)?;
        Self::try_from_fn(self.rows, self.columns, |r, c| combine(self.at(r, c), other.at(r, c)))
    }

    /// Cut down or padded with zeros.
    pub fn resized(&self, rows: usize, columns: usize) -> Result<Self> {
        let kept = |r, c| if r < self.rows && c < self.columns { self.at(r, c) } else { Real::ZERO };
        Self::from_fn(rows, columns, kept)
    }

    pub fn transposed(&self) -> Result<Self> {
        Self::from_fn(self.columns, self.rows, |row, column| self.at(column, row))
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        ensure(self.columns == other.rows, Error::DimMismatch)?;
        Self::try_from_fn(self.rows, other.columns, |row, column| {
            (0..self.columns).try_fold(Real::ZERO, |sum, k| {
                Ok(sum.checked_add(self.at(row, k).checked_mul(other.at(k, column))?)?)
            })
        })
    }

    pub fn power(&self, exponent: u8) -> Result<Self> {
        ensure(self.rows == self.columns, Error::InvalidDim)?;
        let mut bits = (0..u8::BITS - exponent.leading_zeros()).rev();
        bits.try_fold(Self::identity(self.rows)?, |result, bit| {
            let squared = result.times(&result)?;
            if exponent >> bit & 1 == 1 { squared.times(self) } else { Ok(squared) }
        })
    }

    pub fn determinant(&self) -> Result<Real> {
        ensure(self.rows == self.columns, Error::InvalidDim)?;
        tidy(eliminate(&mut self.floats(), self.columns, Form::Echelon))
    }

    pub fn inverse(&self) -> Result<Self> {
        let size = self.rows;
        ensure(size == self.columns, Error::InvalidDim)?;
        let mut rows = self.floats();
        for (index, row) in rows.iter_mut().enumerate() {
            row.extend((0..size).map(|column| f64::from(column == index)));
        }
        ensure(eliminate(&mut rows, size, Form::Reduced) != 0.0, Error::SingularMatrix)?;
        Self::try_from_fn(size, size, |row, column| tidy(rows[row][size + column]))
    }

    pub fn echelon(&self, form: Form) -> Result<Self> {
        ensure(self.rows <= self.columns, Error::InvalidDim)?;
        let mut rows = self.floats();
        eliminate(&mut rows, self.columns, form);
        Self::try_from_fn(self.rows, self.columns, |row, column| tidy(rows[row][column]))
    }

    fn floats(&self) -> Vec<Vec<f64>> {
        self.cells.chunks(self.columns).map(|row| row.iter().map(|cell| cell.to_f64()).collect()).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Zeros below each leading 1.
    Echelon,
    /// Zeros above them too.
    Reduced,
}

fn tidy(value: f64) -> Result<Real> {
    Ok(Real::from_f64(value)?.round_significant(13))
}

/// Gaussian elimination on the first `columns` columns. Gives their determinant, if they are square.
fn eliminate(rows: &mut [Vec<f64>], columns: usize, form: Form) -> f64 {
    let (mut top, mut determinant) = (0, 1.0);
    for column in 0..columns {
        let size = |row: usize| rows[row][column].abs();
        let largest = (top..rows.len()).rev().max_by(|&a, &b| size(a).total_cmp(&size(b)));
        let Some(largest) = largest.filter(|&row| size(row) != 0.0) else {
            determinant = 0.0;
            continue;
        };
        rows.swap(top, largest);
        let pivot = rows[top][column];
        determinant *= if largest == top { pivot } else { -pivot };
        rows[top].iter_mut().for_each(|cell| *cell /= pivot);

        let leading = rows[top].clone();
        let first = if form == Form::Reduced { 0 } else { top };
        for (_, row) in rows.iter_mut().enumerate().skip(first).filter(|&(index, _)| index != top) {
            let factor = row[column];
            for (cell, above) in row.iter_mut().zip(&leading) {
                let difference = *cell - factor * above;
                *cell = if difference.abs() < 1e-13 * cell.abs() { 0.0 } else { difference };
            }
        }
        top += 1;
    }
    determinant
}
