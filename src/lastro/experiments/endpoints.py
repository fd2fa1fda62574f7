"""Pair the models of a run with its `--base-url`s."""

from collections.abc import Sequence

from lastro._errors import InputError

# In place of an address: the provider's own server.
_DEFAULT = "default"


def base_urls(specs: Sequence[str], urls: Sequence[str]) -> list[str | None]:
    """The address for each model. One serves all the models of an API; several go in order.

    A model that runs on this machine takes none.
    """
    # Were a spec such as "OpenAI:x" missed, its calls would go to the provider instead.
    apis = [spec.strip().partition(":")[0].lower() for spec in specs]
    remote = [at for at, api in enumerate(apis) if api in ("openai", "anthropic")]
    given: dict[int, str] = {}
    if len(urls) == len(remote):
        given = dict(zip(remote, urls, strict=True))
    elif len(urls) == 1 and len({apis[at] for at in remote}) == 1:
        given = dict.fromkeys(remote, urls[0])
    elif urls and remote:  # To guess would send a key and the documents to the wrong server.
        models = ", ".join(specs[at] for at in remote)
        raise InputError("run.one_url_each", count=len(urls), models=models)
    return [None if given.get(at) == _DEFAULT else given.get(at) for at in range(len(specs))]
