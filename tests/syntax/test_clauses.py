"""The clauses of real sentences, as the default parser reads them."""

import pytest
from clause_tools import summary
from conftest import clause_of

pytestmark = pytest.mark.slow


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
    ("sentence", "name", "expected"),
    [
        ("She <walked> over the bridge.", "preposition as particle", "S=She O=bridge prt=over"),
        ("She <gave> up the plan.", "particle as preposition", "S=She pp=up plan"),
        ("She <ran> out of the house.", "particle before of", "S=She prt=out pp=of house"),
        ("She <pushed> him off the wall.", "phrase as particle", "S=She O=him prt=off"),
        ("She <gave> the guard a key.", "dative", "S=She O=key pp=to guard"),
        ("The song she <sang> was old.", "no fronted object", "S=she"),
        ("Prices <increased>.", "reduced passive", "passive O=Prices"),
        ("We swept up the <fallen> leaves.", "active participle", "S=leaves"),
    ],
)
def test_other_readings(sentence, name, expected):
    readings = [reading for reading in clause_of(sentence).readings if reading.name == name]
    assert summary(readings[0].clause) == expected


def test_a_clause_has_its_words_and_their_spans():
    clause = clause_of("Then, Ann <threw> the old red balls away.")
    (balls,) = clause.objects
    assert clause.text[slice(*balls.span)] == "the old red balls"
    assert clause.text[slice(*balls.head)] == "balls"
    assert clause.tokens[clause.position] == ("threw", "throw", "VBD", clause.span)
    near = clause.words_near(clause.span, before=2, after=1)
    assert [word.text for word in near] == ["then", "ann", "threw", "the"]


@pytest.mark.parametrize(
    ("sentence", "relation"),
    [
        ("She <stopped> the car to buy some milk.", "purpose clause"),
        ("She <left> yesterday.", "temporal modifier"),
    ],
)
def test_relations_that_spacy_has_no_label_for(sentence, relation):
    assert relation in clause_of(sentence).surface.relations
