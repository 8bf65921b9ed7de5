"""What `runtime/profile.py` recorded, as users see it: `lucidcv.profile()` and `lucidcv run --profile`."""

from .profiles import profile

__all__ = ["profile"]
