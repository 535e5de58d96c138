// By the view, a thread's task comes from the jobs that `plan/place.wgsl` wrote.

struct Jobs {
    count: u32,
    list: array<Job>,
}

@group(0) @binding(9) var<storage> jobs: Jobs;

fn task_of(thread: u32) -> Task {
    if thread / TEAM >= jobs.count {
        return Task();
    }
    let job = jobs.list[thread / TEAM];
    if job.entry < work.begin || job.entry >= work.end {
        return Task();
    }
    let sides = vec4u(unpack_pair(job.packed.x), unpack_pair(job.packed.y));
    let plan = Plan(sides, unpack_pair(job.packed.z), job.first_vertex, job.first_index);
    let share = unpack_pair(job.packed.w) * TEAM;
    return Task(job.record, plan, share.x + thread % TEAM, share.y);
}

// Each team goes at its own pace.
fn course_of(task: Task) -> Task {
    return task;
}

fn emit(local: u32, vertex: u32, pairs: array<vec2u, 3>) {
    if vertex != NO_VERTEX {
        for (var k = 0u; k < 3u; k++) {
            vertices[3u * vertex + k] = pairs[k];
        }
    }
}
