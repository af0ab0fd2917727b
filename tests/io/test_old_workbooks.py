"""Excel 97's `.xls`, built here record by record, since no kept library writes it."""

from struct import pack

import pytest
from conftest import write

import cpa

SECTOR, STREAM_SECTORS = 512, 8  # a shorter stream would have to go in the mini-stream
FREE, END, FAT = -1, -2, -3


def record(kind, data=b""):
    return pack("<HH", kind, len(data)) + data


def cell(row, column, value):
    place = pack("<HHH", row, column, 0)
    if isinstance(value, str):
        return record(0x204, place + pack("<HB", len(value), 1) + value.encode("utf-16-le"))
    return record(0x203, place + pack("<d", value))


def workbook_stream(rows):
    def begin(kind):
        return record(0x809, pack("<HH12x", 0x600, kind))

    def globals_with(sheet_at):
        sheet = record(0x85, pack("<IHBB", sheet_at, 0, 5, 0) + b"Lines")
        return begin(0x5) + record(0x42, pack("<H", 1200)) + sheet + record(0xA)

    cells = (cell(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
    return globals_with(len(globals_with(0))) + begin(0x10) + b"".join(cells) + record(0xA)


def xls(rows):
    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return pack("<64sHBB3i36xiQ", name, len(name), kind, 1, FREE, FREE, child, start, size)

    size = SECTOR * STREAM_SECTORS
    header = bytes.fromhex("d0cf11e0a1b11ae1") + pack(
        "<16x5H6x10i", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, size, END, 0, END, 0, 0
    )
    chain = [FAT, END, *range(3, 2 + STREAM_SECTORS), END]
    folder = entry("Root Entry", 5, 1, END, 0) + entry("Workbook", 2, FREE, 2, size)
    return (
        header.ljust(SECTOR, b"\xff")
        + pack(f"<{len(chain)}i", *chain).ljust(SECTOR, b"\xff")
        + folder.ljust(SECTOR, b"\0")
        + workbook_stream(rows).ljust(size, b"\0")
    )


ROWS = [
    ("My lines",),
    ("Left", "KWIC", "Right", "Pattern"),
    ("Dvořák", "stirs", "the soup.", 7),
    ("They", "stirred", "up trouble.", "2.f"),
]


def test_an_old_workbook_gives_its_lines_and_labels():
    lines = cpa.read_lines(write("stir.xls", xls(ROWS)))
    assert [(line.marked(), line.label) for line in lines] == [
        ("Dvořák <stirs> the soup.", "7"),
        ("They <stirred> up trouble.", "2.f"),
    ]


def test_an_old_workbook_that_is_cut_short_gives_a_message():
    with pytest.raises(cpa.CpaError, match=r"stir\.xls"):
        list(cpa.read_lines(write("stir.xls", xls(ROWS)[: SECTOR + 100])))
