//! Binary STL: a list of triangles, each with its own normal and corners.

use super::Job;
use super::frame::{corners, narrow};
use super::narrowing::Narrowing;
use super::stream::{Stream, records};
use crate::vector::{area, length};
use crate::{Error, ErrorKind};

pub fn write(job: &Job<'_>, stream: &mut Stream<'_>) -> Result<(), Error> {
    let Job { mesh, frame, .. } = job;
    let narrowing = Narrowing::new(job, frame)
        .map_err(|loss| Error::new(ErrorKind::Unrepresentable, loss.explain("STL")))?;
    let all = 0..mesh.triangles.len();
    let count = u32::try_from(narrowing.count(all.clone())).map_err(|_| {
        Error::new(ErrorKind::TooLarge, format!("STL cannot hold more than {} triangles", u32::MAX))
    })?;

    stream
        .start(&[format!("{:80}", job.credit()).as_bytes(), &count.to_le_bytes()].concat(), count as usize)?;
    stream.runs(narrowing.kept(all).map(|run| ((), run)), |(), range, buffer| {
        for (record, &triangle) in records(buffer, range.len(), 50).zip(&mesh.triangles[range]) {
            let [a, b, c] = corners(&mesh.positions, triangle);
            let [a, b, c] = [narrow(frame.point(a)), narrow(frame.point(b)), narrow(frame.point(c))];
            let normal = area([a, b, c]);
            let length = length(normal);
            let inverse = if length > 0. { length.recip() } else { 0. };
            record.floats(normal.map(|x| x * inverse)).floats(a).floats(b).floats(c);
        }
    })?;
    Ok(())
}
