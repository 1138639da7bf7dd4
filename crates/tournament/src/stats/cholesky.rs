//! Solving a symmetric, positive definite system.

/// The lower triangle `L` of a matrix `L Lᵀ`, row by row.
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Factors the matrix that has this lower triangle.
    pub(super) fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for place in 0..rows.len() {
            let (above, rest) = rows.split_at_mut(place);
            let row = &mut rest[0];
            forward(above, row);
            row[place] = (row[place] - dot(&row[..place], &row[..place])).max(f64::MIN_POSITIVE).sqrt();
        }
        Self(rows)
    }

    /// The vector that the matrix takes to `vector`.
    pub(super) fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        forward(&self.0, &mut vector);
        for (place, row) in self.0.iter().enumerate().rev() {
            let known = vector[place] / row[place];
            vector[place] = known;
            vector[..place].iter_mut().zip(row).for_each(|(value, factor)| *value -= factor * known);
        }
        vector
    }
}

fn forward(rows: &[Vec<f64>], vector: &mut [f64]) {
    for (place, row) in rows.iter().enumerate() {
        vector[place] = (vector[place] - dot(&row[..place], &vector[..place])) / row[place];
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_undoes_a_multiplication() {
        // The matrix times (1, -2, 3).
        let matrix = Cholesky::new(vec![vec![4.0], vec![2.0, 5.0], vec![-1.0, 1.0, 6.0]]);
        let solved = matrix.solve(vec![-3.0, -5.0, 15.0]);
        assert!(solved.iter().zip([1.0, -2.0, 3.0]).all(|(a, b)| (a - b).abs() < 1e-12), "{solved:?}");
    }
}
