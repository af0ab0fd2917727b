"""The options that several commands share, so that each means the same everywhere."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from cpa.support.defaults import DEFAULT_PARSER
from cpa.support.errors import CpaError, choose

if TYPE_CHECKING:
    from cpa.corpus.concordances import ReadOptions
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
SavedModel = Annotated[
    str | None, Option("--from", help="A model file, or a model's name in the workspace.")
]
Device = Annotated[str, Option(help="Where the encoder runs: cpu or cuda.")]
Corpora = Annotated[list[Path], Argument(help="Files, folders or archives of text, in any layout.")]
CorpusFormat = Annotated[
    str | None,
    Option(
        "--format",
        help="text, wrapped, sentences, tagged, conllu, vertical, brackets, table, json, xml, mail or subtitles.",
    ),
]
Encoding = Annotated[
    str | None, Option(help="The encoding of files that are not Unicode, such as windows-1250.")
]
_ROLES = ("id", "label", "left", "node", "right", "sentence")


def reading_options(
    layout: Annotated[
        str | None, Option("--format", help="The input's layout: table, kwic, vps, xml or text.")
    ] = None,
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None,
    column: Annotated[
        list[str] | None,
        Option(
            metavar="ROLE=NAME", help=f"A column by name or number. Roles: {', '.join(_ROLES)}."
        ),
    ] = None,
    encoding: Encoding = None,
) -> ReadOptions:
    from cpa.corpus.concordances import ReadOptions

    pairs = (given.partition("=") for given in column or ())
    columns = {choose("column role", role, _ROLES): name for role, _, name in pairs}
    return ReadOptions(layout, sheet, columns, encoding=encoding)


def input_options(
    reading: Any,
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
    from cpa.workspace.inputs import Inputs

    return Inputs(workspace, lines, entry, reading, annotator, parser, trees)


def worker_options(
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> Workers:
    from cpa.support.parallel import Workers

    return Workers(jobs, scheduler)


def shared(**groups: Callable[..., Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Replace each named parameter of a command by the options of the function that builds it."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        def parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
            return list(
                inspect.signature(function, eval_str=True, locals=_LAZY_NAMES).parameters.values()
            )

        options = {name: parameters(build) for name, build in groups.items()}

        @wraps(command)
        def expanded(**values: Any) -> Any:
            for name, build in groups.items():
                values[name] = build(
                    **{option.name: values.pop(option.name) for option in options[name]}
                )
            return command(**values)

        own = [parameter for parameter in parameters(command) if parameter.name not in groups]
        everything = [*own, *(option for group in options.values() for option in group)]
        expanded.__signature__ = inspect.Signature(everything)  # type: ignore[attr-defined]
        expanded.__annotations__ = {
            parameter.name: parameter.annotation for parameter in everything
        }
        return expanded

    return decorate


# These types are imported only for the type checker, since `cpa --help` must not load them.
_LAZY_NAMES = dict.fromkeys(
    ("ReadOptions", "Inputs", "Workers", "Filtering", "VerbOptions", "TrainingOptions"), Any
)
inputs_group = shared(reading=reading_options)(input_options)


def command_group(help: str) -> typer.Typer:
    return typer.Typer(
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def register(app: typer.Typer, *commands: Callable[..., Any]) -> None:
    for command in commands:
        app.command()(command)


def page_writer(
    path: Path | None, force: bool, inputs: Iterable[Path | str | None] = ()
) -> Callable[[Callable[[Any, Path], None], Any], None]:
    """Refuses a bad --html now, before the work. The function returned writes the page, if any."""
    if not path:
        return lambda page, result: None
    from cpa.workspace.outputs import Output

    if path.suffix.lower() not in (".html", ".htm"):
        raise CpaError("--html writes a web page", "End the name in .html.", path)
    output = Output.at(path, force, inputs)

    def write(page: Callable[[Any, Path], None], result: Any) -> None:
        with output.writing() as temporary:
            page(result, temporary)

    return write


def refuse_json_without_output(as_json: bool, output: Path | None) -> None:
    if as_json and not output:
        raise CpaError("--json leaves no room for the table on standard output", "Add -o FILE.")
