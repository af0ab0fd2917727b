"""The benchmarks of time and memory still run, on tiny inputs. No test judges a time."""

import re
import shlex
import shutil
import subprocess
from contextlib import chdir

import numpy as np
import pytest
from conftest import rows_of, users_files, write
from typer.testing import CliRunner

import cpa
from cpa.cli import app

pytestmark = pytest.mark.slow

COST = r"[\d.]+ s, [\d.]+ s CPU, [1-9]\d* MB"


def test_a_cost_is_the_childs_and_a_failure_is_shown(load_script, capsys):
    common = load_script("common")
    small = common.cost_of("-c", "pass")
    large = common.cost_of("-c", "b'x' * 200_000_000")
    assert small.megabytes < 100 < large.megabytes

    with pytest.raises(subprocess.CalledProcessError):
        common.command_cost("show", "missing.tsv")
    assert "missing.tsv" in capsys.readouterr().err


@pytest.fixture
def commands(load_script, monkeypatch):
    script = load_script("commands")
    monkeypatch.setattr("workloads.LINES", 12)
    monkeypatch.setattr("workloads.ROWS", 30)
    return script


def test_a_row_of_the_table_of_commands(commands, data):
    row = commands.table_row("history", data)
    assert re.fullmatch(r"\| `history` (\| [\d.]+ / [\d.]+ ){5}\| [*\d.]+ \|", row)


def test_each_jobs_command_and_call_write_the_same_files(commands, data, folder):
    for name, job in commands.JOBS.items():
        files = commands.folder_with(job.workload, data, 1)
        by_command = shutil.copytree(files, folder / name / "command")
        by_call = shutil.copytree(files, folder / name / "call")
        with chdir(by_command):
            result = CliRunner().invoke(app, shlex.split(job.command), catch_exceptions=False)
        assert result.exit_code == 0, (name, result.output)
        with chdir(by_call):
            eval(job.call, {"cpa": cpa})
        assert users_files(by_command).keys() == users_files(by_call).keys(), name


def test_heavy_jobs(load_script, data, say_entry, capsys):
    heavy = load_script("heavy", LINES=8, FEWER_LINES=(6,), T1_LINES=6)
    heavy.training(data)
    heavy.growth(data)
    heavy.tables(data)

    names = re.findall(rf"(.*): {COST}\n", capsys.readouterr().out)
    assert names == ["context, noisy", "context, 6 lines", "T1, noisy", "frames tag", "convert"]
    converted = rows_of(heavy.scratch() / "converted.tsv")
    assert [row["node"] for row in converted] == ["said"] * 8
    assert {row["label"] for row in converted} == {"1", "2"}


def test_the_speed_of_coverage_and_drafts(load_script, data, say_entry, capsys):
    script = load_script("matching", TIMED_LINES=(8,), DRAFTED_LINES=(8,))
    script.EDITS = {"an edit": script.EDITS["an added pattern"]}
    script.speed(data)
    script.suggesting(data)
    jobs = re.findall(rf"8 lines, (.*): {COST}\n", capsys.readouterr().out)
    assert jobs == ["coverage that fills the caches", "coverage after an edit", "suggest"]


def test_sampling_many_verbs_at_once(load_script, data, capsys):
    write(data / "levin/classes.tsv", "verb\tclass\nput\t9.1\nremove\t10.1\n")
    load_script("dictionary", SINGLE_RUNS=1).sampling(data)
    assert re.search(rf"2 verbs: {COST}; one verb", capsys.readouterr().out)


def test_growth_with_the_corpus(load_script, data, capsys):
    scale = load_script("scale", ROUNDS=1, GROWTH=5)
    scale.sampling(data)
    scale.growth(data)

    printed = capsys.readouterr().out
    assert re.search(rf"250 lines {COST}; 1/", printed)
    assert re.findall(r"frames build, (\d+) words", printed) == ["52", "260"]
    assert cpa.read_lexicon(scale.scratch() / "out.json").verbs["throw"].uses == 5


def test_parsing_and_start_up(load_script, data, capsys):
    speed = load_script("speed", START_UP_ROUNDS=1)
    speed.parsing(data)
    speed.after_parsing(data)
    speed.start_up(data)

    printed = capsys.readouterr().out
    assert "identical annotations on 100.000% of 310 tokens" in printed
    assert re.findall(r"(.*): [\d.]+% of the parse", printed) == ["all verbs", "204 verbs"]
    assert re.search(r"bare: [\d.]+ s \(1\.0 times\)\n--help: .*\nshow: ", printed)


def test_a_step_of_selection_picks_the_same_column_as_scikit_learn(load_script):
    """Only the middle column tells the label."""
    speed = load_script("speed", CORES=1)
    labels = np.arange(36) % 2
    matrix = np.column_stack([np.ones(36), labels, np.zeros(36)])
    splits = list(speed.fold_splits(speed.assign_folds(labels)))

    adding = speed.SelectionStep(matrix, labels, splits, size=1, forward=True)
    assert adding.by_cpa() == adding.by_scikit_learn() == 1
    assert adding.accuracy_after(1) == 1
    removing = speed.SelectionStep(matrix[:, :2], labels, splits, size=2, forward=False)
    assert removing.by_cpa() == removing.by_scikit_learn() == 0


def test_the_accurate_parser_and_a_first_run(load_script, data, capsys):
    parsing = load_script("parsing", FIRST_RUN_LINES=3, RUNS=1, VERBS={"throw": "We threw it."})
    _, tokens = parsing.parse_with_ours(["She slept."])
    assert tokens == [("PRP", 1, "nsubj"), ("VBD", 1, "ROOT"), (".", 1, "punct")]
    parsing.first_run(data)
    assert re.fullmatch(rf"throw, 3 lines: {COST}\n", capsys.readouterr().out)


def test_the_jobs_for_a_whole_workspace(load_script, data, capsys):
    workspaces = load_script("workspaces", SIZES=(2,), CHECKED_VERBS=2)
    assert cpa.check_workspace(cpa.Inputs(workspaces.small_verbs(3))).passed
    workspaces.growth(data)
    workspaces.checking(data)
    jobs = re.findall(rf"(.*), 2 verbs: {COST}", capsys.readouterr().out)
    assert jobs == ["list", "check", "coverage", "publish", "train", "check"]
