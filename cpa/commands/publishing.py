"""Publishing a workspace's entries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cpa.checks.entries import check_entry
from cpa.checks.labels import check_labels
from cpa.commands.covering import marked_sample
from cpa.dictionary.articles import Article, article_of
from cpa.dictionary.dmlex import write_dmlex
from cpa.dictionary.site import SIGNATURE, SITE_FILES, site_files
from cpa.dictionary.word import write_word
from cpa.dictionary.wording import printable
from cpa.good_examples.selection import EXAMPLES_PER_PATTERN
from cpa.patterns.layouts import table
from cpa.patterns.model import Entry
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError, some
from cpa.support.progress import log, track
from cpa.workspace.example_marks import unknown_marks
from cpa.workspace.findings import require_no_doubt
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.folder_outputs import FolderOutput
from cpa.workspace.inputs import Inputs, workspace_of
from cpa.workspace.labels import reconcile
from cpa.workspace.losses import loss_findings
from cpa.workspace.outputs import Output
from cpa.workspace.snapshot import Snapshot, read

_WRITERS = {".docx": write_word, ".json": write_dmlex}
_NO_FOLDERS = (
    ".csv", ".doc", ".epub", ".htm", ".html", ".jsonl", ".md", ".odt", ".pdf", ".rtf", ".tex",
    ".tsv", ".txt", ".xlsx", ".xml", ".zip",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Published:
    output: Path
    verbs: list[str]
    patterns: int
    examples: int
    without_examples: dict[str, list[str]]  # pattern numbers, by verb


def publish(
    output: Path | str,
    verbs: Sequence[str] = (),
    inputs: Inputs | None = None,
    *,
    title: str = "Verb patterns",
    examples: int = EXAMPLES_PER_PATTERN,
    encoder: str | None = DEFAULT_ENCODER,
    force: bool = False,
) -> Published:
    """Write the entries as a site in a folder, as a `.docx` file, or as DMLex in `.json`."""
    path, inputs, title = Path(output), inputs or Inputs(), printable(title).strip()
    suffix = path.suffix.lower()
    if suffix in _NO_FOLDERS:
        fix = "Name a folder for a site, a .docx file for Word, or a .json file for DMLex."
        raise CpaError(f"a dictionary cannot be written as {suffix}", fix, path)
    if not title:
        raise CpaError("the title is empty", "Give one, or leave out --title.")
    if examples < 0:
        raise CpaError(f"`examples` is {examples}", "Give 0 or more.")
    snapshots = _snapshots(verbs, inputs)
    site = FolderOutput(path, force, SITE_FILES, SIGNATURE)
    if suffix in _WRITERS:
        target = Output.at(path, force, [source for own in snapshots for source in own.input_paths])
    else:
        site.require_free()
    for own in snapshots:
        _require_sound(own)
    articles = [_article(own, examples, encoder) for own in track(snapshots, "Verbs")]
    if suffix in _WRITERS:
        with target.writing() as temporary:
            _WRITERS[suffix](title, articles, temporary)
    else:
        site.write(site_files(title, articles, snapshots[0].lexicon.ontology))
    return _summary(path, articles, examples)


def _snapshots(verbs: Sequence[str], inputs: Inputs) -> list[Snapshot]:
    if (inputs.lines or inputs.entry) and len(verbs) != 1:
        raise CpaError("--lines and --entry are for one verb", "Name the verb.")
    names = verbs or workspace_of(inputs).verbs(ENTRIES)
    if not names:
        raise CpaError("this folder has no entries", "Name a verb, or run `cpa init --example`.")
    if not verbs and (bare := sorted(set(workspace_of(inputs).verbs(CONCORDANCES)) - set(names))):
        log.info(f"Left out, since they have no entry yet: {some(bare)}.")
    found = {own.verb: own for own in (read(name, inputs) for name in names)}
    return [found[verb] for verb in sorted(found)]


def _require_sound(snapshot: Snapshot) -> None:
    """Whatever would make the dictionary wrong stops it, before any of the slow work."""
    entry = snapshot.required_entry()
    numbers = Counter(pattern.number for pattern in entry.patterns)
    if repeated := [number for number, times in numbers.items() if times > 1]:
        problem = f"two patterns have the number {repeated[0]}"
        raise CpaError(problem, "Give each its own.", entry.path)
    lines = reconcile(snapshot).lines
    found = *check_entry(entry, snapshot.lexicon.ontology), *check_labels(lines, entry, "")
    if errors := [own.message for own in found if not own.warning]:
        log.warning(
            f"'{snapshot.verb}' is published, but has errors: {some(errors)}. "
            f"See `cpa check {snapshot.verb}`."
        )
    _announce_unmarked(entry)
    if snapshot.concordance:
        require_no_doubt(snapshot)
        for loss in loss_findings(snapshot):
            log.warning(f"{loss.path}: {loss.message}.")
        for mark in unknown_marks(snapshot):
            raise CpaError(mark.message, "Correct it, or rename the column.", mark.path)


def _announce_unmarked(entry: Entry) -> None:
    if numbers := [row.number for row in entry.rows if row.unmarked]:
        log.warning(
            f"{entry.path}: the text in the column `{table.UNMARKED}` of pattern {some(numbers)} is "
            "held back, since it may be a private note. To publish it, move it to a column named "
            f"`{table.SECONDARY}`, or to that box in the workbench; if it is all implicatures, "
            f"just rename the column. Text in a column named `{table.NOTES}` stays private."
        )


def _article(snapshot: Snapshot, examples: int, encoder: str | None) -> Article:
    entry = snapshot.required_entry()
    sample = marked_sample(snapshot, entry, encoder) if snapshot.concordance else None
    return article_of(entry, sample, snapshot.lexicon.ontology, examples)


def _summary(path: Path, articles: Sequence[Article], wanted: int) -> Published:
    senses = [sense for article in articles for sense in article.senses]
    lacking = {
        article.verb: numbers
        for article in articles
        if (numbers := [sense.number for sense in article.senses if not sense.examples])
    }
    if lacking and wanted:
        listed = some((f"{verb} {n}" for verb, own in lacking.items() for n in own), 10)
        log.info(f"No example for {listed}: label a norm, or pin a line.")
    verbs = [article.verb for article in articles]
    return Published(path, verbs, len(senses), sum(len(s.examples) for s in senses), lacking)
