//! Making different shapes share their borders bit for bit, where rounding of ours has parted them.
//!
//! Two splines with one border cut it into pieces differently if it runs opposite ways, and a weighted point is a
//! rounded product. So the border points that are a rounding apart at the upload form a *joint*. In each update, the
//! first of them that is met sets the joint's place, and the others take it for as long as they stay that near.

use glam::{DVec3, Vec4};

use super::header::unit_scale;
use super::nets::Nets;

/// How many joints a point is tried against. More than that lie so near only where the floats have run out.
const LOOK_BACK: usize = 64;

#[derive(Debug, Default)]
pub struct Seams {
    /// Places in the shapes' nets, each with its joint, and where each shape's start.
    members: Vec<(usize, usize)>,
    starts: Vec<usize>,
    joints: Vec<Joint>,
    /// The joints that the update at hand has met, as they were before it.
    met: Vec<(usize, Joint)>,
}

#[derive(Clone, Copy, Debug)]
struct Joint {
    point: Vec4,
    tolerance: f32,
    /// The shape that set it.
    owner: usize,
    is_met: bool,
}

/// A border point, while joints are sought.
pub struct Candidate {
    /// How far it lies along a direction that no model favours.
    key: f64,
    place: usize,
    joint: Joint,
}

impl Joint {
    fn new(point: Vec4, tolerance: f32, owner: usize) -> Self {
        Self { point, tolerance, owner, is_met: false }
    }

    fn is_near(&self, point: Vec4, tolerance: f32) -> bool {
        (self.point - point).truncate().abs().max_element() <= tolerance
    }
}

impl Seams {
    /// The points on the border of shape number `shape`.
    pub fn candidates(shape: usize, nets: &Nets) -> impl Iterator<Item = Candidate> {
        let tolerance = nets.rounding().min(nets.least_real_step());
        nets.border().map(move |place| {
            let point = nets.points[place];
            let key = point.truncate().as_dvec3().dot(DVec3::new(0.2113, 0.3491, 0.4327));
            Candidate { key, place, joint: Joint::new(point, tolerance, shape) }
        })
    }

    pub fn new(mut candidates: Vec<Candidate>) -> Self {
        let bits = |candidate: &Candidate| candidate.joint.point.truncate().to_array().map(f32::to_bits);
        candidates.sort_unstable_by(|a, b| a.key.total_cmp(&b.key).then_with(|| bits(a).cmp(&bits(b))));
        let (mut keys, mut joints, mut members) = (Vec::new(), Vec::<Joint>::new(), Vec::new());
        // Points that are the same stay so, as they go to one joint together.
        for same in candidates.chunk_by(|a, b| bits(a) == bits(b)) {
            let Candidate { key, joint: first, .. } = same[0];
            let tolerance = same.iter().map(|candidate| candidate.joint.tolerance).fold(f32::MAX, f32::min);
            let recent =
                (0..joints.len()).rev().take(LOOK_BACK).take_while(|&k| key - keys[k] <= tolerance.into());
            let mut near =
                recent.filter(|&k| joints[k].is_near(first.point, tolerance.min(joints[k].tolerance)));
            let joint = near.next().unwrap_or(joints.len());
            if joint == joints.len() {
                keys.push(key);
                joints.push(Joint { tolerance, ..first });
            }
            members.extend(same.iter().map(|candidate| (candidate.joint.owner, candidate.place, joint)));
        }

        let mut shared = vec![false; joints.len()];
        members.iter().for_each(|&(shape, _, joint)| shared[joint] |= shape != joints[joint].owner);
        members.retain(|&(_, _, joint)| shared[joint]);
        members.sort_unstable();

        // The joints are numbered again in the order that an update meets them, which keeps them in the cache.
        let (mut seams, mut numbers) = (Self::default(), vec![None; joints.len()]);
        for (shape, place, joint) in members {
            let number = *numbers[joint].get_or_insert_with(|| {
                seams.joints.push(Joint { owner: shape, ..joints[joint] });
                seams.joints.len() - 1
            });
            seams.starts.resize(shape + 1, seams.members.len());
            seams.members.push((place, number));
        }
        seams.starts.push(seams.members.len());
        seams
    }

    /// Brings the border of shape number `shape` and its joints together.
    pub fn join(&mut self, shape: usize, nets: &mut Nets) {
        let Some(&[start, end]) = self.starts.get(shape..shape + 2) else { return };
        let tolerance = nets.rounding();
        for &(place, number) in &self.members[start..end] {
            let (joint, point) = (&mut self.joints[number], &mut nets.points[place]);
            if !joint.is_met {
                self.met.push((number, *joint));
                if joint.owner == shape || !joint.is_near(*point, joint.tolerance) {
                    *joint = Joint::new(*point, tolerance, shape);
                }
                joint.is_met = true;
            }
            if joint.is_near(*point, joint.tolerance) {
                // Each shape's weights were scaled by a power of two of its own.
                let weight = joint.point.w * unit_scale((1.5 * joint.point.w / point.w).into()) as f32;
                let is_same = (weight - point.w).abs() <= 4. * f32::EPSILON * point.w.abs();
                *point = joint.point.with_w(if is_same { weight } else { point.w });
            }
        }
    }

    /// Ends an update, and undoes it unless it is `kept`.
    pub fn finish(&mut self, kept: bool) {
        for (number, before) in self.met.drain(..) {
            self.joints[number] = if kept { Joint { is_met: false, ..self.joints[number] } } else { before };
        }
    }
}
