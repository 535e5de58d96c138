// What the three passes that plan a frame share: `survey` finds the levels that each patch wishes for, `count` finds
// how far all must be coarsened to fit the budget, and `place` gives each patch its vertices.

// It mirrors `Frame` in `mesh/view.rs`.
struct Frame {
    // To (x · w, y · w, w), with x and y in pixels from the middle of the viewport.
    pixel_from_model: mat4x3f,
    // Two planes, which have the inside of the frustum on their positive sides.
    depth_planes: mat2x4f,
    half_size: vec2f,
    tolerance: f32,
    // The least w of anything in view.
    near: f32,
    max_level: u32,
    budget: u32,
}

// The sides that join the same two corners meet in one slot of a hash table, and take the highest level wished for.
// Strangers that meet there by chance lose nothing but vertices.
struct Edge {
    key: atomic<u32>,
    level: atomic<u32>,
}

// How many degrees of coarsening there are. The last leaves two triangles of any patch.
const DEGREES = 61u;

struct State {
    // Not zero if the tolerance may not hold.
    coarsened: atomic<u32>,
    degree: atomic<u32>,
    // The vertices at each degree.
    totals: array<atomic<u32>, 62>,
    edges: array<Edge>,
}

struct Wish {
    edges: vec4u,
    levels: vec2u,
    placed: u32,
}

@group(0) @binding(10) var<uniform> frame: Frame;
@group(0) @binding(11) var<storage, read_write> state: State;
@group(0) @binding(12) var<storage, read_write> wishes: array<Wish>;

fn side_levels(wish: Wish) -> vec4u {
    return vec4u(
        atomicLoad(&state.edges[wish.edges.x].level),
        atomicLoad(&state.edges[wish.edges.y].level),
        atomicLoad(&state.edges[wish.edges.z].level),
        atomicLoad(&state.edges[wish.edges.w].level),
    );
}

// Six degrees halve a level. As the rule is the same for all, and in integers, neighbours still agree.
fn coarser_plan(levels: vec2u, sides: vec4u, degree: u32) -> Plan {
    const WHOLE = 12u << 10u;
    let share = (12u - degree % 6u) << (10u - degree / 6u);
    return plan_for((levels * share + WHOLE - 1u) / WHOLE, (sides * share + WHOLE - 1u) / WHOLE);
}
