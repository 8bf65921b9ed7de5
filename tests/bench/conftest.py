import pytest

from lucidcv.cli import main


@pytest.fixture
def bench(capsys):
    def bench(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["bench", "--seconds=0", "--layout=64x48", "--peers=cv2", *arguments])
        return stop.value.code, "".join(capsys.readouterr())

    return bench
