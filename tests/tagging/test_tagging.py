"""Tagging through the library, the command and spaCy. The tests share one trained workspace."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import conllu
import pandas
import pytest
import spacy
from conftest import example_lines, rows_of, run_cpa, write, write_example_lines
from spacy.tokens import Doc, DocBin

import cpa
from cpa.senses.usages import encoded_together, usages_of
from cpa.syntax.parser import Parser
from cpa.syntax.transformers.network import Network
from cpa.tagging import rounds

pytestmark = pytest.mark.slow

TEXT = (
    "She threw the old newspapers away. It was a good throw. Nothing else happened.\n"
    "The judge threw out the appeal while the cook stirred the soup.\n"
)
STIR = (
    "number\tpattern\timplicature\n"
    "1\t[[Human]] stir [[Food]]\t[[Human]] mixes [[Food]] with a spoon\n"
    "2\t[[Human]] stir {up} [[Eventuality]]\t[[Human]] causes trouble\n"
)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """`throw` has a model, and `stir` only an entry."""
    root = tmp_path_factory.mktemp("dictionary")
    cpa.init(root, example=True)
    write(root / "entries/stir.tsv", STIR)
    cpa.train("throw", cpa.Inputs(root))
    return root


@pytest.fixture(scope="module")
def tagger(home):
    return cpa.Tagger(home)


def tags_in(doc):
    return [token._.cpa for token in doc if token._.cpa]


def test_a_string_gets_its_verbs_with_patterns_and_slots(tagger):
    tags = tagger.tag(TEXT)
    assert [(t.verb, t.pattern) for t in tags] == [("throw", "6"), ("throw", "9"), ("stir", "1")]
    assert [TEXT[t.start : t.end] for t in tags] == ["threw", "threw", "stirred"]
    assert tags[2].implicature == "[[Human]] mixes [[Food]] with a spoon"
    assert [(s.function, s.words, TEXT[s.start : s.end], s.type) for s in tags[2].slots] == [
        ("subject", "the cook", "the cook", "Human"),
        ("object", "the soup", "the soup", "Food"),
    ]
    assert tagger.tag("") == tagger.tag("Nothing happened.") == []


def test_offsets_are_into_the_text_as_it_was_given(tagger):
    text = "  Caf&eacute; owners ,  I hear ,\r\n\r\nThe cook   <b>stir\xadred</b> the  soup .\n"
    (tag,) = tagger.tag(text)
    assert (tag.node, text[tag.start : tag.end]) == ("stirred", "stir\xadred")
    assert [text[s.start : s.end] for s in tag.slots] == ["The cook", "the  soup"]


def test_command_library_and_component_agree(home, tagger):
    write("text.txt", TEXT)
    summary = run_cpa("tag", "text.txt", "-o", "tags.tsv", "--workspace", home, "--json").json
    assert (summary["sentences"], summary["parsed"], summary["uses"]) == (4, 3, 3)
    table = rows_of("tags.tsv")
    frame = pandas.DataFrame(tagger.rows(TEXT))
    for name in ("left", "node", "right", "predicted", "confidence", "object", "object_type"):
        assert [row[name] for row in table] == [str(cell) for cell in frame[name]]
    for row in table:
        sentence = row["left"] + row["node"] + row["right"]
        assert sentence[int(row["object_start"]) : int(row["object_end"])] == row["object"]
    assert [line.node for line in cpa.read_lines("tags.tsv")] == list(frame.node)

    nlp = spacy.blank("en")
    nlp.add_pipe("cpa", config={"workspace": str(home)})
    docs = list(nlp.pipe(["Nothing happened.", TEXT]))
    assert [tags_in(doc) for doc in docs] == [[], tagger.tag(TEXT)]


def test_documents_and_pipelines_can_be_stored_and_cut(home, tagger):
    nlp = spacy.blank("en")
    nlp.add_pipe("cpa", config={"workspace": str(home), "verbs": ["stir"]})
    nlp.to_disk("pipeline")
    doc = spacy.load("pipeline")(TEXT)
    expected = tagger.tag(TEXT)[2:]
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        *DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab),
    ]
    assert all(tags_in(copy) == expected for copy in copies)
    part = doc[-7:].as_doc(copy_user_data=True)
    (tag,) = tags_in(part)
    assert [part.text[s.start : s.end] for s in tag.slots] == ["the cook", "the soup"]
    nlp(TEXT)
    assert tags_in(pickle.loads(pickle.dumps(nlp))(TEXT)) == expected


@pytest.mark.parametrize("with_model", [True, False])
def test_tags_are_what_predict_gives(home, with_model):
    shutil.copytree(home, "copy", ignore=lambda *_: [] if with_model else ["models"])
    write_example_lines("some.tsv", 0, 40)
    cpa.predict("throw", "some.tsv", "predicted.tsv", cpa.Inputs("copy"))
    lines = example_lines(40)
    tagger = cpa.Tagger("copy", ["throw"], all_forms=True)
    tagged = tagger.pipe(line.text for line in lines)
    for line, tags, row in zip(lines, tagged, rows_of("predicted.tsv"), strict=True):
        (tag,) = (tag for tag in tags if tag.start == line.start)
        assert tag.pattern == row["predicted"]
        assert tag.confidence == pytest.approx(float(row["confidence"]), abs=0.02)


def test_only_sentences_with_a_form_are_parsed_and_each_is_encoded_once(tagger, monkeypatch):
    tagger.tag(TEXT)
    parsed, encoded = [], []
    parse, states = Parser.parse, Network.states

    def counted_parse(parser, texts):
        parsed.extend(texts)
        return parse(parser, texts)

    def counted_states(network, inputs):
        if "encoders" in network.folder.parts:
            encoded.extend(inputs)
        return states(network, inputs)

    monkeypatch.setattr(Parser, "parse", counted_parse)
    monkeypatch.setattr(Network, "states", counted_states)
    long = "He stirred the soup" + ", and the old dog slept on" * 10 + ", and she threw a ball."
    assert len(tagger.tag(f"{TEXT}{long}")) == 5
    assert len(parsed) == 4 and "Nothing else happened." not in parsed
    assert len(encoded) == 3  # the noun's sentence is not encoded at all


def test_vectors_of_a_shared_sentence_are_each_targets_own():
    short = "He stirred it and threw a ball."
    dense = f"He stirred the soup with a long wooden spoon, read {'龘' * 150} and threw a ball."
    encoder = cpa.Encoder(cached=False)
    for text in (short, dense):
        lines = [cpa.make_line(*text.partition(word)) for word in ("stirred", "threw")]
        clauses = cpa.Parser().clauses(lines)
        together = list(encoded_together(clauses, encoder).values())
        for rows, alone in zip(together, usages_of(clauses, encoder), strict=True):
            a, b = rows[0].astype(float), alone.vectors[0].astype(float)
            cosine = a @ b / (a @ a * (b @ b)) ** 0.5
            assert cosine > (0.999 if text == short else 0.95)


def test_conllu_holds_the_tags_and_a_treebank_comes_back_whole(home):
    write("text.txt", TEXT)
    cpa.tag(["text.txt"], "tags.conllu", home)
    written = Path("tags.conllu").read_text(encoding="utf-8")
    first, second = conllu.parse(written)
    assert first.metadata["text"] == "She threw the old newspapers away."
    assert (first[1]["upos"], first[1]["misc"]["CpaPattern"]) == ("VERB", "6")
    assert second[2]["misc"]["CpaImplicature"] == "[[Institution %7C Human]] formally rejects it"
    assert second[9]["misc"]["CpaSlots"] == "subject:8-9:Human,object:11-12:Food"

    other = "# sent_id = z\n1\tRain\train\tNOUN\tNN\t_\t0\troot\t_\tGloss=wet\n\n"
    write("bank.conllu", other + written.replace("CpaPattern=6", "CpaPattern=1"))
    cpa.tag(["bank.conllu"], "again.conllu", home)
    again = Path("again.conllu").read_text(encoding="utf-8")
    assert again.startswith(other) and again.count("CpaPattern") == 3
    assert conllu.parse(again)[1][1]["misc"]["CpaPattern"] == "6"

    write("spaces.conllu", Path("bank.conllu").read_text(encoding="utf-8").replace("\n", " \n"))
    cpa.tag(["spaces.conllu"], "tidy.conllu", home)
    assert Path("tidy.conllu").read_text(encoding="utf-8") == again


def test_an_interrupted_run_resumes(home, monkeypatch):
    write("text.txt", TEXT * 2)
    monkeypatch.setattr(rounds, "_MOST_FORMS_OR_SENTENCES", 2)
    cpa.tag(["text.txt"], "whole.tsv", home)
    work = rounds._tag_by_verb
    done = []

    def failing(analysed, *arguments):
        done.append(analysed)
        if len(done) == 3:
            raise KeyboardInterrupt
        return work(analysed, *arguments)

    monkeypatch.setattr(rounds, "_tag_by_verb", failing)
    with pytest.raises(KeyboardInterrupt):
        cpa.tag(["text.txt"], "resumed.tsv", home)
    assert not Path("resumed.tsv").exists()
    cpa.tag(["text.txt"], "resumed.tsv", home)
    assert len(done) == 5 and rows_of("resumed.tsv") == rows_of("whole.tsv")
    assert len({row["id"] for row in rows_of("whole.tsv")}) == 6


def test_a_cluster_gives_the_same_table(home):
    from distributed import LocalCluster

    write("text.txt", TEXT)
    cpa.tag(["text.txt"], "here.tsv", home)
    with LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None) as cluster:
        workers = cpa.Workers(scheduler=cluster.scheduler_address)
        cpa.tag(["text.txt"], "there.tsv", home, workers=workers)
    assert rows_of("there.tsv") == rows_of("here.tsv")


def test_bad_input_is_refused_with_the_way_out(home, tagger):
    write("text.txt", TEXT)
    write("mine.tsv", "my work")
    for call, advice in [
        (lambda: cpa.Tagger(), "cpa init --example"),
        (lambda: cpa.Tagger(home, ["stirr"]), "Did you mean 'stir'"),
        (lambda: cpa.tag(["text.txt"], "tags.xml", home), r"\.conllu"),
        (lambda: cpa.tag(["text.txt"], "mine.tsv", home), "--force"),
        (lambda: cpa.tag(["She threw it."], None, home), r"cpa\.Tagger"),
        (lambda: cpa.tag("She threw it.", None, home), r"cpa\.Tagger"),
        (lambda: tagger.tag(["She threw it."]), "pipe"),
        (lambda: tagger.pipe("She threw it."), "in a list"),
        (lambda: tagger.rows(["She threw it.", float("nan")]), "fillna"),
        (lambda: spacy.blank("de").add_pipe("cpa"), "English"),
    ]:
        with pytest.raises(cpa.CpaError, match=advice):
            call()


def test_a_pipeline_that_has_been_used_can_go_on_in_several_processes(home):
    script = (
        "import spacy, sys\n"
        "if __name__ == '__main__':\n"
        "    nlp = spacy.blank('en')\n"
        "    nlp.add_pipe('cpa', config={'workspace': sys.argv[1]})\n"
        "    docs = [nlp('We threw a party.'), *nlp.pipe(['We threw it away.'], n_process=2)]\n"
        "    print(*(doc[1]._.cpa.pattern for doc in docs))\n"
    )
    command = [sys.executable, write("script.py", script), home]
    threaded = os.environ | {"OMP_NUM_THREADS": "2"}  # it is threads that a fork leaves behind
    output = subprocess.check_output(command, env=threaded, text=True, timeout=300)
    assert output.split() == ["11", "6"]


@pytest.mark.parametrize("words", ["the “soup”", 'the "soup"', '"hot" soup', "the (cold) soup"])
def test_a_slot_has_both_signs_of_a_pair(tagger, words):
    text = f"The cook stirred {words} slowly."
    (tag,) = tagger.tag(text)
    assert text[tag.slots[1].start : tag.slots[1].end] == words


def test_a_person_is_no_physical_object():
    write("entries/shake.tsv", "number\tpattern\n1\t[[Physical Object]] shake [NO OBJ]\n")
    (tag,) = cpa.Tagger(".", encoder=None).tag("The farmer shook.")
    assert [slot.type for slot in tag.slots] == ["Human"]


def test_a_model_gives_verdicts_and_broken_slots_too(tagger):
    tags = [tag for tags in tagger.pipe(line.text for line in example_lines(40)) for tag in tags]
    by_model = [tag for tag in tags if tag.verb == "throw"]
    assert all(tag.verdict for tag in by_model)
    assert {"norm", "exploitation"} <= {tag.verdict for tag in by_model}
    assert {tag.verdict for tag in by_model if tag.broken_slots} == {"exploitation"}
