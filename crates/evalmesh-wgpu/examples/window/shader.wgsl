@group(0) @binding(0) var<uniform> clip_from_model: mat4x4f;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) uv: vec2f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Varyings {
    return Varyings(clip_from_model * vec4f(position, 1.), normal, uv);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    // The matrix's last row points along the line of sight.
    let to_eye = -normalize(transpose(clip_from_model)[3].xyz);
    let to_light = normalize(to_eye + vec3f(0., 0., 1.2));
    let paint = .45 + .4 * cos(6.2832 * (in.uv.x + vec3f(0., .2, .45)));
    let diffuse = max(dot(normal, to_light), 0.) + .12 * (1. + normal.z);
    let shine = .6 * pow(max(dot(normal, normalize(to_eye + to_light)), 0.), 90.);
    return vec4f(paint * diffuse + shine, 1.);
}
