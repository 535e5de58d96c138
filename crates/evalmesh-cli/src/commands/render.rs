//! `evalmesh render`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use evalmesh_render::{Options, Size};

use crate::console::{self, counted};
use crate::job::{self, Meshing};
use crate::values;

#[derive(clap::Args)]
pub struct Arguments {
    /// The model to read
    file: PathBuf,
    /// The picture to write: .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1024x768")]
    size: Size,
    /// The camera's azimuth (0 in front, 90 on the +x side) and elevation, in degrees
    #[arg(long, value_name = "AZ,EL", value_parser = values::view, allow_hyphen_values = true, default_value = "30,25")]
    view: [f64; 2],
    /// Draw the edges of the triangles
    #[arg(long)]
    wireframe: bool,
    /// Draw the control points and the lines between them
    #[arg(long)]
    control_net: bool,
    #[command(flatten)]
    meshing: Meshing,
}

pub fn run(arguments: &Arguments) -> Result<Vec<String>> {
    let Arguments { file, output, size, view: [azimuth, elevation], wireframe, control_net, meshing } =
        arguments;
    let is_png = output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "{}: a picture's name must end in .png", output.display());
    job::check_output(file, output)?;
    meshing.run(|progress| {
        let start = Instant::now();
        let input = meshing.read(file, progress)?;
        let (mesh, _) = meshing.mesh(&input, progress)?;

        let mut options = Options::default().with_size(*size).with_view(*azimuth, *elevation);
        options.wireframe = *wireframe;
        options.control_net = control_net.then_some(&input.document.model);
        options.up = meshing.up;
        let image = evalmesh_render::render_with_progress(&mesh, &options, &progress.step("drawing"))
            .map_err(|error| anyhow!("{}: {error}", file.display()))?;
        let _ = progress.step("writing");
        evalmesh_io::write_whole(output, |out| image.write_png(out))?;

        let contents = [counted(mesh.triangles.len(), "triangle")].into_iter().chain(input.omissions(&mesh));
        let (contents, time) = (Vec::from_iter(contents).join(", "), console::time(start.elapsed()));
        Ok(vec![format!(
            "{}: {}x{} pixels, {contents}, {time}",
            output.display(),
            size.width(),
            size.height()
        )])
    })
}
