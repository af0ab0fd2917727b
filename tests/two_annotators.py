"""Four lines of `stir`, on two of which Ann and Bob disagree."""

from conftest import STIR_ENTRY, write

ANNS_LABELS = "id\tlabel\na\t1\nb\t2\nc\t1\nd\t2\n"
BOBS_LABELS = "id,label\na,1\nb,1\nc,u\nd,2\n"
_LINES = (
    "id\tsentence\n"
    "a\tI <stir> soup.\n"
    "b\tWe <stir> up trouble.\n"
    "c\tNothing <stirs>.\n"
    "d\tHe <stirs> up hate.\n"
)


def write_annotated_workspace():
    """Write the entry, the lines and both annotators' labels. There are no main labels."""
    write("entries/stir.txt", STIR_ENTRY)
    write("concordances/stir.tsv", _LINES)
    write("labels/stir.ann.tsv", ANNS_LABELS)
    write("labels/stir.bob.csv", BOBS_LABELS)
