"""The corpus and the date that a page names."""

import os

import pytest
from conftest import write

from cpa import CpaError, Line
from cpa.corpus.line_sources import source_counts
from cpa.reports.provenance import corpus_of, date_of, without_folders


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("/home/ann/corpus", "corpus"),
        ("C:\\Users\\Ann Lee\\news.txt", "news.txt"),
        ("\\\\server\\ann\\news", "news"),
        ("~ann/news", "news"),
        ("../ann/news", "news"),
        ("ann/news.txt:12", "news.txt:12"),
        ("file:///home/ann/news", "news"),
        ("https://ann:word@example.org/a?key=1", "example.org"),
        ("fiction/crime", "fiction/crime"),
        ("BNC", "BNC"),
    ],
)
def test_a_name_loses_its_folders(name, shown):
    assert without_folders(name) == shown


def test_the_corpus_is_the_commonest_sources():
    sources = ["/home/ann/a.txt:1", "/home/ann/a.txt:9", "b", "c", "d", "e", "f", ""]
    lines = [Line("Stir.", 0, 4, extra={"Source": source}) for source in sources]
    assert corpus_of(source_counts(lines)) == (
        "a.txt (2 lines), b (1 line), c (1 line), d (1 line), 2 other sources, "
        "1 line of no recorded source"
    )
    assert corpus_of(source_counts(lines[-1:])) == ""
    assert (
        corpus_of(source_counts([Line("Stir.", 0, 4, extra={"source": "a", "corpus": "BNC"})]))
        == "BNC (1 line)"
    )


def test_the_date_is_that_of_the_newest_file_unless_it_is_fixed(monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    files = [write("old", "a"), write("new", "b")]
    for file, seconds in zip(files, (1_000_000_000, 1_700_000_000), strict=True):
        os.utime(file, (seconds, seconds))
    assert (date_of(files), date_of([])) == ("14 November 2023", "")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert date_of(files) == "2 January 1970"
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "today")
    with pytest.raises(CpaError, match="whole seconds"):
        date_of(files)
