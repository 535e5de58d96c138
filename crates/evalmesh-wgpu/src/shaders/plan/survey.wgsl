// Posts the levels that each patch wishes for, in the slots of its four edges.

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
