//! The little linear algebra that rating fits and tuning need.

use std::ops::{Index, IndexMut};

/// A square matrix.
#[derive(Clone)]
pub struct Matrix {
    size: usize,
    entries: Vec<f64>,
}

impl Matrix {
    pub fn filled(size: usize, value: f64) -> Self {
        Self { size, entries: vec![value; size * size] }
    }

    /// Adds `weight` times the outer product of (unit `a` − unit `b`) with itself.
    pub fn add_link(&mut self, a: usize, b: usize, weight: f64) {
        self[(a, a)] += weight;
        self[(b, b)] += weight;
        self[(a, b)] -= weight;
        self[(b, a)] -= weight;
    }

    pub fn add_everywhere(&mut self, value: f64) {
        for entry in &mut self.entries {
            *entry += value;
        }
    }

    /// These rows and columns only.
    pub fn among(&self, kept: &[usize]) -> Self {
        let entries = kept.iter().flat_map(|&row| kept.iter().map(move |&column| self[(row, column)]));
        Self { size: kept.len(), entries: entries.collect() }
    }

    /// vᵀMv
    pub fn quadratic(&self, vector: &[f64]) -> f64 {
        self.entries.chunks(self.size).zip(vector).map(|(row, factor)| factor * dot(row, vector)).sum()
    }

    /// The matrix must be symmetric and positive definite. Only its lower triangle is read.
    pub fn cholesky(mut self) -> Cholesky {
        for row in 0..self.size {
            for column in 0..=row {
                let rest = self[(row, column)] - dot(self.row(row, column), self.row(column, column));
                self[(row, column)] =
                    if row == column { rest.max(f64::MIN_POSITIVE).sqrt() } else { rest / self[(column, column)] };
            }
        }
        Cholesky(self)
    }

    /// The first `length` entries of a row.
    fn row(&self, row: usize, length: usize) -> &[f64] {
        &self.entries[row * self.size..][..length]
    }
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.entries[row * self.size + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.entries[row * self.size + column]
    }
}

/// The lower triangle L of LLᵀ.
pub struct Cholesky(Matrix);

impl Cholesky {
    /// The x for which Lx is this vector.
    pub fn solve_lower(&self, mut vector: Vec<f64>) -> Vec<f64> {
        let lower = &self.0;
        for row in 0..lower.size {
            vector[row] = (vector[row] - dot(lower.row(row, row), &vector)) / lower[(row, row)];
        }
        vector
    }

    /// L times this vector.
    pub fn times_lower(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.0.size).map(|row| dot(self.0.row(row, row + 1), vector)).collect()
    }

    /// The x for which LLᵀx is this vector: forward through L, then back through Lᵀ.
    pub fn solve(&self, vector: Vec<f64>) -> Vec<f64> {
        let lower = &self.0;
        let mut vector = self.solve_lower(vector);
        for row in (0..lower.size).rev() {
            vector[row] /= lower[(row, row)];
            let solved = vector[row];
            for (entry, factor) in vector.iter_mut().zip(lower.row(row, row)) {
                *entry -= factor * solved;
            }
        }
        vector
    }
}
