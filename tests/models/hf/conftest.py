import pytest
import torch
from models.hf.tiny import save_model


@pytest.fixture(scope="module", autouse=True)
def _one_thread():
    """Threads only slow down a tiny model, and badly so on a busy machine."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    return save_model(tmp_path_factory.mktemp("llama"))
