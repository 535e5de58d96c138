//! A control net moved and scaled to about unit size, which changes none of its normals.

use fearless_simd::prelude::*;

use crate::bezier::Real;
use crate::bezier::map::Map;

/// A view of a map's control points in which no product overflows, and no offset swamps a difference.
pub struct Framed<'a, T: Real, S: Simd> {
    simd: S,
    points: &'a [[T; 4]],
    /// Powers of two that bring the coordinates, and the weights, near 1.
    scale: T::Quad<S>,
    /// For a rational net, the point that then becomes the origin, and a further power of two for the coordinates.
    /// A polynomial net needs neither, as only its differences are used.
    centring: Option<(T::Quad<S>, T::Quad<S>)>,
    /// The longest difference along each axis.
    pub reach: [T; 2],
}

impl<'a, T: Real, S: Simd> Framed<'a, T, S> {
    #[inline(always)]
    pub fn new(simd: S, map: &'a Map<T>) -> Self {
        let spatial = T::ONE / spatial_peak(map.peaks[0]).binade();
        let scale = T::Quad::load_array(simd, [spatial, spatial, spatial, T::ONE / map.peaks[0][3].binade()]);
        // A difference may have overflowed, but once scaled it is at most 4.
        let reach = [1, 2].map(|net| (spatial_peak(map.peaks[net]) * spatial).smaller(T::of(4.)));
        let mut net = Self { simd, points: map.points(), scale, centring: None, reach };
        if map.kind.rational {
            net.centre(map);
        }
        net
    }

    /// Centres the net on its heaviest point.
    #[inline(always)]
    fn centre(&mut self, map: &Map<T>) {
        let (simd, [u, v], len) = (self.simd, map.orders, self.points.len());
        let heaviest = self.points.iter().position(|point| point[3].magnitude() == map.peaks[0][3]);
        let [x, y, z, w] = self.scaled(heaviest.unwrap_or(0)).to_array();
        let centre = T::Quad::load_array(
            simd,
            if w == T::ZERO { [T::ZERO; 4] } else { [x / w, y / w, z / w, T::ZERO] },
        );
        self.centring = Some((centre, T::Quad::splat(simd, T::ONE)));

        let mut peaks = [T::Quad::splat(simd, T::ZERO); 3];
        for index in 0..len {
            peaks[0] = peaks[0].max(self.point(index).abs());
        }
        let zoom = T::ONE / spatial_peak(peaks[0].to_array()).binade();
        self.centring = Some((centre, T::Quad::load_array(simd, [zoom, zoom, zoom, T::ONE])));
        for index in 0..len - v {
            peaks[1] = peaks[1].max(self.step(index, v).abs());
        }
        for i in 0..u {
            for j in 0..v - 1 {
                peaks[2] = peaks[2].max(self.step(i * v + j, 1).abs());
            }
        }
        self.reach = [peaks[1].reduce_max(), peaks[2].reduce_max()];
    }

    #[inline(always)]
    fn scaled(&self, index: usize) -> T::Quad<S> {
        T::Quad::load_array(self.simd, self.points[index]) * self.scale
    }

    #[inline(always)]
    pub fn point(&self, index: usize) -> T::Quad<S> {
        let point = self.scaled(index);
        match self.centring {
            Some((centre, zoom)) => centre.mul_add(-point[3], point) * zoom,
            None => point,
        }
    }

    /// The magnitude of a point's weight, where the greatest is between 1 and 2.
    #[inline(always)]
    pub fn weight(&self, index: usize) -> T {
        if self.centring.is_some() { self.scaled(index)[3].magnitude() } else { T::ONE }
    }

    /// Point `index`, divided by its weight.
    #[inline(always)]
    pub fn plain(&self, index: usize) -> T::Quad<S> {
        let point = self.point(index);
        if self.centring.is_some() { point / point[3] } else { point }
    }

    /// Point `index`, still weighted, with the [`plain`](Self::plain) point `origin` moved to zero.
    #[inline(always)]
    pub fn seen_from(&self, origin: T::Quad<S>, index: usize) -> T::Quad<S> {
        let point = self.point(index);
        if self.centring.is_some() { origin.mul_add(-point[3], point) } else { point - origin }
    }

    /// The difference from point `index` to the one `next` places on.
    #[inline(always)]
    pub fn step(&self, index: usize, next: usize) -> T::Quad<S> {
        self.point(index + next) - self.point(index)
    }

    /// Whether all the points lie on one line, to within the rounding of their products. Then there is no area.
    #[inline(always)]
    pub fn is_straight(&self) -> bool {
        let origin = if self.centring.is_some() { T::Quad::splat(self.simd, T::ZERO) } else { self.point(0) };
        let turned = |[x, y, z, _]: [T; 4]| [y, z, x, T::ZERO];
        let mut line: Option<[T::Quad<S>; 2]> = None;
        // From the far corner, which rarely lies on a collapsed edge with the first.
        for index in (0..self.points.len()).rev() {
            let [x, y, z, _] = (self.point(index) - origin).to_array();
            let point = T::Quad::load_array(self.simd, [x, y, z, T::ZERO]);
            if let Some([line, turned_line]) = line {
                let a: T::Quad<S> = T::Quad::load_array(self.simd, turned(point.to_array())) * line;
                let b: T::Quad<S> = point * turned_line;
                if (a - b).abs().simd_gt((a.abs() + b.abs()) * T::EPSILON).any_true() {
                    return false;
                }
            } else if point.abs().reduce_max() > T::ZERO {
                let scaled = point / point.abs().reduce_max().binade();
                line = Some([scaled, T::Quad::load_array(self.simd, turned(scaled.to_array()))]);
            }
        }
        true
    }

    /// The magnitude that a point's rounding errors are in proportion to. Even one at the origin has those of
    /// the net that it came with.
    #[inline(always)]
    pub fn given_size(&self, index: usize) -> T {
        match self.centring {
            Some((_, zoom)) => T::of(2.) * self.scaled(index).abs().reduce_max() * zoom[0],
            None => T::of(2.),
        }
    }
}

#[inline(always)]
pub fn spatial_peak<T: Real>([x, y, z, _]: [T; 4]) -> T {
    x.larger(y).larger(z)
}
