//! Figures that depend only on order.

/// Spearman's correlation, with tied values sharing their ranks. There is none if either figure never varies.
pub(crate) fn rank_correlation(points: &[(f64, f64)]) -> Option<f64> {
    let (xs, ys): (Vec<_>, Vec<_>) = points.iter().copied().unzip();
    let (xs, ys) = (centred_ranks(&xs), centred_ranks(&ys));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    Some(dot(&xs, &ys) / (dot(&xs, &xs) * dot(&ys, &ys)).sqrt()).filter(|it| it.is_finite())
}

fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank =
        |value: &f64| sorted.partition_point(|it| it < value) + sorted.partition_point(|it| it <= value);
    values.iter().map(|value| (rank(value) as f64 - values.len() as f64) / 2.0).collect()
}

/// The value that `share` of `values` lie below, between two of them if need be; 0 if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let place = share * values.len().saturating_sub(1) as f64;
    let at = |place: f64| values.get(place as usize).copied().unwrap_or_default();
    at(place) + (at(place.ceil()) - at(place)) * place.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn correlation_is_of_ranks_and_ties_share_theirs() {
        assert_eq!(rank_correlation(&[(1.0, 900.0), (2.0, 30.0), (50.0, 29.0)]), Some(-1.0));
        // Ranks 1.5, 1.5, 3 against 1, 2, 3.
        let tied = rank_correlation(&[(0.0, 1.0), (0.0, 2.0), (7.0, 3.0)]).unwrap();
        assert!((tied - 0.75_f64.sqrt()).abs() < 1e-12);
        assert_eq!(rank_correlation(&[(5.0, 1.0), (5.0, 2.0)]), None);
    }

    #[test]
    fn the_median_of_an_even_number_lies_between_two() {
        assert_eq!(quantile([9.0, 1.0, 4.0, 2.0], 0.5), 3.0);
    }
}
