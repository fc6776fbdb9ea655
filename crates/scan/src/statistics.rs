//! Robust statistics, as every measure of a page has outliers.

/// The value that `share` of the values lie below.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let index = ((values.len() as f32 * share) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(index, f32::total_cmp).1)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}

/// The item with the highest score; the first of equals.
pub fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, item)| item)
}

/// How many times the larger is the smaller.
pub fn ratio(a: f32, b: f32) -> f32 {
    a.max(b) / a.min(b)
}

/// The Theil–Sen slope of points in rising order of `x`, from pairs that lie half of them apart.
pub fn slope(points: &[[f32; 2]]) -> f32 {
    let pairs = points.iter().zip(&points[points.len().div_ceil(2)..]);
    median(pairs.filter(|(a, b)| b[0] > a[0]).map(|(a, b)| (b[1] - a[1]) / (b[0] - a[0]))).unwrap_or(0.0)
}

/// A smooth curve through points in rising order of `x`, as a knot to each dozen. Points that span less than `level`
/// tell no slope.
pub fn curve(points: &[[f32; 2]], level: f32) -> Vec<[f32; 2]> {
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return Vec::new() };
    let slope = if last[0] - first[0] < level { 0.0 } else { slope(points) };
    let knot = |points: &[[f32; 2]], x: f32| {
        [x, median(points.iter().map(|point| point[1] + slope * (x - point[0]))).unwrap_or(first[1])]
    };
    if points.len() < 24 {
        return vec![knot(points, first[0]), knot(points, last[0] + 1.0)];
    }
    let parts = points.len() / 12;
    let part = |index: usize| &points[index * points.len() / parts..(index + 1) * points.len() / parts];
    (0..parts).map(part).map(|part| knot(part, part[part.len() / 2][0])).collect()
}

/// The `y` of a curve at `x`. It goes on straight beyond its knots.
pub fn along_curve(knots: &[[f32; 2]], x: f32) -> f32 {
    if let [[_, y]] = *knots {
        return y;
    }
    let next = knots.partition_point(|knot| knot[0] < x).clamp(1, knots.len() - 1);
    let ([x0, y0], [x1, y1]) = (knots[next - 1], knots[next]);
    y0 + (y1 - y0) * (x - x0) / (x1 - x0).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_ignores_outliers() {
        let point =
            |x: u8| [f32::from(x), 2.0 + f32::from(x) / 2.0 + if x.is_multiple_of(5) { 9.0 } else { 0.0 }];
        let knots = curve(&Vec::from_iter((0..40).map(point)), 8.0);
        assert_eq!(knots, [[6.0, 5.0], [19.0, 11.5], [33.0, 18.5]]);
    }
}
