// How much of a patch may be in view, and how near.

const HUGE = 1e30;

// What is in view lies within `radius` pixels of `centre`, and its w is at least `depth`. Zero there says nothing.
struct Sight {
    centre: vec2f,
    radius: f32,
    depth: f32,
}

// What the convex hull of the net shows. It holds the triangles too.
struct Hull {
    hidden: bool,
    sight: Sight,
    // The least w that the near plane leaves, and the greatest magnitude of w.
    nearest: f32,
    deepest: f32,
}

fn hull_of(shot: Shot) -> Hull {
    let depths = transpose(frame.depth_planes);
    let planes = mat4x2f(depths[0], depths[1], depths[2], depths * vec4f(shot.origin, 1.));
    var outside = vec4f(HUGE);
    var inside = vec2f(-HUGE);
    var low = vec4f(HUGE);
    var high = vec3f(-HUGE);
    var box = vec4f(HUGE);
    for (var k = 0u; k < shot.net.orders.x * shot.net.orders.y; k++) {
        let point = weighted(control(shot.net.points + k), shot.origin);
        let h = shot.screen * point;
        outside = min(outside, vec4f(h.xy, -h.xy) - frame.half_size.xyxy * h.z);
        inside = max(inside, planes * point);
        low = min(low, vec4f(h, point.w));
        high = max(high, h);
        box = min(box, vec4f(h.xy, -h.xy) / max(h.z, 1. / HUGE));
    }
    let viewport = -frame.half_size.xyxy;
    box = select(viewport, clamp(box, viewport, -viewport), low.z > 1. / HUGE);
    // With a weight that is not positive, the surface may pass through infinity.
    let positive = low.w > 0.;
    let nearest = max(frame.near * low.w, 0.);
    let depth = select(0., max(nearest, least_depth(low.xyz, high)), positive);
    let sight = Sight((box.xy - box.zw) / 2., length(box.xy + box.zw) / 2., depth);
    return Hull(positive && (any(outside > vec4f()) || any(inside < vec2f())), sight, nearest, max(high.z, -low.z));
}

// The least w of what is in view of a box. In clip space, it is at least |x| and |y|.
fn least_depth(low: vec3f, high: vec3f) -> f32 {
    let aside = max(low.xy, -high.xy) / frame.half_size;
    return max(low.z, max(aside.x, aside.y));
}

// A better depth for a patch whose hull reaches round the camera, from a quadtree over its domain.
//
// With the whole viewport as the sight, meeting the tolerance d at a depth D keeps the triangles within d · D of the
// surface across any side of the frustum. So a cell that lies outside by f allows a depth of f / d.
fn closer_sight(shot: Shot, hull: Hull, curvature: vec4f) -> Sight {
    let radius = length(frame.half_size);
    var cells = i32(12288u / max(shot.net.orders.x * shot.net.orders.y, 32u));
    var depth = select(0., hull.deepest, cells >= 12);
    // No cutting of cells can show more than a point allows.
    var hope = hull.deepest;
    var cell = vec2u();
    var level = 0u;
    while depth > 0. {
        let half = 1. / f32(2u << level);
        let jet = jet_at(shot, vec2f(2u * cell + 1u) * half);
        let allowed = max(allowed_depth(jet, curvature, half), hull.nearest);
        hope = min(hope, max(allowed_depth(jet, curvature, 0.), hull.nearest));
        cells--;
        if allowed < min(hope / 2., depth) && level < 20u && cells > 0 {
            cell *= 2u;
            level++;
            continue;
        }
        depth = min(depth, allowed);
        for (; level > 0u && (cell.x & cell.y & 1u) == 1u; level--) {
            cell /= 2u;
        }
        if level == 0u {
            break;
        }
        cell = select(vec2u(cell.x + 1u, cell.y), vec2u(cell.x - 1u, cell.y + 1u), (cell.x & 1u) == 1u);
    }
    // The triangles may be that much nearer than the surface.
    let least_side = min(frame.half_size.x, frame.half_size.y);
    return Sight(vec2f(), radius, depth / (1. + frame.tolerance / least_side));
}

// The depth that a cell allows, which reaches `half` each way from the point of the jet.
fn allowed_depth(jet: mat3x4f, curvature: vec4f, half: f32) -> f32 {
    let bulge = curvature * half * half / 2.;
    let reach = (abs(jet[1]) + abs(jet[2])) * half + bulge;
    // How far H is outside each of the four sides.
    let size = frame.half_size.xyxy;
    let sides = mat4x4f(vec4f(1., 0., -1., 0.), vec4f(0., 1., 0., -1.), -size, vec4f()) * jet;
    let outside = sides[0] - (abs(sides[1]) + abs(sides[2])) * half - bulge.xyxy - size * bulge.z;
    let beyond = max(max(outside.x, outside.y), max(outside.z, outside.w)) / frame.tolerance;
    return select(0., max(least_depth(jet[0].xyz - reach.xyz, jet[0].xyz + reach.xyz), beyond), jet[0].w > reach.w);
}

// H and the weight, and their derivatives along u and v.
fn jet_at(shot: Shot, uv: vec2f) -> mat3x4f {
    let net = shot.net;
    var value = Sum();
    var across = Sum();
    for (var i = 0u; i < net.orders.x; i++) {
        let first = net.points + i * net.orders.y;
        var row = sum_from(weighted(control(first), shot.origin));
        for (var j = 1u; j < net.orders.y; j++) {
            row = sum_with(row, weighted(control(first + j), shot.origin), binomials[pascal(net.orders.y) + j], uv.y);
        }
        if i == 0u {
            value = sum_from(row.value);
            across = sum_from(row.slope);
        } else {
            value = sum_with(value, row.value, binomials[pascal(net.orders.x) + i], uv.x);
            across = sum_with(across, row.slope, binomials[pascal(net.orders.x) + i], uv.x);
        }
    }
    let du = value.slope * f32(net.orders.x - 1u);
    let dv = across.value * f32(net.orders.y - 1u);
    let h = shot.screen * mat3x4f(value.value, du, dv);
    return mat3x4f(vec4f(h[0], value.value.w), vec4f(h[1], du.w), vec4f(h[2], dv.w));
}
