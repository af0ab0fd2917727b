"""Tagging lines with frames, and building and using frame lexicons."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cpa.commands.setup import announce_downloads
from cpa.corpus.concordances import ReadOptions
from cpa.corpus.corpora import Corpus, Skipped, chunks
from cpa.corpus.lines import Line, line_table
from cpa.frames.counting import FrameCounter
from cpa.frames.filters import FILTERS, filtered
from cpa.frames.lexicon import SURROUNDINGS, FrameLexicon
from cpa.frames.reading import read_lexicon
from cpa.frames.rules import frame_names, frame_of
from cpa.frames.verbnet import read_verbnet
from cpa.io.files import count_lines, read_text
from cpa.io.tables.reading import find_column, find_table
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.spelling import spellings
from cpa.semantics.words.verbs import usual_spelling, verb_bases
from cpa.support.cache import digest
from cpa.support.defaults import DEFAULT_PARSER, FAST_PARSER
from cpa.support.errors import CpaError, choose, nearest, some
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import log, reporting, silent, track
from cpa.syntax.building import clause_at
from cpa.syntax.parser import Parser
from cpa.workspace.outputs import Output
from cpa.workspace.verb_files import current_lines

_SHOWN = 8
_ADDED = ("predicted", "frame_name", "preposition", "particle")
_TAGGED_AT_ONCE = 512


@dataclass(frozen=True, slots=True)
class Filtering:
    name: str = "raw"
    threshold: float = 0.01
    dictionary: Path | str | None = None  # a VerbNet folder


@dataclass(frozen=True, slots=True)
class Built:
    verbs: int
    uses: int
    sentences: int
    skipped: dict[str, int]
    not_found: list[str]


@dataclass(frozen=True, slots=True)
class FrameUse:
    frame: str
    name: str
    count: float
    share: float
    prepositions: dict[str, float]
    particles: dict[str, float]
    examples: list[str]


@dataclass(frozen=True, slots=True)
class VerbProfile:
    verb: str
    uses: int
    frames: list[FrameUse]
    tenses: dict[str, float]
    adjuncts: dict[str, float]
    arguments: dict[str, dict[str, float]]


def tag_frames(
    path: Path | str,
    output: Path | str | None = None,
    *,
    verb: str | None = None,
    options: ReadOptions | None = None,
    parser: str = DEFAULT_PARSER,
    force: bool = False,
) -> int:
    """Add a frame number to each line. A noun, or a participle before one, gets none."""
    target = Output.for_table(output, force, [path])
    # The fast parser is little slower than its cache, and names cost it a third of its time.
    is_fast = parser == FAST_PARSER
    announce_downloads(running := Parser(parser, entities=not is_fast, cached=not is_fast))
    running.fetch()
    batches = batched(current_lines(path, verb, options), _TAGGED_AT_ONCE)
    rows = (row for batch in batches for row in _framed(batch, running))
    total = count_lines(Path(path)) if Path(path).is_file() else None
    return target.send(*line_table(track(rows, "Tagging frames", total), _ADDED))


def _framed(lines: list[Line], parser: Parser) -> Iterator[tuple[Line, list[str]]]:
    with reporting(silent):
        trees = parser.trees([line.text for line in lines])
    for line, tree in zip(lines, trees, strict=True):
        token, span = tree.token_at(line.start), (line.start, line.end)
        if frame := frame_of(clause_at(tree, token, line.text, span, with_surface=False)):
            name = frame_names()[frame.number]
            yield line, [frame.number, name, frame.prepositions, frame.particle]
        else:
            yield line, [""] * len(_ADDED)


def read_verb_list(path: Path) -> list[str]:
    """A table with a `verb` column, a VerbNet folder, or plain words."""
    if path.is_dir():
        words = [member.verb for member in read_verbnet(path) if "_" not in member.verb]
    elif table := find_table(
        path, lambda row: find_column(row, ("verb", "verbs", "lemma")) is not None
    ):
        words = [
            w
            for _, row in table.records({"verb": ("verb", "verbs", "lemma")})
            for w in re.findall(r"[\w-]+", row["verb"])
        ]
    else:
        text = re.sub(r"#.*", "", read_text(path))
        words = re.findall(r"[^\W\d][\w-]*", text)
        phrasal = re.findall(r"(?m)\b([^\W\d][\w-]*) (\w+) *(?:$|[,;])", text)
        if particles := [(verb, word) for verb, word in phrasal if word in word_list("particles")]:
            listed = some(map(" ".join, particles))
            log.info(
                f"Particles are counted under their verb, so the verb alone stands for {listed}."
            )
            words = list(Counter(words) - Counter(word for _, word in particles))
    if not words:
        raise CpaError("no verbs found", "List them one to a line.", path)
    return sorted({word.lower() for word in words})


def build_frames(
    corpora: Sequence[Path | str],
    output: Path | str,
    *,
    verbs: Path | Sequence[str] = (),
    layout: str | None = None,
    parser: str = FAST_PARSER,
    seed: int = 0,
    workers: Workers | None = None,
    force: bool = False,
) -> Built:
    """Count the frames of every verb in a corpus, or of the listed `verbs`."""
    corpus = Corpus(corpora, layout)
    target = Output.at(output, force, [*corpus.files, verbs if isinstance(verbs, Path) else None])
    listed = tuple(read_verb_list(verbs) if isinstance(verbs, Path) else sorted(verbs))
    counter = FrameCounter(Parser(parser, entities=False, cached=False), listed, seed)
    if corpus.needs_parser:
        announce_downloads(counter.parser)
        counter.parser.fetch()
    lexicon = FrameLexicon(settings={"parser": f"{parser} {counter.parser.version}", "seed": seed})
    skipped, sentences = Skipped(), 0
    job = digest("frames", corpus.key, counter, counter.parser.identity)
    for _, result in map_chunks(
        counter, chunks(corpus.passages("Counting frames")), workers or Workers(), job
    ):
        lexicon.add(result["verbs"])
        skipped.add(result["skipped"])
        sentences += result["sentences"]
    skipped.report()
    if not lexicon.verbs:
        raise CpaError("no verb was found in the corpus", "Check the files, --format and --verbs.")
    with target.writing() as temporary:
        lexicon.save(temporary)
    if not_found := [verb for verb in listed if verb not in lexicon.verbs]:
        log.warning(f"Never found as a verb: {some(not_found, 10)}.")
    return Built(
        len(lexicon.verbs),
        sum(v.uses for v in lexicon.verbs.values()),
        sentences,
        dict(skipped.counts),
        not_found,
    )


def open_lexicon(path: Path | str, filtering: Filtering | None = None) -> FrameLexicon:
    return _filtered(read_lexicon(path), filtering or Filtering())


def _filtered(lexicon: FrameLexicon, filtering: Filtering) -> FrameLexicon:
    name = choose("filter", filtering.name, FILTERS)
    if name not in ("dictionary", "merge"):
        return filtered(lexicon, name, filtering.threshold)
    if not filtering.dictionary:
        raise CpaError(
            f"the {name} filter needs a dictionary", "Name a VerbNet folder with --dictionary."
        )
    return filtered(lexicon, name, filtering.threshold, read_verbnet(Path(filtering.dictionary)))


def merge_frames(
    paths: Sequence[Path | str],
    output: Path | str,
    filtering: Filtering | None = None,
    *,
    force: bool = False,
) -> int:
    """Add up lexicons built from parts of a corpus, filter the sum, and return its number of verbs."""
    target = Output.at(output, force, paths)
    whole, is_mixed = read_lexicon(paths[0]), False
    for path in paths[1:]:
        part = read_lexicon(path)
        if part.settings != whole.settings or "filter" in part.settings:
            problem = f"it was made with {part.settings}, but the first with {whole.settings}"
            raise CpaError(problem, "Merge raw lexicons of the same parser and seed.", path)
        is_mixed = is_mixed or part.has_surroundings != whole.has_surroundings
        whole.add(part.plain())
    if is_mixed:
        log.warning(
            "Some of these lexicons are from cpa 0.1.0, which counted frames by other rules, and no "
            "surroundings. The sum has no surroundings either. Build them again for better classes."
        )
        for verb in whole.verbs.values():
            for table in SURROUNDINGS:
                verb.counts.pop(table, None)
    with target.writing() as temporary:
        _filtered(whole, filtering or Filtering()).save(temporary)
    return len(whole.verbs)


def listed_as(lexicon: FrameLexicon, verb: str) -> str | None:
    """The lexicon's name for a verb, which may be its other spelling."""
    usual = usual_spelling(verb)
    return (
        verb
        if verb in lexicon.verbs
        else next(
            (v for v in spellings(verb) if v in lexicon.verbs and usual_spelling(v) == usual), None
        )
    )


def base_in(lexicon: FrameLexicon, word: str) -> str | None:
    """The lexicon's verb of which this is an inflected form."""
    return next(filter(None, (listed_as(lexicon, base) for base in verb_bases(word.lower()))), None)


def show_frames(verb: str, lexicon: Path | str, filtering: Filtering | None = None) -> VerbProfile:
    opened = open_lexicon(lexicon, filtering)
    name = listed_as(opened, verb.lower())
    if name is None:
        close = base_in(opened, verb) or nearest(verb, opened.verbs)
        raise CpaError(
            f"the lexicon has no verb '{verb}'",
            f"Did you mean '{close}'?" if close else "Use its base form.",
            lexicon,
        )
    entry = opened.verbs[name]

    def under(table: str, first: str) -> dict[str, float]:
        own = {
            k.partition("|")[2]: n
            for k, n in entry.counts[table].items()
            if k.partition("|")[0] == first
        }
        return dict(Counter(own).most_common(_SHOWN))

    frames = entry.counts["frames"]
    return VerbProfile(
        name,
        entry.uses,
        [
            FrameUse(
                frame,
                frame_names().get(frame, ""),
                round(count, 1),
                count / frames.total(),
                under("prepositions", frame),
                under("particles", frame),
                [text for _, text in entry.examples.get(frame, ())],
            )
            for frame, count in frames.most_common()
        ],
        dict(entry.counts["tenses"].most_common()),
        {key.partition("|")[2]: n for key, n in entry.counts["adjuncts"].most_common(2 * _SHOWN)},
        {
            slot: words
            for slot in ("subject", "sole subject", "object")
            if (words := under("arguments", slot))
        },
    )
