"""Sentences made from templates, so that a test of drafting knows which belong together."""

from collections import Counter
from itertools import cycle

from conftest import write

PEOPLE = [
    "She",
    "The teacher",
    "My brother",
    "They",
    "A young soldier",
    "He",
    "Our neighbour",
    "We",
]
TIMES = ["", " yesterday", " again", " that night", " at once", " twice", " last week", " today"]
LINES_PER_TEMPLATE = len(PEOPLE)

# A template is a verb and its objects, with `|` between them.
MENDING = ("<fixed>", "the broken tap|the old car|a leaking roof|the faulty printer|his bicycle")
COOKING = ("<fixed>", "some lunch|a hot supper|a sandwich|breakfast|a quick snack|dinner")
DATING = ("<fixed>", "a date for the wedding|a time for the meeting|the day of the trial")


def sentences(*templates):
    """Eight lines from each template, which take its objects in turn."""
    lines = []
    for verb, objects in templates:
        for person, thing, time in zip(PEOPLE, cycle(objects.split("|")), TIMES):
            lines.append(f"{person} {verb} {thing}{time}.")
    return lines


def write_concordance(verb, lines, labels=None):
    """Writes the lines with their positions as ids. `labels` has a label for each, if given."""
    labels = labels or [""] * len(lines)
    rows = [
        f"{position}\t{label}\t{line}\n"
        for position, (label, line) in enumerate(zip(labels, lines, strict=True))
    ]
    write(f"concordances/{verb}.tsv", "id\tlabel\tsentence\n" + "".join(rows))


def template_of(draft):
    """The position of the template that nearly all of a draft's lines come from, if there is one."""
    counts = Counter(int(line_id) // LINES_PER_TEMPLATE for line_id in draft.ids)
    template, count = counts.most_common(1)[0]
    return template if count >= 0.8 * len(draft.ids) else None
