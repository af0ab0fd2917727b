"""Setting up the test for a search of a corpus, from a query and the verb's files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from cpa.commands.download import announce_downloads
from cpa.corpus.corpora import Corpus
from cpa.corpus.labels import UNCLASSIFIED, clean_label
from cpa.patterns.model import Entry, PatternText
from cpa.semantics.lexicon import SemanticLexicon
from cpa.sketches.queries import PatternTest, Query, QueryTest, needs_entities, word_conditions
from cpa.support.cache import digest
from cpa.support.defaults import ACCURATE_PARSER, FAST_PARSER
from cpa.support.errors import CpaError, some
from cpa.syntax.parser import Parser
from cpa.workspace.inputs import Inputs, lexicon_of, workspace_of

_PATTERN_NUMBER = re.compile(r"\d[\w.]*|u", re.I)
_NUMBERS_NAMED = 20  # in a message


def query_test(
    query: Query,
    verbs: Sequence[str],
    corpus: Corpus,
    inputs: Inputs,
    parser_name: str | None,
    encoder_name: str | None,
) -> QueryTest:
    """The test of a search, with its models downloaded.

    The default parser is the fast one. But the entry is consulted with the accurate one, as in
    every other command, or the uncovered lines would largely be those that were parsed wrongly.
    """
    lexicon = lexicon_of(workspace_of(inputs))
    conditions = word_conditions(query, lexicon)
    pattern = None if query.pattern is None else str(query.pattern).strip()
    if query.uncovered:
        if pattern is not None:
            raise CpaError("--pattern and --uncovered exclude each other", "Give one of them.")
        pattern = UNCLASSIFIED
    if pattern is not None and len(verbs) > 1:
        raise CpaError("--pattern and --uncovered are for one verb", "Search for each in turn.")

    pattern_test: PatternTest | None = None
    entry_key = ""
    if pattern is None:
        parser = Parser(parser_name or FAST_PARSER, entities=needs_entities(conditions, lexicon))
    elif _PATTERN_NUMBER.fullmatch(pattern):
        parser = Parser(parser_name or ACCURATE_PARSER)
        pattern_test, entry_key = _entry_test(pattern, verbs[0], inputs, parser, encoder_name)
    else:
        parser = Parser(parser_name or FAST_PARSER)
        pattern_test = _written_test(pattern, verbs[0], lexicon)
    if corpus.needs_parser:
        announce_downloads(parser)
        parser.fetch()
    return QueryTest(
        parser=parser,
        conditions=conditions,
        pattern_test=pattern_test,
        key=digest(query, lexicon.user_tables, entry_key),
        lexicon=lexicon,
    )


def pattern_label(given: str, entry: Entry) -> str:
    """The pattern's number as the entry writes it, or `u`. Raises if the entry has no such pattern."""
    for label in (given, clean_label(given)):
        if label in (*entry.numbers, UNCLASSIFIED):
            return label
    fix = f"It has: {some(entry.numbers, _NUMBERS_NAMED)}."
    raise CpaError(f"the entry of '{entry.verb}' has no pattern {given}", fix, entry.path)


def _written_test(text: str, verb: str, lexicon: SemanticLexicon) -> PatternTest:
    # A search by words needs neither the notation nor the matcher, which are slow to load.
    from cpa.patterns.entries import build_entry
    from cpa.sketches.pattern_tests import WrittenPatternTest

    fix = f"Give a pattern's number, or a pattern such as '[[Human]] {verb} [[Physical Object]]'."
    if not text:
        raise CpaError("--pattern is empty", fix)
    entry = build_entry(verb, [PatternText("1", text)], lexicon.user_type_names)
    if entry.problems:
        raise CpaError(f"the pattern cannot be read: {entry.problems[0].message}", fix)
    return WrittenPatternTest(entry, lexicon)


def _entry_test(
    pattern: str, verb: str, inputs: Inputs, parser: Parser, encoder_name: str | None
) -> tuple[PatternTest, str]:
    """The test for a label, and a digest of what its verdicts rest on."""
    from cpa.commands import matchers
    from cpa.sketches.pattern_tests import EntryLabelTest
    from cpa.workspace.reading import read_for_reference

    snapshot = read_for_reference(verb, replace(inputs, parser=parser.name))
    entry = snapshot.required_entry()
    label = pattern_label(pattern, entry)
    encoder = matchers.encoder_named(encoder_name)
    matcher = matchers.matcher_for(snapshot, entry, encoder)
    matchers.fetch_models(parser, encoder)
    lines = matchers.reference_lines(snapshot)
    test = EntryLabelTest(
        label=label,
        entry=entry,
        lexicon=snapshot.lexicon,
        encoder=encoder,
        reference=matchers.reference_for(matcher, lines, parser),
    )
    return test, digest(entry.rows, encoder, *(line.key for line in lines))
