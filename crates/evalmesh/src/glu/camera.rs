//! The matrices by which objects are sampled and culled.

use core::array::from_fn;

use crate::mesh::apart::View;
use crate::nurbs::Surface;

/// The arguments of `gluLoadSamplingMatrices`. Matrices are column-major, as `glGet` gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Camera {
    pub modelview: [f32; 16],
    pub projection: [f32; 16],
    /// x, y, width and height.
    pub viewport: [i32; 4],
}

impl Camera {
    fn clip_from_object(&self) -> [f64; 16] {
        let (projection, modelview) = (self.projection.map(f64::from), self.modelview.map(f64::from));
        let columns: [[f64; 4]; 4] = from_fn(|k| transform(&projection, modelview.as_chunks().0[k]));
        from_fn(|k| columns[k / 4][k % 4])
    }

    pub(super) fn view(&self) -> View {
        let [_, _, width, height] = self.viewport;
        View::new(self.clip_from_object(), [width, height].map(|size| size.max(1).into()))
    }

    /// Whether all the control points, and so the whole surface, lie beyond one of the six clipping planes.
    pub(super) fn culls(&self, surface: &Surface<f64, 3>) -> bool {
        let matrix = self.clip_from_object();
        let mut beyond = [true; 6];
        for point in surface.weighted_points() {
            let [x, y, z] = point.weighted;
            let clip = transform(&matrix, [x, y, z, point.weight]);
            beyond = from_fn(|k| beyond[k] && [clip[k / 2], -clip[k / 2]][k % 2] > clip[3]);
        }
        beyond.contains(&true) && surface.weighted_points().all(|point| point.weight >= 0.)
    }
}

fn transform(matrix: &[f64; 16], point: [f64; 4]) -> [f64; 4] {
    from_fn(|row| (0..4).map(|column| matrix[4 * column + row] * point[column]).sum())
}
