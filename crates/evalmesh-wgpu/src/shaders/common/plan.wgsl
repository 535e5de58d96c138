// How one patch is cut. Its vertices are the rim, counter-clockwise from the origin, and then an inner grid, v fastest.
//
//           side 2
//        o--o--o--o--o       Each side has a level of its own, its number of segments, and is zipped to the nearest
//      3 |  x   x   x| 1     row of the inner grid. A patch with two opposite sides of level 1 has no inner grid, and
//        o  x   x   x|       its other two sides are zipped to each other.
//    v   o-----o-----o
//    └ u    side 0

struct Plan {
    sides: vec4u,
    // The inner vertices along each axis.
    inner: vec2u,
    first_vertex: u32,
    first_index: u32,
}

// A thread's share of a patch: it is one of `lanes`, and there is nothing to do if that is zero.
struct Task {
    record: u32,
    plan: Plan,
    lane: u32,
    lanes: u32,
}

// The plan for at least so many `levels` across the patch, which its sides have too.
fn plan_for(levels: vec2u, sides: vec4u) -> Plan {
    let ruled = any(sides.xy + sides.zw == vec2u(2u));
    return Plan(sides, select(max(levels, vec2u(2u)) - 1u, vec2u(), ruled), 0u, 0u);
}

// Where each side's vertices start. A side has the corner that it starts from, and not the other.
fn side_starts(plan: Plan) -> vec4u {
    let sides = plan.sides;
    return vec4u(0u, sides.x, sides.x + sides.y, sides.x + sides.y + sides.z);
}

fn rim_count(plan: Plan) -> u32 {
    return side_starts(plan).w + plan.sides.w;
}

fn vertex_count(plan: Plan) -> u32 {
    return rim_count(plan) + plan.inner.x * plan.inner.y;
}

// By Euler's formula.
fn triangle_count(plan: Plan) -> u32 {
    return 2u * vertex_count(plan) - rim_count(plan) - 2u;
}

fn pick(values: vec4u, side: u32) -> u32 {
    let pair = select(values.xy, values.zw, side >= 2u);
    return select(pair.x, pair.y, (side & 1u) == 1u);
}

// The side that item `k` belongs to, and its place there, where the sides' items start at `starts`.
fn side_of(k: u32, starts: vec4u) -> vec2u {
    let side = u32(k >= starts.y) + u32(k >= starts.z) + u32(k >= starts.w);
    return vec2u(side, k - pick(starts, side));
}

// The (u, v) of vertex `k`.
fn parameters(plan: Plan, k: u32) -> vec2f {
    if k >= rim_count(plan) {
        let inner = k - rim_count(plan);
        let i = inner / plan.inner.y;
        return vec2f(ratio(i + 1u, plan.inner.x + 1u), ratio(inner - i * plan.inner.y + 1u, plan.inner.y + 1u));
    }
    let place = side_of(k, side_starts(plan));
    let level = pick(plan.sides, place.x);
    let t = ratio(select(place.y, level - place.y, place.x >= 2u), level);
    return select(vec2f(t, f32(place.x == 2u)), vec2f(f32(place.x == 1u), t), (place.x & 1u) == 1u);
}
