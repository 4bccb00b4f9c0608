"""Tell whether the code or data behind a stored result has changed."""

import hashlib
from pathlib import Path


def digest(*folders: Path, text: str = "") -> str:
    """Sum up the names and contents of some files and folders, and some text."""
    total = hashlib.sha256(text.encode())
    for folder in folders:
        for path in [folder, *sorted(folder.rglob("*"))]:
            if path.is_file() and "__pycache__" not in path.parts:
                total.update(path.relative_to(folder).as_posix().encode())
                total.update(path.read_bytes())
    return total.hexdigest()
