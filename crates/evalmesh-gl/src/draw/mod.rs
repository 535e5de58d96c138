//! Handing evaluated vertices to the host, and leaving its state as it was.

mod array;
mod attribute;
mod current;
mod nurbs;
mod source;
mod tiles;

use evalmesh::gl::{Error, FILL, GridMesh, Mode, Primitive, Sink, Vertex};

use self::array::Loan;
pub use self::attribute::Setting;
use self::current::Current;
pub use self::nurbs::unserved;
pub use self::source::Source;
use self::tiles::Tiles;
use crate::enums::*;
use crate::host::{self, Profile};

/// Up to so many vertices, Begin and End cost less than borrowing the program's arrays.
const SHORT_CURVE: u64 = 96;

/// Takes the vertices of `glEvalCoord` and the meshes of `glEvalMesh`.
pub struct HostSink {
    pub current: Current,
    profile: Profile,
    tiles: Tiles,
}

impl HostSink {
    pub fn new(profile: Profile) -> Self {
        Self { current: Current::default(), profile, tiles: Tiles::default() }
    }

    /// Whether to draw a mesh from arrays. OpenGL ES has no other way.
    fn indexes(&self, mesh: &GridMesh<'_>) -> bool {
        self.profile.embedded || !matches!(mesh.shape(), [..=SHORT_CURVE, 1]) && self.can_index(mesh.mode())
    }

    /// Whether indexed points, lines or triangles would come out as the specification's strips do.
    fn can_index(&self, mode: Mode) -> bool {
        let first_provokes =
            || self.profile.provoking_vertex && host::integer(PROVOKING_VERTEX) == FIRST_VERTEX_CONVENTION;
        host::integer(RENDER_MODE) == RENDER
            && !self.profile.restart.is_some_and(host::enabled)
            && match mode {
                Mode::Point => true,
                Mode::Line => !host::enabled(LINE_STIPPLE),
                Mode::Fill => host::integers(POLYGON_MODE) == [FILL; 2] && !first_provokes(),
            }
    }
}

/// The program's own Begin and End have gone to the host already.
impl Sink for HostSink {
    type Real = f32;

    fn begin(&mut self, _: Primitive) -> Result<(), Error> {
        Ok(())
    }

    #[inline(always)]
    fn vertex(&mut self, vertex: &Vertex) -> Result<(), Error> {
        attribute::send(vertex);
        self.current.restore(vertex.evaluated);
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn mesh(&mut self, mesh: &mut GridMesh<'_>) -> Result<(), Error> {
        let mut evaluated = mesh.evaluated();
        if self.profile.embedded {
            // It has no colour index, and sets current values through calls that we do not follow.
            evaluated.index = false;
            self.current.forget();
        }
        // Even drawing from an array leaves its current value undefined.
        self.current.learn(evaluated);
        match self.indexes(mesh).then(|| Loan::take(&self.profile)).flatten() {
            Some(loan) => self.tiles.draw(mesh, &loan),
            None => mesh.stream(&mut Strips)?,
        }
        self.current.restore(evaluated);
        Ok(())
    }
}

/// A mesh through Begin and End, exactly as the specification spells it out.
struct Strips;

impl Sink for Strips {
    type Real = f32;

    fn begin(&mut self, primitive: Primitive) -> Result<(), Error> {
        host::begin(primitive as Enum);
        Ok(())
    }

    #[inline(always)]
    fn vertex(&mut self, vertex: &Vertex) -> Result<(), Error> {
        attribute::send(vertex);
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        host::end();
        Ok(())
    }
}
