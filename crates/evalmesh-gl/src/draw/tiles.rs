//! A mesh as indexed arrays, a tile at a time: in bounded memory, with 16-bit indices, and in OpenGL's order.

use evalmesh::gl::{Buffers, GridMesh, Lattice, Mode, Topology};

use super::array::{Array, Loan};
use crate::enums::{Enum, UNSIGNED_SHORT};
use crate::host;

/// The most vertices in a tile. So few stay in the cache, and are never shared among threads.
const TILE: u64 = 65 * 65;

/// One pass over a mesh.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    Points,
    Quads,
    /// The lines along one axis.
    Lines(usize),
}

impl Sweep {
    /// The axis that it runs along, and how many vertices neighbouring tiles share along i and along j.
    fn course(self) -> (usize, [u64; 2]) {
        match self {
            Self::Points => (0, [0, 0]),
            Self::Quads => (0, [1, 1]),
            Self::Lines(0) => (0, [1, 0]),
            Self::Lines(_) => (1, [0, 1]),
        }
    }
}

#[derive(Default)]
pub struct Tiles {
    /// Positions, then normals.
    triples: [Vec<[f32; 3]>; 2],
    /// Homogeneous positions, colours, then texture coordinates.
    quadruples: [Vec<[f32; 4]>; 3],
    color_indices: Vec<[f32; 1]>,
    /// The last tile's lattice and its indices, as the next is likely to be the same.
    lattice: Option<Lattice>,
    wide: Vec<u32>,
    indices: Vec<u16>,
}

impl Tiles {
    pub fn draw(&mut self, mesh: &mut GridMesh<'_>, loan: &Loan) {
        let sweeps: &[Sweep] = match mesh.mode() {
            Mode::Point => &[Sweep::Points],
            Mode::Fill => &[Sweep::Quads],
            Mode::Line => &[Sweep::Lines(0), Sweep::Lines(1)],
        };
        let whole = mesh.shape();
        if whole[0].saturating_mul(whole[1]) <= TILE {
            return self.draw_tile(mesh, None, loan);
        }
        for &sweep in sweeps {
            let (along, overlap) = sweep.course();
            let (across, least) = (1 - along, overlap[1 - along] + 1);
            // A tile holds whole strips, or else part of one.
            let length = whole[along].min(TILE / least);
            let breadth = if length < whole[along] { least } else { TILE / length };
            for row in cuts(whole[across], breadth, overlap[across]) {
                for run in cuts(whole[along], length, overlap[along]) {
                    let [i, j] = if along == 0 { [run, row] } else { [row, run] };
                    self.draw_tile(&mut mesh.part([i.0, j.0], [i.1, j.1]), Some(sweep), loan);
                }
            }
        }
    }

    /// Draws a tile: all of it, or what belongs to one sweep.
    fn draw_tile(&mut self, tile: &mut GridMesh<'_>, sweep: Option<Sweep>, loan: &Loan) {
        let [m, n] = tile.shape().map(|len| len as usize);
        let topology = self.set_lattice(Lattice { mode: tile.mode(), shape: [m as u32, n as u32] }) as Enum;
        let indices = match sweep {
            Some(Sweep::Lines(0)) => &self.indices[..2 * (m - 1) * n],
            Some(Sweep::Lines(_)) => &self.indices[2 * (m - 1) * n..],
            _ => &self.indices[..],
        };
        if indices.is_empty() {
            return;
        }

        let (evaluated, rational, len) =
            (tile.evaluated(), tile.is_rational(), m * n + GridMesh::<f32>::SPARE);
        let ([position, normal], [homogeneous, color, texture]) = (&mut self.triples, &mut self.quadruples);
        let (position, homogeneous) = (room(position, !rational, len), room(homogeneous, rational, len));
        let (normal, color) = (room(normal, evaluated.normal, len), room(color, evaluated.color, len));
        let texture = room(texture, evaluated.texture, len);
        let embedded = matches!(loan, Loan::Noted(_));
        let index = room(&mut self.color_indices, evaluated.index && !embedded, len);
        tile.fill(Buffers { position, homogeneous, normal, color, texture, index: index.as_flattened_mut() });

        // SAFETY: every enabled array is supplied afresh, and holds all the vertices that the indices name.
        unsafe {
            loan.supply(Array::Vertex, position);
            loan.supply(Array::Vertex, homogeneous);
            loan.supply(Array::Normal, normal);
            loan.supply(Array::Color, color);
            loan.supply(Array::Texture, texture);
            loan.supply(Array::Index, index);
            let (count, first) = (indices.len() as i32, indices.as_ptr().cast());
            match embedded {
                true => host::draw_elements(topology, count, UNSIGNED_SHORT, first),
                false => {
                    host::draw_range_elements(topology, 0, (m * n - 1) as u32, count, UNSIGNED_SHORT, first)
                }
            }
        }
    }

    fn set_lattice(&mut self, lattice: Lattice) -> Topology {
        let (topology, count) = lattice.measure();
        if self.lattice.replace(lattice) != Some(lattice) {
            self.wide.resize(count as usize, 0);
            lattice.write(0, &mut self.wide);
            self.indices.clear();
            self.indices.extend(self.wide.iter().map(|&index| index as u16));
        }
        topology
    }
}

/// Cuts `len` vertices into runs of at most `most`, as their starts and lengths.
fn cuts(len: u64, most: u64, overlap: u64) -> impl Iterator<Item = (u64, u64)> {
    let step = (most - overlap).max(1) as usize;
    (0..len - overlap).step_by(step).map(move |start| (start, most.min(len - start)))
}

fn room<const N: usize>(values: &mut Vec<[f32; N]>, wanted: bool, len: usize) -> &mut [[f32; N]] {
    let len = if wanted { len } else { 0 };
    if values.len() < len {
        values.resize(len, [0.; N]);
    }
    &mut values[..len]
}
