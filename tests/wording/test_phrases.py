from tracker.wording.phrases import Phrases

PHRASES = Phrases({"ban": r"(?<!i )dont(?! worry)", "tests": r"tests?|specs?"})


def test_families_are_found_as_whole_words_in_their_own_order():
    assert list(PHRASES.found_in("The SPECS \ud800: dont skip them")) == ["ban", "tests"]
    assert list(PHRASES.found_in("the latest contest")) == []


def test_lookarounds_hold():
    assert [list(PHRASES.found_in(text)) for text in ("i dont", "dont worry", "dont worry, dont go")] == [
        [],
        [],
        ["ban"],
    ]
