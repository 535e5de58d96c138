//! What the caller may choose.

use evalmesh::mesh::{Model, Up};

use crate::Error;

/// How to draw a mesh.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options<'a> {
    /// 1024 by 768 unless set.
    pub size: Size,
    /// Where the camera stands: azimuth and elevation in degrees, 30 and 25 unless set.
    ///
    /// At azimuth 0 it is in front of the model, with x running to the right; at 90 it is on the +x side. At
    /// elevation 90 it is above.
    pub view: [f64; 2],
    /// The model's vertical axis: z unless set.
    pub up: Up,
    /// Whether to draw the edges of the visible triangles.
    pub wireframe: bool,
    /// The model whose control points to draw over the mesh, faintly where they are hidden.
    pub control_net: Option<&'a Model>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        let size = Size { width: 1024, height: 768 };
        Self { size, view: [30., 25.], up: Up::Z, wireframe: false, control_net: None }
    }
}

impl<'a> Options<'a> {
    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Sets [`view`](Self::view).
    #[must_use]
    pub fn with_view(self, azimuth: f64, elevation: f64) -> Self {
        Self { view: [azimuth, elevation], ..self }
    }

    /// Sets [`up`](Self::up).
    #[must_use]
    pub fn with_up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// Sets [`wireframe`](Self::wireframe).
    #[must_use]
    pub fn with_wireframe(self, wireframe: bool) -> Self {
        Self { wireframe, ..self }
    }

    /// Sets [`control_net`](Self::control_net).
    #[must_use]
    pub fn with_control_net(self, model: &'a Model) -> Self {
        Self { control_net: Some(model), ..self }
    }
}

/// A picture's width and height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// The most pixels along one side.
    pub const MAX_SIDE: usize = 8192;

    /// Checks that each side is from 1 to [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let fits = [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        if fits { Ok(Self { width, height }) } else { Err(Error::Size) }
    }

    /// The number of pixels in a row.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }
}
