"""What every stored file is wrapped in: JSON, with a version and a checksum."""

import hashlib
import json
import os
from typing import Any

Data = dict[str, Any]


class UnusableFileError(Exception):
    """Its message says what is wrong, as the end of a sentence about the file."""


def seal(contents: Data, version: int) -> bytes:
    """`id` makes every write differ, so that a game can tell its own."""
    document = {
        "version": version,
        "id": os.urandom(8).hex(),
        "checksum": _checksum(contents),
        "game": contents,
    }
    return json.dumps(document).encode()


def unseal(sealed: bytes, newest: int) -> tuple[Data, int]:
    """The contents and their version. Raises UnusableFileError."""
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
