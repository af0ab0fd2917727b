"""The clauses of a corpus's candidates, from the cache of parses where it has them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from cpa.corpus.candidates import Candidate
from cpa.corpus.sampling import PARSED_AT_ONCE
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import stage
from cpa.syntax.building import clause_at
from cpa.syntax.clause import Clause
from cpa.syntax.parser import Parser
from cpa.syntax.parsers.universal import tree_from_universal


def clauses_of(parser: Parser, candidates: Sequence[Candidate]) -> list[Clause]:
    """The clause of each candidate. One from a treebank keeps its tree, and is not parsed."""
    texts = [candidate.text for candidate in candidates if not candidate.conllu]
    parsed = iter(parser.trees(texts) if texts else [])
    clauses = []
    for candidate in candidates:
        tree = tree_from_universal(candidate.sentence().words) if candidate.conllu else next(parsed)
        span = candidate.start, candidate.end
        clauses.append(clause_at(tree, tree.token_at(candidate.start), candidate.text, span))
    return clauses


def clauses_on(workers: Workers, parser: Parser, candidates: Sequence[Candidate]) -> list[Clause]:
    """As `clauses_of`, with the work spread over some workers."""
    if workers == Workers(1):
        return clauses_of(parser, candidates)
    clauses = []
    tasks = batched(candidates, PARSED_AT_ONCE)
    with stage("Parsing", len(candidates)) as advance:
        for batch, batch_clauses in map_chunks(partial(clauses_of, parser), tasks, workers):
            clauses += batch_clauses
            advance(len(batch))
    return clauses
