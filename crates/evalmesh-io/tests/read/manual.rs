use evalmesh_io::InputFormat;

/// The examples in the manual, with their formats.
pub fn examples() -> Vec<(InputFormat, &'static str)> {
    let blocks = include_str!("../../../../docs/formats.md").split("```").skip(1).step_by(2);
    let example = |block: &'static str| {
        let (language, text) = block.split_once('\n')?;
        let format = match language.trim() {
            "newell" => InputFormat::Newell,
            "bpt" => InputFormat::Bpt,
            "bez" => InputFormat::Bez,
            "obj" => InputFormat::Obj,
            "json" => InputFormat::Json,
            _ => return None,
        };
        Some((format, text))
    };
    blocks.filter_map(example).collect()
}
