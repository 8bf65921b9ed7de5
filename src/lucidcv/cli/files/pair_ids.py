"""COLMAP's one number for a pair of images."""

ID_LIMIT = 2**31 - 1
#: In SQL, the lower and the higher of a pair's image ids.
FIRST_ID, SECOND_ID = f"pair_id / {ID_LIMIT}", f"pair_id % {ID_LIMIT}"


def pair_id_of(one: int, other: int) -> int:
    return min(one, other) * ID_LIMIT + max(one, other)


def image_ids_of(pair_id: int) -> tuple[int, int]:
    return divmod(pair_id, ID_LIMIT)
