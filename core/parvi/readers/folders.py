"""The files in a folder on this machine."""

import os
from pathlib import Path

from parvi.errors import ParviError
from parvi.readers.archives import is_clutter
from parvi.readers.base import Source


def files_in(folder: Path) -> list[Source]:
    """With all its subfolders, named from the folder on. Links are not followed, so nothing outside it is read."""

    def refuse(error: OSError) -> None:
        raise ParviError(f"{error.filename}: {error.strerror}. Make it readable, or move it out of the folder.")

    sources = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        paths = (Path(parent, name) for name in sorted(names) if not is_clutter(name))
        for path in (path for path in paths if path.is_file() and not path.is_symlink()):
            # A name need not be text, but the table's cell must.
            sources.append(Source(path, path.relative_to(folder).as_posix().encode(errors="replace").decode()))
    if not sources:
        raise ParviError(f"{folder}: the folder has no files.")
    return sources
