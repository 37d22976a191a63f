"""The key by which the server proves itself."""

import os
from pathlib import Path

import asyncssh

from termcast.errors import UsageError
from termcast.files import read_file, reason


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Read the key, or make it. Two servers that start together end up with the same one."""
    path = folder / "ssh_host_ed25519_key"
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.{os.getpid()}")
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            try:
                os.link(draft, path)
            except FileExistsError:
                pass
            finally:
                draft.unlink()
        return asyncssh.import_private_key(read_file(path))
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot use the host key {path}: {reason(error)}") from None
