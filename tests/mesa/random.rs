//! Random calls, about one in eight of them faulty.
//!
//! They keep clear of what docs/opengl.md lists as different: no order is between Mesa's limit and ours, no size
//! is negative, and grids have steps that Mesa can add up exactly. No vertex comes outside `Begin` and `End`,
//! which is undefined and can make Mesa lose the next mesh.

use evalmesh::gl::*;
use fastrand::Rng;

use crate::call::{Call, GridAxis, MapAxis, Type};

/// Enums that no evaluator call takes, and that mean nothing else to `glEnable` or `glGet`.
const NONSENSE: [Enum; 4] = [MAP1_COLOR_4 - 1, MAP1_VERTEX_4 + 1, MAP2_VERTEX_4 + 1, 0x1234];

const MASKS: [Enum; 6] = [ENABLE_BIT, EVAL_BIT, CURRENT_BIT, TEXTURE_BIT, ALL_ATTRIB_BITS, 0];

pub struct Random {
    rng: Rng,
    /// What every push saves. Mesa loses track of changes made under a push that saves less than an outer one.
    mask: Enum,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), mask: MASKS[seed as usize % MASKS.len()] }
    }

    pub fn one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    fn pick<V, const N: usize>(&mut self, choices: [V; N]) -> V {
        self.rng.choice(choices).unwrap()
    }

    /// `good`, or once in `n` times one of `bad`.
    fn mostly<V, const N: usize>(&mut self, n: u32, good: V, bad: [V; N]) -> V {
        if self.one_in(n) { self.pick(bad) } else { good }
    }

    fn values<const N: usize>(&mut self) -> [f32; N] {
        std::array::from_fn(|_| 4. * self.rng.f32() - 2.)
    }

    fn real_type(&mut self) -> Type {
        self.pick([Type::Float, Type::Double])
    }

    fn query_type(&mut self) -> Type {
        self.pick([Type::Float, Type::Double, Type::Integer])
    }

    fn axes<V>(&mut self, axis: impl Fn(&mut Self) -> V) -> Vec<V> {
        (0..self.pick([1, 2, 2])).map(|_| axis(self)).collect()
    }

    fn target(&mut self, axes: usize) -> Enum {
        let place = if self.one_in(3) { self.rng.u32(7..9) } else { self.rng.u32(..9) };
        let target = [MAP1_COLOR_4, MAP2_COLOR_4][axes - 1] + place;
        self.mostly(16, target, NONSENSE)
    }

    fn any_target(&mut self) -> Enum {
        let axes = self.rng.usize(1..=2);
        self.target(axes)
    }

    fn capability(&mut self) -> Enum {
        if self.one_in(8) { AUTO_NORMAL } else { self.any_target() }
    }

    fn map(&mut self) -> Call {
        // Some definitions have several faults, to show which is reported.
        let rarity = self.pick([3, 100, 100, 100]);
        let mut axes = self.axes(|this| {
            let ends = this.pick([[0., 1.], [0., 1.], [1., 0.], [-0.25, 1.5], [1.25, -0.125], [0., 41.]]);
            let highest = this.pick([4, 4, 4, 8, 8, 30]);
            let (order, stride) = (this.rng.i32(1..=highest), this.rng.i32(4..12));
            MapAxis {
                ends: this.mostly(2 * rarity, ends, [[0.5, 0.5], [0., -0.]]),
                order: this.mostly(2 * rarity, order, [0, -1, 65]),
                stride: this.mostly(rarity.min(10), stride, [-4, 0, 1, 2, 3, 3]),
            }
        });
        // Rows that overlap make a poor surface, so mostly they do not.
        if axes.len() == 2 && !self.one_in(4) {
            let outer = self.rng.usize(..2);
            axes[outer].stride = axes[1 - outer].stride * axes[1 - outer].order;
        }
        let dimension = self.mostly(rarity, axes.len(), [1, 2]);
        let reach: i32 = axes.iter().map(|axis| axis.order.max(0) * axis.stride.max(0)).sum();
        // Halves test the rounding of integer queries.
        let halves = self.one_in(8);
        let value = |[x]: [f32; 1]| if halves { (4. * x).round() / 2. } else { x };
        let points = (0..reach + 4).map(|_| value(self.values())).collect();
        Call::Map(self.real_type(), self.target(dimension), axes, points)
    }

    fn grid(&mut self) -> Call {
        let axes = self.axes(|this| {
            let (segments, step) = (this.rng.i32(1..=8), this.rng.i32(-4..=4) as f32 / 32.);
            let start = if step < 0. { this.pick([1., 1.125, 0.5]) } else { this.pick([0., -0.125, 0.5]) };
            let ends = [start, start + step * segments as f32];
            GridAxis { segments: this.mostly(12, segments, [0, -3]), ends }
        });
        Call::MapGrid(self.real_type(), axes)
    }

    fn current_value(&mut self) -> Call {
        let calls = [Call::Color(self.values()), Call::Normal(self.values()), Call::TexCoord(self.values())];
        self.pick(calls)
    }

    fn query(&mut self) -> Call {
        match self.rng.u8(..6) {
            0 => Call::IsEnabled(self.capability()),
            1 => Call::Get(self.query_type(), self.capability()),
            2 => Call::Get(self.query_type(), self.rng.u32(MAP1_GRID_DOMAIN..=MAP2_GRID_SEGMENTS)),
            _ => {
                let query = self.pick([COEFF, ORDER, DOMAIN]);
                let query = self.mostly(16, query, NONSENSE);
                let size = 4 * self.rng.i32(1..=12) - self.rng.i32(0..=1);
                let size = self.pick([None, Some(size), Some(i32::MAX)]);
                Call::GetMap(self.query_type(), self.any_target(), query, size)
            }
        }
    }

    /// A call that sets or reads state, and is an error between `Begin` and `End`.
    fn state_call(&mut self) -> Call {
        match self.rng.u8(..24) {
            0..7 => self.map(),
            7..9 => self.grid(),
            9..12 => Call::Enable(self.capability()),
            12..14 => Call::Disable(self.capability()),
            14..16 => Call::PushAttrib(self.mask),
            16 => Call::PopAttrib,
            _ => self.query(),
        }
    }

    /// A call that draws nothing.
    pub fn call(&mut self) -> Call {
        match self.rng.u8(..40) {
            0..3 => self.current_value(),
            3..5 => Call::ActiveTexture(self.mostly(6, 0, [1, 5])),
            5 => self.pick([Call::End, Call::Begin(0x1234)]),
            _ => self.state_call(),
        }
    }

    fn vertex(&mut self) -> Call {
        match self.rng.u8(..8) {
            0 => Call::Vertex(self.values()),
            1..3 => Call::EvalPoint(self.axes(|this| this.rng.i32(-1..=8))),
            _ => {
                Call::EvalCoord(self.real_type(), self.axes(|this| this.rng.i32(-512..=4608) as f32 / 4096.))
            }
        }
    }

    fn mesh(&mut self) -> (Topology, Call) {
        let ranges = self.axes(|this| {
            let first = this.rng.i32(-1..=2);
            [first, first + this.rng.i32(-1..=6)]
        });
        let good =
            self.pick([(Topology::Points, POINT), (Topology::Lines, LINE), (Topology::Triangles, FILL)]);
        let (topology, mode) = self.mostly(16, good, [(Topology::Lines, LINES)]);
        (topology, Call::EvalMesh(mode, ranges))
    }

    /// A mesh, or a primitive from `Begin` to `End`.
    pub fn drawing(&mut self) -> (Topology, Vec<Call>) {
        if self.rng.bool() {
            let (topology, mesh) = self.mesh();
            return (topology, vec![mesh]);
        }
        let primitive = self.rng.u32(POINTS..=POLYGON);
        let mut calls = vec![Call::Begin(primitive)];
        for _ in 0..self.rng.u8(..16) {
            calls.push(if self.one_in(6) { self.current_value() } else { self.vertex() });
        }
        // Mesa keeps only the first error until it is asked, so there is at most one.
        if self.one_in(4) {
            let misplaced = [self.state_call(), self.state_call(), self.mesh().1, Call::Begin(POINTS)];
            calls.insert(self.rng.usize(1..=calls.len()), self.pick(misplaced));
        }
        calls.push(Call::End);
        let topology = match primitive {
            POINTS => Topology::Points,
            LINES..=LINE_STRIP => Topology::Lines,
            _ => Topology::Triangles,
        };
        (topology, calls)
    }
}
