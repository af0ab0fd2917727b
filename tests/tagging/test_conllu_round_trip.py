"""A CoNLL-U file comes back from tagging as it was, but for the tags."""

import re
from pathlib import Path

import conllu
import pytest
from conftest import write

import cpa
from cpa.support import limits

pytestmark = pytest.mark.slow


def block(text):
    """CoNLL-U from rows whose cells are separated by spaces."""
    lines = [line.strip() for line in text.strip().splitlines()]
    rows = [line if line.startswith("#") else line.replace(" ", "\t") for line in lines]
    return "\n".join(rows) + "\n\n"


WITH_TREE = block("""
    # newpar
    # sent_id = quay-1
    # text = Sailors don't moor boats.
    1 Sailors sailor NOUN NNS _ 4 nsubj 4:nsubj File=log.txt
    2-3 don't _ _ _ _ _ _ _ Joined=Yes
    2 do do AUX VBP _ 4 aux 4:aux _
    3 n't not PART RB _ 4 advmod 4:advmod CpaNote=mine|_
    4 moor moor VERB VB _ 0 root 0:root CpaChecked=Yes|Gloss=tie
    4.1 moor moor VERB VB _ _ _ 4:conj CopyOf=4
    5 boats boat NOUN NNS _ 4 obj 4:obj SpaceAfter=No
    6 . . PUNCT . _ 4 punct 4:punct _
""")
NO_TREE = block("""
    # sent_id = quay-2
    1 Later _ _ _ _ _ _ _ Speaker=B
    2 , _ _ _ _ _ _ _ _
    3 -LRB- _ _ _ _ _ _ _ _
    4 alas _ _ _ _ _ _ _ _
    5 -RRB- _ _ _ _ _ _ _ _
    6 we _ _ _ _ _ _ _ _
    7 moored _ _ _ _ _ _ _ Stress=1
    8 the _ _ _ _ _ _ _ _
    9 boat _ _ _ _ _ _ _ _
    10 . _ _ _ _ _ _ _ _
""")
OTHER_VERB = block("""
    # sent_id = quay-3
    1 We we PRON PRP _ 2 nsubj _ _
    2 rowed row VERB VBD _ 0 root _ _
""")
UNTAGGED = [
    block("# newdoc id = harbour"),
    block("# sent_id = no-tree\n1 Fog _ _ _ _ _ _ _ Speaker=A"),
    block("# sent_id = bad-bytes\n1 Moor\ufffd moor VERB VB _ 0 root _ Seen=No"),
    block("# sent_id = bad-head\n1 Moor moor VERB VB _ 9 root _ _"),
    block(f"# sent_id = long-word\n1 {'o' * limits.SENTENCE_CHARACTERS}h oh X X _ 0 root _ _"),
    block("\n".join(f"{n} la la X X _ 0 root _ _" for n in range(1, 4_100))),
]


@pytest.fixture(autouse=True)
def entries():
    write("entries/moor.txt", "1. [Human] moor [Boat]\n")
    write("entries/row.txt", "1. [Human] row\n")


def tagged(text, name="out.conllu", **options):
    source = write(f"in.{name}", text)
    cpa.tag([source], name, parser="en_core_web_md", encoder=None, **options)
    return Path(name).read_text(encoding="utf-8")


def without_tags(text):
    text = re.sub(
        r"\|?Cpa(Verb|Pattern|Confidence|Slots|Implicature|Verdict|Broken)=[^|\n]*", "", text
    )
    return text.replace("\t\n", "\t_\n")


def test_every_block_comes_back_also_when_tagged_again():
    text = "".join([UNTAGGED[0], WITH_TREE, *UNTAGGED[1:], NO_TREE, OTHER_VERB])
    once = tagged(text)
    assert re.findall(r"CpaVerb=(\w+)", once) == ["moor", "moor", "row"]
    assert without_tags(once) == text
    assert tagged(once, "again.conllu") == once


def test_a_sentence_with_no_tree_is_tagged_on_its_own_words():
    (sentence,) = conllu.parse(tagged(NO_TREE.rstrip()))
    misc = sentence[6]["misc"]
    assert sentence.metadata["sent_id"] == "quay-2"
    assert (misc["Stress"], misc["CpaPattern"]) == ("1", "1")
    assert re.findall(r"(\w+):(\d+-\d+)", misc["CpaSlots"]) == [
        ("subject", "6-6"),
        ("object", "8-9"),
    ]


def test_tagging_one_verb_keeps_the_tags_of_another():
    once = tagged(WITH_TREE + OTHER_VERB)
    stale = once.replace("File=log.txt", "File=log.txt|CpaVerb=moor|CpaPattern=9")
    assert "CpaVerb=row" in once
    assert tagged(stale, "again.conllu", verbs=["moor"]) == once
