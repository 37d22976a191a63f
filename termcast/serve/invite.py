"""A random code, which lets in a friend who has no key, as the ssh password."""

import hmac
import re
import secrets
from hashlib import sha256

from termcast.serve.limits import TokenBucket

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's base 32, with nothing to misread
_MISREADINGS = str.maketrans("oil", "011")
_GROUPS, _GROUP = 4, 4  # 80 bits
# Wrong guesses: so many at once, and then one in so many seconds.
_FROM_ONE_ADDRESS, _FROM_ALL = (6, 10), (60, 1)
_MOST_ADDRESSES = 4096


class Invite:
    def __init__(self) -> None:
        groups = ("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP)) for _ in range(_GROUPS))
        self.code = "-".join(groups)
        self._all = _bucket(*_FROM_ALL)
        self._by_origin: dict[str, TokenBucket] = {}

    def refusal_of(self, guess: str, origin: str, now: float) -> str | None:
        """Past the limit a guess is not even compared, so that going on teaches nothing."""
        own = self._by_origin.get(origin) or _bucket(*_FROM_ONE_ADDRESS)
        if not (own.holds(1, now) and self._all.holds(1, now)):
            return "There have been too many wrong invite codes."
        if hmac.compare_digest(_digest(guess), _digest(self.code)):
            return None
        own.spend(1, now)
        self._all.spend(1, now)
        self._by_origin[origin] = own
        if len(self._by_origin) > _MOST_ADDRESSES:
            del self._by_origin[next(iter(self._by_origin))]
        return "The invite code was wrong."


def _bucket(burst: int, seconds: float) -> TokenBucket:
    return TokenBucket(1 / seconds, burst)


def _digest(code: str) -> bytes:
    """Of one length, however long the guess. Case, spaces and dashes do not matter."""
    return sha256(re.sub(r"[\s-]", "", code).lower().translate(_MISREADINGS).encode()).digest()
