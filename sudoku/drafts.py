"""Files that are written whole or not at all, and the drafts of them, to remove however the process ends."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedWriter

DRAFT_NAMES = ".sudoku-*.tmp"

drafts: dict[str, BufferedWriter] = {}
_folders: list[str] = []


@contextmanager
def replacing(path: str | os.PathLike[str], *, is_ours: bool = False) -> Iterator[BufferedWriter]:
    """A draft, which takes the place of `path` if the block ends without an error, and is removed otherwise.

    A user's file keeps its owner and mode, a symbolic link to it stays one,
    and it is refused if it is read-only. A file that `is_ours`, such as an
    file of the cache, is replaced whatever has become of it.
    """
    if not os.path.basename(path):
        raise OSError(errno.ENOENT, "that is not a file's name")
    target = os.fspath(path) if is_ours else os.path.realpath(path)
    existing = None if is_ours else _writable_status(target)
    draft = os.path.join(os.path.dirname(target), DRAFT_NAMES.replace("*", os.urandom(6).hex()))
    try:
        with open(draft, "xb") as file:
            drafts[draft] = file
            if existing:
                _copy_owner_and_mode(existing, draft)
            yield file
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
    finally:
        drafts.pop(draft, None)


def _writable_status(path: str) -> os.stat_result | None:
    """The status of a file that may be written, or None if there is no file."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return status


def _copy_owner_and_mode(status: os.stat_result, path: str) -> None:
    with suppress(OSError, AttributeError):  # only root may give a file away, and Windows has no owners
        os.chown(path, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
    os.chmod(path, stat.S_IMODE(status.st_mode))


def draft_folder() -> str:
    """A new private folder, which goes with all that is in it."""
    import tempfile

    folder = tempfile.mkdtemp(prefix="sudoku-")
    _folders.append(folder)
    return folder


@contextmanager
def temporary_folder() -> Iterator[str]:
    """The same, but it goes when the block ends, if the process has not ended before."""
    import shutil

    folder = draft_folder()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _folders.remove(folder)


def discard_all() -> None:
    """For a process that is about to end without unwinding, as on a signal."""
    for path, file in drafts.copy().items():  # other threads may still be adding to them
        with suppress(OSError):
            file.raw.close()  # Windows cannot remove an open file
        with suppress(OSError):
            os.unlink(path)
    if _folders:
        import shutil

        for folder in _folders.copy():
            shutil.rmtree(folder, ignore_errors=True)
