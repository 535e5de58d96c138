// The inner vertices of a patch. A thread sums the net along v once, which leaves three curves in its registers, and
// then walks a run of rows along u. So neighbouring threads make neighbouring vertices.

// A row of the net at one v: its sum, its slope along v, and the sum of its differences from the row before.
struct Row {
    value: vec4f,
    slope: vec4f,
    step: vec4f,
}

// Where a thread walks, and where it sees the net from.
struct Strip {
    net: Net,
    origin: vec3f,
    v: f32,
}

var<private> rows: array<Row, ROOM>;

fn inner_vertices(local: u32, task: Task, net: Net) {
    let course = course_of(task);
    let inner = course.plan.inner;
    if inner.y == 0u {
        return;
    }
    // The quotient rule cancels, and least near the origin. So a rational patch is seen from the nearest corner, and
    // its runs spread from the middle. The first may then start before row 0, which wraps round.
    let halves = 1u + u32(RATIONAL);
    let runs = max(course.lanes / (halves * inner.y), 1u) * halves;
    let steps = (inner.x + runs - 1u) / runs;
    let start = select(0u, inner.x / 2u - runs / 2u * steps, RATIONAL);
    for (var done = 0u; done < runs * inner.y; done += course.lanes) {
        let run = (done + task.lane) / inner.y;
        let column = done + task.lane - run * inner.y;
        let far = vec2(RATIONAL && run >= runs / 2u, RATIONAL && column >= inner.y / 2u);
        let strip = Strip(net, corner(net, far), ratio(column + 1u, inner.y + 1u));
        for (var i = 0u; i < ROOM; i += 16u) {
            sum_sixteen_rows(strip, i);
        }
        for (var step = 0u; step < steps; step++) {
            let row = start + run * steps + step;
            let place = task.plan.first_vertex + rim_count(course.plan) + row * inner.y + column;
            let vertex = select(NO_VERTEX, place, task.lanes > 0u && run < runs && row < inner.x);
            emit(local, vertex, inner_vertex(strip, ratio(row + 1u, inner.x + 1u), vertex, task.record));
        }
    }
}

// `rows` stays in registers only if its indices are constants, and drivers do not unroll a loop round another.
fn sum_sixteen_rows(strip: Strip, i: u32) {
    sum_four_rows(strip, i);
    if ROOM > 4u {
        sum_four_rows(strip, i + 4u);
    }
    if ROOM > 8u {
        sum_four_rows(strip, i + 8u);
        sum_four_rows(strip, i + 12u);
    }
}

fn sum_four_rows(strip: Strip, i: u32) {
    sum_row(strip, i);
    sum_row(strip, i + 1u);
    sum_row(strip, i + 2u);
    sum_row(strip, i + 3u);
}

fn sum_row(strip: Strip, i: u32) {
    if i >= min(strip.net.orders.x, ROOM) {
        return;
    }
    let n = strip.net.orders.y;
    let first = strip.net.points + i * n;
    let before = first - select(0u, n, i > 0u);
    var sum = sum_from(seen(control(first), strip.origin));
    var step = sum.last - seen(control(before), strip.origin);
    for (var j = 1u; j < n; j++) {
        let binomial = binomials[pascal(n) + j];
        sum = sum_with(sum, seen(control(first + j), strip.origin), binomial, strip.v);
        let difference = sum.last - seen(control(before + j), strip.origin);
        step = fma(step, vec4f(1. - strip.v), difference * (binomial.x * sum.power));
    }
    rows[i] = Row(sum.value, sum.slope, step);
}

fn inner_vertex(strip: Strip, u: f32, vertex: u32, record: u32) -> array<vec2u, 3> {
    let net = strip.net;
    var sum = Row(rows[0].value, rows[0].slope, vec4f());
    var power = 1.;
    for (var i = 1u; i < min(net.orders.x, ROOM); i++) {
        let weights = binomials[pascal(net.orders.x) + i] * vec2f(power * u, power);
        sum.value = fma(sum.value, vec4f(1. - u), rows[i].value * weights.x);
        sum.slope = fma(sum.slope, vec4f(1. - u), rows[i].slope * weights.x);
        sum.step = fma(sum.step, vec4f(1. - u), rows[i].step * weights.y);
        power *= u;
    }
    let offset = sum.value.xyz / select(1., sum.value.w, RATIONAL);
    let du = quotient_slope(sum.step, offset) * net.gains.x;
    let dv = quotient_slope(sum.slope, offset) * net.gains.y;
    let normal = trusted_normal(du, dv, net.errors);
    var bits = bitcast<vec3u>(normal);
    if all(normal == vec3f()) && vertex != NO_VERTEX {
        bits = doubt(vertex, record, vec2f(u, strip.v));
    }
    return pairs_of(strip.origin + offset, bits);
}
