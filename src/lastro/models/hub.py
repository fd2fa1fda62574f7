"""Load what transformers calls pretrained, from the Hugging Face hub or a folder."""

from importlib import import_module
from pathlib import Path
from typing import Any

from lastro._errors import InputError


def pretrained(loader: str, name: str, **options: object) -> Any:
    """`loader` is a class of transformers, such as `AutoTokenizer`."""
    transformers = import_module("transformers")
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, loader).from_pretrained(
            name, trust_remote_code=False, **options
        )
    except (OSError, ValueError) as error:
        detail = str(error).strip().partition("\n")[0]
        raise InputError("models.cannot_load", name=name, detail=detail) from None


def version_of(name: str) -> object:
    """What changes when the weights do: the hub's commit, or a folder's sizes and dates."""
    if Path(name).is_dir():
        files = sorted(path for path in Path(name).iterdir() if path.is_file())
        return [[path.name, path.stat().st_size, path.stat().st_mtime_ns] for path in files]
    pretrained("AutoConfig", name)
    saved = import_module("huggingface_hub").try_to_load_from_cache(name, "config.json")
    return Path(saved).parent.name


def best_device() -> str:
    torch = import_module("torch")
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"
