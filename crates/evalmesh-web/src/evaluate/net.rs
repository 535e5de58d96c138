//! Control points, as JavaScript gives them.

use alloc::format;
use alloc::vec::Vec;

use wasm_bindgen::JsError;

/// Points of three values in the form that `set_points` takes, which is homogeneous if there are weights.
///
/// JavaScript turns a hole in an array, or a word, into NaN, and too large a number into an infinite float.
pub fn weighted<'a>(
    points: &'a [f32],
    weights: &[f32],
    room: &'a mut Vec<f32>,
) -> Result<&'a [f32], JsError> {
    room.clear();
    for (&[x, y, z], &w) in points.as_chunks().0.iter().zip(weights) {
        room.extend_from_slice(&[x * w, y * w, z * w, w]);
    }
    let (values, size) = if weights.is_empty() { (points, 3) } else { (&room[..], 4) };
    // Without an early exit, this is done in vectors.
    if values.iter().fold(true, |all, value| all & (value.abs() <= f32::MAX)) {
        return Ok(values);
    }
    let index = values.iter().take_while(|value| value.is_finite()).count() / size;
    Err(JsError::new(&format!("control point {index} is not finite, or is too large for 32-bit floats")))
}
