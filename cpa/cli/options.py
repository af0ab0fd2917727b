"""The options that several commands share, so that each means the same everywhere."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from cpa.support.defaults import DEFAULT_PARSER
from cpa.support.errors import CpaError, choose

if TYPE_CHECKING:
    from cpa.corpus.concordances.options import ReadOptions
    from cpa.support.parallel import Workers
    from cpa.workspace.inputs import Inputs

Verb = Annotated[str, Argument(help="The verb's base form.")]
VerbOption = Annotated[str | None, Option("--verb", help="The verb, if the file does not show it.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Output = Annotated[
    Path | None, Option("-o", "--output", help="The file to write; its extension sets the format.")
]
Force = Annotated[
    bool, Option("--force", help="Replace a file that cpa did not write, or that has changed.")
]
Html = Annotated[Path | None, Option("--html", help="Also write a self-contained page with plots.")]
Seed = Annotated[int, Option(min=0, help="The seed of all random choices.")]
Jobs = Annotated[int | None, Option(min=1, help="How many cores to use; by default, all.")]
ParserName = Annotated[str, Option("--parser", help="A spaCy model, by name or folder.")]
EncoderName = Annotated[
    str,
    Option(
        "--encoder", help="Reads the lines' meaning; `none` judges by form alone, with no download."
    ),
]
SavedModel = Annotated[
    str | None, Option("--from", help="A model file, or a model's name in the workspace.")
]
Device = Annotated[str, Option(help="Where the encoder runs: cpu or cuda.")]
Corpora = Annotated[list[Path], Argument(help="Files, folders or archives of text, in any layout.")]
CorpusFormat = Annotated[
    str | None,
    Option(
        "--format",
        help="text, wrapped, sentences, tagged, conllu, vertical, brackets, table, json, xml, "
        "mail, subtitles, chat, talkbank or ice.",
    ),
]
Encoding = Annotated[
    str | None, Option(help="The encoding of files that are not Unicode, such as windows-1250.")
]
Command = Callable[..., Any]
_COLUMN_ROLES = ("id", "label", "left", "node", "right", "sentence", "verb", "position")
# Commands import these types only for the type checker, since `cpa --help` must not load them.
_UNLOADED_TYPES = dict.fromkeys(
    ("ReadOptions", "Inputs", "Workers", "Filtering", "VerbOptions", "TrainingOptions"), Any
)


def command_group(help: str) -> typer.Typer:
    """A group of commands, with plain help and plain errors."""
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def register(app: typer.Typer, *commands: Command) -> None:
    """Add the functions to a group, each as the command of its name."""
    for command in commands:
        app.command()(command)


def shared(**builders: Command) -> Callable[[Command], Command]:
    """A decorator that gives a command groups of options, each of which reaches it as one value.

    With `@shared(workers=worker_options)`, Typer sees the parameters of `worker_options` in place
    of the command's parameter `workers`. The command gets what `worker_options` builds from them.
    """

    def decorate(command: Command) -> Command:
        groups = {name: _parameters(builder) for name, builder in builders.items()}

        @wraps(command)
        def with_options(**values: Any) -> Any:
            for name, options in groups.items():
                group_values = {option.name: values.pop(option.name) for option in options}
                values[name] = builders[name](**group_values)
            return command(**values)

        parameters = [
            parameter for parameter in _parameters(command) if parameter.name not in groups
        ]
        for options in groups.values():
            parameters += options
        with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_options.__annotations__ = {
            parameter.name: parameter.annotation for parameter in parameters
        }
        return with_options

    return decorate


def _parameters(function: Command) -> list[inspect.Parameter]:
    signature = inspect.signature(function, eval_str=True, locals=_UNLOADED_TYPES)
    return list(signature.parameters.values())


def reading_options(
    layout: Annotated[
        str | None,
        Option(
            "--format",
            help="The input's layout: table, kwic, vps, xml, senseval, label-studio or text.",
        ),
    ] = None,
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None,
    column: Annotated[
        list[str] | None,
        Option(
            metavar="ROLE=NAME",
            help=f"A column by name or number. Roles: {', '.join(_COLUMN_ROLES)}.",
        ),
    ] = None,
    encoding: Encoding = None,
) -> ReadOptions:
    """The options that say how to read a file of lines."""
    from cpa.corpus.concordances.options import ReadOptions

    columns = {}
    for given in column or ():
        role, _, name = given.partition("=")
        columns[choose("column role", role, _COLUMN_ROLES)] = name
    return ReadOptions(format=layout, sheet=sheet, columns=columns, encoding=encoding)


@shared(reading=reading_options)
def input_options(
    reading: ReadOptions,
    workspace: Annotated[
        Path | None, Option(help="The workspace folder; by default, this one.")
    ] = None,
    lines: Annotated[Path | None, Option(help="A concordance file anywhere.")] = None,
    entry: Annotated[Path | None, Option(help="An entry file anywhere.")] = None,
    annotator: Annotated[str | None, Option(help="Use this annotator's separate labels.")] = None,
    parser: ParserName = DEFAULT_PARSER,
    trees: Annotated[
        str, Option(help="`record` uses the Stanford trees of VPS records.")
    ] = "parser",
) -> Inputs:
    """The options that say where a verb's files are, and how to read and parse them."""
    from cpa.workspace.inputs import Inputs

    return Inputs(
        workspace=workspace,
        lines=lines,
        entry=entry,
        reading=reading,
        annotator=annotator,
        parser=parser,
        trees=trees,
    )


def worker_options(
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> Workers:
    """The options that say where a pass over a corpus runs."""
    from cpa.support.parallel import Workers

    return Workers(jobs, scheduler)


def refuse_json_without_output(as_json: bool, output: Path | None) -> None:
    """Refuse `--json` where the command's table would go to standard output too."""
    if as_json and not output:
        raise CpaError("--json leaves no room for the table on standard output", "Add -o FILE.")
