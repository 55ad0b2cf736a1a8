import gc
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from planted import write_visits

from twinchart.cli import main
from twinchart.stats import intervals

HEAVY = {Path(__file__).parent / folder for folder in ("browser", "commands/tune", "models/hf")}
"""These need a browser, torch or Ray."""


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out the browser, local models and tests marked slow"
    )


def pytest_configure(config):
    # With torch and the SDKs loaded there are a million objects, and Python would search them too often.
    gc.set_threshold(50_000)
    if config.getoption("quick"):
        chosen = config.option.markexpr
        config.option.markexpr = f"not slow and ({chosen})" if chosen else "not slow"


def pytest_ignore_collect(collection_path, config):
    """Not by a mark, since collecting them would import torch."""
    return (config.getoption("quick") and collection_path in HEAVY) or None


def pytest_collection_finish():
    gc.freeze()  # or each gc.collect(), as on unloading a model, takes half a second


@pytest.fixture(scope="module", autouse=True)
def _freeze_late_imports():
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data is not in ../shared/data")
    return folder


@pytest.fixture(scope="module")
def fewer_draws():
    """A tenth of the draws for each interval, which moves a limit by about 1% of the interval's width.

    Not for tests that hold a drawn limit to a stored one, or to that of another process.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(intervals, "_GAFFKE_DRAWS", 4_000)
        intervals._weighted_mean_limit.cache_clear()
        yield
    intervals._weighted_mean_limit.cache_clear()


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
