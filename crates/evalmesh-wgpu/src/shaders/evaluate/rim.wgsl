// The vertices on the sides of any patch.
//
// Neighbours agree bit for bit, on any GPU, because they run the same instructions on the same numbers: every side of
// every class goes through this one loop, from the end that its control points choose.

// The side may be summed the way that it runs, or against it. Both hold where it reads the same from either end.
const FORWARD = 1u;
const BACKWARD = 2u;
// Its weights are all the same, so it is the polynomial curve that a neighbour may have.
const EVEN = 4u;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    if task.lanes == 0u {
        return;
    }
    let net = net_at(task.record);
    for (var k = task.lane; k < rim_count(task.plan); k += task.lanes) {
        rim_vertex(task, net, k);
    }
}

fn rim_vertex(task: Task, net: Net, k: u32) {
    let place = side_of(k, side_starts(task.plan));
    let side = place.x;
    let level = pick(task.plan.sides, side);
    let along_v = (side & 1u) == 1u;
    let order = select(net.orders.x, net.orders.y, along_v);
    let flags = net.sides >> (3u * side);

    // Strides wrap round. Each side's inward stride is the next one's forward stride.
    let n = net.orders.y;
    let strides = vec4u(n, 1u, 0u - n, 0u - 1u);
    let corners = corner_indices(net);
    let inward = pick(strides.yzwx, side);
    let backward = place.y > 0u && (flags & BACKWARD) != 0u && ((flags & FORWARD) == 0u || 2u * place.y > level);
    let stride = pick(select(strides, strides.zwxy, backward), side);
    var index = pick(select(corners, corners.yzwx, backward), side);
    let t = ratio(select(place.y, level - place.y, backward), level);

    // Seen from its first point, a side that is one point is exactly that, and so is the corner.
    let first = control(index);
    let even = (flags & EVEN) != 0u;
    let row = pascal(order);
    var curve = sum_from(vec4f(0., 0., 0., select(first.w, 1., even)));
    var across = sum_from(weighted(control(index + inward), first.xyz) - vec4f(0., 0., 0., first.w));
    for (var i = 1u; i < order; i++) {
        index += stride;
        let point = control(index);
        let binomial = binomials[row + i];
        curve = sum_with(curve, weighted(vec4f(point.xyz, select(point.w, 1., even)), first.xyz), binomial, t);
        let difference = weighted(control(index + inward), first.xyz) - weighted(point, first.xyz);
        across = sum_with(across, difference, binomial, t);
    }
    let offset = curve.value.xyz / select(curve.value.w, 1., even);

    let gains = select(net.gains, net.gains.yx, along_v);
    let forward = select(1., first.w, even) * select(gains.x, -gains.x, backward);
    let a = (curve.slope.xyz - offset * curve.slope.w) * forward;
    let b = (across.value.xyz - offset * across.value.w) * gains.y;
    let normal = trusted_normal(a, b, select(net.errors, net.errors.yx, along_v));
    let vertex = task.plan.first_vertex + k;
    var bits = bitcast<vec3u>(normal);
    if all(normal == vec3f()) {
        bits = doubt(vertex, task.record, parameters(task.plan, k));
    }
    store(vertex, first.xyz + offset, bits);
}
