"""`functools.cached_property` without the lock that it takes before Python 3.12."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    cached = cached_property
else:

    class cached:
        """For objects that are made for each claim, where the lock costs more than the work."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            # Of two threads that compute it at once, both get the first value.
            return instance.__dict__.setdefault(self._name, self._compute(instance))
