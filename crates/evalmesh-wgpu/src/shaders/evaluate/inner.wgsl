// The inner vertices of a class of patches. A thread sums the net along v once, which leaves three curves in its
// registers, and then walks along u. So neighbouring threads write neighbouring vertices.
//
// The class sets ORDER, the room for those curves; EXACT, whether that is every patch's order along u; and RATIONAL.

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let inner = task.plan.inner;
    if inner.y == 0u {
        return;
    }
    let runs = max(task.lanes / inner.y, 1u);
    let rows = (inner.x + runs - 1u) / runs;
    for (var strip = task.lane; strip < runs * inner.y; strip += task.lanes) {
        let run = strip / inner.y;
        let end = min((run + 1u) * rows, inner.x);
        // The quotient rule cancels, and least near the origin. So a rational patch is seen from the nearest corner.
        let middle = select(inner.x, inner.x / 2u, RATIONAL);
        for (var row = run * rows; row < end;) {
            let stop = select(end, min(end, middle), row < middle);
            walk(task, strip - run * inner.y, row, stop);
            row = stop;
        }
    }
}

fn walk(task: Task, column: u32, first_row: u32, end_row: u32) {
    let net = net_at(task.record);
    let order = select(net.orders.x, ORDER, EXACT);
    let inner = task.plan.inner;
    let origin = corner(net, (vec2u(first_row, column) >= inner / 2u) & vec2(RATIONAL));
    let v = ratio(column + 1u, inner.y + 1u);

    // For each row of the net: its sum, its slope along v, and the sum of its differences from the row before.
    var values: array<vec4f, ORDER>;
    var slopes: array<vec4f, ORDER>;
    var steps: array<vec4f, ORDER>;
    let n = net.orders.y;
    for (var i = 0u; i < order; i++) {
        let first = net.points + i * n;
        let before = first - select(0u, n, i > 0u);
        var sum = sum_from(seen(first, origin));
        var step = sum.last - seen(before, origin);
        for (var j = 1u; j < n; j++) {
            let binomial = binomials[pascal(n) + j];
            sum = sum_with(sum, seen(first + j, origin), binomial, v);
            step = fma(step, vec4f(1. - v), (sum.last - seen(before + j, origin)) * (binomial.x * sum.power));
        }
        values[i] = sum.value;
        slopes[i] = sum.slope;
        steps[i] = step;
    }

    for (var row = first_row; row < end_row; row++) {
        let u = ratio(row + 1u, inner.x + 1u);
        var value = values[0];
        var along = vec4f();
        var across = slopes[0];
        var power = 1.;
        for (var i = 1u; i < order; i++) {
            let weights = binomials[pascal(order) + i] * vec2f(power * u, power);
            value = fma(value, vec4f(1. - u), values[i] * weights.x);
            across = fma(across, vec4f(1. - u), slopes[i] * weights.x);
            along = fma(along, vec4f(1. - u), steps[i] * weights.y);
            power *= u;
        }
        var offset = value.xyz;
        var du = along.xyz;
        var dv = across.xyz;
        if RATIONAL {
            // With q = P / w, the quotient rule gives w · q' = P' - q · w'.
            offset /= value.w;
            du -= offset * along.w;
            dv -= offset * across.w;
        }
        let vertex = task.plan.first_vertex + rim_count(task.plan) + row * inner.y + column;
        let normal = trusted_normal(du * net.gains.x, dv * net.gains.y, net.errors);
        var bits = bitcast<vec3u>(normal);
        if all(normal == vec3f()) {
            bits = doubt(vertex, task.record, vec2f(u, v));
        }
        store(vertex, origin + offset, bits);
    }
}

fn seen(index: u32, origin: vec3f) -> vec4f {
    let point = control(index);
    return select(vec4f(point.xyz - origin, 0.), weighted(point, origin), RATIONAL);
}
