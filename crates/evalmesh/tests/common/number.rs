use evalmesh::bezier::Real;

/// What the tests need of `f32` and `f64`.
pub trait Number: Real + Into<f64> {
    const EPS: f64;
    fn near(value: f64) -> Self;
}

impl Number for f32 {
    const EPS: f64 = f32::EPSILON as f64;
    fn near(value: f64) -> Self {
        value as f32
    }
}

impl Number for f64 {
    const EPS: f64 = f64::EPSILON;
    fn near(value: f64) -> Self {
        value
    }
}
