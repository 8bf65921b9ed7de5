import os

import pytest

from lucidcv.cli.files.access import BadFile
from lucidcv.cli.files.pair_list import MOST_BYTES, read_pairs

NAMES = ["a 1.jpg", "b,c.jpg", "sub/é.jpg"]


@pytest.mark.parametrize(
    "content",
    [
        "a 1.jpg b,c.jpg\nsub/é.jpg  a 1.jpg".encode(),
        '\ufeffPairs\r\nleft,right\r\n"a 1.jpg","b,c.jpg",\r\n,,\r\na 1.jpg,sub/é.jpg,0.93\r\n'.encode(),
        ',left,right\n0,a 1.jpg,"b,c.jpg"\n1,a 1.jpg,sub/é.jpg\n'.encode(),
        "sep=;\na 1.jpg;b,c.jpg\na 1.jpg ; sub\\é.jpg\n".encode("cp1252"),
        "a 1.jpg\tb,c.jpg\r# c.jpg d.jpg\r./a 1.jpg\t./sub/e\u0301.jpg\r".encode("utf-16"),
    ],
)
def test_pair_lists_as_people_save_them(tmp_path, content):
    (tmp_path / "pairs").write_bytes(content)
    assert read_pairs(tmp_path / "pairs", NAMES) == [("a 1.jpg", "b,c.jpg"), ("a 1.jpg", "sub/é.jpg")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a 1.jpg z.jpg\n", "line 1, 'a 1.jpg z.jpg'"),
        ("a 1.jpg b,c.jpg\na b\n", "line 2"),
        ("a 1.jpg;b,c.jpg;sub/é.jpg", "line 1"),
        ("0 1\n", "no pair"),
    ],
)
def test_a_bad_pair_list_names_the_line(tmp_path, text, reason):
    (tmp_path / "pairs").write_text(text, encoding="utf-8")
    with pytest.raises(BadFile, match=reason):
        read_pairs(tmp_path / "pairs", NAMES)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_names_that_look_like_another_encoding(tmp_path, encoding):
    (tmp_path / "pairs").write_text("01IMG_.jpg;åIMG_.jpg\n", encoding)
    assert read_pairs(tmp_path / "pairs", ["01IMG_.jpg", "åIMG_.jpg"]) == [("01IMG_.jpg", "åIMG_.jpg")]


@pytest.mark.parametrize(
    "line",
    ["IMG_1.jpeg IMG_2.jpeg", "IMG_1.png,IMG_2.png", "img_1 img_2", "IMG_1jpg;IMG_2jpg", "IMG_1.jgp IMG_2.jgp 0.9"],
)
def test_a_misspelt_first_line_is_no_heading(tmp_path, line):
    (tmp_path / "pairs").write_text(f"Pairs of scan.csv\nimage1,image2\n{line}\nIMG_1.jpg IMG_3.jpg\n")
    with pytest.raises(BadFile, match="line 3"):
        read_pairs(tmp_path / "pairs", ["IMG_1.jpg", "IMG_2.jpg", "IMG_3.jpg"])


def test_a_vast_list_is_refused_unread(tmp_path):
    (tmp_path / "pairs").touch()
    os.truncate(tmp_path / "pairs", MOST_BYTES + 1)
    with pytest.raises(BadFile, match="the limit"):
        read_pairs(tmp_path / "pairs", NAMES)
