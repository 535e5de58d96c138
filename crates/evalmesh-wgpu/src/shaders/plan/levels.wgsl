// The levels that keep a patch within the tolerance, from its control points alone.
//
// Before the division by w, the patch on the screen is a polynomial H, and a triangle interpolates it linearly. Where
// the triangle reaches h along u and k along v, the two differ by an E of at most (|Huu| h² + 2 |Huv| h k + |Hvv| k²) / 8
// in any seminorm (Filip, Magedson and Markot, "Surface algorithms using bounds on derivatives", 1986). After the
// division, a point at pixel p with that w is within d pixels of its partner if |E.xy - p · E.w| + d · |E.w| ≤ d · w.
// The convex hulls of the net and of its second differences bound all of these.

// A patch under the camera. `screen` takes its weighted points, seen from `origin`, to H.
struct Shot {
    net: Net,
    origin: vec3f,
    screen: mat4x3f,
}

fn levels_for(net: Net) -> vec2u {
    let origin = control(net.points).xyz;
    let m = frame.pixel_from_model;
    let shot = Shot(net, origin, mat4x3f(m[0], m[1], m[2], m * vec4f(origin, 1.)));
    let hull = hull_of(shot);
    if hull.hidden {
        return vec2u(1u);
    }
    var best = need_for(shot, hull.sight);
    if hull.sight.depth < hull.deepest / 4. && !(best.rounding <= .5 && best.levels.x * best.levels.y <= 16.) {
        let closer = need_for(shot, closer_sight(shot, hull, best.curvature));
        if closer.levels.x * closer.levels.y <= best.levels.x * best.levels.y {
            best = closer;
        }
    }
    let most = f32(frame.max_level);
    if !(best.rounding <= .5 && all(best.levels <= vec2f(most))) {
        atomicStore(&state.coarsened, 1u);
    }
    return clamp(vec2u(min(best.levels, vec2f(most))), vec2u(1u), vec2u(frame.max_level));
}

struct Need {
    levels: vec2f,
    // The share of the tolerance that rounding the vertices takes.
    rounding: f32,
    // |Huu| + 2 |Huv| + |Hvv| for each component, and for the weight.
    curvature: vec4f,
}

// The seminorm in which 1 moves a point by the tolerance.
fn measure(sight: Sight, error: vec3f) -> f32 {
    let scaled = error / max(sight.depth, 1. / HUGE);
    let size = length(scaled.xy - sight.centre * scaled.z) + (sight.radius + frame.tolerance) * abs(scaled.z);
    return select(HUGE, size / frame.tolerance, sight.depth > 0. && peak(scaled) < 1e15);
}

fn need_for(shot: Shot, sight: Sight) -> Need {
    let orders = shot.net.orders;
    var bends = vec3f();
    var curvature = vec4f();
    // The second differences along u, across, and along v.
    for (var kind = 0u; kind < 3u; kind++) {
        let strides = select(vec2u(1u), orders.yy, vec2u(kind) < vec2u(2u, 1u));
        var largest = 0.;
        var components = vec4f();
        for (var i = 0u; i + 2u - kind < orders.x; i++) {
            for (var j = 0u; j + kind < orders.y; j++) {
                let difference = bend(shot.net.points + i * orders.y + j, strides.x, strides.y, shot.origin);
                let h = shot.screen * difference;
                largest = max(largest, measure(sight, h));
                components = max(components, abs(vec4f(h, difference.w)));
            }
        }
        let degrees = vec2f(orders - 1u);
        let factor = (degrees.xxy * vec3f(degrees.x - 1., degrees.y, degrees.y - 1.))[kind];
        bends[kind] = min(largest * factor / 8., 1e12);
        curvature += components * factor * select(1., 2., kind == 1u);
    }
    let m = frame.pixel_from_model * (EPSILON * shot.net.size);
    let rounding = measure(sight, m[0]) + measure(sight, m[1]) + measure(sight, m[2]);
    return Need(split(bends / max(1. - rounding, .5)), rounding, curvature);
}

// The difference, `a` points on, of the difference `b` points on.
fn bend(index: u32, a: u32, b: u32, origin: vec3f) -> vec4f {
    let first = weighted(control(index + b), origin) - weighted(control(index), origin);
    return weighted(control(index + a + b), origin) - weighted(control(index + a), origin) - first;
}

// Levels (m, n) of a small product, with a / m² + 2 b / (m n) + c / n² ≤ 1.
fn split(bends: vec3f) -> vec2f {
    // The best has a / m² = c / n². Where the twist outweighs a or c, there is little to choose.
    let balance = sqrt((bends.x + bends.y / 16. + 1e-6) / (bends.z + bends.y / 16. + 1e-6));
    var m = max(ceil(sqrt(2. * (bends.x + bends.y * balance))), 1.);
    // If the maximum level allows, let the other axis make up for this one.
    let most = f32(frame.max_level);
    m = select(m, most, m > most && bends.x < .999 * most * most);
    let n = other_level(bends, m);
    return vec2f(min(other_level(bends.zyx, n), m), n);
}

// The least n for a given m.
fn other_level(bends: vec3f, m: f32) -> f32 {
    let left = max(1. - bends.x / (m * m), 1e-6);
    let twist = bends.y / m;
    return max(ceil((twist + sqrt(twist * twist + bends.z * left)) / left), 1.);
}
