"""The benchmark behind `lucidcv bench`: each case is checked, then timed beside the peers that the user has."""

from ..dispatch.families import load_all

load_all()  # the cases take their tolerances from the support records
