// The vertices on the sides of a patch.
//
// Neighbours agree bit for bit, on any GPU, because they run the same instructions on the same numbers: every side in a
// batch goes through this one loop, in one shader, from the end that its control points choose.

// The side may be summed the way that it runs, or against it. Both hold where it reads the same from either end.
const FORWARD = 1u;
const BACKWARD = 2u;
// Its weights are all the same, so it is the polynomial curve that a neighbour may have.
const EVEN = 4u;
// It is one point.
const POLE = 8u;

fn rim_vertices(local: u32, task: Task, net: Net) {
    let course = course_of(task);
    let count = rim_count(course.plan);
    for (var done = 0u; done < count; done += course.lanes) {
        let k = done + task.lane;
        let vertex = select(NO_VERTEX, task.plan.first_vertex + k, task.lanes > 0u && k < count);
        emit(local, vertex, rim_vertex(course.plan, net, min(k, count - 1u), vertex, task.record));
    }
}

fn rim_vertex(plan: Plan, net: Net, k: u32, vertex: u32, record: u32) -> array<vec2u, 3> {
    let place = side_of(k, side_starts(plan));
    let side = place.x;
    let level = pick(plan.sides, side);
    let along_v = (side & 1u) == 1u;
    let order = select(net.orders.x, net.orders.y, along_v);
    let flags = side_flags(net, side);

    // Strides wrap round. Each side's inward stride is the next one's forward stride.
    let n = net.orders.y;
    let strides = vec4u(n, 1u, 0u - n, 0u - 1u);
    let inward = pick(strides.yzwx, side);
    let backward = place.y > 0u && (flags & BACKWARD) != 0u && ((flags & FORWARD) == 0u || 2u * place.y > level);
    let stride = pick(strides, side) * select(1u, 0u - 1u, backward);
    var index = pick(corner_indices(net), (side + u32(backward)) & 3u);
    let t = ratio(select(place.y, level - place.y, backward), level);

    // Seen from its first point, a side that is one point is exactly that, and so is the corner.
    let first = control(index);
    let even = !RATIONAL || (flags & EVEN) != 0u;
    var curve = sum_from(vec4f(0., 0., 0., select(first.w, 1., even)));
    var across = sum_from(seen(control(index + inward), first.xyz) - vec4f(0., 0., 0., first.w));
    for (var i = 1u; i < order; i++) {
        index += stride;
        let point = control(index);
        let binomial = binomials[pascal(order) + i];
        curve = sum_with(curve, seen(vec4f(point.xyz, select(point.w, 1., even)), first.xyz), binomial, t);
        across = sum_with(across, seen(control(index + inward), first.xyz) - seen(point, first.xyz), binomial, t);
    }
    let offset = curve.value.xyz / select(curve.value.w, 1., even);

    let gains = select(net.gains, net.gains.yx, along_v);
    let errors = select(net.errors, net.errors.yx, along_v);
    let way = select(1., -1., backward);
    let a = quotient_slope(curve.slope, offset) * (select(1., first.w, RATIONAL && even) * way * gains.x);
    let b = quotient_slope(across.value, offset) * gains.y;
    var normal = trusted_normal(a, b, errors);
    if all(normal == vec3f()) {
        // At a pole, the tangent that vanishes grows inward as the twist. That spares most poles the general limit.
        let twist = across.slope.xyz * (way * gains.y);
        if (flags & POLE) != 0u {
            normal = trusted_normal(twist, b, errors.y * vec2f(4., 1.));
        } else if place.y == 0u && (side_flags(net, (side + 3u) & 3u) & POLE) != 0u {
            normal = trusted_normal(a, twist, errors * vec2f(1., 4.));
        }
    }
    var bits = bitcast<vec3u>(normal);
    if all(normal == vec3f()) && vertex != NO_VERTEX {
        bits = doubt(vertex, record, parameters(plan, k));
    }
    return pairs_of(first.xyz + offset, bits);
}

fn side_flags(net: Net, side: u32) -> u32 {
    return net.sides >> (4u * side);
}
