// Gives patches their vertices and indices on one page until that is full, and writes their jobs.

// The arguments of the page's indirect draw, and the vertices asked for.
struct Page {
    indices: atomic<u32>,
    instances: atomic<u32>,
    zeros: array<u32, 3>,
    vertices: atomic<u32>,
}

struct Jobs {
    count: atomic<u32>,
    list: array<Job>,
}

@group(0) @binding(9) var<storage, read_write> jobs: Jobs;
@group(0) @binding(13) var<storage, read_write> page: Page;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        atomicStore(&page.instances, 1u);
    }
    let entry = work.begin + id.x;
    if entry >= work.end {
        return;
    }
    let wish = wishes[entry - work.base];
    if wish.placed == 1u {
        return;
    }
    let plan = coarser_plan(wish.levels, side_levels(wish), atomicLoad(&state.degree));
    let first_vertex = atomicAdd(&page.vertices, vertex_count(plan));
    if first_vertex >= work.page_end {
        return;
    }
    wishes[entry - work.base].placed = 1u;

    let first_index = atomicAdd(&page.indices, 3u * triangle_count(plan));
    let count = (vertex_count(plan) + VERTICES_PER_JOB - 1u) / VERTICES_PER_JOB;
    let first_job = atomicAdd(&jobs.count, count);
    let levels = vec3u(pack_pair(plan.sides.xy), pack_pair(plan.sides.zw), pack_pair(plan.inner));
    let record = directory[entry - work.base].net;
    for (var k = 0u; k < count; k++) {
        jobs.list[first_job + k] = Job(vec4u(levels, pack_pair(vec2u(k, count))), entry, record, first_vertex, first_index);
    }
}
