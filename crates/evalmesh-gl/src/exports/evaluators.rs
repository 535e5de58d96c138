//! The calls that define maps and draw them.

use std::borrow::Cow;

use evalmesh::bezier::Real;
use evalmesh::gl::{is_capability, map_points};

use super::submit;
use crate::context::thread::with;
use crate::context::{Command, Map, Points};
use crate::enums::Enum;

/// As much of the program's memory as a map call reads.
///
/// # Safety
///
/// `points` must be null or hold the control points.
unsafe fn borrowed<'a, T: Real>(
    points: *const T,
    target: Enum,
    strides: [i32; 2],
    orders: [i32; 2],
) -> Cow<'a, [T]> {
    // SAFETY: the caller's.
    let read = (!points.is_null()).then_some(|len| unsafe { std::slice::from_raw_parts(points, len) });
    map_points(target, strides, orders, read).into()
}

macro_rules! in_precision {
    ($float:ty, $suffix:literal, $points:path) => {
        export! {
            ["glMap1", $suffix] (target: Enum, u1: $float, u2: $float, stride: i32, order: i32, points: *const $float)
            => |_| {
                let (domain, strides, orders) = ([u1.into(), u2.into(), 0., 1.], [stride; 2], [order, 1]);
                // SAFETY: the program's.
                let points = $points(unsafe { borrowed(points, target, strides, orders) });
                with(|context| context.submit_map(Map { surface: false, target, domain, strides, orders, points }))
            };

            ["glMap2", $suffix] (
                target: Enum, u1: $float, u2: $float, ustride: i32, uorder: i32,
                v1: $float, v2: $float, vstride: i32, vorder: i32, points: *const $float
            ) => |_| {
                let (domain, strides, orders) = ([u1, u2, v1, v2].map(f64::from), [ustride, vstride], [uorder, vorder]);
                // SAFETY: the program's.
                let points = $points(unsafe { borrowed(points, target, strides, orders) });
                with(|context| context.submit_map(Map { surface: true, target, domain, strides, orders, points }))
            };

            ["glMapGrid1", $suffix] (un: i32, u1: $float, u2: $float)
            => |_| submit(|| Command::Grid1(un, [u1, u2].map(f64::from)));

            ["glMapGrid2", $suffix] (un: i32, u1: $float, u2: $float, vn: i32, v1: $float, v2: $float)
            => |_| submit(|| Command::Grid2([un, vn], [u1, u2, v1, v2].map(f64::from)));

            ["glEvalCoord1", $suffix] (u: $float) => |_| submit(|| Command::Coord1(u.into()));
            ["glEvalCoord2", $suffix] (u: $float, v: $float) => |_| submit(|| Command::Coord2(u.into(), v.into()));

            ["glEvalCoord1", $suffix, "v"] (at: Option<&$float>)
            => |_| at.map_or(Some(()), |&u| submit(|| Command::Coord1(u.into())));

            ["glEvalCoord2", $suffix, "v"] (at: Option<&[$float; 2]>)
            => |_| at.map_or(Some(()), |&[u, v]| submit(|| Command::Coord2(u.into(), v.into())));
        }
    };
}

in_precision!(f32, "f", Points::Single);
in_precision!(f64, "d", Points::Double);

export! {
    ["glEvalPoint1"] (i: i32) => |_| submit(|| Command::Point1(i));
    ["glEvalPoint2"] (i: i32, j: i32) => |_| submit(|| Command::Point2(i, j));
    ["glEvalMesh1"] (mode: Enum, i1: i32, i2: i32) => |_| submit(|| Command::Mesh1(mode, [i1, i2]));
    ["glEvalMesh2"] (mode: Enum, i1: i32, i2: i32, j1: i32, j2: i32)
    => |_| submit(|| Command::Mesh2(mode, [i1, i2, j1, j2]));

    ["glEnable"] (flag: Enum), unless !is_capability(flag)
    => |_| is_capability(flag).then(|| submit(|| Command::Enable(flag)))?;

    ["glDisable"] (flag: Enum), unless !is_capability(flag)
    => |_| is_capability(flag).then(|| submit(|| Command::Disable(flag)))?;

    ["glPushAttrib"] (mask: Enum) => |_| submit(|| Command::PushAttrib(mask));
    ["glPopAttrib"] () => |_| submit(|| Command::PopAttrib);
}
