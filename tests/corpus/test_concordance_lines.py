"""The target, the text and the id that a row of a concordance gets."""

import pytest
from conftest import labels, write
from layouts import tabbed

from cpa import ReadOptions, read_lines

LINES = [
    ("1", "She didn't ", "stir", " the café's soup, sadly."),
    ("1.10", '"Nothing ', "stirred", '," he said (twice).'),
    ("u", "", "Stirring", " is optional."),
]
OURS = [
    ("id", "label", "left", "node", "right"),
    *((str(at), *line) for at, line in enumerate(LINES, 1)),
]


def read(content, verb="stir", encoding="utf-8", **options):
    return list(read_lines(write("lines", content, encoding), verb, ReadOptions(**options)))


def marked(*arguments, **options):
    return [line.marked() for line in read(*arguments, **options)]


# Each export, with the row that release 0.1.0 stored when its line was labelled.
STORED = [
    ('stir.csv', 'Hit,Context_before,Query_item,Context_after\n1,"It ended . &bquo; Go , &equo; said Zo&euml; , and",<<< stirred >>>,the tea &mdash; twice . &bquo; No\n', 'Lf6fefbde1050\t7\tIt ended. &bquo; Go, &equo; said Zo&euml;, and <<< \tstirred\t >>> the tea &mdash; twice. &bquo; No\t'),
    ('stir.tsv', 'Text ID\tConcordance line\nA\t&bquo; We <<< stir >>> it &amp; go . &equo;\n', 'Lf48723197042\t7\t&bquo; We \tstir\t it &amp; go. &equo;\t'),
    ('stir.csv', 'Year,Context\n2011,"\xa0 \xa0 #cook at home\xa0stirs\xa0the pot ."\n', 'Lf079819ad7c3\t7\t#cook at home \tstirs\t the pot.\t'),
    ('stir.txt', 'doc1,2009 | The cook <stirs> the pot .\n', 'La73df0283640\t7\tdoc1,2009 | The cook \tstirs\t the pot.\t'),
    ('stir.csv', '"doc1";"The cook";"stirs";"the pot ."\n', 'L3d41742a4287\t7\t"doc1";"The cook";" \tstirs\t";"the pot."\t'),
    ('stir.txt', 'a.txt\tThe_AT cook_NN1\tstirs_VVZ\tthe_AT pot_NN1\n', 'L10d1beba84df\t7\tThe_AT cook_NN1 \tstirs\t _VVZ the_AT pot_NN1\t'),
    ('stir.txt', '  10311: The cook <stirs> the pot .\n  10399: We <stir> it .\n', 'Lb66dc8a15683\t7\t10311: The cook \tstirs\t the pot.\t'),
    ('stir.tsv', 'id\tlabel\tleft\tnode\tright\na\t\tTom &amp; Ann <<< \tstir\t >>> it.\n', 'a\t7\tTom &amp; Ann <<< \tstir\t >>> it.\t'),
    ('stir.jsonl', '{"id": 1, "text": "We stir &quot;it&quot;.", "label": []}\n', '1\t7\tWe \tstir\t &quot;it&quot;.\t'),
]  # fmt: skip


def test_the_target_is_the_verb_inside_a_longer_hit():
    (line,) = read_lines(
        write("a.tsv", "left\tnode\tright\nShe\thad stirred up\ttrouble.\n"), "stir"
    )
    assert line.marked() == "She had <stirred> up trouble."


def test_two_unmarked_forms_are_reported_and_repeats_take_them_in_turn(caplog):
    lines = read_lines(write("a.tsv", "sentence\n" + "I stir what she stirred.\n" * 2), "stir")
    assert [line.node for line in lines] == ["stir", "stirred"]
    assert "two or more forms" in caplog.text


def test_a_marked_word_that_is_no_form_of_the_verb_is_kept_and_reported(caplog):
    rows = [*OURS, ("4", "1", "He ", "sturred", " it.")]
    assert list(read_lines(write("stir.tsv", tabbed(rows)), "stir"))[-1].node == "sturred"
    assert "no known form of 'stir' (line 5)" in caplog.text


def test_repeated_lines_get_different_stable_ids():
    path = write("a.tsv", "sentence\n" + "I <stir> it.\n" * 2)
    first, second = read_lines(path)
    assert first.id != second.id
    assert [line.id for line in read_lines(path)] == [first.id, second.id]


def test_marks_and_entities_leave_every_column():
    text = "Context before\tQuery item\tContext after\tTitle\n&bquo; Tea &amp;amp; milk &equo; , I <<<\tstir\t>>> &frac12; .\tQ &amp; A\n"
    (line,) = read(text)
    assert (line.marked(), line.extra) == ("“Tea & milk”, I <stir> ½.", {"Title": "Q & A"})


def test_a_hash_goes_only_where_it_marks_a_paragraph():
    assert marked("Context\n\xa0 #we\xa0stir\xa0it\n#MeToo stirs us\n") == ["we <stir> it", "#MeToo <stirs> us"]  # fmt: skip


def test_the_one_verb_in_all_the_sentences_need_not_be_named():
    assert [line.node for line in read("text\nWe will stir it.\nThey will have stirred.\n", None)] == ["stir", "stirred"]  # fmt: skip


@pytest.mark.parametrize(
    "row",
    [
        "{n}\tCook {n} will stir the pot.\tessay{n}.txt\t0\t{n}",
        "{n}\t2012\tFIC\tBk:Soup\tA\tB\tC\tCook {n} will stir the pot .",
        "({n})\tCook {n} will stir the pot.",
        "{n};2012;FIC;Bk:Soup;Cook {n} will stir the pot .",
        "({n}) Cook {n} will stir the pot.",
        "•\tCook {n} will stir the pot.",
        "- Cook {n} will stir the pot.",
        "   10{n}: <text_id A0{n}><u_who Ann>: Cook {n} will <stir> the pot .",
        " [text{n}, 4]   Cook {n} will | stir | the pot .",
        "Cook {n} will [[stir]] the pot.",
        "Cook {n} will **stir** the pot.",
        "Cook {n} will *stir* the pot.",
    ],
)
def test_references_and_marks_stay_out_of_the_sentence(row):
    content = "".join(row.format(n=n) + "\n" for n in range(1, 5))
    assert marked(content) == [f"Cook {n} will <stir> the pot." for n in range(1, 5)]


@pytest.mark.parametrize(("name", "export", "row"), STORED)
def test_labels_stored_against_text_with_debris_still_join(name, export, row):
    write(f"concordances/{name}", export)
    write("labels/stir.tsv", f"id\tlabel\tleft\tnode\tright\tnote\n{row}\n")
    assert labels()[0] == "7"
