"""Corpus Pattern Analysis. The names in `__init__.pyi` are imported when first used."""

from types import FunctionType

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    from cpa.support.arguments import checked

    found = _load(name)
    if isinstance(found, FunctionType):
        found = checked(found)
        found.__module__ = __name__  # where pickle will look for it
    globals()[name] = found
    return found
