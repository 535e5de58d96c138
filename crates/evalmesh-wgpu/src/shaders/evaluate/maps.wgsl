// The normal, texture and colour maps, whose records follow each net as `batch/maps.rs` lays them out.

@group(0) @binding(7) var<storage, read_write> texture_coordinates: array<vec2f>;
@group(0) @binding(8) var<storage, read_write> colors: array<vec4f>;

// Which of the three are wanted comes from the batch, as NORMALS, TEXTURES and COLORS.
@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    if task.lanes == 0u {
        return;
    }
    let net = net_at(task.record);
    let normal_map = net.points + net.orders.x * net.orders.y;
    let texture_map = normal_map + select(0u, nets[normal_map].w, NORMALS);
    let color_map = texture_map + select(0u, nets[texture_map].w, TEXTURES);
    for (var k = task.lane; k < vertex_count(task.plan); k += task.lanes) {
        let uv = parameters(task.plan, k);
        let vertex = task.plan.first_vertex + k;
        if NORMALS && nets[normal_map].x != 0u {
            // Where the map is zero, the surface's own normal stands.
            let normal = map_value(normal_map, uv).xyz;
            if peak(normal) > 0. {
                store_normal(vertex, normalize(normal / peak(normal)));
            }
        }
        if TEXTURES {
            texture_coordinates[vertex] = map_value(texture_map, uv).xy;
        }
        if COLORS {
            colors[vertex] = map_value(color_map, uv);
        }
    }
}

// The last of `count` spans from `first` on that starts at or before t. A span is (start, offset, scale).
fn span_at(first: u32, count: u32, t: f32) -> u32 {
    var low = 0u;
    for (var size = count; size > 1u; size -= size / 2u) {
        low += select(0u, size / 2u, control(first + low + size / 2u).x <= t);
    }
    return low;
}

fn map_value(record: u32, uv: vec2f) -> vec4f {
    let header = nets[record];
    let orders = orders_of(header.x);
    let spans = vec2u(record + 1u, record + 1u + header.y);
    let piece = vec2u(span_at(spans.x, header.y, uv.x), span_at(spans.y, header.z, uv.y));
    let u_span = control(spans.x + piece.x);
    let v_span = control(spans.y + piece.y);
    let t = vec2f(u_span.y, v_span.y) + vec2f(u_span.z, v_span.z) * uv;

    let points = spans.y + header.z + (piece.x * header.z + piece.y) * orders.x * orders.y;
    var sum = sum_from(row_value(points, orders.y, t.y));
    for (var i = 1u; i < orders.x; i++) {
        let row = row_value(points + i * orders.y, orders.y, t.y);
        sum = sum_with(sum, row, binomials[pascal(orders.x) + i], t.x);
    }
    return select(sum.value, sum.value / sum.value.w, ((header.x >> 14u) & 1u) == 1u);
}

fn row_value(first: u32, order: u32, t: f32) -> vec4f {
    var sum = sum_from(control(first));
    for (var j = 1u; j < order; j++) {
        sum = sum_with(sum, control(first + j), binomials[pascal(order) + j], t);
    }
    return sum.value;
}
