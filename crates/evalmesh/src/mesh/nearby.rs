//! Finding the points that lie near a segment, with a k-d tree.
//!
//! Most sets are small and are searched only a few times, so building must cost next to nothing. An R-tree's does not.

use super::vector::{add, bounds, each, larger, smaller, stray_squared, sub};

/// So many points are quicker to try than to sort.
const LEAF: usize = 16;

pub struct Nearby<T, const N: usize> {
    /// The first half of each run lies before the second, along the run's longest axis.
    items: Vec<([f64; N], T)>,
    /// For each run that is halved, that axis and the place of the cut. Its halves are runs `2k + 1` and `2k + 2`.
    cuts: Vec<(usize, f64)>,
}

/// The points within a margin of a segment.
struct Reach<const N: usize> {
    segment: [[f64; N]; 2],
    margin: f64,
    hull: [[f64; N]; 2],
    /// The share of the segment that a unit along each axis is.
    rates: [f64; N],
}

impl<T, const N: usize> Nearby<T, N> {
    pub fn new(mut items: Vec<([f64; N], T)>) -> Self {
        let mut cuts = vec![(0, 0.); items.len().div_ceil(LEAF).next_power_of_two() - 1];
        halve(&mut items, &mut cuts, 0);
        Self { items, cuts }
    }

    /// Visits the points that are within `margin` of a segment, which may have no length.
    pub fn along(&self, segment: [[f64; N]; 2], margin: f64, mut visit: impl FnMut([f64; N], &T)) {
        let [low, high] = bounds(segment);
        let hull = [sub(low, [margin; N]), add(high, [margin; N])];
        let reach = Reach { segment, margin, hull, rates: each(|c| 1. / (segment[1][c] - segment[0][c])) };
        self.search(&self.items, 0, &reach, [0., 1.], &mut visit);
    }

    /// Searches a run, of which only the stretch of the segment between two shares can be in reach.
    fn search(
        &self,
        mut items: &[([f64; N], T)],
        mut run: usize,
        reach: &Reach<N>,
        [mut from, to]: [f64; 2],
        visit: &mut impl FnMut([f64; N], &T),
    ) {
        let Reach { segment, margin, hull: [low, high], rates } = reach;
        while let Some(&(axis, cut)) = self.cuts.get(run) {
            let (first, second) = items.split_at(items.len() / 2);
            let [lower, upper] = [(first, 2 * run + 1), (second, 2 * run + 2)];
            (items, run) = if high[axis] < cut {
                lower
            } else if cut < low[axis] {
                upper
            } else {
                // The segment enters the margin of the cut from one half, and leaves it in the other.
                let (rate, offset) = (rates[axis], cut - segment[0][axis]);
                let [enters, leaves] = [-margin, *margin].map(|side| (offset + side * rate.signum()) * rate);
                let [before, after] = if rate > 0. { [lower, upper] } else { [upper, lower] };
                if from <= smaller(to, leaves) {
                    self.search(before.0, before.1, reach, [from, smaller(to, leaves)], visit);
                }
                from = larger(from, enters);
                if from > to {
                    return;
                }
                after
            };
        }
        for (point, item) in items {
            let is_in_hull = (0..N).fold(true, |all, c| all & (low[c] <= point[c]) & (point[c] <= high[c]));
            if is_in_hull && stray_squared(*point, *segment) <= margin * margin {
                visit(*point, item);
            }
        }
    }
}

fn halve<T, const N: usize>(items: &mut [([f64; N], T)], cuts: &mut [(usize, f64)], run: usize) {
    let Some(cut) = cuts.get_mut(run) else { return };
    let [low, high] = bounds(items.iter().map(|item| item.0));
    let extent = sub(high, low);
    let axis = (0..N).fold(0, |longest, c| if extent[c] > extent[longest] { c } else { longest });
    let middle = items.select_nth_unstable_by(items.len() / 2, |a, b| a.0[axis].total_cmp(&b.0[axis])).1;
    *cut = (axis, middle.0[axis]);
    let (first, second) = items.split_at_mut(items.len() / 2);
    halve(first, cuts, 2 * run + 1);
    halve(second, cuts, 2 * run + 2);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_trying_every_point_would() {
        let mut rng = fastrand::Rng::with_seed(1);
        // On a lattice, many points tie and many segments run along an axis.
        let mut point = || [(); 3].map(|()| f64::from(rng.u8(..6)));
        for count in [0, 1, 16, 17, 300] {
            let points = Vec::from_iter((0..count).map(|k| (point(), k)));
            let nearby = Nearby::new(points.clone());
            for margin in [1e-9, 0.7, 1.3].repeat(100) {
                let (segment, mut found) = ([point(), point()], Vec::new());
                nearby.along(segment, margin, |_, &k| found.push(k));
                found.sort_unstable();
                let near = points.iter().filter(|point| stray_squared(point.0, segment) <= margin * margin);
                assert_eq!(found, Vec::from_iter(near.map(|point| point.1)));
            }
        }
    }
}
