"""Keypoint detectors and descriptors."""

__all__: list[str] = []
