import multiprocessing

import pytest
from conftest import clause_of, write
from hypothesis import given
from hypothesis import strategies as st

import cpa
from cpa.corpus.corpora import Corpus, sentences_of
from cpa.syntax.building import clause_at
from cpa.syntax.tree import Tree, without_cycles
from cpa.syntax.verb_group import is_verb_use


def summary(clause):
    def words(phrases):
        return "+".join(phrase.word for phrase in phrases)

    parts = {
        "S": words(clause.subjects),
        "O": words(clause.objects),
        "I": words(clause.indirect_objects),
        "C": words(clause.complements),
        "prt": "+".join(particle.text for particle in clause.particles),
        "pp": "+".join(f"{p.preposition} {words(p.objects)}" for p in clause.prepositionals),
        "cl": "+".join(subclause.kind for subclause in clause.subclauses),
    }
    return " ".join([*["passive"] * clause.passive, *(f"{k}={v}" for k, v in parts.items() if v)])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The gate was <opened>.", "passive O=gate"),
        ("The gate was <opened> by a guard.", "passive S=guard O=gate"),
        ("They want the gate <opened>.", "passive O=gate"),
        ("The letter <written> by my aunt has arrived.", "passive S=aunt O=letter"),
        ("She was <given> a medal.", "passive O=medal I=She"),
        ("The man who <opened> the gate has left.", "S=man O=gate"),
        ("The gate that she <opened> is old.", "S=she O=gate"),
        ("The gate she <opened> is old.", "S=she O=gate"),
        ("The town where she <lives> is small.", "S=she"),
        ("The shelf on which she <put> the vase is high.", "S=she O=vase pp=on shelf"),
        ("Which gate did she <open>?", "S=she O=gate"),
        ("That book I <hated>.", "S=I O=book"),
        ("She tried to <open> the gate.", "S=She O=gate"),
        ("She persuaded the guard to <open> the gate.", "S=guard O=gate"),
        ("She promised her father to <open> the gate.", "S=She O=gate"),
        ("She stood up and <opened> the gate.", "S=She O=gate"),
        ("The gate was cleaned and <painted>.", "passive O=gate"),
        ("She <washed> and dried the plates.", "S=She O=plates"),
        ("She <smiled> and opened the gate.", "S=She"),
        ("She <ate> quickly and washed the plates.", "S=She"),
        ("Ann and Tom <sold> apples, pears and plums.", "S=Ann+Tom O=apples+pears+plums"),
        ("She <gave> the key to the guard.", "S=She O=key pp=to guard"),
        ("She <walked> to the gate.", "S=She pp=to gate"),
        ("She <gave> the guard a key.", "S=She O=key I=guard"),
        ("She <ran> out of the house.", "S=She pp=out of house"),
        ("She <parked> in front of the house.", "S=She pp=in front of house"),
        ("She <gave> up the plan.", "S=She O=plan prt=up"),
        ("She <put> the key away.", "S=She O=key prt=away"),
        ("She <painted> the gate green.", "S=She O=gate C=green"),
        ('"It is late," she <said>.', "S=she cl=quote"),
        ('She <said>, "It is late."', "S=She cl=quote"),
        ("She <said> that it was late.", "S=She cl=that"),
        ("She <left> last week.", "S=She"),
        ("With the shop <closed>, we went home.", "passive O=shop"),
        ("Bridge <closed> after storm damage", "passive O=Bridge pp=after damage"),
        ("That offer, the board <rejected> immediately.", "S=board O=offer"),
        ("Tom, the baby <ate> already.", "S=baby"),
        ("There <followed> a long silence.", "S=silence"),
        ("The lock is hard to <open>.", "O=lock"),
        ("The meal was <paid> for by Ann.", "passive S=Ann pp=for meal"),
        ("Tell me what's <happened>.", "S=what"),
        ("She <said> softly, 'Come in.'", "S=She cl=quote"),
        ("She <threw> open the gate.", "S=She O=gate C=open"),
        ("The guests whom we <invited> to stay have left.", "S=we O=guests cl=infinitive"),
        ("It is a house which we <hope> to sell.", "S=we cl=infinitive"),
        ("She is keen to <learn>.", "S=She"),
    ],
)
def test_logical_arguments(sentence, expected):
    assert summary(clause_of(sentence)) == expected


def test_auxiliaries_and_negation_are_shared_across_and():
    clause = clause_of("She could not wash and <dry> the plates.")
    assert (clause.auxiliaries, clause.negated) == (("could",), True)


@pytest.mark.parametrize(
    ("sentence", "use", "modified"),
    [
        ("We picked up the <stolen> car.", "modifier", "car"),
        ("We left the <sinking> ship.", "modifier", "ship"),
        ("The <heating> bills went up.", "gerund", "bills"),
        ("It was a very <amusing> story.", "adjective", "story"),
        ("She seemed very <tired>.", "adjective", None),
        ("The room is <clean>.", "adjective", None),
        ("He came home <smelling> of smoke.", "verb", None),
        ("She re-<entered> the room.", "verb", None),
        ("She paused - <smiled> - and left.", "verb", None),
        ("The <cooling> of the engine took hours.", "gerund", None),
        ("Her second <throw> was longer.", "noun", None),
    ],
)
def test_uses_that_are_not_plain_verbs(sentence, use, modified):
    clause = clause_of(sentence)
    assert (clause.use, clause.modified and clause.modified.word) == (use, modified)


@pytest.mark.parametrize(
    ("sentence", "half"),
    [
        ("She is entirely self-<taught>.", "self"),
        ("They sell oil-<fired> boilers.", "oil"),
        ("The hotel has a late <check>-out.", "out"),
    ],
)
def test_a_compound_names_its_other_half(sentence, half):
    clause = clause_of(sentence)
    assert (clause.use, clause.compound.text) == ("compound", half)


@pytest.mark.parametrize(
    ("sentence", "verb", "other"),
    [
        ("Hens <lay> eggs in spring.", "lay", "lie"),
        ("The dog <lay> by the fire.", "lie", "lay"),
        ("Beavers <fell> small trees.", "fell", "fall"),
        ("The index <fell> ten points.", "fall", "fell"),
        ("They <fell> prey to the flu.", "fall", "fell"),
        ("They hope to <found> a college.", "found", "find"),
        ("She <found> her keys.", "find", "found"),
        ("I will not <bore> you with it.", "bore", "bear"),
        ("The tree <bore> no fruit.", "bear", "bore"),
    ],
)
def test_a_homograph_goes_to_the_right_verb(sentence, verb, other):
    clause = clause_of(sentence)
    assert (clause.lemma, clause.use_as(verb), clause.use_as(other)) == (
        verb,
        "verb",
        "another verb",
    )
    (tree,) = cpa.Parser().trees([clause.text])
    assert [is_verb_use(tree, clause.span[0], v) for v in (verb, other)] == [True, False]


@pytest.mark.parametrize(
    ("sentence", "name", "expected"),
    [
        ("She <walked> over the bridge.", "preposition as particle", "S=She O=bridge prt=over"),
        ("She <gave> up the plan.", "particle as preposition", "S=She pp=up plan"),
        ("She <ran> out of the house.", "particle before of", "S=She prt=out pp=of house"),
        ("She <pushed> him off the wall.", "phrase as particle", "S=She O=him prt=off"),
        ("She <gave> the guard a key.", "dative", "S=She O=key pp=to guard"),
        ("The song she <sang> was old.", "no fronted object", "S=she"),
        ("The door <closed>.", "reduced passive", "passive O=door"),
        ("We swept up the <fallen> leaves.", "active participle", "S=leaves"),
    ],
)
def test_other_readings(sentence, name, expected):
    readings = clause_of(sentence).readings
    assert next(summary(reading.clause) for reading in readings if reading.name == name) == expected


def test_a_clause_has_its_words_and_their_spans():
    clause = clause_of("Then, Ann <threw> the old red balls away.")
    (ball,) = clause.objects
    assert [clause.text[slice(*span)] for span in (ball.span, ball.head)] == [
        "the old red balls",
        "balls",
    ]
    assert clause.tokens[clause.position] == ("threw", "throw", "VBD", clause.span)
    assert [word.text for word in clause.words_near(clause.span, 2, 1)] == [
        "then",
        "ann",
        "threw",
        "the",
    ]


@pytest.mark.parametrize(
    ("sentence", "relation"),
    [
        ("She <stopped> the car to buy some milk.", "purpose clause"),
        ("She <left> yesterday.", "temporal modifier"),
    ],
)
def test_relations_that_spacy_has_no_label_for(sentence, relation):
    assert relation in clause_of(sentence).surface.relations


def tree_of(*tokens):
    words, tags, heads, labels = zip(*(token.split("/") for token in tokens), strict=True)
    starts = [sum(len(word) + 1 for word in words[:at]) for at in range(len(words))]
    return Tree(
        words, starts, words, tags, list(map(int, heads)), labels, [""] * len(words)
    ), " ".join(words)


@pytest.mark.parametrize("label", ["prt", "advmod", "prep"])
def test_a_particle_is_found_whichever_label_it_got(label):
    tree, text = tree_of("she/PRP/1/nsubj", "let/VBD/1/ROOT", "it/PRP/1/dobj", f"out/IN/1/{label}")
    assert summary(clause_at(tree, 1, text)) == "S=she O=it prt=out"


@pytest.mark.parametrize("label", ["dative", "prep"])
def test_to_is_a_preposition_whichever_label_it_got(label):
    tree, text = tree_of("gave/VBD/0/ROOT", "it/PRP/0/dobj", f"to/IN/0/{label}", "me/PRP/2/pobj")
    assert summary(clause_at(tree, 0, text)) == "O=it pp=to me"


def test_a_target_tagged_as_a_noun_is_still_the_target():
    tree, text = tree_of(
        "Council/NN/1/compound", "plans/NNS/3/compound", "a/DT/3/det", "road/NN/3/ROOT"
    )
    clause = clause_at(tree, 1, text)
    assert (clause.use, clause.lemma, summary(clause)) == ("verb", "plan", "S=Council O=road")


TOKENS = st.tuples(
    st.sampled_from(["lay", "fell", "cooling", "cooled", "to", "out", "of", "as", "that", "what", "it", "hard", "'s", "-", ",", '"']),
    st.sampled_from(["VB", "VBD", "VBN", "VBG", "NN", "JJ", "IN", "RP", "RB", "TO", "DT", "PRP", "``"]),
    st.integers(0, 7),
    st.sampled_from(["nsubj", "dobj", "dative", "prep", "pobj", "pcomp", "prt", "conj", "xcomp", "ccomp", "advcl", "relcl", "acl", "amod", "acomp", "aux", "auxpass", "expl", "agent", "parataxis"]),
)  # fmt: skip


@given(st.lists(TOKENS, min_size=1, max_size=8))
def test_any_word_of_any_tree_has_a_clause_within_the_sentence(tokens):
    heads = without_cycles([head % len(tokens) for _, _, head, _ in tokens])
    tree, text = tree_of(
        *(
            f"{word}/{tag}/{head}/{'ROOT' if head == at else label}"
            for at, ((word, tag, _, label), head) in enumerate(zip(tokens, heads, strict=True))
        )
    )
    for token in range(len(tree)):
        clause = clause_at(tree, token, text)
        for reading in (clause, *(other.clause for other in clause.readings)):
            assert all(0 <= at <= len(text) for _, span in reading.parts() for at in span)
            assert (cpa.frame_of(reading) is not None) == reading.is_predicate


RECORDS = """ID: 1
PATT: 1
SENT: The na&iuml;ve neighbour <tipped> sand out of the bag .
MORPH: The the DT\tna&iuml;ve na&iuml;ve JJ\tneighbour neighbour NN\ttipped tip VBD\tsand sand NN\tout out IN\tof of IN\tthe the DT\tbag bag NN\t. . .
DEP: det(neighbor-4, The-1);amod(neighbor-4, na-2);nn(neighbor-4, ve-3);nsubj(tipped-5, neighbor-4);dobj(tipped-5, sand-6);det(bag-10, the-9);prep_out_of(tipped-5, bag-10)

ID: 2
PATT: 1
SENT: Sand was <tipped> by Ann into pits and onto roads
MORPH: Sand sand NN\twas be VBD\ttipped tip VBN\tby by IN\tAnn Ann NNP\tinto into IN\tpits pit NNS\tand and CC\tonto onto IN\troads road NNS
DEP: nsubjpass(tipped-3, Sand-1);nsubjpass(tipped-3', Sand-1);auxpass(tipped-3, was-2);conj_and(tipped-3, tipped-3');agent(tipped-3, Ann-5);prep_into(tipped-3, pits-7);prep_onto(tipped-3', roads-10)
NER: Ann:P

ID: 3
PATT: 1
SENT: Men who <tip> sand want to rest
MORPH: Men man NNS\twho who WP\ttip tip VBP\tsand sand NN\twant want VBP\tto to TO\trest rest VB
DEP: nsubj(tip-3, Men-1);nsubj(want-5, Men-1);xsubj(rest-7, Men-1);rcmod(Men-1, tip-3);dobj(tip-3, sand-4);aux(rest-7, to-6);xcomp(want-5, rest-7)

ID: 4
PATT: 1
SENT: We <tipped> it .
MORPH: We we PRP\ttipped tip VBD\tit it PRP\t. . .
DEP:
"""


def test_stanford_trees_are_aligned_by_their_words(caplog):
    clauses = cpa.Parser(own_trees=True).clauses(list(cpa.read_lines(write("tip.txt", RECORDS))))
    assert list(map(summary, clauses)) == [
        "S=neighbour O=sand pp=out of bag",
        "passive S=Ann O=Sand pp=into pits+onto roads",
        "S=Men O=sand",
        "S=We O=it",
    ]
    assert clauses[1].subjects[0].entity == "PERSON"
    assert "No dependencies for the target in 4" in caplog.text


def conllu(*tokens):
    rows = ([str(at), *token.split("/")] for at, token in enumerate(tokens, 1))
    return "".join(
        f"{n}\t{form}\t_\t{upos}\t{xpos}\t_\t{head}\t{rel}\t_\t_\n"
        for n, form, upos, xpos, head, rel in rows
    )


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (
            "Sand/NOUN/NN/3/nsubj:pass was/AUX/VBD/3/aux:pass tipped/VERB/VBN/0/root out/ADP/IN/6/case "
            "of/ADP/IN/6/case bags/NOUN/NNS/3/obl by/ADP/IN/8/case Ann/PROPN/NNP/3/obl:agent",
            "passive S=Ann O=Sand pp=out of bags",
        ),
        (
            "Now/ADV/_/3/advmod we/PRON/_/3/nsubj noticed/VERB/_/0/root that/SCONJ/_/7/mark "
            "it/PRON/_/7/nsubj was/AUX/_/7/cop wet/ADJ/_/3/ccomp",
            "S=we cl=that",
        ),
    ],
)
def test_universal_dependencies(tokens, expected):
    (passage,) = Corpus([write("a.conllu", conllu(*tokens.split()))]).passages("")
    (sentence,) = sentences_of(passage, [])
    (tree,) = cpa.Parser().sentence_trees([sentence])
    assert summary(clause_at(tree, 2, sentence.text)) == expected


def verb_tags(text):
    return [tag for tag in cpa.Parser(threads=2).parse([text])[0].tags if tag.startswith("VB")]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_parser_that_has_been_used_still_works_after_a_fork():
    assert verb_tags("She threw it.") == ["VBD"]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(verb_tags, ["She throws it."]).get(timeout=120) == ["VBZ"]
