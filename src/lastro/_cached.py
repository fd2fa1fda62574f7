"""Keep a result in the object that it is about."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

Read = TypeVar("Read", bound=Callable[..., Any])
_UNREAD = object()

if TYPE_CHECKING:
    cached = cached_property
else:

    class cached:
        """`functools.cached_property`, less the slow lock that it takes before Python 3.12."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            # Of two threads that compute it at once, both get the first value.
            return instance.__dict__.setdefault(self._name, self._compute(instance))


def once(read: Read) -> Read:
    """Keep a function's results in its first argument, for as long as that lives.

    It is `cached` for what another module reads in a document or a sentence. Further arguments
    are positional and hashable. Of two threads that read at once, both get the first result.
    """

    @wraps(read)
    def kept(owner: Any, *arguments: Any) -> Any:
        key = (read, arguments) if arguments else read
        found = owner.readings.get(key, _UNREAD)
        if found is _UNREAD:
            return owner.readings.setdefault(key, read(owner, *arguments))
        return found

    return cast("Read", kept)
