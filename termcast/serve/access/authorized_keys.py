"""The keys of those who may join or command, from files in OpenSSH's authorized_keys format."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import asyncssh

from termcast.errors import UsageError
from termcast.files import FileVersions, file_version, read_lines, reason
from termcast.text import quoted

_SETTLING_SECONDS = 1  # an editor may empty a file, or remove it, before it writes it again

# These forbid or permit only what the game never offers.
_HARMLESS = {
    *("no-user-rc", "user-rc", "permitopen", "permitlisten"),
    *(f"{no}{what}-forwarding" for no in ("", "no-") for what in ("agent", "port", "x11")),
}
_ALLOWS_PTY = {"pty": True, "no-pty": False, "restrict": False}  # the last one given decides
_OPTION = re.compile(r'([^\s,="]+)(?:="((?:\\.|[^"\\])*)")?,?')
_ADDRESS_PATTERN = re.compile(r"!?([\d.*?/]+|.*:.*)")
_BLOCK_START = re.compile(r"-{4,} ?BEGIN ")
_BLOCK_END = re.compile(r"-{4,} ?END ")

_Entry = tuple[asyncssh.SSHKey, asyncssh.SSHAuthorizedKeys]


def own_public_keys() -> list[Path]:
    """List the files of this user's own public keys."""
    return sorted((Path.home() / ".ssh").glob("*.pub"))


def own_keys() -> list[Path]:
    """List the files of the keys that may log in as this user, and of the user's own."""
    return [*(Path.home() / ".ssh").glob("authorized_keys"), *own_public_keys()]


class AuthorizedKeys:
    """A list of keys, which follows its files as they change."""

    def __init__(self, paths: Callable[[], list[Path]], tell: Callable[[str], None]) -> None:
        """Read the files. Raises UsageError if one cannot be read."""
        self._paths = paths
        self._tell = tell
        self._read_at = self._seen = self._versions()
        self._still_since = 0.0
        self._read(paths(), insists=True)

    def refresh(self, now: float) -> bool:
        """Read the files again if they have changed, and the writes have settled. Call it often."""
        if (versions := self._versions()) != self._seen:
            self._seen = versions
            self._still_since = now
        if versions == self._read_at or now - self._still_since < _SETTLING_SECONDS:
            return False
        self._read_at = versions
        self._read(self._paths(), insists=False)
        return True

    def catch_up(self) -> None:
        """Read the files again if they have changed, as another process has found and logged."""
        if (versions := self._versions()) != self._read_at:
            self._read_at = versions
            tell, self._tell = self._tell, lambda text: None
            self._read(self._paths(), insists=False)
            self._tell = tell

    def _versions(self) -> FileVersions:
        return {str(path): file_version(path) for path in self._paths()}

    def _read(self, paths: list[Path], insists: bool) -> None:
        self._entries: dict[str, list[_Entry]] = {}  # by fingerprint
        self._listed: set[str] = set()
        for path in paths:
            try:
                self._read_file(path)
            except UsageError as error:
                if insists:
                    raise
                self._tell(f"{error}; none of its keys is admitted")

    def _read_file(self, path: Path) -> None:
        earlier = set(self._listed)  # a bare .pub must not undo a key's options
        for number, text in list(_entries_in(path)):
            try:
                options, key = _split(text)
                self._listed.add(fingerprint := key.get_fingerprint())
                if names := _check_options(options):
                    self._tell(f"{path}:{number}: {_about_host_name(names[0])}")
                if fingerprint not in earlier:
                    entry = key, _address_check(options, key)
                    self._entries.setdefault(fingerprint, []).append(entry)
            except ValueError as error:
                self._tell(f"{path}:{number}: not admitted: {error}")

    def __len__(self) -> int:
        return len(self._entries)

    def refusal_of(self, fingerprint: str, address: str) -> str | None:
        """Say why a key may not join, if so, as the end of a sentence about it."""
        entries = self._entries.get(fingerprint, [])
        if any(check.validate(key, address, address) is not None for key, check in entries):
            return None
        return "is shut out by its options" if fingerprint in self._listed else "is not listed"


def _end_of_block(lines: list[str], first: int) -> int:
    """Give the number of a block's last line, or of its first if it was cut short."""
    end = next((at for at in range(first, len(lines)) if lines[at].startswith("----")), 0)
    return end + 1 if end and _BLOCK_END.match(lines[end]) else first


def _entries_in(path: Path) -> Iterator[tuple[int, str]]:
    """Give each entry with its line number: a line, or a block as PuTTYgen saves (RFC 4716)."""
    try:
        lines = [line.strip() for line in read_lines(path)]
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot read {path}: {reason(error)}") from None
    done = 0
    while done < len(lines):
        text = lines[done]
        number = done + 1
        if text.startswith("PuTTY-User-Key-File"):
            raise UsageError(f"{path} is a private key: use PuTTYgen's `Save public key`")
        done = _end_of_block(lines, number) if _BLOCK_START.match(text) else number
        text = "\n".join(lines[number - 1 : done])
        if text and not text.startswith("#"):
            yield number, text


def _split(text: str) -> tuple[str, asyncssh.SSHKey]:
    """Split an entry into its options and its key. Raises ValueError."""
    if _BLOCK_START.match(text) and "PRIVATE" in text.partition("\n")[0]:
        raise ValueError("it is a private key")
    text = text.encode("ascii", "replace").decode()  # comments may be in any encoding
    for start in (0, *(space.end() for space in re.finditer(r"[ \t]+", text[:4096]))):
        try:
            return text[:start].strip(), asyncssh.import_public_key(text[start:])
        except ValueError:
            continue
    raise ValueError("it is not a public key")


def _check_options(options: str) -> list[str]:
    """Give the host names in a key's `from`. Raises ValueError if the key must be refused."""
    if _OPTION.sub("", options):
        raise ValueError("its options are malformed")
    pty_option = "pty"
    names = []
    for option, value in _OPTION.findall(options.lower()):
        if option in _ALLOWS_PTY:
            pty_option = option
        elif option == "from":
            patterns = value.split(",")
            names = [each for each in patterns if not _ADDRESS_PATTERN.fullmatch(each)]
            if names == patterns or any(name.startswith("!") for name in names):
                raise ValueError(_about_host_name(names[0]))
        elif option not in _HARMLESS:
            raise ValueError(f"the game cannot honour its option {option[:40]}")
    if not _ALLOWS_PTY[pty_option]:
        raise ValueError(f"the game needs a terminal: put `pty` after its option {pty_option}")
    return names


def _about_host_name(name: str) -> str:
    return f"names are not looked up, so {quoted(name)} in `from` never matches; give an address"


def _address_check(options: str, key: asyncssh.SSHKey) -> asyncssh.SSHAuthorizedKeys:
    """Make the entry with which asyncssh applies a key's `from`. Raises ValueError."""
    froms = [
        f'from="{value}"' for name, value in _OPTION.findall(options.lower()) if name == "from"
    ]
    line = f"{','.join(froms)} {key.export_public_key().decode()}"
    return asyncssh.import_authorized_keys(line.strip())
