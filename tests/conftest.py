import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from planted import write_visits

from twinchart.cli import main


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data is not in ../shared/data")
    return folder


@pytest.fixture
def visits(tmp_path):
    """A small table of synthetic visits."""
    return write_visits(tmp_path / "visits.csv", patients=30)


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Run the command line in `tmp_path`, and give its exit status and both streams."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["twinchart", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code, out=out, err=err)

    return call
