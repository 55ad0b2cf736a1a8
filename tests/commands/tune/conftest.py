from models.hf.conftest import _one_thread, llama  # noqa: F401
