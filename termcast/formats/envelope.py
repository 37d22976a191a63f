"""Wraps every stored file as JSON, with a version and a checksum."""

import hashlib
import json
import os
from typing import Any

Data = dict[str, Any]


class UnusableFileError(Exception):
    """A stored file cannot be used. The message ends a sentence about it, as "is damaged" does."""


def seal(contents: Data, version: int) -> bytes:
    """Wrap contents as a file. Its `id` makes every write differ, so a game can tell its own."""
    document = {
        "version": version,
        "id": os.urandom(8).hex(),
        "checksum": _checksum(contents),
        "game": contents,
    }
    return json.dumps(document).encode()


def unseal(sealed: bytes, newest: int) -> tuple[Data, int]:
    """Unwrap a file into its contents and their version. Raises UnusableFileError."""
    try:
        document = json.loads(sealed)
        if document["version"] > newest:
            raise UnusableFileError("is from a newer termcast")
        if document["checksum"] != _checksum(document["game"]):
            raise UnusableFileError("is damaged")
        return dict(document["game"]), document["version"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UnusableFileError("is damaged") from None


def _checksum(contents: object) -> str:
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()
