//! GLU's curves and surfaces.

use evalmesh::gl::{self, CURRENT_BIT, LINE_STRIP, Primitive, TRIANGLES};
use evalmesh::glu::{Attributes, Callbacks, Tessellation};

use super::HostSink;
use super::array::{Array, Loan};
use crate::enums::*;
use crate::host;

impl HostSink {
    /// Draws on a desktop host, outside any primitive.
    pub fn draw_nurbs(&mut self, tessellation: &Tessellation, attributes: &Attributes<'_>) {
        let evaluated = gl::Attributes {
            normal: !attributes.normals.is_empty(),
            color: !attributes.colors.is_empty(),
            texture: !attributes.texture_coordinates.is_empty(),
            index: !attributes.color_indices.is_empty(),
        };
        let modes = tessellation.polygon_mode().map(|ours| (ours, host::integers(POLYGON_MODE)));
        let modes = modes.filter(|&(ours, theirs)| theirs != [ours; 2]);
        if let Some((ours, _)) = modes {
            host::polygon_mode(FRONT_AND_BACK, ours);
        }
        self.current.borrow(evaluated, || {
            match (!self.profile.restart.is_some_and(host::enabled))
                .then(|| Loan::take(&self.profile))
                .flatten()
            {
                Some(loan) => draw_arrays(tessellation, attributes, &loan),
                None => tessellation.report(attributes, &mut Immediate),
            }
        });
        if let Some((_, [front, back])) = modes {
            host::polygon_mode(FRONT, front);
            host::polygon_mode(BACK, back);
        }
    }
}

/// Draws on a host whose state we do not follow, such as OpenGL 1.
pub fn unserved(tessellation: &Tessellation) {
    host::push_attrib(CURRENT_BIT | POLYGON_BIT);
    if let Some(mode) = tessellation.polygon_mode() {
        host::polygon_mode(FRONT_AND_BACK, mode);
    }
    tessellation.report(&tessellation.rendered_attributes(host::enabled(gl::AUTO_NORMAL)), &mut Immediate);
    host::pop_attrib();
}

fn draw_arrays(tessellation: &Tessellation, attributes: &Attributes<'_>, loan: &Loan) {
    let lines = tessellation.lines().iter().map(|line| (LINE_STRIP, &line[..]));
    let triangles = tessellation.triangles().as_flattened();
    let last = tessellation.positions().len() as u32 - 1;
    // SAFETY: every enabled array is supplied afresh, and holds all the vertices that the indices name.
    unsafe {
        loan.supply(Array::Vertex, tessellation.positions());
        loan.supply(Array::Normal, &attributes.normals);
        loan.supply(Array::Color, &attributes.colors);
        loan.supply(Array::Texture, &attributes.texture_coordinates);
        loan.supply(Array::Index, &attributes.color_indices);
        for (mode, indices) in lines.chain((!triangles.is_empty()).then_some((TRIANGLES, triangles))) {
            host::draw_range_elements(
                mode,
                0,
                last,
                indices.len() as i32,
                UNSIGNED_INT,
                indices.as_ptr().cast(),
            );
        }
    }
}

/// Through Begin and End.
struct Immediate;

impl Callbacks for Immediate {
    fn begin(&mut self, primitive: Primitive) {
        host::begin(primitive as Enum);
    }

    fn texture_coord(&mut self, [s, t, r, q]: [f32; 4]) {
        host::tex_coord(s, t, r, q);
    }

    fn color(&mut self, [red, green, blue, alpha]: [f32; 4]) {
        host::color(red, green, blue, alpha);
    }

    fn index(&mut self, index: f32) {
        host::index(index);
    }

    fn normal(&mut self, [x, y, z]: [f32; 3]) {
        host::normal(x, y, z);
    }

    fn vertex(&mut self, [x, y, z]: [f32; 3]) {
        host::vertex(x, y, z, 1.);
    }

    fn end(&mut self) {
        host::end();
    }
}
