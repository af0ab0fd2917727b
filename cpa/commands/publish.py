"""`cpa publish`: writing a workspace's entries as a dictionary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from cpa.checks.entries import check_entry
from cpa.checks.labels import check_labels
from cpa.commands.analysing import analysing
from cpa.commands.matchers import match_concordance
from cpa.dictionary.articles import Article, article_of
from cpa.dictionary.dmlex import write_dmlex
from cpa.dictionary.dmlex_xml import write_dmlex_xml
from cpa.dictionary.site import SIGNATURE, SITE_FILES, site_files
from cpa.dictionary.word import write_word
from cpa.dictionary.wording import printable
from cpa.good_examples.ranks import BARRED_WORD_KEY, ExampleRank, example_rank
from cpa.good_examples.selection import EXAMPLES_PER_PATTERN
from cpa.matched_sample import MatchedSample
from cpa.patterns.layouts.table import NOTES, SECONDARY, UNMARKED
from cpa.patterns.model import Entry
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.workspace.changes.losses import loss_findings, require_no_lost_marks
from cpa.workspace.each_verb import VerbJob, for_each_verb
from cpa.workspace.editorial.status import EntryStatus, status_named, status_of
from cpa.workspace.folder import BARRED_WORDS, CONCORDANCES, ENTRIES
from cpa.workspace.inputs import Inputs, VerbPaths, lexicon_of, workspace_of
from cpa.workspace.labels.example_marks import unknown_marks
from cpa.workspace.labels.findings import require_no_doubt
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.listings import listing_once
from cpa.workspace.outputs.files import Output
from cpa.workspace.outputs.folders import FolderOutput
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot

T = TypeVar("T")
_FILE_WRITERS = {".docx": write_word, ".json": write_dmlex, ".xml": write_dmlex_xml}
# Any other name is a folder for a site, unless it ends in one of these.
_UNSUPPORTED_SUFFIXES = (
    ".csv", ".doc", ".epub", ".htm", ".html", ".jsonl", ".md", ".odt", ".pdf", ".rtf", ".tex",
    ".tsv", ".txt", ".xlsx", ".zip",
)  # fmt: skip
_PATTERNS_SHOWN = 10


@dataclass(frozen=True, slots=True)
class PublicationSummary:
    """What `cpa.publish` wrote.

    Attributes:
        output: The file, or the site's folder.
        verbs: The verbs that it has, in alphabetical order.
        patterns: How many patterns they have in all.
        examples: How many examples those have in all.
        without_examples: The numbers of the patterns that have no example, by verb.
    """

    output: Path
    verbs: list[str]
    patterns: int
    examples: int
    without_examples: dict[str, list[str]]


def publish(
    output: Path | str,
    verbs: Sequence[str] = (),
    inputs: Inputs | None = None,
    *,
    title: str = "Verb patterns",
    examples: int = EXAMPLES_PER_PATTERN,
    encoder: str | None = DEFAULT_ENCODER,
    status: str | Sequence[str] = (),
    force: bool = False,
) -> PublicationSummary:
    """Write entries as a dictionary, with examples from their lines.

    Args:
        output: A folder for a web site, a `.docx` file for Word, or `.json` or `.xml` for DMLex.
        verbs: The verbs' base forms. By default, every verb that has an entry.
        inputs: The workspace. By default, the current folder.
        title: The dictionary's title.
        examples: The most examples for each pattern.
        encoder: The encoder's name or folder. With None or `none`, meaning is not compared.
        status: Publish only the entries that have this status, or one of these: `draft`, `ready`
            or `published`. By default, the status makes no difference.
        force: Replace files that cpa did not write, or that have changed.

    Returns:
        How much was published, and which patterns have no example.

    Raises:
        CpaError: If a file cannot be read or written, two patterns have one number, the numbers of
            labels are in doubt, an example's mark is unknown, or no entry has the `status`. Nothing
            is then written.
    """
    path = Path(output)
    suffix = path.suffix.lower()
    title = printable(title).strip()
    if suffix in _UNSUPPORTED_SUFFIXES:
        fix = "Name a folder for a site, a .docx file for Word, or .json or .xml for DMLex."
        raise CpaError(f"a dictionary cannot be written as {suffix}", fix, path)
    if not title:
        raise CpaError("the title is empty", "Give one, or leave out --title.")
    if examples < 0:
        raise CpaError(f"`examples` is {examples}", "Give 0 or more.")

    inputs = inputs or Inputs()
    verbs = _chosen_verbs(verbs, inputs, _statuses(status))
    # All the verbs are checked before any of the slow work is done.
    checking = VerbJob(description="Checking", work=partial(_checked_files), returns=list[Path])
    input_paths = [file for files in _for_all(checking, verbs, inputs) for file in files]
    if suffix in _FILE_WRITERS:
        target = Output.at(path, force, input_paths)
        articles = _articles(verbs, inputs, examples, encoder)
        with target.writing() as temporary:
            _FILE_WRITERS[suffix](title, articles, temporary)
    else:
        site = FolderOutput(path=path, force=force, shapes=SITE_FILES, signature=SIGNATURE)
        site.require_free()
        articles = _articles(verbs, inputs, examples, encoder)
        site.write(site_files(title, articles, lexicon_of(workspace_of(inputs)).ontology))

    summary = _summary(path, articles)
    if examples and summary.without_examples:
        _announce_missing_examples(summary.without_examples)
    return summary


def _chosen_verbs(
    verbs: Sequence[str], inputs: Inputs, statuses: Sequence[EntryStatus]
) -> list[str]:
    """The verbs that are named, or else all that have an entry, in alphabetical order."""
    if (inputs.lines or inputs.entry) and len(verbs) != 1:
        raise CpaError("--lines and --entry are for one verb", "Name the verb.")
    verbs = verbs or _verbs_with_entries(inputs)
    if statuses:  # before the verbs are read, so that a broken draft stops nothing
        with listing_once():
            verbs = _verbs_with_status(verbs, inputs, statuses)
    return sorted({VerbPaths.of(verb, inputs).verb for verb in verbs})


def _statuses(names: str | Sequence[str]) -> list[EntryStatus]:
    """The statuses that are named, also with commas between them."""
    names = [names] if isinstance(names, str) else names
    return [status_named(name) for listed in names for name in listed.split(",")]


def _verbs_with_status(
    verbs: Sequence[str], inputs: Inputs, statuses: Sequence[EntryStatus]
) -> list[str]:
    chosen = []
    for verb in verbs:
        paths = VerbPaths.of(verb, inputs)
        if status_of(paths.workspace, paths.verb) in statuses:
            chosen.append(verb)
        elif not paths.entry():
            raise paths.no_entry()
    wanted = " or ".join(statuses)
    if not chosen:
        fix = f"Set one with `cpa status VERB {statuses[0]}`, or leave out --status."
        raise CpaError(f"no entry has the status {wanted}", fix)
    if left_out := sorted(set(verbs) - set(chosen)):
        log.info(f"Left out, since their status is not {wanted}: {some(left_out)}.")
    return chosen


def _verbs_with_entries(inputs: Inputs) -> list[str]:
    workspace = workspace_of(inputs)
    verbs = workspace.verbs(ENTRIES)
    if not verbs:
        raise CpaError("this folder has no entries", "Name a verb, or run `cpa init --example`.")
    if left_out := sorted(set(workspace.verbs(CONCORDANCES)) - set(verbs)):
        log.info(f"Left out, since they have no entry yet: {some(left_out)}.")
    return verbs


def _for_all(job: VerbJob[T], verbs: Sequence[str], inputs: Inputs) -> list[T]:
    """A job's result for each verb. The first verb that fails stops the dictionary."""
    done, failed = for_each_verb(job, verbs, inputs)
    if failed:
        first, *others = failed
        if others:
            log.warning(f"Besides '{first}', {some(others)} cannot be published: see `cpa check`.")
        raise failed[first]
    return list(done.values())


def _checked_files(verb: str, inputs: Inputs) -> list[Path]:
    """The files that a verb's article is made from, after warnings of any lesser faults in them."""
    snapshot = _publishable(verb, inputs)
    entry = snapshot.required_entry()
    _warn_of_errors(snapshot, entry)
    _warn_of_unmarked_text(entry)
    for loss in loss_findings(snapshot):
        log.warning(f"{loss.path}: {loss.message}.")
    return snapshot.input_paths


def _articles(
    verbs: Sequence[str], inputs: Inputs, examples: int, encoder: str | None
) -> list[Article]:
    work = partial(_article, examples=examples, encoder=encoder)
    job = VerbJob(description="Choosing examples", work=work, returns=Article)
    with listing_once():
        has_lines = any(VerbPaths.of(verb, inputs).lines() for verb in verbs)
    if has_lines:
        job = analysing(job, inputs, encoder)
    return _for_all(job, verbs, inputs)


def _article(verb: str, inputs: Inputs, examples: int, encoder: str | None) -> Article:
    snapshot = _publishable(verb, inputs)
    entry = snapshot.required_entry()
    sample = match_concordance(snapshot, entry, encoder) if snapshot.concordance else None
    if sample and examples:
        _warn_of_barred_pins(snapshot.verb, sample)
    return article_of(entry, sample, snapshot.lexicon.ontology, examples)


def _publishable(verb: str, inputs: Inputs) -> Snapshot:
    """A verb's snapshot, unless something in it would make the dictionary wrong."""
    snapshot = read(verb, inputs)
    entry = snapshot.required_entry()
    for number, count in Counter(pattern.number for pattern in entry.patterns).items():
        if count > 1:
            problem = f"two patterns have the number {number}"
            raise CpaError(problem, "Give each its own.", entry.path)
    if snapshot.concordance:
        require_no_doubt(snapshot)
        require_no_lost_marks(snapshot)
        if marks := unknown_marks(snapshot):
            raise CpaError(marks[0].message, "Correct it, or rename the column.", marks[0].path)
    return snapshot


def _warn_of_errors(snapshot: Snapshot, entry: Entry) -> None:
    problems = [
        *check_entry(entry, snapshot.lexicon.ontology),
        *check_labels(reconcile(snapshot).lines, entry, path="", labels_path=""),
    ]
    if errors := [problem.message for problem in problems if not problem.warning]:
        log.warning(
            f"'{snapshot.verb}' has errors that do not stop publishing, and that "
            f"`cpa check {snapshot.verb}` explains: {some(errors)}"
        )


def _warn_of_barred_pins(verb: str, sample: MatchedSample) -> None:
    pinned = [each.line for each in sample.lines if example_rank(each) is ExampleRank.PINNED]
    if ids := [line.id for line in pinned if BARRED_WORD_KEY in line.extra]:
        log.warning(
            f"Line {some(ids)} of '{verb}' has a word from {BARRED_WORDS}, but is pinned, and a "
            "pin overrules that list."
        )


def _warn_of_unmarked_text(entry: Entry) -> None:
    if numbers := [row.number for row in entry.rows if row.unmarked]:
        log.warning(
            f"{entry.path}: the text in the column `{UNMARKED}` of pattern {some(numbers)} is "
            "held back, since it may be a private note. To publish it, move it to a column named "
            f"`{SECONDARY}`, or to that box in the workbench; if it is all implicatures, "
            f"just rename the column. Text in a column named `{NOTES}` stays private."
        )


def _summary(path: Path, articles: Sequence[Article]) -> PublicationSummary:
    senses = [sense for article in articles for sense in article.senses]
    without_examples = {}
    for article in articles:
        if numbers := [sense.number for sense in article.senses if not sense.examples]:
            without_examples[article.verb] = numbers
    return PublicationSummary(
        output=path,
        verbs=[article.verb for article in articles],
        patterns=len(senses),
        examples=sum(len(sense.examples) for sense in senses),
        without_examples=without_examples,
    )


def _announce_missing_examples(numbers_by_verb: dict[str, list[str]]) -> None:
    patterns = []
    for verb, numbers in numbers_by_verb.items():
        patterns += [f"{verb} {number}" for number in numbers]
    log.info(f"No example for {some(patterns, _PATTERNS_SHOWN)}: label a norm, or pin a line.")
