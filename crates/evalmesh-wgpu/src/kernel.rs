//! The compute shaders: what each is composed of, and what it binds.

use crate::batch::{ALWAYS_REAL, Layout, Maps, SAME_POINT};

/// The threads of a workgroup.
pub const GROUP: u32 = 128;
/// By the view, so many threads share a job,
pub const TEAM: u64 = 8;
/// which has at most so many vertices.
pub const VERTICES_PER_JOB: u64 = 128;
/// Up to this order along u, a shader is made for the one order, and keeps its sums in registers.
const MAX_EXACT_ORDER: usize = 16;
/// Up to this order, the sums along v are worth unrolling too.
const MAX_UNROLLED_ORDER: usize = 8;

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

    /// How many threads a column of the grid has, at least.
    pub fn halves(self) -> u64 {
        1 + u64::from(self.rational)
    }

    /// The order along u, or zero if the class has several.
    fn exact_order(self) -> usize {
        if usize::from(self.order) <= MAX_EXACT_ORDER { self.order.into() } else { 0 }
    }
}

/// The vertices that a shader makes. All the rims of a batch must come from one shader, to agree bit for bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// All of them, in a batch whose patches are alike.
    Whole(Layout),
    /// In any other batch, the inner grids of one class,
    Inner(Class),
    /// and the rims of all.
    Rim,
}

impl Part {
    /// The orders that all of its patches have. Zero stands for any.
    fn orders(self) -> [usize; 2] {
        match self {
            Self::Whole(layout @ Layout { orders: [m, n], .. }) => {
                [layout.class().exact_order(), if m.max(n) <= MAX_UNROLLED_ORDER { n } else { 0 }]
            }
            Self::Inner(class) => [class.exact_order(), 0],
            Self::Rim => [0, 0],
        }
    }

    fn constants(self) -> String {
        let (Class { order, rational }, inner, rim) = match self {
            Self::Whole(layout) => (layout.class(), true, true),
            Self::Inner(class) => (class, true, false),
            Self::Rim => (Class::new(1, true), false, true),
        };
        format!(
            "const ROOM = {order}u; const RATIONAL = {rational}; const INNER = {inner}; const RIM = {rim};"
        )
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
    Vertices(Density, Part),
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
            Self::Vertices(density, _) | Self::Maps(density, _) | Self::Triangles(density) => Some(density),
            Self::Survey | Self::Count | Self::Place | Self::Limit => None,
        }
    }

    pub fn source(self) -> String {
        let [m, n] = if let Self::Vertices(_, part) = self { part.orders() } else { [0, 0] };
        let shared = format!(
            "const GROUP = {GROUP}u; const TEAM = {TEAM}u; const VERTICES_PER_JOB = {VERTICES_PER_JOB}u; \
             const SAME_POINT = {SAME_POINT}f; const ALWAYS_REAL = {ALWAYS_REAL}f; const ORDERS = vec2u({m}, {n});"
        );
        let constants = match self {
            Self::Vertices(_, part) => part.constants(),
            Self::Maps(_, Maps { normals, texture_coordinates, colors }) => {
                format!(
                    "const NORMALS = {normals}; const TEXTURES = {texture_coordinates}; const COLORS = {colors};"
                )
            }
            _ => String::new(),
        };
        let common = wgsl!("common/net", "common/plan", "common/job", "common/vertex");
        let tasks = match self.density() {
            Some(Density::Grid) => wgsl!("density/grid"),
            Some(Density::View) => wgsl!("density/view"),
            None => "",
        };
        let main = match self {
            Self::Survey => wgsl!("plan/state", "plan/sight", "plan/levels", "plan/survey"),
            Self::Count => wgsl!("plan/state", "plan/count"),
            Self::Place => wgsl!("plan/state", "plan/place"),
            Self::Vertices(..) => wgsl!("evaluate/inner", "evaluate/rim", "evaluate/vertices"),
            Self::Limit => wgsl!("evaluate/limit"),
            Self::Maps(..) => wgsl!("evaluate/maps"),
            Self::Triangles(_) => wgsl!("evaluate/triangles"),
        };
        format!("{shared} {constants}\n{common}{tasks}{main}")
    }

    /// The bindings that the shader names, whether or not its constants let it reach them.
    pub fn slots(self) -> impl Iterator<Item = Slot> {
        use Slot::*;
        let own: &[Slot] = match self {
            Self::Survey => &[Work, Nets, Directory, Binomials, Frame, State, Wishes],
            Self::Count => &[Work, Frame, State, Wishes],
            Self::Place => &[Work, Directory, State, Wishes, Jobs, Page],
            Self::Vertices(..) => &[Work, Nets, Binomials, Vertices, Doubts],
            Self::Limit => &[Nets, Binomials, Vertices, Doubts],
            Self::Maps(..) => &[Work, Nets, Binomials, Vertices, TextureCoordinates, Colors],
            Self::Triangles(_) => &[Work, Indices],
        };
        let tasks = self.density().map(|density| if density == Density::Grid { Directory } else { Jobs });
        own.iter().copied().chain(tasks)
    }
}
