// The levels that keep a patch within the tolerance, from its control points alone.
//
// Before the division by w, the patch on the screen is a polynomial H, and a triangle interpolates it linearly. Where
// the triangle reaches h along u and k along v, the two differ by an E of at most (|Huu| h² + 2 |Huv| h k + |Hvv| k²) / 8
// in any seminorm (Filip, Magedson and Markot, "Surface algorithms using bounds on derivatives", 1986). After the
// division, a point at pixel p with that w is within d pixels of its partner if |E.xy - p · E.w| + d · |E.w| ≤ d · w.
// The convex hulls of the net and of its second differences bound all of these.

const HUGE = 1e30;
const PROBES = 16u;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if work.begin + id.x >= work.end {
        return;
    }
    let nth = work.begin + id.x - work.base;
    let net = net_at(directory[nth].net);
    let levels = levels_for(net);
    let corners = corner_indices(net);
    let hashes = vec4u(hash(corners.x), hash(corners.y), hash(corners.z), hash(corners.w));
    let keys = hashes + hashes.yzwx;
    let edges = vec4u(wish(keys.x, levels.x), wish(keys.y, levels.y), wish(keys.z, levels.x), wish(keys.w, levels.y));
    wishes[nth] = Wish(edges, levels, 0u);
}

fn mix_bits(bits: u32) -> u32 {
    let spread = (bits ^ (bits >> 16u)) * 0x9e3779b1u;
    return (spread ^ (spread >> 15u)) * 0x85ebca77u;
}

fn hash(index: u32) -> u32 {
    let point = nets[index];
    return mix_bits(mix_bits(mix_bits(point.x + 1u) + point.y) + point.z);
}

// Raises the level of an edge, and returns its slot. A slot keeps its key, so all who seek one end at the same place.
fn wish(key: u32, level: u32) -> u32 {
    let slots = arrayLength(&state.edges);
    var slot = mix_bits(key) % slots;
    for (var probes = 0u; probes < PROBES;) {
        let found = atomicCompareExchangeWeak(&state.edges[slot].key, 0u, key | 1u);
        if found.exchanged || found.old_value == (key | 1u) {
            break;
        }
        // An exchange may fail for no reason.
        if found.old_value != 0u {
            slot = (slot + 1u) % slots;
            probes++;
        }
    }
    atomicMax(&state.edges[slot].level, level);
    return slot;
}

// What is in view of a patch: it lies within `radius` pixels of `centre`, and its w is at least `depth`.
struct Sight {
    hidden: bool,
    centre: vec2f,
    radius: f32,
    depth: f32,
}

fn sight_of(net: Net, origin: vec3f, screen: mat4x3f) -> Sight {
    var outside = vec4f(HUGE);
    var behind = HUGE;
    var low = vec3f(HUGE);
    var high = vec2f(-HUGE);
    var box = vec4f(HUGE);
    var lightest = HUGE;
    for (var k = 0u; k < net.orders.x * net.orders.y; k++) {
        let point = weighted(control(net.points + k), origin);
        let h = screen * point;
        outside = min(outside, vec4f(h.xy, -h.xy) - frame.half_size.xyxy * h.z);
        behind = min(behind, frame.near * point.w - h.z);
        low = min(low, h);
        high = max(high, h.xy);
        box = min(box, vec4f(h.xy, -h.xy) / max(h.z, 1. / HUGE));
        lightest = min(lightest, point.w);
    }
    let viewport = -frame.half_size.xyxy;
    box = select(viewport, clamp(box, viewport, -viewport), low.z > 1. / HUGE);
    // In view, w is at least |x| and |y| in clip space. That spares a floor that runs on under the camera.
    let aside = max(low.xy, -high) / frame.half_size;
    let depth = max(max(low.z, frame.near * lightest), max(aside.x, aside.y));
    let hidden = any(outside > vec4f()) || behind > 0.;
    let radius = length(box.xy + box.zw) / 2.;
    return Sight(hidden && lightest > 0., (box.xy - box.zw) / 2., radius, select(0., depth, lightest > 0.));
}

// The seminorm in which an error of `depth` moves a point by the tolerance.
fn measure(sight: Sight, error: vec3f) -> f32 {
    let shift = (error.xy - sight.centre * error.z) / sight.depth;
    return (length(shift) + (sight.radius + frame.tolerance) * abs(error.z) / sight.depth) / frame.tolerance;
}

fn levels_for(net: Net) -> vec2u {
    let origin = control(net.points).xyz;
    let m = frame.pixel_from_model;
    let screen = mat4x3f(m[0], m[1], m[2], m * vec4f(origin, 1.));
    let sight = sight_of(net, origin, screen);
    if sight.hidden {
        return vec2u(1u);
    }
    if !(sight.depth > 0.) {
        atomicStore(&state.coarsened, 1u);
        return vec2u(frame.max_level);
    }

    // The largest second differences along u, across, and along v.
    var bends = vec3f();
    let n = net.orders.y;
    for (var i = 0u; i < net.orders.x; i++) {
        for (var j = 0u; j < n; j++) {
            let index = net.points + i * n + j;
            if i + 2u < net.orders.x {
                bends.x = max(bends.x, measure(sight, screen * bend(index, n, n, origin)));
            }
            if i + 1u < net.orders.x && j + 1u < n {
                bends.y = max(bends.y, measure(sight, screen * bend(index, n, 1u, origin)));
            }
            if j + 2u < n {
                bends.z = max(bends.z, measure(sight, screen * bend(index, 1u, 1u, origin)));
            }
        }
    }
    let degrees = vec2f(net.orders - 1u);
    bends *= degrees.xxy * vec3f(degrees.x - 1., degrees.y, degrees.y - 1.) / 8.;

    // Rounding the vertices takes its share of the tolerance first.
    let unit = EPSILON * net.size;
    let rounding = measure(sight, m[0] * unit) + measure(sight, m[1] * unit) + measure(sight, m[2] * unit);
    let levels = split(min(bends / max(1. - rounding, .5), vec3f(1e12)));
    let most = f32(frame.max_level);
    if !(rounding <= .5 && all(levels <= vec2f(most))) {
        atomicStore(&state.coarsened, 1u);
    }
    return clamp(vec2u(min(levels, vec2f(most))), vec2u(1u), vec2u(frame.max_level));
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
