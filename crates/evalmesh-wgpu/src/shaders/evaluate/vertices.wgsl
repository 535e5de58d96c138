// Positions and normals: the inner grid's if INNER, and the rim's if RIM. RATIONAL is whether weights count,
// and ROOM is the highest order along u.

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let task = task_of(id.x);
    if course_of(task).lanes == 0u {
        return;
    }
    let net = net_at(task.record);
    if INNER {
        inner_vertices(local, task, net);
    }
    if RIM {
        rim_vertices(local, task, net);
    }
}

// A control point as seen from `origin`, in homogeneous form if weights count.
fn seen(point: vec4f, origin: vec3f) -> vec4f {
    return select(vec4f(point.xyz - origin, 0.), weighted(point, origin), RATIONAL);
}

// With q = P / w, the quotient rule gives w · q' = P' - q · w'.
fn quotient_slope(slope: vec4f, q: vec3f) -> vec3f {
    return select(slope.xyz, slope.xyz - q * slope.w, RATIONAL);
}
