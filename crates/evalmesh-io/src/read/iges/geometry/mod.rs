//! The mathematics that turns IGES's curves and surfaces into NURBS. Nothing here knows of the file.

pub mod fit;
pub mod frame;
pub mod path;
pub mod spline;
pub mod sweep;
pub mod warp;

pub type Curve<const N: usize = 3> = evalmesh::nurbs::Curve<f64, N>;
pub type Surface = evalmesh::nurbs::Surface<f64, 3>;
pub type Knots = evalmesh::nurbs::Knots<f64>;
