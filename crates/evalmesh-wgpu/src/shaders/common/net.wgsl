// Control nets as `batch/pack.rs` lays them out, and Bernstein sums over them.

// What one dispatch is to do. It mirrors `Work` in `mesh/program.rs`.
struct Work {
    // The entries of the directory to visit, numbered through the whole batch.
    begin: u32,
    end: u32,
    // The number of the first entry of the directory that is bound.
    base: u32,
    // On a grid, the patch whose vertices open the page, and the threads that share a patch.
    first_patch: u32,
    lanes: u32,
    // By the view, a patch may start on the page only before this vertex.
    page_end: u32,
    segments: vec2u,
}

// Where a patch's record starts in `nets`, and the patch's number in the batch.
struct Entry {
    net: u32,
    number: u32,
}

@group(0) @binding(0) var<uniform> work: Work;
@group(0) @binding(1) var<storage> nets: array<vec4u>;
@group(0) @binding(2) var<storage> directory: array<Entry>;
// C(n, i) and C(n - 1, i - 1), at n (n + 1) / 2 + i.
@group(0) @binding(3) var<storage> binomials: array<vec2f>;

const EPSILON = 1.1920929e-7;
// Below this, a sum of products has lost digits to underflow.
const FLOOR = 1e-31;

struct Net {
    // Where the points start.
    points: u32,
    orders: vec2u,
    rational: bool,
    // Four bits for each side.
    sides: u32,
    // For each axis, a power of two that brings the tangents near 1, and their squared error after that.
    gains: vec2f,
    errors: vec2f,
    // The largest coordinate, which sets the rounding error that the points came with.
    size: f32,
}

fn orders_of(shape: u32) -> vec2u {
    return vec2u(shape & 127u, (shape >> 7u) & 127u);
}

fn net_at(record: u32) -> Net {
    let shape = nets[record].x;
    let gains = bitcast<vec3f>(nets[record].yzw);
    let errors = bitcast<vec2f>(nets[record + 1u].xy);
    // An order that the shader was compiled for lets its loops be unrolled.
    let orders = select(orders_of(shape), ORDERS, ORDERS > vec2u());
    return Net(record + 2u, orders, ((shape >> 14u) & 1u) == 1u, shape >> 15u, gains.xy, errors, gains.z);
}

// A plain point and its weight.
fn control(index: u32) -> vec4f {
    return bitcast<vec4f>(nets[index]);
}

// The corner at the start or at the far end of each axis.
fn corner(net: Net, far: vec2<bool>) -> vec3f {
    let place = select(vec2u(), net.orders - 1u, far);
    return control(net.points + place.x * net.orders.y + place.y).xyz;
}

// Where the corners are, counter-clockwise from the first.
fn corner_indices(net: Net) -> vec4u {
    let last = net.orders.x * net.orders.y - 1u;
    return net.points + vec4u(0u, last + 1u - net.orders.y, last, net.orders.y - 1u);
}

// A point in homogeneous form, as seen from `origin`. So no offset swamps a difference.
fn weighted(point: vec4f, origin: vec3f) -> vec4f {
    return vec4f((point.xyz - origin) * point.w, point.w);
}

fn peak(v: vec3f) -> f32 {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

// k / n. A GPU may divide with an error of several units, which one step of Newton's method takes out.
fn ratio(k: u32, n: u32) -> f32 {
    let inverse = 1. / f32(n);
    let rough = f32(k) * inverse;
    return select(fma(fma(-rough, f32(n), f32(k)), inverse, rough), 1., k == n);
}

// Where row `order - 1` of Pascal's triangle starts.
fn pascal(order: u32) -> u32 {
    return order * (order - 1u) / 2u;
}

// A curve's value, and that of the curve over its differences, summed point by point by Horner's rule in 1 - t.
// Nothing cancels, and the weights need no room.
struct Sum {
    value: vec4f,
    slope: vec4f,
    last: vec4f,
    power: f32,
}

fn sum_from(point: vec4f) -> Sum {
    return Sum(point, vec4f(), point, 1.);
}

fn sum_with(sum: Sum, point: vec4f, binomial: vec2f, t: f32) -> Sum {
    let power = sum.power * t;
    let value = fma(sum.value, vec4f(1. - t), point * (binomial.x * power));
    let slope = fma(sum.slope, vec4f(1. - t), (point - sum.last) * (binomial.y * sum.power));
    return Sum(value, slope, point, power);
}
