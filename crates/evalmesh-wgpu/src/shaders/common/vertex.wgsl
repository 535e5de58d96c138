// Writing vertices, and handing those whose normals are in doubt on to `evaluate/limit.wgsl`.

struct Doubts {
    count: atomic<u32>,
    // The workgroups that have finished with the list.
    finished: atomic<u32>,
    vertices: array<u32>,
}

// A position and a normal are three pairs.
@group(0) @binding(4) var<storage, read_write> vertices: array<vec2u>;
@group(0) @binding(5) var<storage, read_write> doubts: Doubts;

// Stands for the vertex of a thread that only keeps in step with others.
const NO_VERTEX = 0xffffffffu;

fn pairs_of(position: vec3f, normal: vec3u) -> array<vec2u, 3> {
    let bits = bitcast<vec3u>(position);
    return array(bits.xy, vec2u(bits.z, normal.x), normal.yz);
}

fn store_normal(vertex: u32, normal: vec3f) {
    let bits = bitcast<vec3u>(normal);
    vertices[3u * vertex + 1u].y = bits.x;
    vertices[3u * vertex + 2u] = bits.yz;
}

// The unit normal of two tangents with these squared errors, or zero where it may be rounding error alone.
fn trusted_normal(a: vec3f, b: vec3f, errors: vec2f) -> vec3f {
    let m = cross(a, b);
    let square = dot(m, m);
    let error = dot(b, b) * errors.x + dot(a, a) * errors.y + FLOOR;
    return select(vec3f(), m * inverseSqrt(square), square > error && square < 1. / FLOOR);
}

// Lists a vertex as doubtful, and gives what is to stand in for its normal until the limit is found.
fn doubt(vertex: u32, record: u32, uv: vec2f) -> vec3u {
    doubts.vertices[atomicAdd(&doubts.count, 1u)] = vertex;
    return vec3u(record, bitcast<vec2u>(uv));
}
