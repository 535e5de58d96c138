//! One `EvalMesh` call as a sink sees it, and its evaluation into arrays.

use alloc::vec::Vec;

use bytemuck::cast_slice_mut;

use super::eval::raw_normal;
use super::maps::{Active, AnyMap, Dimension, with_map};
use super::stream::Window;
use super::{Attributes, Mode, Vertex};
use crate::bezier::{Axis, Grid, MAX_LANES, Map, Parameters, Real, Spacing, Store, Stores, scatter};

/// A range of grid indices along one axis.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    spacing: Spacing,
    first: i32,
    /// Up to 2³², which is why it is not a `usize`.
    pub len: u64,
}

impl Steps {
    #[inline]
    pub fn new(spacing: Spacing, first: i32, last: i32) -> Self {
        Self { spacing, first, len: u64::try_from(i64::from(last) - i64::from(first) + 1).unwrap_or(0) }
    }

    /// The `len` steps from number `from` on.
    fn part(self, from: u64, len: u64) -> Self {
        Self { first: self.first.wrapping_add(from as i32), len, ..self }
    }

    #[inline]
    fn axis<T>(self) -> Axis<T> {
        Axis::Steps { spacing: self.spacing, first: self.first, len: self.len as usize }
    }
}

/// The vertices of one `EvalMesh` call, not yet evaluated. There is at least one.
pub struct GridMesh<'a, T = f32> {
    pub(super) dimension: Dimension,
    pub(super) mode: Mode,
    pub(super) steps: [Steps; 2],
    pub(super) maps: Active<'a>,
    pub(super) raw_normals: bool,
    pub(super) current: &'a Vertex<T>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) window: &'a mut Window<T>,
}

/// Memory for [`GridMesh::fill`], named after the fields of a [`Vertex`]. An empty slice is not wanted.
#[derive(Debug, Default)]
#[allow(missing_docs)]
pub struct Buffers<'a, T = f32> {
    pub position: &'a mut [[T; 3]],
    pub homogeneous: &'a mut [[T; 4]],
    pub normal: &'a mut [[T; 3]],
    pub color: &'a mut [[T; 4]],
    pub texture: &'a mut [[T; 4]],
    pub index: &'a mut [T],
}

impl<T: Real> GridMesh<'_, T> {
    /// How many entries past the last vertex [`fill`](Self::fill) can make use of.
    pub const SPARE: usize = MAX_LANES - 1;

    /// How the vertices are joined.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The number of vertices along i and along j, each up to 2³². From `EvalMesh1`, the second is 1.
    pub fn shape(&self) -> [u64; 2] {
        self.steps.map(|steps| steps.len)
    }

    /// Which attributes come from evaluation.
    pub fn evaluated(&self) -> Attributes {
        self.maps.attributes()
    }

    /// Whether the positions come from a `VERTEX_4` map. If not, w is 1 throughout.
    pub fn is_rational(&self) -> bool {
        with_map!(self.maps.vertex, map => map.kind.rational)
    }

    /// The current values, which the other attributes take.
    pub fn current(&self) -> &Vertex<T> {
        self.current
    }

    /// A rectangle of the mesh, of this `shape`, whose first vertex is `origin` steps from the mesh's own.
    ///
    /// # Panics
    ///
    /// If the rectangle is empty or reaches past the mesh.
    pub fn part(&mut self, origin: [u64; 2], shape: [u64; 2]) -> GridMesh<'_, T> {
        let steps = [0, 1].map(|side| {
            let room = self.steps[side].len.saturating_sub(origin[side]);
            assert!((1..=room).contains(&shape[side]), "the rectangle is not within the mesh");
            self.steps[side].part(origin[side], shape[side])
        });
        GridMesh { steps, scratch: self.scratch, window: self.window, ..*self }
    }

    /// Evaluates every vertex once. Counting from the start of each range, vertex (i, j) is entry
    /// `i * shape[1] + j`.
    ///
    /// A buffer may be longer than that, and the rest of it may be overwritten. With [`SPARE`](Self::SPARE) more
    /// entries in each, small meshes are faster.
    ///
    /// # Panics
    ///
    /// If a buffer is not empty, but shorter than the number of vertices.
    #[inline]
    pub fn fill(&mut self, buffers: Buffers<'_, T>) {
        let steps = self.steps;
        let Buffers { position, homogeneous, normal, color, texture, index } = buffers;
        let count = steps[0].len.saturating_mul(steps[1].len);
        let lengths =
            [position.len(), homogeneous.len(), normal.len(), color.len(), texture.len(), index.len()];
        assert!(lengths.iter().all(|&len| len == 0 || len as u64 >= count), "a buffer needs {count} entries");

        let (maps, current, rational) = (self.maps, self.current, self.is_rational());
        let mut job =
            Job { dimension: self.dimension, steps, raw_normals: self.raw_normals, scratch: self.scratch };
        let automatic = if maps.auto_normal { &mut *normal } else { &mut [] };
        if position.is_empty() {
            job.run(maps.vertex, 0, homogeneous, automatic);
        } else {
            job.run(maps.vertex, 0, position, automatic);
            if rational {
                job.run(maps.vertex, 0, homogeneous, &mut []);
            } else {
                homogeneous
                    .iter_mut()
                    .zip(position)
                    .for_each(|(into, &mut [x, y, z])| *into = [x, y, z, T::ONE]);
            }
        }
        if !maps.auto_normal {
            job.attribute(maps.normal, 1, normal, current.normal);
        }
        job.attribute(maps.color, 2, color, current.color);
        job.attribute(maps.texture, 3, texture, current.texture);
        job.attribute(maps.index, 4, index.as_chunks_mut().0, [current.index]);
    }
}

/// What a context keeps between meshes.
#[derive(Clone, Debug)]
pub(super) struct Scratch {
    single: Tables<f32>,
    double: Tables<f64>,
}

#[derive(Clone, Debug)]
struct Tables<T: Real> {
    /// One for each attribute, as their maps differ in order and domain.
    grids: [Grid<T>; 5],
    /// For results that cannot go straight to the sink's memory.
    staging: Vec<T>,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            single: Tables { grids: [const { Grid::empty() }; 5], staging: Vec::new() },
            double: Tables { grids: [const { Grid::empty() }; 5], staging: Vec::new() },
        }
    }
}

/// The most vertices staged at once.
const STAGED: u64 = 1 << 13;

struct Job<'a> {
    dimension: Dimension,
    steps: [Steps; 2],
    raw_normals: bool,
    scratch: &'a mut Scratch,
}

impl Job<'_> {
    #[inline]
    fn attribute<T: Real, const N: usize>(
        &mut self,
        map: Option<&AnyMap>,
        grid: usize,
        values: &mut [[T; N]],
        current: [T; N],
    ) {
        match map {
            Some(map) => self.run(map, grid, values, &mut []),
            None => values.fill(current),
        }
    }

    #[inline]
    fn run<T: Real, const N: usize>(
        &mut self,
        map: &AnyMap,
        grid: usize,
        values: &mut [[T; N]],
        normals: &mut [[T; 3]],
    ) {
        if values.is_empty() && normals.is_empty() {
            return;
        }
        // The kernel wants its stores equally long.
        let len = if values.is_empty() || normals.is_empty() {
            usize::MAX
        } else {
            values.len().min(normals.len())
        };
        let (values, normals) = (prefix(values, len), prefix(normals, len));
        let out = Out { values: values.as_flattened_mut(), width: N, normals: normals.as_flattened_mut() };
        let (request, raw) = ((self.dimension, self.steps), self.raw_normals && !out.normals.is_empty());
        match map {
            AnyMap::Single(map) => self.scratch.single.deliver(map, grid, request, raw, out),
            AnyMap::Double(_) if crate::COMPACT => unreachable!("none can be defined"),
            AnyMap::Double(map) => self.scratch.double.deliver(map, grid, request, raw, out),
        }
    }
}

/// Packed values and normals of one map. Either may be empty.
struct Out<'a, T> {
    values: &'a mut [T],
    width: usize,
    normals: &'a mut [T],
}

impl<M: Real> Tables<M> {
    /// Evaluates a map of precision `M` into memory of precision `T`.
    #[inline]
    fn deliver<T: Real>(
        &mut self,
        map: &Map<M>,
        grid: usize,
        (dimension, steps): (Dimension, [Steps; 2]),
        raw_normals: bool,
        Out { mut values, width, mut normals }: Out<'_, T>,
    ) {
        let grid = &mut self.grids[grid];
        if size_of::<M>() == size_of::<T>() && !raw_normals {
            let (position, normal) =
                (packed(cast_slice_mut(values), width), packed(cast_slice_mut(normals), 3));
            return evaluate(
                map,
                grid,
                dimension,
                steps,
                &mut Stores { position, normal, ..Stores::default() },
            );
        }
        for block in blocks(steps) {
            let count = (block[0].len * block[1].len) as usize;
            let values = values.split_off_mut(..count * width).unwrap_or_default();
            let normals = normals.split_off_mut(..count * 3).unwrap_or_default();
            self.staging.resize(self.staging.len().max(values.len() + 2 * normals.len()), M::ZERO);
            let (staged_values, rest) = self.staging.split_at_mut(values.len());
            let (first, second) = rest[..2 * normals.len()].split_at_mut(normals.len());

            let mut stores = Stores { position: packed(staged_values, width), ..Stores::default() };
            if raw_normals {
                (stores.du, stores.dv) = (packed(first, 3), packed(second, 3));
            } else {
                stores.normal = packed(first, 3);
            }
            evaluate(map, grid, dimension, block, &mut stores);
            if raw_normals {
                let tangents = first.as_chunks_mut().0.iter_mut().zip(second.as_chunks::<3>().0);
                tangents.for_each(|(du, dv)| *du = raw_normal(map, du, dv));
            }
            for (to, from) in [(values, staged_values), (normals, first)] {
                to.iter_mut().zip(from).for_each(|(to, from)| *to = T::of(from.wide()));
            }
        }
    }
}

/// Cuts a grid into runs of at most [`STAGED`] consecutive entries: whole rows, or else parts of one row.
fn blocks([u, v]: [Steps; 2]) -> impl Iterator<Item = [Steps; 2]> {
    let cut = |steps: Steps, most: u64| {
        (0..steps.len).step_by(most as usize).map(move |from| steps.part(from, most.min(steps.len - from)))
    };
    cut(u, (STAGED / v.len).max(1)).flat_map(move |rows| cut(v, STAGED).map(move |columns| [rows, columns]))
}

#[inline]
fn prefix<V>(values: &mut [V], most: usize) -> &mut [V] {
    let len = values.len().min(most);
    &mut values[..len]
}

#[inline]
fn packed<T>(values: &mut [T], width: usize) -> Store<'_, T> {
    if values.is_empty() { Store::Absent } else { Store::Packed { values, width } }
}

#[inline(always)]
fn evaluate<T: Real>(
    map: &Map<T>,
    grid: &mut Grid<T>,
    dimension: Dimension,
    [u, v]: [Steps; 2],
    stores: &mut Stores<'_, T>,
) {
    match dimension {
        Dimension::Curve => scatter(map, Parameters::Along(&u.axis()), stores),
        Dimension::Surface => {
            grid.set_axes(&[u.axis(), v.axis()]);
            grid.evaluate(1, |_| map, stores);
        }
    }
}
