"""Writing a tree and a clause in one line each, for the tests of syntax."""

from cpa.syntax.tree import Tree


def summary(clause):
    """A clause's filled slots, such as `passive S=guard O=gate`.

    S is the subject, O the object, I the indirect object and C the complement; prt are the
    particles, pp the prepositional phrases and cl the kinds of the subclauses.
    """
    slots = {
        "S": heads(clause.subjects),
        "O": heads(clause.objects),
        "I": heads(clause.indirect_objects),
        "C": heads(clause.complements),
        "prt": "+".join(particle.text for particle in clause.particles),
        "pp": "+".join(f"{pp.preposition} {heads(pp.objects)}" for pp in clause.prepositionals),
        "cl": "+".join(subclause.kind for subclause in clause.subclauses),
    }
    parts = [f"{name}={words}" for name, words in slots.items() if words]
    if clause.passive:
        parts.insert(0, "passive")
    return " ".join(parts)


def heads(phrases):
    return "+".join(phrase.word for phrase in phrases)


def tree_of(*tokens):
    """A tree and its text, from tokens that are written as `word/tag/head/label`."""
    words, tags, head_numbers, labels = zip(*(token.split("/") for token in tokens), strict=True)
    tree = Tree(
        words=words,
        starts=[sum(len(word) + 1 for word in words[:index]) for index in range(len(words))],
        lemmas=words,
        tags=tags,
        heads=[int(number) for number in head_numbers],
        labels=labels,
        entities=[""] * len(words),
    )
    return tree, " ".join(words)
