"""The benchmark behind `lucidcv bench`: each case is checked, then timed beside the peers that the user has."""
