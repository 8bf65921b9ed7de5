"""Whole programs, each written once and run with cv2 and with lucidcv, on arrays and on UMats."""

from __future__ import annotations

from . import checks, scenes, stills, video, views
from .program import Program

# A background's mistakes show only some frames later.
_HISTORY = 6

PROGRAMS = (
    Program("motion", video.motion, scenes.street, checks.same_count, gpu_target=2, checked_turns=_HISTORY),
    Program("watch", video.watch, scenes.street, checks.same_regions, gpu_target=4, checked_turns=_HISTORY),
    Program("overlay", video.overlay, scenes.detections, checks.same_drawing, gpu_target=1),
    Program("flow", video.flow, scenes.panned_pairs, checks.same_length, gpu_target=3),
    Program("stereo", views.stereo, scenes.stereo_pairs, checks.same_disparities, gpu_target=60, size=(1280, 720)),
    Program("orb", views.orb, scenes.two_viewpoints, checks.same_alignment, gpu_target=10),
    Program("sift", views.sift, scenes.two_viewpoints, checks.same_alignment, gpu_target=15),
    Program(
        "augment", stills.augment, scenes.photographs, checks.same_blob, gpu_target=3, size=(741, 500), warming_turns=40
    ),
    Program("document", stills.document, scenes.pages, checks.same_page, gpu_target=4),
    Program("locate", views.locate, scenes.pan_with_template, checks.same_place, gpu_target=35),
    Program("register", views.register, scenes.panned_float_pairs, checks.same_shift, gpu_target=15),
)
