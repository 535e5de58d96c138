// On a fixed grid, a thread's task follows from its number, and all threads keep in step.

fn task_of(thread: u32) -> Task {
    let nth = thread / work.lanes;
    if work.begin + nth >= work.end {
        return Task();
    }
    let entry = directory[work.begin + nth - work.base];
    var task = course_of(Task());
    task.record = entry.net;
    task.lane = thread - nth * work.lanes;
    task.plan.first_vertex = (entry.number - work.first_patch) * vertex_count(task.plan);
    task.plan.first_index = (entry.number - work.first_patch) * 3u * triangle_count(task.plan);
    return task;
}

// What a thread's loops go by. It is the same for all, even those with nothing to do, so `emit` may wait for them.
fn course_of(task: Task) -> Task {
    return Task(0u, plan_for(work.segments, work.segments.xyxy), 0u, work.lanes);
}

var<workgroup> staged: array<vec2u, 3u * GROUP>;
var<workgroup> places: array<u32, GROUP>;

// Threads that each stored their own 24 bytes would touch every sector of memory three times. So the workgroup pools
// its vertices, and neighbouring threads store neighbouring pairs.
fn emit(local: u32, vertex: u32, pairs: array<vec2u, 3>) {
    workgroupBarrier();
    places[local] = vertex;
    for (var k = 0u; k < 3u; k++) {
        staged[3u * local + k] = pairs[k];
    }
    workgroupBarrier();
    for (var turn = 0u; turn < 3u; turn++) {
        let k = local + turn * GROUP;
        let place = places[k / 3u];
        if place != NO_VERTEX {
            vertices[3u * place + k % 3u] = staged[k];
        }
    }
}
