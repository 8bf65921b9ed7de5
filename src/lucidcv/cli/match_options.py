"""The options that `match` and `match-all` share."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from .. import constants


class Norm(StrEnum):
    L1 = "l1"
    L2 = "l2"
    L2SQR = "l2sqr"
    HAMMING = "hamming"
    HAMMING2 = "hamming2"

    @property
    def code(self) -> int:
        return int(getattr(constants, f"NORM_{self.name}"))

    @property
    def counts_bits(self) -> bool:
        return self in (Norm.HAMMING, Norm.HAMMING2)

    @staticmethod
    def default_for(is_binary: bool) -> Norm:
        return Norm.HAMMING if is_binary else Norm.L2


def _parse_norm(text: str) -> Norm:
    try:
        return Norm(text.lower().removeprefix("cv2.").removeprefix("norm_"))
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not one of {', '.join(Norm)}") from None


def _checked_ratio(ratio: float | None) -> float | None:
    if ratio is not None and not 0 < ratio <= 1:
        raise typer.BadParameter(f"{ratio:g} is not above 0 and at most 1; 0.75 is usual")
    return ratio


NormOption = Annotated[
    Norm | None,
    typer.Option(
        parser=_parse_norm,
        metavar="N",
        help="l1, l2, l2sqr, hamming or hamming2. Default: hamming for ORB and for NumPy files with rows of up to 64 "
        "uint8, else l2.",
    ),
]
RatioOption = Annotated[
    float | None,
    typer.Option(callback=_checked_ratio, metavar="R", help="Keep a match only if nearer than R times the second."),
]
CROSS_CHECK = typer.Option(help="Keep a match only if each is the other's nearest.")
DETECTOR = typer.Option("--features", case_sensitive=False, help="For photographs.")
COUNT = typer.Option("--max-features", min=1, max=10**7, help="For each photograph.")
