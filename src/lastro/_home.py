"""Lastro's home, which holds what the user has fetched, and the defaults that follow."""

import os
from pathlib import Path

from platformdirs import user_data_path

from lastro._errors import InputError

NO_JUDGE, LOCAL_JUDGE = "none", "local"


def home() -> Path:
    """`LASTRO_HOME`, or else the user's data folder. It may not exist."""
    if named := os.environ.get("LASTRO_HOME"):
        return Path(os.path.expanduser(named)).absolute()  # noqa: PTH111, which may raise
    return user_data_path("lastro", appauthor=False)


def library_path() -> Path:
    """The index that `lastro fetch` builds. It may not exist."""
    return home() / "library.db"


def default_library(index: object, sources: object) -> Path | None:
    """The library, if it is there and the user names neither an index nor a folder of sources."""
    path = library_path()
    is_wanted = index is None and sources is None
    return path if is_wanted and os.path.isfile(path) else None  # noqa: PTH113, which may raise


def judge_record() -> Path:
    """The file that a finished `lastro fetch judge` leaves beside the models."""
    return home() / "judge" / "fetched.json"


def judge_is_fetched() -> bool:
    """Whether a fetch has finished. A service's user may have no home that it can read."""
    return os.path.exists(judge_record())  # noqa: PTH110, which may raise


def chosen_judge(spec: str | None, base_url: str | None = None) -> str | None:
    """The spec of the judge to use, if any. With no spec, it is `local` once that is fetched."""
    if spec is None:
        spec = LOCAL_JUDGE if judge_is_fetched() else NO_JUDGE
    spec = spec.strip()
    if spec.lower() not in (NO_JUDGE, LOCAL_JUDGE):
        return spec
    if base_url:
        raise InputError("judge.url_needs_a_server")
    return LOCAL_JUDGE if spec.lower() == LOCAL_JUDGE else None
