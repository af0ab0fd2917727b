"""A small frame lexicon of invented verbs, in three classes that are easy to tell apart."""

from pathlib import Path

import numpy as np
from conftest import write

from cpa.frames.lexicon import FrameLexicon
from cpa.frames.use_groups import UseGroup, two_groups

# Each class's odds of `frame|preposition`. Only the preposition tells `put` from `remove`.
FRAME_ODDS = {
    "put": {"24|": 4, "49|into": 6, "22|": 1},
    "remove": {"24|": 4, "49|from": 6, "22|": 1},
    "say": {"104|": 6, "24|": 2, "87|to": 2},
}
OBJECTS = {
    "put": ["box", "book", "cup"],
    "remove": ["stain", "lid", "tooth"],
    "say": ["word", "prayer", "name"],
}
# The listed verbs are puta to puth, removea to removeh, and saya to sayh.
CLASS_OF = {f"{label}{letter}": label for label in FRAME_ODDS for letter in "abcdefgh"}


def write_lexicon_and_classes():
    """Write `lexicon.json` and `classes.csv`.

    `puta` has fewer uses than the other listed verbs, and `absent` is listed but not in the lexicon.
    `stow`, `both` and `rare` are in the lexicon but not listed.
    """
    lexicon = FrameLexicon()
    random = np.random.default_rng(0)
    for verb, label in CLASS_OF.items():
        add_uses(lexicon.verbs[verb], [label], 60 if verb == "puta" else 120, random)
    add_uses(lexicon.verbs["stow"], ["put"], 100, random)
    add_uses(lexicon.verbs["both"], ["put", "say"], 200, random)
    add_uses(lexicon.verbs["rare"], ["say"], 3, random)
    lexicon.save("lexicon.json")
    write_classes("classes.csv", CLASS_OF | {"absent": "say"})


def write_lexicon_with_vectors():
    """Write `vectors.json` too, in which each class has a meaning as well as its frames.

    `alien` has the frames of every class and a meaning of its own. Two thirds of the uses of
    `divided` are like `put`, and the rest like `say`. `blank` has no vector.
    """
    write_lexicon_and_classes()
    lexicon = FrameLexicon(settings={"encoder": "invented"})
    lexicon.add(FrameLexicon.from_json(Path("lexicon.json").read_text()).plain())
    random = np.random.default_rng(0)
    meaning_of = {label: random.normal(size=768) for label in [*FRAME_ODDS, "alien"]}
    senses = {verb: [label] for verb, label in CLASS_OF.items()}
    senses |= {"stow": ["put"], "alien": ["alien"], "divided": ["put", "put", "say"]}
    add_uses(lexicon.verbs["alien"], list(FRAME_ODDS), 90, random)
    add_uses(lexicon.verbs["divided"], senses["divided"], 90, random)
    add_uses(lexicon.verbs["blank"], ["put"], 90, random)
    for verb, labels in senses.items():
        peculiarity = random.normal(size=768)
        vectors = [
            meaning_of[label] + peculiarity + random.normal(size=768) for label in labels * 6
        ]
        uses = lexicon.verbs[verb].uses / len(vectors)
        lexicon.verbs[verb].use_groups = two_groups([UseGroup(uses, each) for each in vectors])
    lexicon.save("vectors.json")


def write_classes(name, class_of):
    rows = [f"{verb};{label}\n" for verb, label in class_of.items()]
    return write(name, "Verb;Class\n" + "".join(rows))


def add_uses(entry, labels, count, random):
    """Add uses to a verb's entry, each drawn from one of the classes in `labels`."""
    for label in random.choice(labels, count):
        odds = np.array(list(FRAME_ODDS[label].values()))
        key = str(random.choice(list(FRAME_ODDS[label]), p=odds / odds.sum()))
        frame, _, preposition = key.partition("|")
        entry.uses += 1
        entry.counts["raw"][key] += 1
        entry.counts["frames"][frame] += 1
        entry.counts["tenses"]["VVD"] += 1
        entry.counts["arguments"][f"object|{random.choice(OBJECTS[label])}"] += 1
        if preposition:
            entry.counts["prepositions"][key] += 1
