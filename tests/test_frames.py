import bz2
from pathlib import Path

import pytest
from conftest import clause_of, example_lines, rows_of, run_cpa, write

import cpa
from cpa import CpaError, Filtering
from cpa.frames.verbnet import read_verbnet
from cpa.support.resources import resource_rows
from cpa.verb_classes.vectors import TABLE_3_1, verb_vectors

RULES = resource_rows("grammars", "frames.tsv")
FOLDED = resource_rows("grammars", "folded-frames.tsv")
VERBNET = """<!DOCTYPE VNCLASS SYSTEM "vn_class-3.dtd">
<VNCLASS ID="put-9.1"><MEMBERS/><FRAMES><FRAME><DESCRIPTION primary="NP V NP PP.destination"/></FRAME></FRAMES>
<SUBCLASSES><VNSUBCLASS ID="put-9.1-1"><MEMBERS><MEMBER name="install"/></MEMBERS></VNSUBCLASS></SUBCLASSES></VNCLASS>"""


@pytest.mark.parametrize(
    "rule", [rule for rule in RULES if rule["example"]], ids=lambda rule: rule["frame"]
)
def test_each_rule_gives_its_example_its_frame(rule):
    assert cpa.frame_of(clause_of(rule["example"])).number == rule["frame"]


def test_every_frame_is_produced_or_folded_with_a_reason():
    produced = {rule["frame"] for rule in RULES if rule["example"]}
    assert sorted(map(int, [*produced, *(row["frame"] for row in FOLDED)])) == list(range(1, 169))
    assert all(row["into"] in produced and row["reason"] for row in FOLDED)
    assert produced >= set(TABLE_3_1)


def test_tagging_undoes_passives_and_drops_adjuncts():
    sentences = [
        "The milk was <poured> into a jug.",
        "She <sang> during the night.",
        "The cake that we <ate> was dry.",
        "A <broken> cup lay there.",
    ]
    cpa.tag_frames(write("a.tsv", "sentence\n" + "\n".join(sentences)), "out.tsv")
    assert [(row["predicted"], row["preposition"]) for row in rows_of("out.tsv")] == [
        ("49", "into"),
        ("22", ""),
        ("24", ""),
        ("", ""),
    ]


@pytest.mark.parametrize(
    ("sentence", "number", "preposition"),
    [
        ("Few of us <believe> in luck.", "87", "in"),
        ("The fund <invests> in shipping.", "87", "in"),
        ("Ten schools <participated> in the study.", "87", "in"),
        ("She <invested> her savings in gold.", "49", "in"),
        ("The meal was <paid> for.", "87", "for"),
        ("The cat <slept> in the shed.", "22", ""),
        ("It <happened> on the motorway.", "22", ""),
        ("She <read> the letter in the garden.", "24", ""),
        ("They <blorped> about the price.", "87", "about"),
        ("They <blorped> in the kitchen.", "22", ""),
        ("That <surprised> us.", "24", ""),
        ("There <followed> a long silence.", "22", ""),
    ],
)
def test_only_what_the_verb_selects_is_in_its_frame(sentence, number, preposition):
    assert cpa.frame_of(clause_of(sentence))[:2] == (number, preposition)


def test_a_lexicon_has_homographs_and_selected_prepositions_right():
    text = "They lay the table at six.\nThe dog lay in the sun.\nShe believes in luck.\n"
    cpa.build_frames([write("c.txt", text)], "l.json")
    verbs = cpa.read_lexicon("l.json").verbs
    assert {verb: own.uses for verb, own in verbs.items()} == {"lay": 1, "lie": 1, "believe": 1}
    assert [verbs[verb].counts["frames"] for verb in ("lay", "believe")] == [{"24": 1}, {"87": 1}]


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
    path = write("verbnet/put.xml", VERBNET.replace("NP V NP PP.destination", description))
    (member,) = read_verbnet(path.parent)
    assert present in member.frames
    assert absent not in member.frames


@pytest.fixture
def installs():
    text = (
        "They installed a pump.\n" * 18
        + "We installed the data onto a disk.\nIt installs quickly during the night.\n"
    )
    cpa.build_frames([write("c.txt", text)], "l.json.gz", verbs=["install", "remove"])
    return "l.json.gz"


def test_what_a_lexicon_counts(installs):
    found = run_cpa("frames", "show", "instal", "--lexicon", installs, "--json").json
    assert {f["frame"]: (f["count"], f["prepositions"]) for f in found["frames"]} == {
        "24": (18, {}),
        "49": (1, {"onto": 1}),
        "22": (1, {}),
    }
    assert (found["tenses"], found["adjuncts"]) == (
        {"VVD": 19, "VVZ": 1},
        {"during": 1, "quickly": 1},
    )
    assert found["arguments"]["object"]["pump"] == 18
    assert found["frames"][0]["examples"] == ["They <installed> a pump."]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("threshold", {"24": 18}),
        ("dictionary", {"24": 18, "49": 1}),
        ("merge", {"24": 18, "49": 1, "22": 0.5}),
    ],
)
def test_filters(installs, name, counts):
    filtering = Filtering(name, 0.1, write("verbnet/put.xml", VERBNET).parent)
    assert {
        frame.frame: frame.count for frame in cpa.show_frames("install", installs, filtering).frames
    } == counts


def test_parts_merge_to_exactly_the_whole():
    texts = [f"{line.text}\n" for line in example_lines()]
    for name, part in (("a", texts[:130]), ("b", texts[130:]), ("whole", texts)):
        cpa.build_frames([write(f"{name}.txt", "".join(part))], f"{name}.json")
    cpa.merge_frames(["b.json", "a.json"], "merged.json")
    assert Path("merged.json").read_bytes() == Path("whole.json").read_bytes()
    cpa.build_frames(["a.txt"], "other.json", seed=1)
    with pytest.raises(CpaError, match="same parser and seed"):
        cpa.merge_frames(["b.json", "other.json"], "merged.json")


def test_a_treebanks_own_trees_are_used():
    rows = [
        "1-2\tblorpit\t_\t_\t_\t_\t_\t_",
        "1\tblorp\tblorp\tVERB\tVB\t_\t0\troot",
        "2\tit\tit\tPRON\tPRP\t_\t1\tobj",
        "2.1\tgo\tgo\tVERB\t_\t_\t_\t_",
    ]
    cpa.build_frames([write("a.conllu", "".join(f"{row}\t_\t_\n" for row in rows))], "l.json")
    assert [frame.frame for frame in cpa.show_frames("blorp", "l.json").frames] == ["24"]


def test_valex_entries_and_split_frames():
    entries = """(#S(EPATTERN :TARGET |stow| :SUBCAT (VSUBCAT NP) :CLASSES (24 5281) :RELFREQ 0.6 :FREQCNT 3
      :TLTL (VVD VVD VVN) :SLTL (((|we| PPIS2))) :OLT1L (((|bag| NN1))) :OLT2L NIL :OLT3L NIL :LRL 0)
     #S(EPATTERN :TARGET |stow| :SUBCAT (VSUBCAT NP_PP) :CLASSES (49 2010) :RELFREQ 0.4 :FREQCNT 2 :TLTL (VVG VVG)
      :SLTL NIL :OLT1L NIL :OLT2L ((PSUBCAT NP) (((|in| . |under|) II)) ((|hold| NN1) (|past| NN1))) :OLT3L NIL :LRL 0))"""
    lexicon = cpa.read_lexicon(write("stow.lex.bz2", bz2.compress(entries.encode())))

    def vector(features):
        found = verb_vectors(lexicon, ["stow"], features)
        return dict(zip(found.names, found.values[0].round(3), strict=True))

    assert vector("1") == {"frame 24": 0.6, "frame 49": 0.4}
    assert vector("2") == {"frame 24": 0.6, "frame 49 in": 0.2, "frame 49 under": 0.2}
    assert vector("3t")["tense VVG"] == 0.4


def test_the_csv_form_is_refused_for_sets_that_need_prepositions():
    path = write("v.csv", "verb,frame,relfreq,freqcnt\nstow,NP,0.75,3\nstow,NP_PP,0.25,1\n")
    assert cpa.export_verbs(path).values.tolist() == [[0.75, 0.25]]
    with pytest.raises(CpaError, match="no prepositions"):
        cpa.export_verbs(path, options=cpa.VerbOptions(features="2"))


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"format": "cpa-frames", "version": 99}', "newer cpa"), ('{"format": "cpa-fr', "damaged")],
)
def test_unreadable_lexicons(text, message):
    with pytest.raises(CpaError, match=message):
        cpa.read_lexicon(write("l.json", text))


@pytest.mark.parametrize("count", ["1500", '"1,500"', "1.500", "1 500"])
def test_valex_counts_as_a_spreadsheet_saves_them(count):
    text = f"verb,frame,relfreq,freqcnt\nstir,NP,0.75,{count}\nｓｔｉｒ,NONE,0.25,500\n"
    assert cpa.read_lexicon(write("v.csv", text)).verbs["stir"].counts["frames"] == {
        "NP": 1500,
        "NONE": 500,
    }


@pytest.mark.parametrize("share", ["", "nan", "inf"])
def test_a_valex_row_without_its_share_is_refused(share):
    text = f"verb,frame,relfreq,freqcnt\nstir,NP,0.75,3\nstir,NONE,{share},1\n"
    with pytest.raises(cpa.CpaError, match=r"line 3.*relfreq"):
        cpa.read_lexicon(write("v.csv", text))
