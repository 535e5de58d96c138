// By the view, patches differ in size, so each is dealt out as jobs for teams of threads.

struct Job {
    // Levels, in pairs of 16 bits: sides 0 and 1, sides 2 and 3, the inner grid, and this job's number and how many.
    packed: vec4u,
    entry: u32,
    record: u32,
    first_vertex: u32,
    first_index: u32,
}

fn pack_pair(pair: vec2u) -> u32 {
    return pair.x | (pair.y << 16u);
}

fn unpack_pair(bits: u32) -> vec2u {
    return vec2u(bits & 65535u, bits >> 16u);
}
