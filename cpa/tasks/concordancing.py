"""Drawing a verb's lines from a corpus."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cpa.corpus.corpora import Corpus, Skipped, chunks
from cpa.corpus.hits import Candidate, CandidateFinder
from cpa.corpus.lines import Line, line_table
from cpa.corpus.reading import with_ids
from cpa.support.cache import digest
from cpa.support.defaults import FAST_PARSER
from cpa.support.errors import CpaError
from cpa.support.parallel import Workers, batched, forget, map_chunks
from cpa.support.progress import log, stage
from cpa.syntax.parser import Parser
from cpa.syntax.verb_group import is_verb_use
from cpa.tasks.setup import announce_downloads
from cpa.workspace.folder import checked_name
from cpa.workspace.outputs import Output
from cpa.workspace.samples import Sample

_PARSED_AT_ONCE = 64
_WORTH_A_PROCESS = 3_000  # lines, below which starting workers costs more than it saves


@dataclass(frozen=True, slots=True)
class Drawn:
    verb: str
    lines: int
    skipped: dict[str, int]


def concordance(
    verb: str,
    corpora: Sequence[Path | str],
    output: Path | str | None = None,
    *,
    sample: int | None = None,
    add: int | None = None,
    all_forms: bool = False,
    layout: str | None = None,
    encoding: str | None = None,
    parser: str = FAST_PARSER,
    seed: int = 0,
    workers: Workers | None = None,
    force: bool = False,
) -> Drawn:
    """All uses of a verb, a seeded random `sample`, or `add` more lines to the sample in `output`."""
    verb, corpus = checked_name("a verb", verb.lower()), Corpus(corpora, layout, encoding)
    workers, skipped, wanted = workers or Workers(), Skipped(), sample or add
    if sample and add:
        raise CpaError("--sample and --add exclude each other", "Use --add to grow a sample.")
    if add and not (output and Path(output).is_file()):
        raise CpaError(
            "--add needs an existing sample", "Name it with -o, or use --sample.", output
        )
    grown = Sample(Path(output), verb) if add and output else None
    target = Output.for_table(None if add else output, force, corpus.files)
    finder = CandidateFinder(verb, seed)
    tagger = None if all_forms else Parser(parser, entities=False, cached=False)
    if tagger:
        announce_downloads(tagger)
        tagger.fetch()
    job = digest("concordance", corpus.key, finder, tagger)

    def draw(known: list[Line], skipped: Skipped) -> Iterator[Line]:
        found: Iterable[Candidate]
        if wanted:
            found = _sample(corpus, finder, tagger, wanted, known, workers, skipped, job)
        else:
            work = partial(_uses_in, finder, tagger)
            found = _scan(corpus, finder, work, workers, skipped, f"{job}-all")
        lines = with_ids(candidate.line() for candidate in found)
        if not (first := list(islice(lines, 1))):
            skipped.report()
            problem = f"the corpus has no {'new ' * bool(add)}use of '{verb}'"
            if skipped.counts:
                count = skipped.counts.total()
                problem += f" in what could be read, and {count:,} piece(s) could not"
                raise CpaError(problem, f"The first was: {next(iter(skipped.counts))}.")
            raise CpaError(problem, "Check the verb's base form.")
        return chain(first, lines)

    if grown:
        fresh = list(draw(grown.lines, skipped))
        while not grown.add(fresh):
            fresh = list(draw(grown.lines, Skipped()))
        count = len(fresh)
    else:
        count = target.send(*line_table((line, ()) for line in draw([], skipped)))
    skipped.report()
    if wanted and count < wanted:
        log.warning(f"The corpus has only {count} {'new ' * bool(add)}use(s) of '{verb}'.")
    return Drawn(verb, count, dict(skipped.counts))


def _verb_uses(tagger: Parser | None, verb: str, candidates: list[Candidate]) -> list[bool]:
    if not tagger:
        return [True] * len(candidates)
    trees = tagger.sentence_trees([candidate.sentence() for candidate in candidates])
    return [is_verb_use(tree, c.start, verb) for tree, c in zip(trees, candidates, strict=True)]


def _uses_in(finder: CandidateFinder, tagger: Parser | None, chunk: list[Any]) -> dict[str, Any]:
    result = finder(chunk)
    keep = _verb_uses(tagger, finder.verb, result["found"])
    return result | {"found": [c for c, kept in zip(result["found"], keep, strict=True) if kept]}


def _scan(
    corpus: Corpus, finder: CandidateFinder, work: Any, workers: Workers, skipped: Skipped, job: str
) -> Iterator[Candidate]:
    passages = filter(finder.is_worth_reading, corpus.passages(f"Searching for {finder.verb}"))
    for _, result in map_chunks(work, chunks(passages), workers, job):
        skipped.add(result["skipped"])
        yield from (Candidate(*row) for row in result["found"])


def _sample(
    corpus: Corpus, finder: CandidateFinder, tagger: Parser | None, wanted: int,
    known: list[Line], workers: Workers, skipped: Skipped, job: str,
) -> list[Candidate]:  # fmt: skip
    """The uses with the smallest seeded hashes. Candidates are parsed in that order until full."""
    seen = {line.key for line in known}
    chosen: list[Candidate] = []
    floor, room = "", 4 * (wanted + len(known)) + 2_000
    judges = workers if workers.scheduler or wanted >= _WORTH_A_PROCESS else Workers(1)
    while True:
        scan = _scan(
            corpus, finder, finder, workers, Skipped() if floor else skipped, f"{job}-scan"
        )
        shortlist = heapq.nsmallest(
            room, (candidate for candidate in scan if candidate.rank > floor)
        )
        judged = map_chunks(
            partial(_verb_uses, tagger, finder.verb),
            batched(shortlist, _PARSED_AT_ONCE),
            judges,
            digest(job, floor),
        )
        with stage("Checking candidates", wanted - len(chosen)) as advance:
            for batch, verdicts in judged:
                for candidate, is_use in zip(batch, verdicts, strict=True):
                    if is_use and (key := candidate.line().key) not in seen:
                        seen.add(key)
                        chosen.append(candidate)
                        advance(1)
                        if len(chosen) == wanted:
                            judged.close()
                            forget(digest(job, floor))
                            return chosen
        if len(shortlist) < room:
            return chosen
        floor, room = shortlist[-1].rank, 4 * room  # mostly nouns so far: look further
