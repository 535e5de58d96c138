// On a fixed grid, a thread's task follows from its number.

fn task_of(thread: u32) -> Task {
    let nth = thread / work.lanes;
    if work.begin + nth >= work.end {
        return Task();
    }
    let entry = directory[work.begin + nth - work.base];
    var plan = plan_for(work.segments, work.segments.xyxy);
    plan.first_vertex = (entry.number - work.first_patch) * vertex_count(plan);
    plan.first_index = (entry.number - work.first_patch) * 3u * triangle_count(plan);
    return Task(entry.net, plan, thread - nth * work.lanes, work.lanes);
}
