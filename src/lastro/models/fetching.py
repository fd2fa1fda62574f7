"""Download the local judge's models into Lastro's home."""

import re
import shutil
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from lastro._errors import InputError
from lastro._home import judge_record
from lastro.models.fetched import Pin, write_record
from lastro.models.hub import PINS, has_the_extra

_REVISION = re.compile(r"[0-9a-f]{40}")
# The parts of an address that may hold a key.
_SECRETS = re.compile(r"(?<=://)[^/\s]*@|\?[^\s'\"]+")


def fetch_judge(watch: Callable[[Pin, int], object]) -> bool:
    """Get the files that are missing, and make the judge the default. Returns whether any was.

    `watch` is told, over and over, how many bytes of a model are there. It may raise to stop.
    """
    if not has_the_extra():
        raise InputError("models.needs_extra", what="lastro fetch judge", extra="models")
    folder = judge_record().parent
    folder.mkdir(parents=True, exist_ok=True)
    with import_module("filelock").FileLock(folder / "fetch.lock"):
        missing = [(pin, name) for pin in PINS.values() for name in pin.missing()]
        for pin, name in missing:
            held = sum(pin.files.values()) - sum(map(pin.files.__getitem__, pin.missing()))
            watch(pin, held)
            _get(pin, name, _bar(partial(watch, pin), held))
        write_record(PINS.values())
        _remove_leftovers(folder)
    return bool(missing)


def _bar(watch: Callable[[int], object], held: int) -> type:
    """The hub's client tells its progress only to a class like tqdm's, at times to two bars."""
    most = 0

    def update(bar: Any, count: int = 1) -> None:
        nonlocal most
        bar.n += count
        most = max(most, bar.n)
        watch(held + most)

    silent = import_module("huggingface_hub.utils").tqdm
    return type("Bar", (silent,), {"update": update, "display": lambda *_, **__: None})


def _get(pin: Pin, name: str, bar: type) -> None:
    target = pin.folder / name
    pin.folder.mkdir(exist_ok=True)
    target.unlink(missing_ok=True)
    hub = import_module("huggingface_hub")
    cached = hub.try_to_load_from_cache(pin.name, name, revision=pin.revision)
    if isinstance(cached, str) and pin.is_whole(name, Path(cached)):
        try:
            target.hardlink_to(Path(cached).resolve())  # It takes no room, and outlives the cache.
        except OSError:
            shutil.copyfile(cached, target)
    else:
        _download(pin, name, bar)
    if not pin.is_whole(name, target):
        raise _failed(pin, InputError("fetch.other_size", file=name))


def _download(pin: Pin, name: str, bar: type) -> None:
    hub = import_module("huggingface_hub")
    try:
        # Forced, or the client would copy a damaged file from its cache. The models are public.
        hub.hf_hub_download(
            pin.name,
            name,
            revision=pin.revision,
            local_dir=pin.folder,
            force_download=True,
            token=False,
            tqdm_class=bar,
        )
    except Exception as error:  # The client lets the errors of each of its transports through.
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        detail = str(cause).strip().partition("\n")[0] or type(cause).__name__
        raise _failed(pin, _SECRETS.sub("", detail)) from None


def _failed(pin: Pin, detail: object) -> InputError:
    return InputError("fetch.failed", name=pin.name, detail=detail)


def _remove_leftovers(folder: Path) -> None:
    """Revisions that are no longer pinned, and the parts of downloads that were killed."""
    pinned = {pin.folder for pin in PINS.values()}
    for path in filter(lambda path: _REVISION.fullmatch(path.name), folder.iterdir()):
        shutil.rmtree(path / ".cache" if path in pinned else path, ignore_errors=True)
