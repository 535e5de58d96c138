// The indices, counter-clockwise in (u, v). No triangle reaches further along an axis than one step of its level.

@group(0) @binding(6) var<storage, read_write> indices: array<u32>;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    if task.lanes == 0u {
        return;
    }
    for (var k = task.lane; k < triangle_count(task.plan); k += task.lanes) {
        let corners = task.plan.first_vertex + triangle(task.plan, k);
        let index = task.plan.first_index + 3u * k;
        indices[index] = corners.x;
        indices[index + 1u] = corners.y;
        indices[index + 2u] = corners.z;
    }
}

// Points `low` to `high` of a line of `level` segments, where point i is vertex `first + i · stride`, wrapping round.
struct Line {
    level: u32,
    low: u32,
    high: u32,
    first: u32,
    stride: u32,
}

fn triangle(plan: Plan, k: u32) -> vec3u {
    let rim = rim_count(plan);
    let starts = side_starts(plan);
    if plan.inner.x == 0u {
        // Side 0 against side 2, or side 3 against side 1.
        let side = select(0u, 3u, plan.sides.y + plan.sides.w > 2u);
        let level = pick(plan.sides.zwxy, side);
        let opposite = Line(level, 0u, level, pick(starts.zwxy, side) + level, 0u - 1u);
        return zip(plan, side, opposite, k);
    }

    let m = plan.inner.x;
    let n = plan.inner.y;
    let cells = (m - 1u) * (n - 1u);
    if k < 2u * cells {
        let first = rim + k / 2u + k / 2u / (n - 1u);
        return first + select(vec3u(0u, n, n + 1u), vec3u(0u, n + 1u, 1u), (k & 1u) == 1u);
    }

    // Each side has a triangle for each of its segments, and for each of the inner grid's beside it.
    let place = side_of(k - 2u * cells, starts + vec4u(0u, m - 1u, m + n - 2u, 2u * m + n - 3u));
    let side = place.x;
    let count = pick(plan.inner.xyxy, side);
    let stride = pick(vec4u(n, 1u, 0u - n, 0u - 1u), side);
    let start = rim + pick(vec4u(0u, (m - 1u) * n, m * n - 1u, n - 1u), side);
    return zip(plan, side, Line(count + 1u, 1u, count, start - stride, stride), place.y);
}

// Triangle `k` between a side and a line to its left, as though the two were merged in order of their parameters.
fn zip(plan: Plan, side: u32, line: Line, k: u32) -> vec3u {
    let start = pick(side_starts(plan), side);
    let level = pick(plan.sides, side);
    if k < level {
        let apex = clamp(((k + 1u) * line.level - 1u) / level, line.low, line.high);
        return vec3u(start + k, on_rim(plan, start + k + 1u), line.first + apex * line.stride);
    }
    let i = line.low + k - level;
    let vertex = line.first + i * line.stride;
    return vec3u(vertex + line.stride, vertex, on_rim(plan, start + (i + 1u) * level / line.level));
}

// The last side ends where the first starts.
fn on_rim(plan: Plan, k: u32) -> u32 {
    return select(k, 0u, k == rim_count(plan));
}
