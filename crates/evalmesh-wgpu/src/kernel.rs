//! The compute shaders: what each is composed of, and what it binds.

use crate::batch::Maps;

/// The threads of a workgroup.
pub const GROUP: u32 = 128;
/// Up to this order along u, a class of patches gets a shader that keeps its sums in registers.
const MAX_EXACT_ORDER: usize = 10;

/// The bindings, numbered as in the shaders.
#[derive(Clone, Copy)]
pub enum Slot {
    Work,
    Nets,
    Directory,
    Binomials,
    Vertices,
    Doubts,
    Indices,
    TextureCoordinates,
    Colors,
    Jobs,
    Frame,
    State,
    Wishes,
    Page,
}

/// The patches that one shader gives their inner vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    order: u8,
    rational: bool,
}

impl Class {
    pub fn new(u_order: usize, rational: bool) -> Self {
        match u_order {
            ..=MAX_EXACT_ORDER => Self { order: u_order as u8, rational },
            _ => Self { order: u_order.next_power_of_two() as u8, rational },
        }
    }

    /// How many rows a thread may walk. It must be enough to repay summing the net.
    pub fn run(self) -> u64 {
        4 * u64::from(self.order).max(4)
    }
}

/// Where threads find their tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Density {
    Grid,
    View,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    Survey,
    Count,
    Place,
    Inner(Density, Class),
    Rim(Density),
    Limit,
    Maps(Density, Maps),
    Triangles(Density),
}

macro_rules! wgsl {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("shaders/", $name, ".wgsl"))),*)
    };
}

impl Kernel {
    fn density(self) -> Option<Density> {
        match self {
            Self::Inner(density, _)
            | Self::Rim(density)
            | Self::Maps(density, _)
            | Self::Triangles(density) => Some(density),
            Self::Survey | Self::Count | Self::Place | Self::Limit => None,
        }
    }

    pub fn source(self) -> String {
        let constants = match self {
            Self::Inner(_, Class { order, rational }) => {
                let exact = usize::from(order) <= MAX_EXACT_ORDER;
                format!("const ORDER = {order}u; const EXACT = {exact}; const RATIONAL = {rational};")
            }
            Self::Maps(_, Maps { normals, texture_coordinates, colors }) => {
                format!(
                    "const NORMALS = {normals}; const TEXTURES = {texture_coordinates}; const COLORS = {colors};"
                )
            }
            _ => String::new(),
        };
        let common = wgsl!("common/net", "common/plan", "common/job", "common/vertex");
        let tasks = match self.density() {
            Some(Density::Grid) => wgsl!("common/grid_tasks"),
            Some(Density::View) => wgsl!("common/view_tasks"),
            None => "",
        };
        let main = match self {
            Self::Survey => wgsl!("plan/state", "plan/sight", "plan/levels", "plan/survey"),
            Self::Count => wgsl!("plan/state", "plan/count"),
            Self::Place => wgsl!("plan/state", "plan/place"),
            Self::Inner(..) => wgsl!("evaluate/inner"),
            Self::Rim(_) => wgsl!("evaluate/rim"),
            Self::Limit => wgsl!("evaluate/limit"),
            Self::Maps(..) => wgsl!("evaluate/maps"),
            Self::Triangles(_) => wgsl!("evaluate/triangles"),
        };
        format!("const GROUP = {GROUP}u; {constants}\n{common}{tasks}{main}")
    }

    /// The bindings that the shader names, whether or not its constants let it reach them.
    pub fn slots(self) -> impl Iterator<Item = Slot> {
        use Slot::*;
        let own: &[Slot] = match self {
            Self::Survey => &[Work, Nets, Directory, Binomials, Frame, State, Wishes],
            Self::Count => &[Work, Frame, State, Wishes],
            Self::Place => &[Work, Directory, State, Wishes, Jobs, Page],
            Self::Inner(..) | Self::Rim(_) => &[Work, Nets, Binomials, Vertices, Doubts],
            Self::Limit => &[Nets, Binomials, Vertices, Doubts],
            Self::Maps(..) => &[Work, Nets, Binomials, Vertices, TextureCoordinates, Colors],
            Self::Triangles(_) => &[Work, Indices],
        };
        let tasks = self.density().map(|density| if density == Density::Grid { Directory } else { Jobs });
        own.iter().copied().chain(tasks)
    }
}
