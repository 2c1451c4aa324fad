"""Random tokens, of which only a digest is stored."""

import hashlib
import secrets


def make_token(size: int = 32) -> str:
    """A URL-safe token of `size` random bytes."""
    return secrets.token_urlsafe(size)


def digest(token: str) -> str:
    """64 hex digits. A token is too random to guess, so a quick unsalted hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()
