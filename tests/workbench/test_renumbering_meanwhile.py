"""Labelling through the server while `cpa renumber` runs again and again in other processes."""

# ruff: noqa: F811

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import run_cpa
from workbench.annotating import (
    LABELS,
    serve,  # noqa: F401
    stored,
)

import cpa
from cpa.workspace.history.storage import History
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read

pytestmark = pytest.mark.slow

# Each three swap the first two patterns. So a number is sometimes gone, and sometimes another's.
RENUMBERINGS = [("1", "20"), ("2", "1"), ("20", "2")] * 3
LINES = 12
REFUSED = 409


class Annotator:
    """Labels as tabs do that have fallen behind: by the entry as it was at any earlier look.

    Attributes:
        meant: For each line, the text of the pattern that it was last confirmed to have.
        confirmed: For each step of the history that it made, the pattern as it saw it.
    """

    def __init__(self, client):
        self.client = client
        self.random = random.Random(0)
        self.lines = client.get("lines").json()["lines"][:LINES]
        self.meant = {}
        self.confirmed = {}
        self.refusals = 0
        self.entries_seen = []
        self.look()
        self.texts = [pattern["text"] for pattern in self.entries_seen[0][:2]]

    def look(self):
        patterns = self.client.get("entry").json()["patterns"]
        if patterns not in self.entries_seen:
            self.entries_seen.append(patterns)
        self.labels = self.client.get("labels").json()["label"]

    def label_a_line(self):
        line = self.random.choice(self.lines)
        text = self.random.choice(self.texts)
        patterns = self.random.choice(self.entries_seen)
        (pattern,) = [pattern for pattern in patterns if pattern["text"] == text]
        seen = {"id": line["id"], "key": line["key"], "previous": self.labels[line["id"]]}
        action = {
            "lines": [seen],
            "value": pattern["number"],
            "fingerprint": pattern["fingerprint"],
        }
        response = self.client.post("mark", json=action)
        if response.status_code == REFUSED:
            self.refusals += 1
            self.look()
            return
        assert response.status_code == 200, response.text
        answer = response.json()
        self.labels[line["id"]] = answer["value"]
        self.meant[line["id"]] = text
        if answer["step"]:
            self.confirmed[answer["step"]["number"]] = pattern


def numbers_by_text():
    return {row.text: row.number for row in cpa.show("throw").rows}


def test_each_label_is_refused_or_follows_its_pattern(serve):
    LABELS.unlink()
    numbers_at_start = numbers_by_text()
    server = serve("throw", "--encoder", "none")
    with server.client() as client, ThreadPoolExecutor(1) as other_thread:
        annotator = Annotator(client)
        for old, new in RENUMBERINGS:
            command = other_thread.submit(run_cpa, "renumber", "throw", old, new)
            while not command.done():
                annotator.label_a_line()
            assert command.result().code == 0, command.result().err
            annotator.label_a_line()

            numbers = numbers_by_text()
            expected = {line_id: numbers[text] for line_id, text in annotator.meant.items()}
            assert stored() == expected
            served_patterns = client.get("entry").json()["patterns"]
            assert {pattern["text"]: pattern["number"] for pattern in served_patterns} == numbers
            served_labels = client.get("labels").json()["label"]
            assert {line_id: label for line_id, label in served_labels.items() if label} == expected
            assert client.get("status").json()["losses"] is None

    # The history has the order of events: each label had the number of that moment.
    snapshot = read("throw")
    numbers = numbers_at_start
    for step in reversed(list(History.of(snapshot.workspace, "throw").newest_first())):
        numbers |= {change.after.text: change.after.number for change in step.patterns}
        if step.edited:
            seen = annotator.confirmed.pop(step.number)
            assert step.edited[0].after.text == seen["number"] == numbers[seen["text"]]
    assert annotator.confirmed == {}
    assert not reconcile(snapshot).in_doubt
    assert len(annotator.meant) == LINES
    assert annotator.refusals >= len(RENUMBERINGS)
