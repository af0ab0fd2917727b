"""Write what the stock models give, for the converted ones to be tested against.

Run it in an environment of its own, since it needs PyTorch:

    pip install torch transformers "spacy>=3.8,<3.9" "spacy-curated-transformers<1"
    python -m spacy download en_core_web_trf
    python tests/reference/make.py [FOLDER OF en_core_web_trf]
"""

import json
import sys
from pathlib import Path

import numpy as np
import spacy
from transformers import AutoModel, AutoTokenizer

HERE = Path(__file__).parent
SENTENCES = [
    "The ferryman threw a rope to the children who were waiting on the jetty.",
    "Dr. Okonkwo-Smith didn't believe that the café in Zürich had closed in 1987.",
    '"Stir it gently," she said, "or the custard will split."',
    "Prices fell by 3.5% after the bank announced that it would lend less.",
    "What the committee couldn't agree on was how to pay for the new roof.",
    "A water-cooled engine, bolted to the deck, drives both pumps.",
    "Having sold the orchard, they moved to Leeds and opened a bookshop.",
    "He wrote <s> and </s> on the board,  then wiped them off.",
    "There remain several questions that nobody has dared to ask.",
    "The choir was made to rehearse the anthem until the light failed.",
]
TEXTS = [*SENTENCES, " ".join(SENTENCES * 2)]  # the last needs several windows
# One word of each of the first sentences.
TARGETS = ["threw", "believe", "Stir", "announced", "agree", "bolted", "orchard"]
# Each encoder's commit, and the layer to read.
ENCODERS = {
    "FacebookAI/roberta-base": ("e2da8e2f811d1448a5b465c236feacd80ffbac7b", 11),
    "sentence-transformers/all-MiniLM-L6-v2": ("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 6),
}


def write_trees(pipeline):
    """Write each token's tag, head, label and entity, for each text."""
    rows = []
    for doc in spacy.load(pipeline).pipe(TEXTS):
        tokens = [f"{token.tag_} {token.head.i} {token.dep_} {token.ent_type_}" for token in doc]
        rows.append(json.dumps({"text": doc.text, "tokens": tokens}) + "\n")
    (HERE / "trees.jsonl").write_text("".join(rows), encoding="utf-8")


def target_vectors(name, revision, layer):
    """Each target's vector at a layer: the mean of those of its word pieces."""
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModel.from_pretrained(name, revision=revision)
    for text, word in zip(SENTENCES, TARGETS, strict=False):
        pieces = tokenizer(f" {text}", return_tensors="pt", return_offsets_mapping=True)
        piece_ends = pieces.pop("offset_mapping")[0, :, 1]
        start = text.index(word) + 1  # after the added space
        is_in_word = (start < piece_ends) & (piece_ends <= start + len(word))
        states = model(**pieces, output_hidden_states=True).hidden_states[layer][0]
        yield states[is_in_word].mean(0).detach().numpy()


def write_vectors():
    """Write the targets' vectors from each encoder."""
    arrays = {}
    for name, (revision, layer) in ENCODERS.items():
        vectors = list(target_vectors(name, revision, layer))
        arrays[f"{name.replace('/', ' ')} {layer}"] = np.array(vectors, np.float16)
    np.savez(HERE / "vectors.npz", texts=SENTENCES[: len(TARGETS)], targets=TARGETS, **arrays)


if __name__ == "__main__":
    write_trees(sys.argv[1] if len(sys.argv) > 1 else "en_core_web_trf")
    write_vectors()
