import pytest

from twinchart.cases.load import load_cases
from twinchart.plan import Source


@pytest.fixture
def write(tmp_path):
    def write(content, name="cases.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def load(write):
    def load(content, **settings):
        return load_cases(Source(path=write(content), **settings), "esi")

    return load
