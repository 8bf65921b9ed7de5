"""Rounds the sizes that plans are made of."""

#: The largest `int` of OpenCL and of cv2.
INT_MAX = 2**31 - 1


def ceil_div(length: int, piece: int) -> int:
    """How many pieces cover `length`."""
    return -(-length // piece)


def rounded_up(length: int, multiple: int) -> int:
    return -(-length // multiple) * multiple


def power_within(count: int) -> int:
    """The largest power of two that is at most `count`, or 1."""
    return 1 << max(count, 1).bit_length() - 1


def covering_power(count: int) -> int:
    """The smallest power of two that is at least `count`, which is positive."""
    return 1 << (count - 1).bit_length()
