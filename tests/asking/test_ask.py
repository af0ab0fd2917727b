"""`cpa ask` from the prompts to the commands that use the answers."""

import json
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from chat_model import (
    LINES,
    TRUTH,
    answer,
    asked_in,
    chat_server,
    completion,
    has_answers,
    prompt_of,
    prompts_for,
    reply_to,
    write_throw,
)
from conftest import example_lines, give, rows_of, run_cpa, users_files, write

import cpa
from cpa.corpus.model_answer import ModelAnswer
from cpa.reports.coverage import coverage_report
from cpa.reports.train import training_summary
from cpa.workspace.labels.model_answers import model_answers
from cpa.workspace.reading import read

slow = pytest.mark.slow
FILE = Path("model-labels/throw.large.json")


def usable():
    return {key: found.label for key, found in model_answers(read("throw")).items()}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "--prompts FOLDER.*--url URL"),
        ({"prompts": "p", "answers": ["a"]}, "choose one way"),
        ({"url": "http://127.0.0.1/v1"}, "needs --model"),
        ({"prompts": "p", "share": 40}, "fraction"),
        ({"prompts": "p", "template": "concordances/stir.tsv"}, r"no \$entry"),
        ({"answers": ["missing.txt"]}, "no such file"),
    ],
)
def test_bad_options_are_refused_before_any_work(stir, options, message):
    with pytest.raises(cpa.CpaError, match=message):
        cpa.ask("stir", **options)


def test_an_answer_does_not_rule_out_a_pattern_that_the_model_never_saw():
    def given(pattern, unseen):
        return ModelAnswer(model="m", label=pattern, pattern=pattern, confidence=0.9, unseen=unseen)

    assert given("1", {"1", "3"}).overrules("2") and given("1", {"1"}).overrules("1")
    assert not given("1", {"3"}).overrules("3")
    assert given("u", set()).overrules("2") and not given("u", {"3"}).overrules("2")


@slow
def test_the_prompts_have_the_most_doubtful_lines_and_some_checks():
    write_throw()
    lines = sorted(cpa.cover("throw").sample.lines, key=lambda matched: matched.confidence)
    prompts = prompts_for(
        share=0.25, batch=20, template=write("t.txt", "For $5: $verb\n$entry\n$lines")
    )
    asked = {sentence for prompt in prompts for sentence in asked_in(prompt).values()}
    assert (len(prompts), len(asked)) == (3, 30 + 20)
    assert asked > {matched.line.marked() for matched in lines[:30]}
    assert prompts[0].startswith("For $5: throw\n1. [[Human]] throw")
    prompts_for()
    assert [path.name for path in Path("prompts").iterdir()] == ["throw-001.txt"]
    assert not has_answers()


@slow
def test_good_answers_count_everywhere_and_are_called_model_labelled():
    write_throw()
    before = cpa.cover("throw")
    summary = answer()
    assert (summary.stored, summary.remaining, summary.trial.passed) == (48 + 20, 0, True)
    after = cpa.cover("throw")

    def right(coverage):
        truth = (line.label.partition(".")[0] for line in example_lines(LINES))
        return fmean(m.predicted == label for m, label in zip(coverage.matches, truth, strict=True))

    assert right(after) > right(before)
    assert (after.model_labelled, after.labelled, after.agreement) == ({"large": 48}, 0, None)
    assert "48 model-labelled lines" in coverage_report(after)[0]
    cpa.publish("book.json")
    assert "model-labelled" in Path("book.json").read_text("utf-8")
    assert cpa.predict("throw", "concordances/throw.tsv", "out.tsv").model_labelled == 48
    rows = rows_of("out.tsv")
    assert Counter(row["predicted_by"] for row in rows) == {
        "model-labelled: large": 48,
        "entry": 72,
    }
    assert [row["predicted"] for row in rows] == [match.predicted for match in after.matches]
    assert {row["label"] for row in rows} == {""} and not Path("labels").exists()
    with pytest.raises(cpa.CpaError, match="never scored on model-labelled"):
        cpa.train("throw")
    assert cpa.ask("throw", prompts="prompts", model="large").prompts == []


@slow
def test_answers_of_no_pattern_lower_the_coverage():
    write_throw()
    before = cpa.cover("throw")
    doubtful = sorted(before.sample.lines, key=lambda matched: matched.confidence)[:48]
    answer((TRUTH | {matched.line.marked(): "u" for matched in doubtful}).get)
    assert 0.55 < cpa.cover("throw").covered < 0.68 < before.covered


@slow
@pytest.mark.parametrize("labelled", [0, 40])
def test_a_model_that_names_one_pattern_fails_its_checks_and_is_not_used(labelled):
    write_throw(labelled)
    trial = answer(lambda sentence: "1", model="weak").trial
    assert (trial.labelled, trial.sure) == ((20, 0) if labelled else (0, 20))
    assert not trial.passed and trial.agreed < trial.needed
    assert has_answers() and usable() == {}
    answer()
    assert {found.model for found in model_answers(read("throw")).values()} == {"large"}


@slow
def test_answers_follow_their_patterns_yield_to_labels_and_can_be_undone():
    write_throw()
    answer()
    first, data = usable(), FILE.read_bytes()
    cpa.renumber("throw", 1, 99)
    moved = {key for key, label in first.items() if label.partition(".")[0] == "1"}
    assert moved and usable() == first | {key: f"99{first[key][1:]}" for key in moved}
    assert not any(found.unseen for found in model_answers(read("throw")).values())
    line = next(line for line in example_lines(LINES) if line.key in first)
    give({line.id: "x"}, verb="throw")
    assert usable().keys() == first.keys() - {line.key}
    cpa.undo("throw", step=1)
    assert usable() == {} and not FILE.exists()
    cpa.redo("throw", step=1)
    assert FILE.read_bytes() == data


@slow
def test_a_new_pattern_makes_old_replies_stale_and_the_lines_are_asked_again():
    write_throw()
    answer()
    with Path("entries/throw.tsv").open("a") as entry:
        entry.write("77\t[[Human]] throw {pot}\tshapes clay on a wheel\t\n")
    files = users_files()
    with pytest.raises(cpa.CpaError, match=r"nothing was stored.*older wording"):
        cpa.ask("throw", answers=["reply.txt"], model="large")
    assert users_files() == files
    assert {found.unseen for found in model_answers(read("throw")).values()} == {frozenset({"77"})}
    assert len(asked_in(prompts_for(model="large")[0])) == 68


@slow
def test_a_classifier_learns_from_answers_but_is_scored_on_labels_alone():
    write_throw(labelled=30)
    answer()
    result = cpa.train("throw")
    assert (result.lines, result.scored_lines, result.model_labelled) == (30, 30, 36)
    assert "not scored on: 36 model-labelled lines" in "\n".join(training_summary(result))
    model = cpa.load_model(result.saved)
    assert (len(model.examples), len(model.classifier.duals_)) == (30, 66)
    assert cpa.cover_workspace().status["throw"].model == "current"
    cpa.undo("throw")
    assert cpa.cover_workspace().status["throw"].model == "out of date"


@slow
def test_agree_compares_a_model_with_people_but_it_is_no_annotator():
    write_throw()
    answer()
    give({line.id: line.label for line in example_lines(LINES)}, "ann", "throw")
    agreement = cpa.agree(["labels/throw.ann.tsv", FILE])
    assert agreement.annotators == ["throw.ann", "throw.large (model-labelled)"]
    assert (agreement.lines, agreement.pairs[0].observed) == (68, 1.0)
    with pytest.raises(cpa.CpaError, match="nobody is scored"):
        cpa.agree(["labels/throw.ann.tsv", "concordances/throw.tsv"], adjudicated=FILE)
    sheet = write("sheet.tsv", f"id\tlabel\n{example_lines(1)[0].id}\t1\n")
    assert cpa.adopt("throw", sheet).unanimous == 0
    with pytest.raises(cpa.CpaError, match="never become"):
        cpa.adopt("throw", FILE)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"format": "cpa-answers", "version": 2}, "newer cpa"),
        ({"format": "cpa-answers", "version": 1, "model": "m", "answers": {"k": 1}}, "damaged"),
        ([], "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_not_used_and_not_replaced(stir, caplog, document, message):
    write("model-labels/stir.chat.json", json.dumps(document))
    assert model_answers(read("stir")) == {} and message in caplog.text
    with pytest.raises(cpa.CpaError, match=message):
        cpa.ask("stir", prompts="prompts")


@slow
def test_a_server_run_keeps_what_came_and_the_next_asks_only_the_rest(caplog):
    def unreliable(request):
        prompt = prompt_of(request)
        number = next(iter(asked_in(prompt))).split("-")[1]
        if number == "3":
            return 401, {}
        return completion(reply_to(prompt), "length" if number == "2" else "stop")

    write_throw()
    caplog.set_level("INFO", "cpa")
    with (
        chat_server(lambda request: (404, {})) as (url, _),
        pytest.raises(cpa.CpaError, match="404"),
    ):
        cpa.ask("throw", url=url, model="large")
    assert not has_answers() and "Sending the entry and 68 sentences to 127.0.0.1" in caplog.text
    with chat_server(unreliable) as (url, _):
        first = cpa.ask("throw", url=url, model="large")
    assert (first.stored, first.remaining, "401" in first.failure) == (23, 45, True)
    assert {rejected.reason for rejected in first.rejected} == {"cut-off"}
    with chat_server() as (url, _):
        second = cpa.ask("throw", url=url, model="large")
    assert (second.asked, second.remaining, len(usable())) == (45, 0, 48)


@slow
def test_the_command_takes_several_files_and_fails_for_a_weak_model():
    write_throw()
    for number, prompt in enumerate(prompts_for(batch=40)):
        write(
            f"{number}.txt", reply_to(prompt, lambda sentence: "1").replace("\n", "\r\n"), "utf-16"
        )
    run = run_cpa("ask", "throw", "--answers", "0.txt", "1.txt", "--model", "qwen3:8b")
    assert run.code == 1 and "stored 68 answers" in run.out and "are not used" in run.out
    assert Path("model-labels/throw.qwen3-8b.json").exists()
