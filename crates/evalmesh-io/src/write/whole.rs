//! Replaces a file whole or not at all, by writing beside it and renaming.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;

/// Writes any file whole or not at all, with what `fill` gives it, unbuffered. Errors name the file.
///
/// After an error, a file that was there is untouched. One that is replaced keeps its permissions. A symbolic link
/// is written through, and a pipe or device is written directly.
pub fn write_whole<E: Into<Error>>(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), Error> {
    replace(path.as_ref(), |file| fill(file).map_err(Into::into)).map_err(|error| error.in_file(path))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<(), Error> {
    // Opening what is there, without changing it, refuses a folder, a read-only file and a loop of links.
    let permissions = match OpenOptions::new().write(true).open(path) {
        Ok(mut existing) => match existing.metadata()? {
            metadata if metadata.is_file() => Some(metadata.permissions()),
            _pipe_or_device => return fill(&mut existing),
        },
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };

    let target = follow_links(path);
    let folder = target.parent().unwrap_or(Path::new(""));
    // Created as any new file is, where `tempfile_in` would keep it private.
    let mut draft =
        tempfile::Builder::new().prefix(".evalmesh-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    fill(draft.as_file_mut())?;
    draft.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

/// Where a chain of symbolic links ends, which `canonicalize` cannot say if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    /// More than any system follows.
    const LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(LINKS).last().unwrap_or_default()
}
