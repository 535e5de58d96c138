//! The finished picture.

use std::io;

use crate::Size;

/// An opaque sRGB picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(crate) size: Size,
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Image {
    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Red, green and blue of each pixel, row by row from the top left.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Encodes the picture as a PNG.
    pub fn write_png(&self, out: impl io::Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.width() as u32, self.size.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::Paeth);
        let write = || {
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        };
        write().map_err(|error| match error {
            png::EncodingError::IoError(error) => error,
            error => io::Error::other(error),
        })
    }
}
