//! Arithmetic on points and vectors in space, and in (u, v).

pub type Vector = [f64; 3];
pub type Uv = [f64; 2];

/// As `from_fn`, which the compiler does not always inline.
#[inline(always)]
pub fn each<T: Copy, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut values = [value(0); N];
    let mut k = 1;
    while k < N {
        values[k] = value(k);
        k += 1;
    }
    values
}

#[inline(always)]
pub fn add<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    each(|c| a[c] + b[c])
}

#[inline(always)]
pub fn sub<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    each(|c| a[c] - b[c])
}

#[inline(always)]
pub fn scale<const N: usize>(a: [f64; N], factor: f64) -> [f64; N] {
    each(|c| a[c] * factor)
}

#[inline(always)]
pub fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    (1..N).fold(a[0] * b[0], |sum, c| sum + a[c] * b[c])
}

/// The square of the length.
#[inline(always)]
pub fn square<const N: usize>(a: [f64; N]) -> f64 {
    dot(a, a)
}

#[inline(always)]
pub fn length<const N: usize>(a: [f64; N]) -> f64 {
    dot(a, a).sqrt()
}

/// The point that is a share `t` of the way from `a` to `b`.
#[inline(always)]
pub fn between<const N: usize>(a: [f64; N], b: [f64; N], t: f64) -> [f64; N] {
    add(a, scale(sub(b, a), t))
}

#[inline(always)]
pub fn lerp(a: f64, b: f64, t: f64) -> f64 {
    a + (b - a) * t
}

/// The share of the way along a segment at which it is nearest to a point.
#[inline(always)]
pub fn foot<const N: usize>(point: [f64; N], [a, b]: [[f64; N]; 2]) -> f64 {
    let chord = sub(b, a);
    smaller(1., larger(0., dot(sub(point, a), chord) / dot(chord, chord)))
}

/// The square of the distance from a point to a segment.
#[inline(always)]
pub fn stray_squared<const N: usize>(point: [f64; N], [a, b]: [[f64; N]; 2]) -> f64 {
    let offset = sub(sub(point, a), scale(sub(b, a), foot(point, [a, b])));
    dot(offset, offset)
}

/// Twice the area of a triangle, which is negative if it runs clockwise.
#[inline(always)]
pub fn turn(a: Uv, b: Uv, c: Uv) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

#[inline(always)]
pub fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The largest magnitude of a component: a length that neither overflows nor underflows.
#[inline(always)]
pub fn peak<const N: usize>(a: [f64; N]) -> f64 {
    (1..N).fold(a[0].abs(), |peak, c| larger(peak, a[c].abs()))
}

#[inline(always)]
pub fn near<const N: usize>(a: [f64; N], b: [f64; N], tolerance: f64) -> bool {
    peak(sub(a, b)) <= tolerance
}

/// The direction of a vector of any finite length, unless it is zero.
#[inline(always)]
pub fn unit(a: Vector) -> Option<Vector> {
    let peak = peak(a);
    let a = a.map(|x| x / peak);
    let length = dot(a, a).sqrt();
    (peak > 0.).then(|| a.map(|x| x / length))
}

/// The least and the greatest coordinates.
pub fn bounds<const N: usize>(points: impl IntoIterator<Item = [f64; N]>) -> [[f64; N]; 2] {
    points.into_iter().fold([[f64::INFINITY; N], [f64::NEG_INFINITY; N]], |[low, high], point| {
        [each(|c| smaller(low[c], point[c])), each(|c| larger(high[c], point[c]))]
    })
}

/// One instruction, unlike `f64::max`, which takes care over NaN. This gives `a` if either is NaN.
#[inline(always)]
pub fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

#[inline(always)]
pub fn smaller(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

/// The angle between two unit vectors, to within 3%.
#[inline(always)]
pub fn angle(a: Vector, b: Vector) -> f64 {
    let squared = dot(sub(a, b), sub(a, b));
    squared.sqrt() * (1. + squared * (1. / 24. + squared * squared / 160.))
}
