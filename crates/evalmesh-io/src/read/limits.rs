//! The limits that all formats share.

use evalmesh::nurbs::{Curve, Knots};

use crate::{Error, ErrorKind};

/// The size of the largest file that is read: 1 GiB.
pub const MAX_INPUT_BYTES: u64 = 1 << 30;

/// The most faces and curves that one file may hold. A short line can stand for kilobytes of memory, so the
/// limit on bytes is not enough.
pub const MAX_ELEMENTS: usize = 2_000_000;

/// The most control points that the Bézier pieces of a file's splines may have between them. At a high degree there
/// are thousands for each one that is written.
pub const MAX_SPLINE_POINTS: usize = 1 << 26;

/// A name that many faces may each have a copy of is cut to this many characters.
pub const NAME_LENGTH: usize = 256;

pub fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes > MAX_INPUT_BYTES {
        let cause = format!("the input is larger than the limit of {} GiB", MAX_INPUT_BYTES >> 30);
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

pub fn check_elements(count: usize) -> Result<(), Error> {
    if count > MAX_ELEMENTS {
        let cause = format!("{count} patches and curves are more than the limit of {MAX_ELEMENTS}");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

/// The number of control points in the Bézier pieces of a spline with these axes.
pub fn spline_points<'a>(axes: impl IntoIterator<Item = &'a Knots<f64>>) -> usize {
    axes.into_iter().map(|knots| knots.pieces().saturating_mul(knots.order())).fold(1, usize::saturating_mul)
}

/// Even the least trim curve takes the memory of about this many points.
pub const TRIM_POINTS: usize = 32;

/// What a trim curve counts as.
pub fn trim_points(curve: &Curve<f64, 2>) -> usize {
    TRIM_POINTS + spline_points([curve.knots()])
}

/// How many more control points the Bézier pieces of a file's splines may have.
pub struct Room(Option<usize>);

impl Room {
    /// With `extra` beyond [`MAX_SPLINE_POINTS`].
    pub fn new(extra: usize) -> Self {
        Self(Some(MAX_SPLINE_POINTS.saturating_add(extra)))
    }

    /// Once it has failed, it always does.
    pub fn take(&mut self, points: usize) -> Result<(), Error> {
        self.0 = self.0.and_then(|left| left.checked_sub(points));
        self.0.map(drop).ok_or_else(|| {
            let cause =
                format!("the pieces of the file's splines have more than {MAX_SPLINE_POINTS} control points");
            Error::new(ErrorKind::TooLarge, cause)
        })
    }
}
