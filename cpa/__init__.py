"""Corpus Pattern Analysis: verb patterns, their coverage of a corpus, and classifiers for them.

The public names are listed in `__init__.pyi`. Each is imported when it is first used, so that
`import cpa` is quick.
"""

from types import FunctionType

import lazy_loader

from cpa.support.display import set_notebook_renderer

_import_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    """A public name. A function is wrapped, so that a wrong argument gets a helpful error."""
    from cpa.support.arguments import checked

    public = _import_name(name)
    if isinstance(public, FunctionType):
        public = checked(public)
        public.__module__ = __name__  # where pickle will look for it
    globals()[name] = public
    return public


def _notebook_html(result: object) -> str:
    from cpa.reports.notebook import html_of  # only a notebook needs it

    return html_of(result)


set_notebook_renderer(_notebook_html)
