"""The `cpa frames` commands: tagging lines with frames, and building and showing frame lexicons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cpa.commands.download import announce_downloads
from cpa.corpus.concordances.given_lines import LineSource
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.corpora import Corpus, Skipped, chunks
from cpa.corpus.lines import line_table
from cpa.frames.counting import FrameCounter
from cpa.frames.encoding import add_vectors
from cpa.frames.filters import Filtering, filter_lexicon
from cpa.frames.lexicon import FrameLexicon
from cpa.frames.lookup import find_base_form, find_verb
from cpa.frames.merging import merge_lexicons
from cpa.frames.profile import FrameProfile, profile_of
from cpa.frames.reading import read_lexicon
from cpa.frames.rules import Frame, frame_names
from cpa.frames.sampling import UseSample
from cpa.frames.tagging import frames_of_lines
from cpa.frames.verb_lists import read_verb_list
from cpa.io.files import count_lines
from cpa.io.memory import source_of
from cpa.senses.encoder import Encoder
from cpa.support.cache import digest
from cpa.support.defaults import DEFAULT_PARSER, FAST_PARSER
from cpa.support.errors import CpaError, nearest, some
from cpa.support.parallel import Workers, map_chunks
from cpa.support.progress import log, track
from cpa.support.runtime import Runtime
from cpa.syntax.parser import Parser
from cpa.workspace.labels.other_files import current_lines
from cpa.workspace.outputs.files import Output

_FRAME_COLUMNS = ("predicted", "frame_name", "preposition", "particle")


@dataclass(frozen=True, slots=True)
class FrameLexiconSummary:
    """What went into a frame lexicon that `build_frames` has written.

    Attributes:
        verbs: How many verbs the lexicon has.
        uses: How many uses of them were counted.
        sentences: How many sentences were read.
        skipped: How many pieces of the corpus were skipped, by reason.
        not_found: The listed verbs that the corpus never uses as verbs.
        vectors: How many verbs have a vector.
    """

    verbs: int
    uses: int
    sentences: int
    skipped: dict[str, int]
    not_found: list[str]
    vectors: int


def tag_frames(
    path: LineSource,
    output: Path | str | None = None,
    *,
    verb: str | None = None,
    options: ReadOptions | None = None,
    parser: str = DEFAULT_PARSER,
    force: bool = False,
) -> int:
    """Write concordance lines as a table, with the subcategorization frame of each.

    The added columns are `predicted` (the frame's number), `frame_name`, `preposition` and
    `particle`. They are empty for a noun, or a participle before one.

    Args:
        path: A file of concordance lines, in any layout; or lines in memory, as for `Inputs`.
        output: The table to write. By default it is printed.
        verb: The verb, if the file does not show it.
        options: How to read the file.
        parser: The parser's name or folder.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        The number of lines.

    Raises:
        CpaError: If the lines cannot be read, or the output cannot be written.
    """
    source = source_of(path)
    target = Output.for_table(output, force, [Path(source)])
    # The fast parser is little slower than its cache, and names cost it a third of its time.
    is_fast = parser == FAST_PARSER
    line_parser = Parser(parser, entities=not is_fast, cached=not is_fast)
    announce_downloads(line_parser)
    line_parser.fetch()
    tagged = frames_of_lines(current_lines(source, verb, options), line_parser)
    rows = ((line, _frame_cells(frame)) for line, frame in tagged)
    total = count_lines(Path(source)) if Path(source).is_file() else None
    return target.send(*line_table(track(rows, "Tagging frames", total), _FRAME_COLUMNS))


def _frame_cells(frame: Frame | None) -> list[str]:
    if frame is None:
        return ["" for _ in _FRAME_COLUMNS]
    return [frame.number, frame_names()[frame.number], frame.prepositions, frame.particle]


def build_frames(
    corpora: Sequence[Path | str],
    output: Path | str,
    *,
    verbs: Path | Sequence[str] = (),
    layout: str | None = None,
    parser: str = FAST_PARSER,
    vectors: bool = False,
    device: str = "cpu",
    seed: int = 0,
    workers: Workers | None = None,
    force: bool = False,
) -> FrameLexiconSummary:
    """Count the frames of the verbs in a corpus, and write them as a frame lexicon.

    Args:
        corpora: Files, folders or archives of text.
        output: The lexicon to write: `.json` or `.json.gz`.
        verbs: The verbs to count, or the `Path` of a file or VerbNet folder that lists them. By
            default, every verb is counted.
        layout: The corpus's layout, such as `conllu`. By default it is recognised.
        parser: The parser's name or folder. A treebank's own trees are used as they are.
        vectors: Also store the mean contextual vector of each verb that has five uses or more,
            from a sample of up to 30. This gives better verb classes.
        device: Where the encoder runs: `cpu` or `cuda`.
        seed: Decides which sentences are kept as examples, and which are encoded.
        workers: Where to run. By default, on every core.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        How much was counted, and what was not.

    Raises:
        CpaError: If the corpus cannot be read or has none of the verbs, or the output cannot be
            written.
    """
    corpus = Corpus(corpora, layout)
    verb_file = verbs if isinstance(verbs, Path) else None
    target = Output.at(output, force, [*corpus.files, verb_file])
    listed = read_verb_list(verbs) if isinstance(verbs, Path) else sorted(verbs)
    corpus_parser = Parser(parser, entities=False, cached=False)
    encoder = Encoder().running_on(Runtime(device, cached=False))
    if device != "cpu" and not vectors:
        raise CpaError("--device is for the encoder", "Add --vectors, or leave out --device.")
    announce_downloads(corpus_parser if corpus.needs_parser else None, encoder if vectors else None)
    if corpus.needs_parser:
        corpus_parser.fetch()
    if vectors:
        encoder.converted()  # once, and before the long count, in case it fails
    workers = workers or Workers()

    counter = FrameCounter(corpus_parser, tuple(listed), seed, sampling=vectors)
    lexicon = FrameLexicon(settings={"parser": f"{parser} {corpus_parser.version}", "seed": seed})
    sample = UseSample()
    skipped = Skipped()
    sentences = 0
    resume_key = digest("frames", corpus.key, counter, corpus_parser.identity)
    corpus_chunks = chunks(corpus.passages("Counting frames"))
    for _, counted in map_chunks(counter, corpus_chunks, workers, resume_key):
        lexicon.add(counted["verbs"])
        sample.add(counted["sample"])
        skipped.add(counted["skipped"])
        sentences += counted["sentences"]
    skipped.report()
    if not lexicon.verbs:
        raise CpaError("no verb was found in the corpus", "Check the files, --format and --verbs.")
    if vectors:
        if device != "cpu" and not workers.scheduler:
            workers = Workers(1)  # or each process would load the model on the one GPU
        add_vectors(lexicon, sample, encoder, workers, resume_key)

    with target.writing() as temporary:
        lexicon.save(temporary)
    not_found = [verb for verb in listed if verb not in lexicon.verbs]
    if not_found:
        log.warning(f"Never found as a verb: {some(not_found, 10)}.")
    return FrameLexiconSummary(
        verbs=len(lexicon.verbs),
        uses=sum(entry.uses for entry in lexicon.verbs.values()),
        sentences=sentences,
        skipped=dict(skipped.counts),
        not_found=not_found,
        vectors=sum(bool(entry.use_groups) for entry in lexicon.verbs.values()),
    )


def merge_frames(
    paths: Sequence[Path | str],
    output: Path | str,
    filtering: Filtering | None = None,
    *,
    force: bool = False,
) -> int:
    """Add up the lexicons of parts of a corpus, and write the lexicon of the whole.

    Args:
        paths: The lexicons. Give just one to save a filtered copy of it.
        output: The lexicon to write: `.json` or `.json.gz`.
        filtering: How to filter the sum. By default it is not filtered.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        The number of verbs in the sum.

    Raises:
        CpaError: If there is no lexicon, if one cannot be read, or if there are several
            and they are filtered or
            differ in parser or seed.
    """
    target = Output.at(output, force, paths)
    merged = merge_lexicons(paths)
    with target.writing() as temporary:
        filter_lexicon(merged, filtering or Filtering()).save(temporary)
    return len(merged.verbs)


def show_frames(verb: str, lexicon: Path | str, filtering: Filtering | None = None) -> FrameProfile:
    r"""A verb's frames in a lexicon, with examples and its commonest arguments.

    Args:
        verb: The verb's base form, in British or American spelling.
        lexicon: A lexicon in any layout that `read_lexicon` reads.
        filtering: How to filter the lexicon. By default it is not filtered.

    Returns:
        The verb's profile.

    Raises:
        CpaError: If the lexicon cannot be read, or lacks the verb.

    Example:
        >>> import cpa, pathlib, tempfile
        >>> path = pathlib.Path(tempfile.mkdtemp(), "valex.csv")
        >>> _ = path.write_text("verb,frame,freqcnt\nstir,24,3\nstir,22,1\n")
        >>> [(frame.name, frame.share) for frame in cpa.show_frames("stir", path).frames]
        [('NP', 0.75), ('INTRANS', 0.25)]
    """
    frame_lexicon = filter_lexicon(read_lexicon(lexicon), filtering or Filtering())
    spelling = find_verb(frame_lexicon, verb.lower())
    if spelling is None:
        suggestion = find_base_form(frame_lexicon, verb) or nearest(verb, frame_lexicon.verbs)
        fix = f"Did you mean '{suggestion}'?" if suggestion else "Use its base form."
        raise CpaError(f"the lexicon has no verb '{verb}'", fix, lexicon)
    return profile_of(spelling, frame_lexicon.verbs[spelling])
