"""The host's own key, and the keys of those who may join."""

import os
import re
from collections.abc import Callable
from pathlib import Path

import asyncssh
from platformdirs import user_data_path

from termcast.disk import read_file, read_lines, reason
from termcast.errors import UsageError

# `from` is checked, and the others forbid or permit only what the game never offers.
_HONOURED = {
    *("from", "pty", "no-user-rc", "user-rc", "permitopen", "permitlisten"),
    *(f"{no}{what}-forwarding" for no in ("", "no-") for what in ("agent", "port", "x11")),
}


def host_key() -> asyncssh.SSHKey:
    """Made once. Two servers that start together still end up with the same one."""
    path = user_data_path("termcast") / "ssh_host_ed25519_key"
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


class GuestList:
    def __init__(self, given: Path | None, tell: Callable[[str], None]) -> None:
        """By default, the user's own authorized and public keys. Raises UsageError if empty."""
        own = Path.home() / ".ssh"
        paths = (
            [given]
            if given
            else [p for p in (own / "authorized_keys", *sorted(own.glob("*.pub"))) if p.exists()]
        )
        self._entries: list[asyncssh.SSHAuthorizedKeys] = []
        decided: set[asyncssh.SSHKey] = set()
        for path in paths:
            here = set()
            for number, line in enumerate(_lines(path), 1):
                if not line.strip() or line.lstrip().startswith("#"):
                    continue
                key, entry, problem = _read_entry(line.strip())
                if problem:
                    tell(f"{path}:{number}: not admitted: {problem}")
                elif entry and key not in decided:  # a bare .pub must not undo a key's options
                    self._entries.append(entry)
                here |= {key} if key else set()
            decided |= here
        if not self._entries:
            raise UsageError(
                f"nobody could join: there is no usable key in {given or own}. Put your friends' "
                "public keys in a file and pass --authorized-keys FILE, or admit all with --public"
            )

    def __len__(self) -> int:
        return len(self._entries)

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        return any(entry.validate(key, address, address) is not None for entry in self._entries)


def _lines(path: Path) -> list[str]:
    try:
        return read_lines(path)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot read {path}: {reason(error)}") from None


def _read_entry(line: str) -> tuple[asyncssh.SSHKey | None, asyncssh.SSHAuthorizedKeys | None, str]:
    """The line's key, the line parsed, and any reason to refuse it."""
    words = line.split()
    key = next(
        filter(None, (_public_key(" ".join(words[n : n + 2])) for n in range(len(words)))), None
    )
    if key is None:
        return None, None, "it is not a public key"
    options = re.sub(r'"(?:\\.|[^"\\])*"', "", line).split()[0].lower()
    names = (
        set() if _public_key(line) else {option.partition("=")[0] for option in options.split(",")}
    )
    if refused := sorted(names - _HONOURED - ({"restrict"} if "pty" in names else set())):
        return key, None, f"the game cannot honour its option {refused[0][:40]}"
    try:
        return key, asyncssh.import_authorized_keys(line), ""
    except ValueError:
        return key, None, "its options are malformed"


def _public_key(text: str) -> asyncssh.SSHKey | None:
    try:
        return asyncssh.import_public_key(text)
    except ValueError:
        return None
