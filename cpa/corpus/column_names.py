"""The names that people and programs give to the columns of concordances and corpora.

Case, spacing and punctuation do not count. Where a header has several, the earlier name is taken.
"""

# In a concordance: the names of the column that plays each role.
CONCORDANCE_ROLES = {
    "id": ("id", "line id"),
    "label": (
        "label", "pattern", "tag", "patt", "pattern number", "pattern no", "sense", "labels",
        "cats", "accept", "entities", "spans",
    ),
    "left": (
        "left", "left context", "context before", "context left", "before", "lc", "pre",
        "preceding", "preceding context", "pre context", "l",
    ),
    "node": (
        "node", "kwic", "query item", "keyword", "hit", "node word", "target", "match", "word",
        "key", "search term", "query term", "centre", "center", "token", "verb",
    ),
    "right": (
        "right", "right context", "context after", "context right", "after", "rc", "post",
        "following", "following context", "subsequent", "post context", "r",
    ),
    "sentence": (
        "sentence", "concordance line", "context", "text", "concordance", "example", "sentences",
        "sent", "citation", "kwic", "line", "target sentence", "sentence text", "utterance",
    ),
}  # fmt: skip

# Beside the text: the column that names each row's word.
LEMMA = (
    "target lemma", "verb lemma", "lemma", "lemmas", "lempos", "lexelt", "headword", "lexeme",
    "lexical unit", "lu", "lu name", "infinitive", "base form",
)  # fmt: skip
LEMMA_OR_FORM = (
    "target verb", "verb", "target word", "target form", "verb form", "word form", "target token",
    "target", "predicate", "word", "form", "token", "term", "surface", "surface form", "node",
    "node word", "keyword", "hit", "focus", "focus word", "ambiguous word",
)  # fmt: skip

# In a corpus that is a table or JSON: the column or field with the text.
TEXT = ("full text", "text", "sentence", "content", "body", "sent", "sentences", "tokens", "words")
# Other names that show a row of such a table to be its header.
BESIDE_TEXT = (
    "left", "kwic", "query item", "title", "review", "tweet", "comment", "utterance", "context",
)  # fmt: skip

# In a corpus with a token on each line: the token, its sentence, and what else it may come with.
TOKEN = ("word", "form", "token", "word form", "tokens", "words", "orth", "text")
SENTENCE_ID = ("sentence id", "sent id", "sid", "sentence")
BESIDE_TOKEN = ("lemma", "pos", "tag", "upos", "xpos", "ner", "label", "sentence")
