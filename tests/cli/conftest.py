from typing import NamedTuple

import pytest
from collection_helpers import overlapping_sets, write_folder

from lucidcv.cli import main
from lucidcv.distributed.chunks import Chunk
from lucidcv.runtime import selection


class Ended(NamedTuple):
    status: int
    out: str
    err: str

    def is_one_line_about(self, *words):
        assert (self.status, self.out, len(self.err.splitlines())) == (1, "", 1), self
        assert all(str(word) in self.err for word in words), self.err


@pytest.fixture
def lucidcv_command(capfd, monkeypatch, tmp_path):
    """Runs the command in this process and in `tmp_path`. What C libraries print is caught too."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(selection._Default, "choice", selection.default_choice())  # restored after --device

    def run(*arguments):
        capfd.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return Ended(stop.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def match_all(lucidcv_command):
    return lambda *arguments: lucidcv_command("match-all", "set", *arguments)


@pytest.fixture
def sets(tmp_path):
    return write_folder(tmp_path / "set", overlapping_sets(6))


@pytest.fixture
def matched(monkeypatch):
    """The pairs that go to the device."""
    pairs, match = [], Chunk.match
    monkeypatch.setattr(Chunk, "match", lambda self, *a, **k: pairs.extend(self.pairs) or match(self, *a, **k))
    return pairs
