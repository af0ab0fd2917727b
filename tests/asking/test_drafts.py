"""`cpa ask --drafts`, by both routes."""

import json
import re
from pathlib import Path

import pytest
from chat_model import chat_server, completion, prompt_of
from conftest import run_cpa, write
from made_up_lines import COOKING, DATING, MENDING, sentences, write_concordance

import cpa

pytestmark = pytest.mark.slow
MEANING = "[[Human]] prepares [[Food]] for eating"


@pytest.fixture
def codes():
    """The codes of the drafts for mending, cooking and dating."""
    write_concordance("fix", sentences(MENDING, COOKING, DATING))
    (path,) = cpa.ask_drafts("fix", prompts="prompts").prompts
    drafts = re.split(r"\n(?=d\d+-\d+ )", path.read_text("utf-8"))[1:]
    return [
        next(draft.split()[0] for draft in drafts if word in draft)
        for word in ("broken tap", "lunch", "wedding")
    ]


def answer(*codes, pattern="", implicature=MEANING):
    return json.dumps({"drafts": codes, "pattern": pattern, "implicature": implicature})


def revise(*answers):
    return cpa.ask_drafts("fix", answers=[write("reply.txt", "\n".join(answers))], model="large")


def test_a_pasted_reply_words_a_draft_and_is_marked_in_the_entry(codes):
    chat = Path("prompts/fix-drafts-001.txt").read_text("utf-8")
    reply = answer(codes[1], pattern="[[Human]] fix [[Food]]").replace("[[", r"\[\[")
    write("reply.txt", f"{chat}\nHere it is:\n```json\n[{reply}]\n```\n")
    shown = run_cpa("ask", "fix", "--drafts", "--answers", "reply.txt", "-o", "drafts.tsv").out
    assert shown.count("worded by the language model chat") == 1 and "Not used" not in shown
    written = {each.text: each.implicature for each in cpa.read_entry("drafts.tsv", "fix").patterns}
    assert len(written) == 3
    assert written["[[Human]] fix [[Food]]"] == f"{MEANING} (language model: chat)"


def test_a_server_can_merge_drafts(codes):
    merged = answer(*codes[:2], implicature="[[Human]] makes [[Physical Object]] ready for use")
    with chat_server(lambda request: completion(merged)) as (url, requests):
        drafts = cpa.ask_drafts("fix", url=url, model="large").patterns
    assert [(draft.support, draft.worded_by) for draft in drafts] == [(16, "large"), (8, "")]
    assert len(requests) == 1 and codes[0] in prompt_of(requests[0])


def test_a_faulty_answer_leaves_its_draft_as_it_was(codes):
    mending, cooking, _ = codes
    result = revise(
        answer(cooking),
        answer(cooking, implicature="cooks"),
        answer("d1-99"),
        answer(mending, implicature=["no text"]),
        answer(mending, implicature="mends " * 100),
        answer(mending, implicature="mends [comment: hidden]"),
        answer(mending, implicature="mends", pattern="[[Human]] fix [[Gizmo]]"),
        answer(mending, implicature="mends", pattern="[[Human]] fix " + "[" * 30),
        answer(mending, implicature="mends", pattern="[[Animal]] fix [NO OBJ] {up}"),
        answer(mending, implicature="cut off")[:-3],
    )
    reasons = [each.reason for each in result.rejected]
    assert reasons == ["repeated-draft", "other-drafts", *["bad-wording"] * 5, "failed-check"]
    unworded = {draft.text for draft in result.patterns if not draft.worded_by}
    assert len(unworded) == 2 and unworded < {draft.text for draft in cpa.suggest("fix").patterns}
    with pytest.raises(cpa.CpaError, match="no answer is usable"):
        revise("I cannot help with that.")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--prompts", "p", "-o", "out.tsv"], "-o is for drafts"),
        (["--drafts", "--prompts", "p", "-o", "out.tsv"], "no drafts to write yet"),
        (["--drafts", "--prompts", "p", "--batch", "5"], "choose lines"),
        (["--drafts"], "choose one way"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, message):
    assert message in run_cpa("ask", "fix", *options).err


def test_a_sloppy_answer_is_read_or_else_reported(codes):
    mending, cooking, dating = codes
    result = revise(
        f"{{'Drafts': ['{mending.upper()}'], 'Implicature': 'mends {{tap | roof}}',}}",
        f'{{"draft": "{cooking}", "pattern": null, "implicature": "cooks one\'s meal"}}',
        f'{{"drafts": ["{dating}"] "implicature": "settles"}}',
    )
    assert sum(bool(draft.worded_by) for draft in result.patterns) == 2
    assert [each.reason for each in result.rejected] == ["bad-wording"]


def test_a_dismissed_gap_is_not_asked_about(codes):
    assert run_cpa("dismiss", "fix", "--gap", "1").code == 0
    assert cpa.ask_drafts("fix", prompts="again").asked == len(codes) - 1
