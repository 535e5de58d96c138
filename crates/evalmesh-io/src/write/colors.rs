//! Colours, for formats that have them only at vertices.

use std::borrow::Cow;

use evalmesh::mesh::Mesh;

/// The colour of each vertex under its face's tint, or nothing if the mesh has neither.
pub fn tinted(mesh: &Mesh) -> Cow<'_, [[f64; 4]]> {
    let mut colors = Cow::from(&mesh.colors);
    for (face, tint) in mesh.faces.iter().filter_map(|face| Some((face, face.tint?))) {
        colors.to_mut().resize(mesh.positions.len(), [1.; 4]);
        for color in &mut colors.to_mut()[face.vertices.clone()] {
            *color = std::array::from_fn(|c| color[c].clamp(0., 1.) * tint[c]);
        }
    }
    colors
}

/// A colour in 8 bits a channel.
pub fn bytes(color: [f64; 4]) -> [u8; 4] {
    color.map(|channel| (channel * 255. + 0.5) as u8) // The cast clamps.
}
