// The vertices at each degree of coarsening, and so the least degree that fits the budget.
// A thread looks up the levels of one patch, and then counts all of its workgroup's at one degree.

var<workgroup> shared_levels: array<vec2u, GROUP>;
var<workgroup> shared_sides: array<vec4u, GROUP>;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let first = work.begin + id.x - local;
    if first + local < work.end {
        let wish = wishes[first + local - work.base];
        shared_levels[local] = wish.levels;
        shared_sides[local] = side_levels(wish);
    }
    workgroupBarrier();
    if local >= DEGREES {
        return;
    }
    var count = 0u;
    for (var k = 0u; k < min(GROUP, work.end - first); k++) {
        count += vertex_count(coarser_plan(shared_levels[k], shared_sides[k], local));
    }
    // A total passes the budget long before it could wrap round.
    if atomicAdd(&state.totals[local], count) + count > frame.budget {
        atomicMax(&state.degree, local + 1u);
        atomicStore(&state.coarsened, 1u);
    }
}
