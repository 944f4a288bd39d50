"""Memoisation that does not keep its subject alive."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


def owned_cache(maxsize: int | None = None, via: str | None = None) -> Callable[[_Function], _Function]:
    """Like `functools.lru_cache`, but the cache is stored on the first argument and is freed with it.

    Use it for a function of a cartridge: a module-level cache would keep every cartridge that was ever
    loaded. With `via`, the owner is that attribute of the first argument, so `via="cartridge"` gives all the
    layouts of a cartridge one cache, with one `maxsize`.
    """

    def decorate(function: _Function) -> _Function:
        name = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def cached(first: Any, /, *args: Any, **kwargs: Any) -> Any:
            caches = (getattr(first, via) if via else first).__dict__
            if name not in caches:
                caches[name] = lru_cache(maxsize)(function)
            return caches[name](first, *args, **kwargs)

        return cast("_Function", cached)

    return decorate
