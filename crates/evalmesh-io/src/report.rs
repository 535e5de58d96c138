//! What to tell the user about the mesh of a file's model. `origins` are those of its [`Document`](crate::Document).

use evalmesh::mesh::{self, Fault, Mesh, Part};

use crate::Origin;
use crate::error::excerpt;

/// A mesher's error, with the place in the file of the face that it names.
pub fn explain(origins: &[Origin], error: &mesh::Error) -> String {
    match error {
        mesh::Error::Invalid { part, fault } => blame(origins, part, fault),
        _ => error.to_string(),
    }
}

/// Each face that was skipped, and why: `face 3 ("lid"), entity 144 at line 57: its trim loop 0 is not closed`.
pub fn skipped(origins: &[Origin], mesh: &Mesh) -> impl Iterator<Item = String> {
    mesh.skipped.iter().map(|(part, fault)| blame(origins, part, fault))
}

/// A warning that names the other faces that gave no triangles, if there are any.
pub fn without_area(origins: &[Origin], mesh: &Mesh) -> Option<String> {
    let faces = list(mesh.faces_without_area().map(|face| place(origins, &face)));
    let at = if mesh.tolerance.is_none() { " at this grid" } else { "" };
    (!faces.is_empty()).then(|| format!("no area{at}, and so no triangles: {faces}"))
}

/// The first few entries, and how many more there are.
pub fn list(mut entries: impl Iterator<Item = String>) -> String {
    const LISTED: usize = 8;
    let shown = Vec::from_iter(entries.by_ref().take(LISTED)).join(", ");
    match entries.count() {
        0 => shown,
        rest => format!("{shown}, and {rest} more"),
    }
}

/// Whether a character would command a terminal, or break or reorder the line that it is shown in.
pub fn is_disruptive(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn blame(origins: &[Origin], part: &Part, fault: &Fault) -> String {
    format!("{}: {fault}", place(origins, part))
}

fn place(origins: &[Origin], part: &Part) -> String {
    let origin = if let Part::Face { index, .. } = part { origins.get(*index) } else { None };
    // A name may be as long as its file.
    let part = excerpt(&part.to_string(), 300);
    origin.map(|origin| format!("{part}, {origin}")).unwrap_or(part)
}
