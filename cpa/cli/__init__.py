"""The command line: arguments and printing only, in one file for each command.

A command's docstring is its help. It imports its work only when it runs, so that `cpa --help` and
the quick commands load nothing that they do not need.
"""

from __future__ import annotations

import gc
import os
import sys
from typing import Annotated

import typer

from cpa.cli import (
    adopt,
    agree,
    annotate,
    ask,
    check,
    concordance,
    convert,
    coverage,
    dismiss,
    download,
    explain,
    extract,
    frames,
    history,
    init,
    predict,
    publish,
    renumber,
    restore,
    show,
    sketch,
    status,
    suggest,
    tag,
    train,
    verbs,
)
from cpa.cli.console import drop_output
from cpa.cli.notices import print_notice, progress_and_notices
from cpa.cli.options import command_group, register
from cpa.support.errors import CpaError

_ERROR_STATUS = 2  # 1 is for a command that ran, and found a fault

app = command_group(
    "Corpus Pattern Analysis. To look round, try `cpa train throw` or `cpa coverage throw`."
)
# The help lists them in this order, which is that of the work.
register(app, init.init, download.download, convert.convert, sketch.sketch, concordance.concordance)
register(app, show.show, check.check, coverage.coverage, suggest.suggest, dismiss.dismiss)
register(app, annotate.annotate, ask.ask, agree.agree, adopt.adopt)
register(app, renumber.renumber, restore.restore, history.history, history.undo, history.redo)
register(app, extract.extract, train.train, predict.predict, explain.explain)
register(app, status.status, publish.publish, tag.tag)
app.add_typer(frames.app, name="frames")
app.add_typer(verbs.app, name="verbs")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"cpa {version('corpus-pattern-analysis')}")
        raise typer.Exit


@app.callback()
def _options_before_the_command(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command that `sys.argv` gives. Bad input ends in a message, not a traceback."""
    from cpa.support.parallel import collect_seldom

    collect_seldom()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or Typer scans every installed package
    # An idle thread of NumPy's then spins for 2**16 cycles, not for a tenth of a second.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        with progress_and_notices():
            app(prog_name="cpa")
    except BrokenPipeError:  # as after `| head`
        drop_output()
    except OSError as error:
        problem = error.strerror or str(error)
        _fail(CpaError(problem, "Check the path and its permissions.", error.filename))
    except CpaError as error:
        _fail(error)
    finally:
        gc.freeze()  # spares a last collection at exit


def _fail(error: CpaError) -> None:
    print_notice(f"Error: {error}")
    sys.exit(_ERROR_STATUS)
