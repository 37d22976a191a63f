"""A random code, which lets in a friend who has no key, as the ssh password."""

import hmac
import re
import secrets
from hashlib import sha256

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's base 32, with nothing to misread
_MISREADINGS = str.maketrans("oil", "011")
_GROUPS, _GROUP = 4, 4  # 80 bits, which cannot be guessed, so guesses need no limit


class Invite:
    """The invite code of one run of the server."""

    def __init__(self) -> None:
        groups = ("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP)) for _ in range(_GROUPS))
        self.code = "-".join(groups)

    def admits(self, guess: str) -> bool:
        return hmac.compare_digest(_digest(guess), _digest(self.code))


def _digest(code: str) -> bytes:
    """Hash a code to one length, however long it is. Case, spaces and dashes do not matter."""
    return sha256(re.sub(r"[\s-]", "", code).lower().translate(_MISREADINGS).encode()).digest()
