"""List WordNet's and PropBank's definitions of verbs, as `fitted/glosses.tsv.gz`.

    python lexicons/fitting/list_glosses.py /usr/share/wordnet PROPBANK

PROPBANK is a folder in the form that `role_corpora.py` describes. PropBank does not say whether a
sense takes an object, or where each role stands, so a few uses of each sense are parsed to see.
"""

from __future__ import annotations

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from nltk.corpus.reader.wordnet import Lemma, WordNetCorpusReader
from role_corpora import RoleCorpus, RoleSense, RoleUse, read_propbank
from script_output import parser_with_output, table_path
from wordnet_database import OBJECT_FRAMES, open_wordnet

import cpa
from cpa.cli.notices import progress_and_notices
from cpa.semantics.words.verbs import verb_forms
from cpa.senses.glosses import GlossSource
from cpa.support.defaults import FAST_PARSER
from cpa.syntax.clause import Use

HEADER = ["source", "lemma", "valency", "definition", "examples or roles"]
EXAMPLES_KEPT = 3  # for each of WordNet's definitions
PARSED_USES_OF_A_SENSE = 6  # the frame files' examples come first
TRANSITIVE, INTRANSITIVE = "t", "i"
NUMBERED_ROLE = re.compile(r"ARG\d")


def wordnet_rows(wordnet: WordNetCorpusReader) -> Iterator[list[str]]:
    """A row for each sense of each verb, which ends with its examples."""
    for verb in sorted(wordnet.all_lemma_names("v")):
        for lemma in wordnet.lemmas(verb, "v"):
            yield [GlossSource.WORDNET, *_wordnet_cells(lemma)]


def _wordnet_cells(lemma: Lemma) -> list[str]:
    name = lemma.name().lower().replace("_", " ")
    frames = set(lemma.frame_ids())
    valency = ""
    if frames & OBJECT_FRAMES:
        valency += TRANSITIVE
    if frames - OBJECT_FRAMES:
        valency += INTRANSITIVE
    # A synset's examples may be of its other verbs.
    forms = verb_forms(name.split()[0])
    examples = [
        example
        for example in lemma.synset().examples()
        if forms & set(re.findall(r"\w+", example.lower()))
    ]
    return [name, valency, lemma.synset().definition().strip(" ;"), *examples[:EXAMPLES_KEPT]]


def propbank_rows(propbank: RoleCorpus) -> Iterator[list[str]]:
    """A row for each sense of each verb, which ends with its numbered roles."""
    parsed = [
        (key, use) for key, uses in propbank.uses.items() for use in uses[:PARSED_USES_OF_A_SENSE]
    ]
    lines = [cpa.Line(use.text, use.start, use.end) for _, use in parsed]
    clauses = cpa.Parser(FAST_PARSER, entities=False).clauses(lines)
    functions_by_sense = defaultdict(list)
    for (key, use), clause in zip(parsed, clauses, strict=True):
        if clause.use is Use.VERB:
            functions_by_sense[key].append(_functions(use, clause))

    for key, sense in propbank.senses.items():
        # The definition of a light verb's sense is not PropBank's, and gives no meaning.
        if not sense.name.endswith(".LV"):
            yield [GlossSource.PROPBANK, *_propbank_cells(sense, functions_by_sense[key])]


def _functions(use: RoleUse, clause: cpa.Clause) -> dict[str, str]:
    """The function of each numbered role of a use. It is empty if the parse has no such part."""
    phrases = {
        "subject": clause.subjects,
        "object": clause.objects,
        "indirect object": clause.indirect_objects,
        "complement": clause.complements,
    }
    parts = [(name, phrase.head) for name, conjuncts in phrases.items() for phrase in conjuncts]
    if clause.clausal_subject:
        parts.append(("subject", clause.clausal_subject.span))
    parts += [("clause", subclause.span) for subclause in clause.subclauses]
    parts += [(phrase.preposition, phrase.span) for phrase in clause.prepositionals]

    functions: dict[str, str] = {}
    for role, start, end in use.arguments:
        if not NUMBERED_ROLE.fullmatch(role):
            continue
        overlapping = (name for name, (first, last) in parts if first < end and start < last)
        functions[role] = functions.get(role) or next(overlapping, "")
    return functions


def _propbank_cells(sense: RoleSense, uses: list[dict[str, str]]) -> list[str]:
    """The cells for a sense, given the functions of the roles in each of its uses."""
    cells = [sense.lemma, _valency(uses), sense.definition]
    for role in filter(NUMBERED_ROLE.fullmatch, sense.roles):
        counts = Counter(use[role] for use in uses if use.get(role))
        function = max(counts, key=counts.__getitem__, default="")
        cells.append(f"{role.removeprefix('ARG')}:{function}:{sense.roles[role]}")
    return [" ".join(cell.split()) for cell in cells]


def _valency(uses: list[dict[str, str]]) -> str:
    """The valency that some uses show, given the functions of the roles in each."""
    valency = ""
    if any("object" in use.values() for use in uses):
        valency += TRANSITIVE
    # A role with no function may be an object that the parser missed.
    if any(use and {"object", ""}.isdisjoint(use.values()) for use in uses):
        valency += INTRANSITIVE
    return valency


def main() -> None:
    """Write the table."""
    command_line = parser_with_output(__doc__)
    command_line.add_argument("wordnet", type=Path, help="a WordNet 3.0 database folder")
    command_line.add_argument("propbank", type=Path, help="PropBank's folder")
    arguments = command_line.parse_args()
    with progress_and_notices(), open_wordnet(arguments.wordnet) as wordnet:
        rows = [HEADER, *wordnet_rows(wordnet), *propbank_rows(read_propbank(arguments.propbank))]
    text = "".join("\t".join(row) + "\n" for row in rows)
    # With no time in it, the file is the same at every run.
    compressed = gzip.compress(text.encode(), mtime=0)
    table_path(arguments.output, "fitted/glosses.tsv.gz").write_bytes(compressed)


if __name__ == "__main__":
    main()
