"""The folder that holds all embedded state, kept private to its user."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from evalgap.records import InputError, Unavailable


class DataDir:
    """The data directory. Making one creates it if necessary, and checks that it is writable."""

    def __init__(self, root: Path) -> None:
        if "?" in str(root.resolve()):
            # chdb would take the rest for options, and write somewhere else.
            raise InputError(f"the data directory {root} must have no ? in its path")
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            problem = "is not a folder" if root.exists() else f"cannot be made: {error.strerror}"
            raise InputError(f"the data directory {root} {problem}") from None
        if not os.access(root, os.R_OK | os.W_OK | os.X_OK):
            raise InputError(f"the data directory {root} is not writable by this user")
        self.root = root

    @property
    def spool(self) -> Path:
        return self.folder("spool") / "spool.sqlite3"

    @property
    def snapshot(self) -> Path:
        return self.folder("paging") / "snapshot.json"

    @property
    def webhooks(self) -> Path:
        return self.folder("paging") / "webhooks.json"

    @property
    def serve_lock(self) -> Path:
        return self.root / "serve.lock"

    def folder(self, name: str) -> Path:
        """Return a private subfolder. The root's mode is left alone, as the user may share it."""
        path = self.root / name
        path.mkdir(mode=0o700, exist_ok=True)
        return path

    def hash_key(self) -> bytes:
        """The secret behind the user, conversation and prompt hashes, made on first use."""
        path = self.root / "hash.key"
        if not path.exists():
            try:
                _write_new_key(path)
            except OSError as error:
                raise Unavailable(f"{path} cannot be written: {error.strerror}") from None
        return path.read_bytes().strip()


def _write_new_key(path: Path) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as temporary:
        temporary.write(secrets.token_hex(32))
        temporary.flush()
        os.fsync(temporary.fileno())
        # A link fails if the name is taken, so processes that race agree on one key.
        with contextlib.suppress(FileExistsError):
            os.link(temporary.name, path)


def replace_file(path: Path, content: bytes) -> None:
    """Replace a file atomically, even across a crash. Only one process may write at a time."""
    temporary = path.with_name(f"{path.name}.draft")
    with temporary.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    temporary.replace(path)
