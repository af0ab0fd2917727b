"""The command line: arguments and printing only. Commands import their work when they run."""

from __future__ import annotations

import gc
import os
import sys
from typing import Annotated

import typer

from cpa.cli import corpus, dictionary, entries, frames, revising, training, verb_classes, workbench
from cpa.cli.options import command_group, register
from cpa.support.errors import CpaError

app = command_group(
    "Corpus Pattern Analysis. To look round, try `cpa train throw` or `cpa coverage throw`."
)
register(app, corpus.init, corpus.download, corpus.convert, corpus.concordance)
register(
    app,
    entries.show,
    entries.check,
    entries.coverage,
    entries.suggest,
    workbench.annotate,
    entries.agree,
    entries.adopt,
)
register(app, revising.renumber, revising.restore, revising.history, revising.undo, revising.redo)
register(app, training.extract, training.train, training.predict, training.explain)
register(app, dictionary.publish, dictionary.tag)
app.add_typer(frames.app, name="frames")
app.add_typer(verb_classes.app, name="verbs")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"cpa {version('corpus-pattern-analysis')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    from cpa.cli.console import drop_output, say, talking
    from cpa.support.parallel import collect_seldom

    collect_seldom()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or Typer scans every installed package
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        with talking():
            app(prog_name="cpa")
    except BrokenPipeError:  # as after `| head`
        drop_output()
    except OSError as error:
        say(
            f"Error: {CpaError(error.strerror or str(error), 'Check the path and its permissions.', error.filename)}"
        )
        sys.exit(2)
    except CpaError as error:
        say(f"Error: {error}")
        sys.exit(2)
    finally:
        gc.freeze()  # spares a last collection at exit
