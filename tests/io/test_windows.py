"""What Windows does otherwise. Where it can be, it is imitated, so that any system tests it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import STIR_ENTRY, STIR_LINES, give, labels, users_files, write

import cpa
from cpa.cli.console import print_json
from cpa.io import windows
from cpa.io.tables.writing import write_table
from cpa.io.writing import write_text

on_windows = pytest.mark.skipif(not windows.IS_WINDOWS, reason="needs Windows' own file system")


@on_windows
def test_a_file_that_is_held_for_a_moment_is_replaced(stir, monkeypatch):
    give({"c": "1"})
    with open("labels/stir.tsv", "rb") as scanner:
        monkeypatch.setattr(windows.time, "sleep", lambda seconds: scanner.close())
        give({"c": "2"})
        assert scanner.closed
    assert labels()[2] == "2"


@on_windows
@pytest.mark.parametrize(("sharing", "message"), [(1, "cannot write it"), (0, "cannot read it")])
def test_a_file_that_is_open_in_excel_is_named_and_kept(stir, monkeypatch, sharing, message):
    import _winapi

    give({"c": "1"})
    before = users_files()
    monkeypatch.setattr(windows.time, "sleep", lambda seconds: None)
    excel = _winapi.CreateFile(
        "labels/stir.tsv", _winapi.GENERIC_WRITE, sharing, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    with pytest.raises(cpa.CpaError, match=rf"stir.tsv: {message}.*Close it in Excel"):
        give({"c": "2"})
    _winapi.CloseHandle(excel)
    assert users_files() == before


def test_a_refusal_is_retried_for_a_while_and_then_raised(monkeypatch):
    pauses = []

    def refused():
        raise PermissionError

    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    monkeypatch.setattr(windows.time, "sleep", pauses.append)
    with pytest.raises(PermissionError):
        windows.when_free(refused)
    assert 2 < sum(pauses) < 5


def test_the_verb_con_has_files_that_windows_allows():
    write("concordances/con_.tsv", STIR_LINES.replace("stir", "con"))
    write("entries/con_.txt", STIR_ENTRY.replace("stir", "con"))
    give({"c": "1"}, verb="con")
    give({"c": "2"}, verb="con", annotator="ann")
    cpa.swap_patterns("con", "1", "2")
    assert (labels(verb="con")[2], labels("ann", verb="con")[2]) == ("2", "1")
    assert [findings.verb for findings in cpa.check_workspace().verbs] == ["con"]
    assert "con" not in {path.name.partition(".")[0] for path in Path().rglob("*")}


@pytest.mark.skipif(windows.IS_WINDOWS, reason="Windows cannot have such files")
def test_files_named_con_are_still_read():
    write("concordances/con.tsv", STIR_LINES.replace("stir", "con"))
    write("labels/con.tsv", "id\tlabel\nc\t1\n")
    assert labels(verb="con") == ["1", "2.f", "1"]


def test_a_device_and_a_long_path_are_explained(monkeypatch):
    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    with pytest.raises(cpa.CpaError, match=r"Call the file CON_\.tsv"):
        write_text(Path("CON.tsv"), "")
    with pytest.raises(cpa.CpaError, match="enable long paths"):
        cpa.read_entry(Path("a" * 130, "b" * 130, "stir.tsv"))


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine cannot resolve any path so long")
def test_temporary_names_do_not_count_against_the_longest_path(folder):
    path = folder / ("a" * (235 - len(str(folder)))) / "stir.tsv"
    write_table(path, ["word"], [["café"]])
    assert [file.read_text("utf-8-sig") for file in path.parent.iterdir()] == ["word\ncafé\n"]


def test_piped_json_can_be_read_in_any_code_page(monkeypatch, capsys):
    monkeypatch.setattr("cpa.cli.console.IS_WINDOWS", True)
    print_json({"verb": "sauté"})
    assert json.loads(capsys.readouterr().out.encode().decode("cp437")) == {"verb": "sauté"}


@pytest.mark.slow
def test_a_reader_that_leaves_early_causes_no_error():
    write("stir.txt", "".join(f"Zoë stirs pot {number}.\n" for number in range(3000)))
    command = [sys.executable, "-m", "cpa", "convert", "stir.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.readline()
        assert "Zoë" in run.stdout.readline().decode()
        run.stdout.close()
        assert b"Error" not in run.stderr.read()
