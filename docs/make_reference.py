"""Make docs/reference.md from the signatures and docstrings of the names in `cpa.__all__`.

    python docs/make_reference.py

The source is read and never imported, so the page is the same under every version of Python.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import griffe

DOCS = Path(__file__).resolve().parent
PAGE = DOCS / "reference.md"
STUB = DOCS.parent / "cpa" / "__init__.pyi"  # lists the public names
LINE_WIDTH = 100

INTRODUCTION = """\
<!-- Made by `python docs/make_reference.py`. To change this page, change the docstrings. -->

# API reference

This page lists every public name of `cpa`. Under each subject, the functions come first, then the classes that you
make yourself, and then the types of the results. [The library](library.md) shows how they go together, and the
[glossary](glossary.md) explains the terms. A type with no section here, such as `Slot`, is not in `cpa.__all__`;
Python's `help` shows its docstring."""

# Each subject, with the modules and packages of `cpa` whose public names it lists, in that order.
SUBJECTS = {
    "Setting up": "commands.init commands.download workspace.inputs reports.rows support",
    "Concordances": "commands.concordance commands.convert corpus",
    "Sketches and searches": "commands.sketch sketches",
    "Entries": "commands.show commands.check patterns",
    "Coverage and drafts": "commands.coverage commands.suggest commands.dismiss coverage drafting",
    "Clauses and matching": "commands.explain syntax semantics senses matching",
    "Annotators": "commands.agree commands.adopt agreement",
    "Asking a language model": "commands.ask commands.ask_drafts asking workspace.labels.model_answers",
    "Numbers and history": "commands.renumber commands.history commands.restore",
    "Classifiers": "commands.train commands.train_workspace commands.predict commands.extract classifiers features",
    "Publishing and tagging": "commands.status commands.publish commands.tag commands.tagger tagging",
    "Frames": "commands.frames frames",
    "Verb classes": "commands.verbs verb_classes",
}
# The classes that users make. Any other is a result, and its constructor is not shown.
MADE_BY_USERS = {
    *("Inputs", "ReadOptions", "TrainingOptions", "VerbOptions", "Filtering", "Workers", "Runtime"),
    *("Parser", "Encoder", "SemanticLexicon", "Matcher", "Tagger", "CpaError", "Query"),
    *("FeatureExtractor", "GreedySelector", "Describer", "ContextClassifier", "PaperClassifier"),
}


def reference() -> str:
    """The text of the page."""
    package = griffe.load(
        "cpa",
        search_paths=[DOCS.parent],
        docstring_parser="google",
        docstring_options={"returns_multiple_items": False},
        allow_inspection=False,
    )
    stub = griffe.visit("cpa", STUB, STUB.read_text(encoding="utf-8"))
    subjects = by_subject([package[name].final_target for name in stub.members])

    contents = ["| Subject | Functions, and classes that you make |", "|---|---|"]
    blocks = []
    for subject, members in subjects.items():
        links = [f"[`{member.name}`](#{anchor(member)})" for member in members if is_called(member)]
        contents.append(f"| {subject} | {', '.join(links)} |")
        blocks.append(f"## {subject}")
        for member in members:
            blocks += member_blocks(member)
    return "\n\n".join([INTRODUCTION, "\n".join(contents), *blocks]) + "\n"


def by_subject(public: list[griffe.Object]) -> dict[str, list[griffe.Object]]:
    """The public functions and classes under their subjects, in the order of the page."""
    subjects = {}
    unplaced = sorted(public, key=lambda member: (member.module.path, member.lineno))
    for subject, modules in SUBJECTS.items():
        members = []
        for module in modules.split():
            members += [member for member in unplaced if member.path.startswith(f"cpa.{module}.")]
        unplaced = [member for member in unplaced if member not in members]
        subjects[subject] = sorted(members, key=place_in_subject)
    if unplaced:
        raise LookupError(f"Add the module of {unplaced[0].path} to SUBJECTS in {__file__}.")
    return subjects


def place_in_subject(member: griffe.Object) -> tuple[int, str]:
    """A key that sorts functions first, then classes that users make, and then results by name."""
    if member.is_function:
        return 0, ""
    if member.name in MADE_BY_USERS:
        return 1, ""
    return 2, member.name


def is_called(member: griffe.Object) -> bool:
    """Whether users call this function or class, and do not just get it as a result."""
    return member.is_function or member.name in MADE_BY_USERS


def heading(member: griffe.Object) -> str:
    """A name's heading. `class` keeps the anchors of `cpa.tag` and `cpa.Tag` apart."""
    return f"class `cpa.{member.name}`" if member.is_class else f"`cpa.{member.name}`"


def anchor(member: griffe.Object) -> str:
    """The anchor that Markdown makes of a name's heading."""
    return heading(member).lower().replace("`", "").replace(".", "").replace(" ", "-")


def member_blocks(member: griffe.Object) -> list[str]:
    """The paragraphs for one public function, or for one public class with its methods."""
    blocks = [f"### {heading(member)}"]
    if is_called(member):
        blocks.append(signature(f"cpa.{member.name}", member))
    blocks += docstring_blocks(member)
    if member.is_function:
        return blocks

    parts = {name: part for name, part in member.all_members.items() if not name.startswith("_")}
    if "StrEnum" in map(str, member.bases):
        values = [f"`{name}` = `{part.value}`" for name, part in parts.items()]
        blocks += titled_list("Values", values)
    properties = [part for part in parts.values() if "property" in part.labels]
    blocks += titled_list(
        "Properties",
        [item(part.name, part.annotation, part.docstring.value) for part in properties],
    )
    for name, part in parts.items():
        if part.is_function:
            blocks += [f"#### `{member.name}.{name}`", signature(name, part)]
            blocks += docstring_blocks(part)
    return blocks


def signature(name: str, member: griffe.Object) -> str:
    """The signature of a function or a constructor, as a block of code."""
    parameters = []
    for parameter in member.parameters:
        if parameter.name in ("self", "cls"):
            continue
        if parameter.kind is griffe.ParameterKind.keyword_only and "*" not in parameters:
            parameters.append("*")
        parameters.append(parameter_text(parameter, member))
    returns = f" -> {member.returns}" if member.is_function else ""
    text = f"{name}({', '.join(parameters)}){returns}"
    if len(text) > LINE_WIDTH:
        lines = "".join(f"    {parameter},\n" for parameter in parameters)
        text = f"{name}(\n{lines}){returns}"
    return f"```text\n{text}\n```"


def parameter_text(parameter: griffe.Parameter, member: griffe.Object) -> str:
    """A parameter with its type and its default."""
    text = f"{parameter.name}: {parameter.annotation}"
    if parameter.kind is griffe.ParameterKind.var_positional:
        return f"*{text}"
    if parameter.kind is griffe.ParameterKind.var_keyword:
        return f"**{text}"
    if parameter.default is None:
        return text
    return f"{text} = {constant_value(parameter.default, member.modules_collection)}"


def constant_value(value: object, modules: griffe.ModulesCollection) -> object:
    """What a name such as `DEFAULT_PARSER` stands for. Any other value is returned as it is."""
    with suppress(KeyError):  # griffe does not see the constants of `A, B = 1, 2`
        while isinstance(value, griffe.ExprName) and value.name.isupper():
            value = modules[value.canonical_path].value
    return value


def docstring_blocks(member: griffe.Object) -> list[str]:
    """A Google-style docstring as paragraphs of Markdown."""
    if not member.docstring:
        raise LookupError(f"{member.path} is public, so give it a docstring.")
    blocks = []
    for section in member.docstring.parsed:
        match section.kind.value:
            case "text":
                blocks.append(section.value)
            case "parameters":
                items = [item(part.name, None, part.description) for part in section.value]
                blocks += titled_list("Arguments", items)
            case "attributes":
                items = [
                    item(part.name, part.annotation, part.description) for part in section.value
                ]
                blocks += titled_list("Attributes", items)
            case "raises":
                for error in section.value:
                    blocks.append(f"**Raises** `{error.annotation}`: {one_line(error.description)}")
            case "returns" | "yields":
                title = section.kind.value.capitalize()
                blocks.append(f"**{title}:** {one_line(section.value[0].description)}")
            case "admonition":  # griffe's name for any other section, such as `Example:`
                blocks += [f"**{section.title}**", *example_blocks(section.value.description)]
            case kind:
                raise LookupError(f"{member.path} has a section '{kind}', which the page lacks.")
    return blocks


def example_blocks(text: str) -> list[str]:
    """The paragraphs of an example, with those that are code fenced and without doctest's marks."""
    blocks = []
    for paragraph in text.replace("  # doctest: +SKIP", "").split("\n\n"):
        is_code = paragraph.startswith(">>>")
        blocks.append(f"```pycon\n{paragraph}\n```" if is_code else paragraph)
    return blocks


def titled_list(title: str, items: list[str]) -> list[str]:
    """A title and a list, as two paragraphs; or nothing, if there are no items."""
    if not items:
        return []
    return [f"**{title}**", "\n".join(f"- {text}" for text in items)]


def item(name: str, annotation: object, description: str) -> str:
    """An argument or an attribute, with its type if one is given, as an item of a list."""
    type_text = f" (`{annotation}`)" if annotation else ""
    return f"`{name}`{type_text}: {one_line(description)}"


def one_line(text: str) -> str:
    """The text with single spaces in place of its line breaks."""
    return " ".join(text.split())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
