import pytest

from tracker.lib.batches import ahead


@pytest.mark.parametrize(("length", "made_by_then"), [(0, []), (2, [2, 2]), (5, [3, 4, 5, 5, 5])])
def test_items_are_made_ahead_and_given_in_order(length, made_by_then):
    made = []
    items = (made.append(number) or number for number in range(length))
    assert [(number, len(made)) for number in ahead(items, 2)] == list(enumerate(made_by_then))
