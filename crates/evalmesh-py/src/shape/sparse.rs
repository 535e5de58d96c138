//! A few points of a large spline, which need only the pieces that they lie in.
//!
//! The core cuts a spline into all its pieces at its first evaluation. That is put off until cutting them one at a
//! time has cost as much, so no sequence of calls takes more than twice as long as the better way would have.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use evalmesh::bezier::Real;
use evalmesh::nurbs::{Error, Knots};

use super::Member;

/// Cutting one piece alone takes as long as cutting this many together.
const ALONE: usize = 12;

/// How many more points may each have a piece cut for them.
pub struct Allowance(AtomicUsize);

impl Allowance {
    pub fn new<T: Real>(axes: &[Knots<T>]) -> Self {
        Self(AtomicUsize::new(axes.iter().map(Knots::pieces).product::<usize>() / ALONE))
    }

    /// Whether it covers so many. If not, all the pieces are about to be cut, and it ends.
    pub fn spend(&self, points: usize) -> bool {
        let less = |left: usize| (left > 0).then(|| left.saturating_sub(points));
        self.0.fetch_update(Relaxed, Relaxed, less).is_ok_and(|left| left >= points)
    }
}

/// The part of a member that gives the same bits at (u, v) as the whole does.
pub fn piece<T: Real, const N: usize>(member: &Member<T, N>, u: T, v: T) -> Result<Member<T, N>, Error> {
    let ends = |knots: &Knots<T>, at| [0, 1].map(|end| knots.breaks()[knots.piece_at(at) + end]);
    Ok(match member {
        Member::Spline(curve) => Member::Spline(curve.within(ends(curve.knots(), u))?),
        Member::Surface(surface) => {
            let [along_u, along_v] = surface.knots();
            Member::Surface(surface.within(ends(along_u, u), ends(along_v, v))?)
        }
        whole => whole.clone(),
    })
}
