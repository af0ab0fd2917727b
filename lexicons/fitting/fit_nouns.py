"""Fit `fitted/nouns.npz`, which types a noun in context, and list each type's commonest nouns.

    python lexicons/fitting/fit_nouns.py SEMCOR.jsonl.gz /usr/share/wordnet vectors.npz

The model is a softmax over a few hundred kinds. A kind is a WordNet synset that stands for all that
lies under it. A tenth of SemCor's documents is held out, and the script reports its score on them.

A synset is known by its position in the database, so that must be the one that `generate.py` read.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from descent import Adam, balanced_sample, even_batches
from nltk.corpus.reader import WordNetCorpusReader
from scipy.special import softmax
from script_output import table_path
from tagged_uses import WORDNET_EXAMPLES, TaggedUses, kept_uses, semcor_parser, wordnet_sentences
from wordnet_database import open_wordnet, synset_of_sense

from cpa.cli.notices import progress_and_notices
from cpa.semantics import wordnet
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.noun_classifier import CONTEXT_WEIGHT, NounClassifier
from cpa.semantics.words.lists import word_list

LEAST_SHARE_OF_A_KIND = 0.002  # of all noun uses, for a synset to be a kind
NAMED_GROUP = "group%1:03"  # the sense that SemCor gives to the name of an organisation
HELD_OUT_EVERY = 10  # documents

EPOCHS = 4
BATCH_SIZE = 256
LEARNING_RATE = 2e-3
DROPOUT = 0.15
MOST_USES_OF_A_SENSE = 25  # as one word form, in each epoch
LEAST_PRIOR = 1e-12  # keeps the logarithm finite for a kind that the word never has

TYPICAL_NOUNS = 5  # for each type
LEAST_USES_OF_A_TYPICAL_NOUN = 10
LEAST_SHARE_WITH_THE_TYPE = 0.7  # of a typical noun's uses
TYPICAL_HEADER = (
    "# Written by fit_nouns.py, from SemCor. They stand for their types in made-up examples of a pattern.\n"
    "type\tnouns\n"
)

ONTOLOGY = SemanticLexicon().ontology


def candidate_senses(uses: TaggedUses, truth: np.ndarray) -> list[wordnet.Senses]:
    """For each use, the senses that cpa would choose among, or none if they lack the true one."""
    candidates = []
    for word, true_synset in zip(uses.words, truth, strict=True):
        senses = wordnet.noun_senses(word.lower())
        candidates.append(senses if true_synset in dict(senses) else ())
    return candidates


def choose_kinds(synset_count: int) -> np.ndarray:
    """The kinds: every synset that anchors a semantic type, and every common one."""
    kinds = {
        synset for synset in range(synset_count) if wordnet.share(synset) >= LEAST_SHARE_OF_A_KIND
    }
    for anchors in ONTOLOGY.anchors.values():
        kinds.update(anchors)
    return np.array(sorted(kinds))


def fit(uses: TaggedUses, truth: np.ndarray, kinds: np.ndarray) -> NounClassifier:
    """The model that is fitted to these uses, whose true synsets are `truth`."""
    random = np.random.default_rng(0)
    vectors = uses.vectors.astype(np.float32)
    centre = vectors.mean(axis=0)
    spread = vectors.std(axis=0)

    matrix = np.zeros((vectors.shape[1], len(kinds)), np.float32)
    bias = np.zeros(len(kinds), np.float32)
    shift = np.zeros(len(kinds), np.float32)
    model = NounClassifier(kinds, matrix, bias, shift)
    true_columns = np.array([model.column(synset) for synset in truth.tolist()])
    # It starts by knowing how common each kind is. Among a word's own senses, the shift undoes that.
    model.bias += np.log(np.bincount(true_columns, minlength=len(kinds)) + 1)
    model.shift -= CONTEXT_WEIGHT * model.bias

    senses = [
        candidates or ((true_synset, 1.0),)
        for candidates, true_synset in zip(candidate_senses(uses, truth), truth, strict=True)
    ]
    sense_and_form = np.char.add(uses.keys, uses.words)
    adam = Adam([model.matrix, model.bias, model.shift], LEARNING_RATE)
    for epoch in range(EPOCHS):
        rows = random.permutation(balanced_sample(sense_and_form, MOST_USES_OF_A_SENSE, random))
        batches = even_batches(rows, BATCH_SIZE)
        for number, batch in enumerate(batches):
            inputs = (vectors[batch] - centre) / spread
            is_kept = random.random(inputs.shape, np.float32) > DROPOUT
            inputs *= is_kept / np.float32(1 - DROPOUT)
            gradients = _gradients(
                model, inputs, true_columns[batch], [senses[row] for row in batch]
            )
            adam.step(gradients, progress=(epoch + number / len(batches)) / EPOCHS)

    # The standardising is folded into the model, so that it takes the encoder's vectors as they are.
    matrix = (model.matrix / spread[:, None]).astype(np.float16)
    return NounClassifier(
        kinds, matrix, model.bias - centre @ matrix.astype(np.float32), model.shift
    )


def _gradients(
    model: NounClassifier,
    inputs: np.ndarray,
    true_columns: np.ndarray,
    senses: list[wordnet.Senses],
) -> list[np.ndarray]:
    """The gradients of the model's matrix, bias and shift for one batch.

    The loss is the sum of two cross-entropies: that of the true kind among all kinds, and that of
    the true kind among those of the word's own senses.
    """
    scores = model.scores(inputs)
    target = np.eye(len(model.kinds), dtype=np.float32)[true_columns]
    prior = np.zeros_like(scores)
    for row, word_senses in enumerate(senses):
        for synset, share in word_senses:
            prior[row, model.column(synset)] += share
    scores_among_senses = np.log(prior + LEAST_PRIOR) + CONTEXT_WEIGHT * scores + model.shift

    error_among_all = softmax(scores, axis=1) - target
    error_among_senses = softmax(scores_among_senses, axis=1) - target
    error = error_among_all + CONTEXT_WEIGHT * error_among_senses
    return [inputs.T @ error, error.sum(axis=0), error_among_senses.sum(axis=0)]


def report(model: NounClassifier, uses: TaggedUses, truth: np.ndarray) -> None:
    """Print how often the likeliest sense has the right types, where a word's senses differ in type."""
    total = 0
    right_by_frequency = 0
    right_in_context = 0
    for scores, senses, true_synset in zip(
        model.scores(uses.vectors), candidate_senses(uses, truth), truth, strict=True
    ):
        if len({ONTOLOGY.classes(synset) for synset, _ in senses}) < 2:
            continue
        total += 1
        if _likeliest_types(senses) == ONTOLOGY.classes(true_synset):
            right_by_frequency += 1
        if _likeliest_types(model.choose(senses, scores)) == ONTOLOGY.classes(true_synset):
            right_in_context += 1
    if total == 0:
        print("No held-out noun has senses of different types.")
        return
    print(
        f"{total} held-out nouns: by frequency {right_by_frequency / total:.1%} "
        f"in context {right_in_context / total:.1%}"
    )


def _likeliest_types(senses: wordnet.Senses) -> frozenset[str]:
    synset, _ = max(senses, key=lambda sense: sense[1])
    return ONTOLOGY.classes(synset)


def typical_nouns(uses: TaggedUses, truth: np.ndarray) -> dict[str, list[str]]:
    """For each semantic type, the commonest nouns that nearly always have it."""
    word_counts = Counter(uses.words.tolist())
    excluded = word_list("neutral_pronouns", "time_adverbs")
    nouns_of_type: dict[str, Counter[str]] = defaultdict(Counter)
    for key, word, synset in zip(uses.keys, uses.words, truth.tolist(), strict=True):
        noun = key.partition("%")[0]
        if noun != word or noun in excluded or word_counts[noun] < LEAST_USES_OF_A_TYPICAL_NOUN:
            continue
        types = ONTOLOGY.classes(synset)
        if "Human" in types:  # a person is a poor example of a thing
            types = types - {"Physical Object", "Entity"}
        type_shares = ONTOLOGY.weigh(wordnet.noun_senses(noun))
        for semantic_type in types:
            if type_shares.get(semantic_type, 0) >= LEAST_SHARE_WITH_THE_TYPE:
                nouns_of_type[semantic_type][noun] += 1
    return {
        semantic_type: [noun for noun, _ in counts.most_common(TYPICAL_NOUNS)]
        for semantic_type, counts in sorted(nouns_of_type.items())
    }


def write_tables(all_uses: TaggedUses, database: WordNetCorpusReader, output: Path) -> None:
    """Fit and score the model, and write both tables."""
    synsets = list(database.all_synsets("n"))
    synset_of = synset_of_sense(synsets)
    uses = all_uses.where(np.isin(all_uses.keys, list(synset_of)))
    truth = np.array([synset_of[key] for key in uses.keys])
    truth[np.char.startswith(uses.keys, NAMED_GROUP)] = wordnet.synset_named("organization")

    documents = sorted(set(uses.documents) - {WORDNET_EXAMPLES})
    is_held_out = np.isin(uses.documents, documents[::HELD_OUT_EVERY])
    kinds = choose_kinds(len(synsets))
    model = fit(uses.where(~is_held_out), truth[~is_held_out], kinds)
    report(model, uses.where(is_held_out), truth[is_held_out])
    np.savez_compressed(
        table_path(output, "fitted/nouns.npz"),
        kinds=kinds,
        matrix=model.matrix.astype(np.float16),
        bias=model.bias,
        shift=model.shift,
    )

    rows = [f"{name}\t{' '.join(nouns)}\n" for name, nouns in typical_nouns(uses, truth).items()]
    path = table_path(output, "fitted/typical-nouns.tsv")
    path.write_text(TYPICAL_HEADER + "".join(rows), encoding="utf-8")


def main() -> None:
    """Make the tables from the files that the command line names."""
    arguments = semcor_parser(__doc__).parse_args()
    with progress_and_notices(), open_wordnet(arguments.wordnet) as database:
        uses = kept_uses(arguments.vectors, wordnet_sentences(arguments.semcor, database))
        write_tables(uses, database, arguments.output)


if __name__ == "__main__":
    main()
