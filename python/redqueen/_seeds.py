"""The seed of an environment that was given none."""

import secrets

#: The program's seeds are below 2⁶³.
_BITS = 63


def fresh_seed() -> int:
    """From the system's entropy, so that copies and forks of one environment draw different ones."""
    return secrets.randbits(_BITS)
