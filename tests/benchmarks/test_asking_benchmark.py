"""The benchmark of `cpa ask` runs, on tiny data."""

from pathlib import Path

import pytest
from chat_model import LINES, TRUTH, asked_in, reply_to
from conftest import example_lines, write, write_example_lines

import cpa


@pytest.mark.slow
def test_wrong_answers_on_three_tenths_of_the_lines_show_up_to_that_share(
    load_script, data, capsys
):
    write_example_lines("data/verbs/concordances/throw.tsv", 0, LINES)
    script = load_script("asking", VERBS=("throw",), DEVELOPMENT_LINES=10)
    script.write_prompts(data, Path("prompts"))
    prompt = Path("prompts/throw-001.txt").read_text("utf-8")
    assert {line.marked() for line in example_lines(10)}.isdisjoint(asked_in(prompt).values())
    lines = cpa.cover("throw", cpa.Inputs(script.scratch())).sample.lines
    doubtful = sorted(lines, key=lambda matched: matched.confidence)[:33]
    spoilt = TRUTH | {matched.line.marked(): "x" for matched in doubtful}
    write("replies/throw-001.txt", reply_to(prompt, spoilt.get))
    script.score(data, Path("replies"))
    name, *means = capsys.readouterr().out.splitlines()[-1].split("\t")
    agreements = list(map(float, means))
    assert name == "mean" and agreements[0] > agreements[1] > agreements[2] > agreements[3]
    assert agreements[3] == agreements[5]
