from lastro.documents.document import Document
from lastro.engine.excerpts import nearest_passages, readable_passages, source_hash
from lastro.results.types import Result

FILLER = "The weather was mild and the team was busy. " * 200


def test_a_short_source_is_kept_whole():
    source = Document("Tidewell had a calm quarter.")
    assert nearest_passages("Morale is high.", [source, Document(" ")]) == (source.span(),)


def test_of_a_long_source_the_place_with_the_claims_rare_words_is_kept():
    source = Document(f"{FILLER}The Ohio warehouse closed in spring. {FILLER}")
    (passage,) = nearest_passages("The warehouse in Ohio was enlarged.", [source])
    assert "The Ohio warehouse closed in spring." in passage.text
    assert len(passage.text) < 1000
    assert source.text[passage.start : passage.end] == passage.text


def test_the_hash_follows_the_text():
    one, same, other = ([Document(text)] for text in ("a", "a", "b"))
    assert source_hash(one) == source_hash(same) != source_hash(other)


def test_a_passage_of_another_source_does_not_stand_in_for_the_named_one():
    named, other = Document("Calm.", name="a.txt"), Document("Busy.", name="b.txt")
    result = Result(id=1, key="1#1", claim="Busy.", verdict="unsupported", passages=(other.span(),))
    assert readable_passages(result, [named]) == (other.span(), named.span())
    assert readable_passages(result, [other]) == (other.span(),)
