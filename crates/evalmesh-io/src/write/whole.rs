//! Replaces a file whole or not at all, by writing beside it and renaming.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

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
    let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let write = |file: &mut File| {
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        fill(file)
    };
    Ok(draft(folder, write)?.persist(&target).map_err(|failure| failure.error)?)
}

/// A finished file under a temporary name. It has the permissions of any new file, where `tempfile`'s are private.
fn draft(folder: &Path, write: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<TempPath, Error> {
    let mut names = tempfile::Builder::new();
    names.prefix(".evalmesh-");

    // A file that gets its name last leaves nothing behind if the process is killed. Not every file system has them.
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
        use std::os::fd::AsRawFd;

        let handles = Path::new("/proc/self/fd");
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        if handles.exists()
            && let Ok(mut file) = open(folder, flags, Mode::from(0o666)).map(File::from)
        {
            write(&mut file)?;
            let handle = handles.join(file.as_raw_fd().to_string());
            let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
            return Ok(names.make_in(folder, link)?.into_temp_path());
        }
    }
    let mut draft = names.make_in(folder, |name| File::create_new(name))?;
    write(draft.as_file_mut())?;
    Ok(draft.into_temp_path())
}

/// Where a chain of symbolic links ends, which `canonicalize` cannot say if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    /// More than any system follows.
    const LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(LINKS).last().unwrap_or_default()
}
