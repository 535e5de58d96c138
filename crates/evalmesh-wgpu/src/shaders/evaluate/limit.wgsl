// The normals that are in doubt, by the method of the CPU kernel's `limit.rs`.
//
// Along a ray into the patch, at distance τ, the tangents are power series in τ, and so is their cross product. The
// first coefficient that exceeds its error is the limit. A series is cut off after four terms, so it is one `vec4f`.

const ONE = vec4f(1., 0., 0., 0.);

@compute @workgroup_size(GROUP)
fn main(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(local_invocation_index) local: u32,
    @builtin(num_workgroups) groups: vec3u,
) {
    let count = atomicLoad(&doubts.count);
    for (var k = id.x; k < count; k += groups.x * GROUP) {
        let vertex = doubts.vertices[k];
        let net = net_at(vertices[3u * vertex + 1u].y);
        store_normal(vertex, limit(net, bitcast<vec2f>(vertices[3u * vertex + 2u])));
    }
    // The last workgroup to leave empties the list.
    storageBarrier();
    if count > 0u && local == 0u && atomicAdd(&doubts.finished, 1u) + 1u == groups.x {
        atomicStore(&doubts.count, 0u);
        atomicStore(&doubts.finished, 0u);
    }
}

// It looks along the diagonal: at the point, then a hair inside, which stands in for the terms that are cut off. Then
// askew, for a patch that is degenerate all along its diagonal, and ever further in. Last, it tries the corners, as
// weights can crowd all of a patch's area against one edge.
const FIRST_ASKEW = 2u;
const FIRST_CORNER = 12u;

fn limit(net: Net, uv: vec2f) -> vec3f {
    for (var attempt = 0u; attempt < FIRST_CORNER + 4u && all(net.gains > vec2f()); attempt++) {
        let askew = attempt >= FIRST_ASKEW;
        var start = uv;
        var distance = select(f32(attempt) * 0x1p-20, f32((1u << (2u * attempt)) >> 6u) * 0x1p-16, askew);
        if attempt >= FIRST_CORNER {
            start = vec2f(vec2u(attempt >> 1u, attempt) & vec2u(1u));
            distance = 0.;
        }
        let far = start > vec2f(.5);
        let direction = select(vec2f(.5), vec2f(-.5), far) * vec2f(1., select(1., .618, askew));
        let shift = direction * distance;
        let m = probe(net, corner(net, far), Ray(start + shift, 1. - start - shift, direction), askew);
        if peak(m) > 0. {
            return normalize(m / peak(m));
        }
    }
    return vec3f();
}

// The parameters, their complements, which keep their digits near 1, and their rates of change with τ.
struct Ray {
    t: vec2f,
    s: vec2f,
    rate: vec2f,
}

// A series for each component of a point, and one that bounds their errors.
struct Series {
    point: mat4x4f,
    error: vec4f,
}

// The first coefficient of the cross product that stands out, or zero.
//
// Where none does, `as_given` takes the clearer of the first two, unless summing alone could have made it: the patch
// may really be that thin, or that far away.
fn probe(net: Net, origin: vec3f, ray: Ray, as_given: bool) -> vec3f {
    // The sums over the differences along u and along v, and over the points.
    var a = Series();
    var b = Series();
    var value = Series();
    for (var which = 0u; which < 2u + u32(net.rational); which++) {
        let sum = sum_net(net, origin, ray, vec2u(u32(which == 0u), u32(which == 1u)));
        if which == 0u { a = sum; } else if which == 1u { b = sum; } else { value = sum; }
    }
    a = tangent(net, a, value, net.gains.x);
    b = tangent(net, b, value, net.gains.y);
    let m = transpose(mat3x4f(
        times(a.point[1], b.point[2]) - times(a.point[2], b.point[1]),
        times(a.point[2], b.point[0]) - times(a.point[0], b.point[2]),
        times(a.point[0], b.point[1]) - times(a.point[1], b.point[0]),
    ));
    let sizes = vec4f(peak(m[0]), peak(m[1]), peak(m[2]), peak(m[3]));
    let errors = times(a.error, largest(b)) + times(b.error, largest(a));
    let clear = (sizes > 3. * errors + FLOOR) & (sizes < vec4f(1. / FLOOR));
    if any(clear) {
        return select(select(select(m[3], m[2], clear.z), m[1], clear.y), m[0], clear.x);
    }
    let orders = f32(net.orders.x + net.orders.y);
    let summing = 4. * orders * EPSILON;
    if as_given && sizes.x * errors.y >= sizes.y * errors.x && sizes.x > summing {
        return m[0];
    }
    return select(vec3f(), m[1], as_given && sizes.y > summing * orders);
}

// A tangent, up to a positive factor. For a rational patch, w² · (P / w)' = w · P' - w' · P.
fn tangent(net: Net, slope: Series, value: Series, gain: f32) -> Series {
    if !net.rational {
        return Series(slope.point * gain, slope.error * gain);
    }
    let w = value.point[3] * gain;
    let dw = slope.point[3] * gain;
    let point = mat4x4f(
        times(w, slope.point[0]) - times(dw, value.point[0]),
        times(w, slope.point[1]) - times(dw, value.point[1]),
        times(w, slope.point[2]) - times(dw, value.point[2]),
        vec4f(),
    );
    return Series(point, times(abs(w), slope.error) + times(abs(dw), value.error));
}

// The patch along a ray over the net's differences along `axis`, or over its points if that is zero.
fn sum_net(net: Net, origin: vec3f, ray: Ray, axis: vec2u) -> Series {
    let orders = net.orders - axis;
    let next = axis.x * net.orders.y + axis.y;
    let gain = select(net.gains.x, net.gains.y, axis.y == 1u);
    let given = min(SAME_POINT * EPSILON * net.size, ALWAYS_REAL / gain);
    let summing = f32(net.orders.x + net.orders.y) * EPSILON;

    // Horner's rule, as in `sum_with`. The errors take the ray along which nothing cancels.
    var sum = Series();
    var u_power = ONE;
    for (var i = 0u; i < orders.x; i++) {
        var row = Series();
        var v_power = ONE;
        for (var j = 0u; j < orders.y; j++) {
            let index = net.points + i * net.orders.y + j;
            let start = select(control(index), vec4f(), next == 0u);
            let end = control(index + next);
            var term = vec4f(end.xyz - start.xyz, 0.);
            var summed = peak(term.xyz);
            var weighted_given = given;
            if net.rational {
                weighted_given *= max(abs(start.w), abs(end.w));
                let ends = mat2x4f(weighted(start, origin), weighted(end, origin));
                term = ends[1] - ends[0];
                summed = select(peak(ends[0].xyz) + peak(ends[1].xyz), 0., all(start == end));
            }
            // No term is further from zero, which may be what was meant, than its own length.
            let error = min(weighted_given, peak(term.xyz)) + summing * summed;
            let weight = v_power * binomials[pascal(orders.y) + j].x;
            let point = mat4x4f(weight * term.x, weight * term.y, weight * term.z, weight * term.w);
            row = horner(row, ray.s.y, ray.rate.y, Series(point, abs(weight) * error));
            v_power = times_line(v_power, ray.t.y, ray.rate.y);
        }
        let weight = u_power * binomials[pascal(orders.x) + i].x;
        let p = row.point;
        let point = mat4x4f(times(weight, p[0]), times(weight, p[1]), times(weight, p[2]), times(weight, p[3]));
        sum = horner(sum, ray.s.x, ray.rate.x, Series(point, times(abs(weight), row.error)));
        u_power = times_line(u_power, ray.t.x, ray.rate.x);
    }
    return sum;
}

// sum · (s - rate · τ) + term
fn horner(sum: Series, s: f32, rate: f32, term: Series) -> Series {
    let p = sum.point;
    let point = mat4x4f(
        times_line(p[0], s, -rate), times_line(p[1], s, -rate), times_line(p[2], s, -rate), times_line(p[3], s, -rate),
    );
    return Series(point + term.point, times_line(sum.error, s, abs(rate)) + term.error);
}

// a · (value + rate · τ)
fn times_line(a: vec4f, value: f32, rate: f32) -> vec4f {
    return a * value + vec4f(0., a.xyz * rate);
}

fn times(a: vec4f, b: vec4f) -> vec4f {
    return a * b.x + vec4f(0., a.xyz * b.y) + vec4f(0., 0., a.xy * b.z) + vec4f(0., 0., 0., a.x * b.w);
}

// The largest magnitude of each coefficient among the coordinates.
fn largest(series: Series) -> vec4f {
    return max(max(abs(series.point[0]), abs(series.point[1])), abs(series.point[2]));
}
