"""Rewrites the manual's pictures by running its examples: `python docs/draw_pictures.py`. Needs cv2 and Pillow.

A page shows `images/NAME.jpg` or `images/NAME.png` for the `NAME.png` that its first example writes.
"""

import re
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PICTURE = re.compile(r"!\[.*?\]\((\S+\.(?:jpg|png))\)")
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
DRAWING_COMMAND = re.compile(r"^lucidcv (match examples/.* --draw .*)$", re.MULTILINE)
LARGEST_SIZE = (1000, 500)
JPEG_QUALITY = 80
#: A line for every verified match would hide the photograph.
LINES_DRAWN = 400


def run_python(folder: Path, *arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True)


def draw_verified_matches(folder: Path) -> None:
    """`match-all` draws nothing, so its picture is made from its database."""
    run_python(folder, "-m", "lucidcv", "match-all", "examples/photos")
    with closing(sqlite3.connect(folder / "matches.db")) as database:
        keypoints = database.execute("SELECT rows, data FROM keypoints ORDER BY image_id")
        left, right = (np.frombuffer(data, np.float32).reshape(rows, -1)[:, :2] for rows, data in keypoints)
        [(data,)] = database.execute("SELECT data FROM two_view_geometries")
    inliers = np.frombuffer(data, np.uint32).reshape(-1, 2)
    picture = Image.open(ROOT / "examples/photos/left.jpg").convert("L").point(lambda gray: gray * 0.7).convert("RGB")
    pen = ImageDraw.Draw(picture)
    for here, there in inliers[:: len(inliers) // LINES_DRAWN + 1]:
        pen.line([*left[here].tolist(), *right[there].tolist()], "yellow")
        pen.circle(left[here].tolist(), 2, "red")
    picture.save(folder / "verified.png")


def main(folder: Path) -> None:
    (folder / "examples").symlink_to(ROOT / "examples")
    draw_verified_matches(folder)
    pictures: set[Path] = set()
    for page in PAGES:
        text = page.read_text("utf-8")
        pictures.update(page.parent / link for link in PICTURE.findall(text))
        if (example := EXAMPLE.search(text)) and "imwrite" in example[1]:
            run_python(folder, "-c", example[1])
        for command in DRAWING_COMMAND.findall(text):
            run_python(folder, "-m", "lucidcv", *shlex.split(command))
    for path in pictures:
        with Image.open(folder / f"{path.stem}.png") as picture:
            picture.thumbnail(LARGEST_SIZE, Image.Resampling.LANCZOS)
            picture.save(path, quality=JPEG_QUALITY, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
