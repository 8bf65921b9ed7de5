"""What `runtime/profile.py` recorded, as users see it: `lucidcv.profile()` and `lucidcv run --profile`."""

from .call_log import FOLDER_VARIABLE, logged_calls
from .profiles import Profile, profile
from .summary import summary

__all__ = ["FOLDER_VARIABLE", "Profile", "logged_calls", "profile", "summary"]
