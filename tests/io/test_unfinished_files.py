import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from conftest import write

from cpa.io.tables.writing import write_table
from cpa.io.writing import new_folder, replacing, write_text
from cpa.support.errors import CpaError

START = """
from contextlib import ExitStack
from pathlib import Path
from cpa.io.tables.writing import write_table
from cpa.io.writing import new_folder, replacing
def pause():
    print("ready", flush=True)
    input()
"""
FILE = """
with replacing(Path("out/theirs.txt")) as temporary:
    temporary.write_text("theirs")
    pause()
"""
FOLDER = """
with new_folder(Path("out/model")) as folder:
    (folder / "weights").write_text("theirs")
    pause()
"""
WORKBOOK = """
def rows():
    yield ["The barge drifted."]
    pause()
with replacing(Path("out/theirs.xlsx")) as temporary:
    write_table(temporary, ["sentence"], rows())
"""
has_limits = pytest.mark.skipif(os.name == "nt", reason="Windows has no resource limits")


@contextmanager
def paused_run(script):
    """Another process, in the middle of writing. Its temporary folder is `out` too."""
    Path("out").mkdir(exist_ok=True)
    with subprocess.Popen(
        [sys.executable, "-c", START + script],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(Path("out").absolute())},
    ) as process:
        assert process.stdout.readline() == "ready\n"
        yield process


def kill_run(script):
    with paused_run(script) as process:
        process.kill()
    assert os.listdir("out")


def run(script):
    return subprocess.run([sys.executable, "-c", START + script], capture_output=True, text=True)


@pytest.mark.parametrize("script", [FILE, FOLDER, WORKBOOK], ids=["file", "folder", "workbook"])
def test_the_next_write_removes_what_a_killed_run_left(script):
    kill_run(script)
    write_text(Path("out/ours.txt"), "ours")
    assert os.listdir("out") == ["ours.txt"]


def test_a_new_folder_removes_a_killed_runs_partial_one():
    kill_run(FOLDER)
    with new_folder(Path("out/model")) as folder:
        (folder / "weights").write_text("ours")
    assert os.listdir("out") == ["model"]
    assert Path("out/model/weights").read_text() == "ours"


@pytest.mark.parametrize(("script", "result"), [(FILE, "theirs.txt"), (FOLDER, "model/weights")])
def test_a_live_runs_files_are_left_alone(script, result):
    with paused_run(script) as process:
        write_text(Path("out/theirs.txt"), "ours")
        process.communicate("\n")
    assert process.returncode == 0
    assert Path("out", result).read_text() == "theirs"
    assert not list(Path("out").glob(".*"))


def test_threads_write_into_one_folder():
    names = [f"{number}.txt" for number in range(60)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda name: write_text(Path("out", name), name), names))
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {n: n for n in names}


@has_limits
def test_more_files_may_be_unfinished_than_may_be_open():
    done = run("""
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (30, 30))
with ExitStack() as site:
    for number in range(60):
        site.enter_context(replacing(Path(f"out/{number}.html"))).write_text("page")
""")
    assert (done.stderr, len(os.listdir("out"))) == ("", 60)


def test_a_failed_write_leaves_only_the_old_file():
    write("out/a.txt", "old")
    with pytest.raises(KeyboardInterrupt), ExitStack() as stack:
        stack.enter_context(replacing(Path("out/a.txt"))).write_text("new")
        raise KeyboardInterrupt
    assert (os.listdir("out"), Path("out/a.txt").read_text()) == (["a.txt"], "old")


def test_unfinished_work_that_someone_removes_is_an_error():
    with pytest.raises(CpaError, match="cannot write it"), replacing(Path("a.txt")) as temporary:
        temporary.write_text("new")
        shutil.rmtree(temporary.parent)


def test_an_earlier_releases_leftovers_go_and_the_users_hidden_files_stay():
    users = [".20240101.tmp.diary", ".tmp.a.tsv", ".cpa-notes.tmp", ".partial-thoughts"]
    for name in (*users, ".0a1b2c3d.tmp.a.tsv", ".4e5f6a7b.tmp..0a1b2c3d.tmp.a.tsv"):
        write(f"out/{name}", "x")
    write("out/.partial-k3_x9a0q/folder/weights", "x")
    os.utime("out/.partial-k3_x9a0q", (0, 0))
    write("out/.partial-7hq2m_zz/folder/weights", "still being fetched")
    write_table(Path("out/a.tsv"), ["sentence"], [])
    with new_folder(Path("out/model")):
        pass
    assert set(os.listdir("out")) == {*users, ".partial-7hq2m_zz", "a.tsv", "model"}


@has_limits
@pytest.mark.parametrize("room", [100, 2_000, 20_000])
def test_a_full_disk_gives_one_error_for_a_workbook(room):
    done = run(f"""
import resource
from cpa.support.errors import CpaError
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
try:
    write_table(Path("out/a.xlsx"), ["n"], ([str(7**n)[-30:]] for n in range(3000)))
except CpaError as error:
    print(error)
""")
    assert "a.xlsx: cannot write it" in done.stdout
    assert (done.stderr, os.listdir("out")) == ("", [])
