"""Load what transformers calls pretrained, from the Hugging Face hub, Lastro's home or a folder."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lastro._errors import InputError
from lastro._home import judge_is_fetched
from lastro.models.fetched import Pin, require_fetched, unusable

# The local judge's models. `lastro fetch judge` gets these files, and no others.
_PINNED = (
    Pin(
        "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
        "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
        {
            "added_tokens.json": 23,
            "config.json": 1016,
            "special_tokens_map.json": 286,
            "tokenizer_config.json": 1256,
            "tokenizer.json": 8_656_646,
            "model.safetensors": 368_871_908,
        },
    ),
    Pin(
        "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
        "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
        {
            "added_tokens.json": 23,
            "config.json": 1093,
            "special_tokens_map.json": 173,
            "tokenizer_config.json": 467,
            "tokenizer.json": 16_316_151,
            "model.safetensors": 557_652_046,
        },
    ),
    Pin(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        {
            "config.json": 645,
            "special_tokens_map.json": 239,
            "tokenizer_config.json": 526,
            "tokenizer.json": 9_081_518,
            "model.safetensors": 470_641_600,
        },
    ),
)
PINS = {pin.name: pin for pin in _PINNED}


def has_the_extra() -> bool:
    """Whether the packages of the `models` extra are installed."""
    return bool(find_spec("torch") and find_spec("transformers"))


def pretrained(loader: str, name: str, **options: object) -> Any:
    """Return what a class of transformers, such as `AutoTokenizer`, loads for a model.

    A pinned model is loaded at its revision and, once the judge is fetched, only from its folder.
    """
    transformers = import_module("transformers")
    transformers.logging.disable_progress_bar()
    folder = None
    if (pin := _pin_of(name)) and judge_is_fetched():
        require_fetched([pin])
        folder, options = pin.folder, options | {"local_files_only": True}
    elif pin:
        options |= {"revision": pin.revision}
    try:
        return getattr(transformers, loader).from_pretrained(
            str(folder or name), trust_remote_code=False, **options
        )
    except (OSError, ValueError, import_module("safetensors").SafetensorError) as error:
        detail = str(error).strip().partition("\n")[0]
        if folder:
            raise unusable("fetch.unloadable", path=folder, detail=detail) from None
        raise InputError("models.cannot_load", name=name, detail=detail) from None


def version_of(name: str) -> object:
    """What changes when the weights do: the hub's commit, or a folder's sizes and dates."""
    if pin := _pin_of(name):
        return pin.revision
    if Path(name).is_dir():
        files = sorted(path for path in Path(name).iterdir() if path.is_file())
        return [[path.name, path.stat().st_size, path.stat().st_mtime_ns] for path in files]
    pretrained("AutoConfig", name)
    saved = import_module("huggingface_hub").try_to_load_from_cache(name, "config.json")
    return Path(saved).parent.name


def revisions_in(judge_name: str) -> dict[str, str]:
    """The commit of each pinned model that a judge's name lists, for a run's signature."""
    return {pin.name: pin.revision for word in judge_name.split() if (pin := _pin_of(word))}


def best_device() -> str:
    """Return "cuda" or "mps" if this machine has one, or else "cpu"."""
    torch = import_module("torch")
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _pin_of(name: str) -> Pin | None:
    """A folder comes before a model of its name, as it does in transformers."""
    return PINS[name] if name in PINS and not Path(name).is_dir() else None
