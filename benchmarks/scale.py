"""How the corpus commands grow with their input."""

from __future__ import annotations

import gzip
import tempfile
import time
from pathlib import Path

from common import cost_of, inputs_for, run_parts

import cpa
from cpa.support.defaults import FAST_PARSER
from cpa.syntax.parsers.pipelines import load


def paragraphs(data: Path) -> list[str]:
    text = gzip.decompress((data / "corpus/slate.txt.gz").read_bytes()).decode()
    return [line for line in text.splitlines() if line.strip()]


def sampling(data: Path) -> None:
    """Stock spaCy is timed on every tenth paragraph, and scaled by the number of characters."""
    everything, nlp = paragraphs(data), load(FAST_PARSER, False)
    started = time.process_time()
    characters = sum(len(doc.text) for doc in nlp.pipe(everything[::10]))
    stock = (time.process_time() - started) * sum(map(len, everything)) / characters
    command = "-m", "cpa", "concordance", "throw", data / "corpus/slate.txt.gz", "--sample", 250
    ours = min((cost_of(*command) for _ in range(3)), key=lambda cost: cost.cpu)
    print(f"stock {stock:.0f} s CPU; 250 lines {ours}; 1/{stock / ours.cpu:.0f}")


def growth(data: Path) -> None:
    everything, throw = paragraphs(data), inputs_for(data, "throw")
    header, *rows = Path(throw.lines).read_text(encoding="utf-8").splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as scratch:
        corpus, big, lines, out = (
            Path(scratch) / n for n in ("corpus.txt", "big.txt", "lines.tsv", "out")
        )
        model = Path(scratch) / "model.npz"
        cpa.train("throw", throw, cpa.TrainingOptions("T1"), output=model)
        for scale in (1, 10):
            corpus.write_text(
                "\n\n".join(everything[: len(everything) * scale // 10]), encoding="utf-8"
            )
            big.write_text("\n\n".join(everything * scale), encoding="utf-8")
            lines.write_text(header + "".join(rows * 5 * scale), encoding="utf-8")
            words = len(corpus.read_text(encoding="utf-8").split())
            for name, arguments in {
                f"frames build, {words:,} words": ("frames", "build", corpus, "-o", f"{out}.json"),
                f"concordance of 250, the corpus {scale} time(s)": (
                    "concordance",
                    "throw",
                    big,
                    "--sample",
                    250,
                ),
                f"predict with T1, {4_000 * scale:,} lines": (
                    "predict",
                    "throw",
                    lines,
                    "--from",
                    model,
                ),
            }.items():
                print(f"{name}: {cost_of('-m', 'cpa', *arguments)}", flush=True)
            print(f"the lexicon: {Path(f'{out}.json').stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (sampling, growth)})
