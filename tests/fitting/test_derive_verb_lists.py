import gzip
import json

import pytest
from conftest import write
from fitting.tiny_inputs import TinySynset, run_script, write_wordnet, written_rows

pytestmark = pytest.mark.slow


def write_records(name, records):
    lines = "".join(json.dumps(record) + "\n" for record in records)
    write(f"{name}.jsonl.gz", gzip.compress(lines.encode()))


def three_uses(verb, text, **more):
    """Annotated uses, from a text such as `ARG0=She|V=tries|ARG1=to leave`."""
    use = {"verb": verb, "sense": f"{verb}.01", "text": "", "args": [], **more}
    for piece in text.split("|"):
        role, _, words = piece.rpartition("=")
        span = [len(use["text"]), len(use["text"]) + len(words)]
        use["text"] += f"{words} "
        if role == "V":
            use["start"], use["end"] = span
        elif role:
            use["args"].append([role, *span])
    return [use] * 3


def test_raising_is_told_from_control_by_the_annotated_roles():
    wordnet = write_wordnet(
        verb=[TinySynset("coax", "urge", frame=24), TinySynset("sleet", "rain", frame=3)]
    )
    write("wordnet/cntlist.rev", "leave%2:38:00:: 1 9\nbe%2:42:00:: 1 9\n")
    roles = {"ARG0": "", "ARG1": "", "ARG2": ""}
    verbs = ["tend", "try", "design", "urge", "believe", "chance", "fail", "wait"]
    write_records("pb/senses", [{"verb": v, "sense": f"{v}.01", "roles": roles} for v in verbs])
    write_records(
        "pb/examples",
        three_uses("tend", "ARG1=Guests|V=tend|C-ARG1=to leave")
        + three_uses("try", "ARG0=Guests|V=try|ARG1=to leave")
        + three_uses("design", "ARG1=a boat|V=designed|ARG2=to leave")
        + three_uses("fail", "ARG1=They|V=failed|ARG2=to leave")
        + three_uses("wait", "ARG1=Guests|V=wait|ARG2=to leave")
        + three_uses("wait", "ARG1=Guests|V=wait|ARG2=for him to leave")
        + three_uses("urge", "ARG1=He|was|V=urged|ARG2=to leave")
        + three_uses("believe", "ARG0=We|V=believe|ARG1=him to be honest")
        + three_uses("believe", "ARG0=We|V=believe|ARG1=that he is honest"),
    )
    write_records("pb/uses", three_uses("chance", "ARG1=We|V=chance|C-ARG1=to leave", part="dev"))
    write_records(
        "fn/senses", [{"verb": "aid", "sense": "Assistance", "core": [], "units": ["aid.v"]}]
    )
    write_records("fn/uses", [])

    run_script("derive_verb_lists.py", wordnet, "pb", "fn")

    lists = dict(written_rows("verbs/lists.tsv"))
    assert lists["subject_raising"] == "fail tend"
    assert "wait" in lists["subject_control"].split()
    assert lists["object_raising"] == "believe"
    assert lists["object_control"] == "aid believe coax urge"
    assert lists["assisting"] == "aid"
    assert lists["weather"] == "sleet"
