"""Filtering a lexicon, and the frames that VerbNet lists for a verb."""

import pytest
from conftest import write

import cpa
from cpa.frames.lexicon import FrameLexicon
from cpa.frames.verbnet import read_verbnet

VERBNET_CLASS = """<!DOCTYPE VNCLASS SYSTEM "vn_class-3.dtd">
<VNCLASS ID="put-9.1">
  <MEMBERS/>
  <FRAMES><FRAME><DESCRIPTION primary="{description}"/></FRAME></FRAMES>
  <SUBCLASSES>
    <VNSUBCLASS ID="put-9.1-1"><MEMBERS><MEMBER name="install"/></MEMBERS></VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>"""


def verbnet_folder(description):
    """A VerbNet in which `install` inherits one frame."""
    return write("verbnet/put.xml", VERBNET_CLASS.format(description=description)).parent


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("threshold", {"24": 18}),
        ("dictionary", {"24": 18, "49": 1}),
        ("merge", {"24": 18, "49": 1, "22": 0.5}),
    ],
)
def test_what_each_filter_keeps(name, counts):
    lexicon = FrameLexicon()
    lexicon.verbs["install"].uses = 20
    lexicon.verbs["install"].counts["frames"].update({"24": 18, "49": 1, "22": 1})
    lexicon.save("lexicon.json")
    filtering = cpa.Filtering(name, 0.1, verbnet_folder("NP V NP PP.destination"))
    profile = cpa.show_frames("install", "lexicon.json", filtering)
    assert {frame.frame: frame.count for frame in profile.frames} == counts


@pytest.mark.parametrize(
    ("description", "present", "absent"),
    [
        ("There V NP", "22", "24"),
        ("There V NP PP.location", "87", "49"),
        ("PP.location V NP", "87", "24"),
        ("It V NP", "24", "22"),
    ],
)
def test_verbnets_inversions_are_not_transitive(description, present, absent):
    (member,) = read_verbnet(verbnet_folder(description))
    assert present in member.frames
    assert absent not in member.frames
