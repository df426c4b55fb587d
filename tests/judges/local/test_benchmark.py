import pytest

from tests.bench.judges import average_precision
from training.libraries import written_routes
from training.messages import written_examples


def test_average_precision_is_the_mean_precision_at_each_hit():
    assert average_precision([0.9, 0.8, 0.7], [True, False, True]) == pytest.approx((1 + 2 / 3) / 2)


def test_tied_scores_get_the_base_rate():
    assert average_precision([0.5] * 4, [True, False, False, False]) == 0.25


def test_no_written_example_has_two_labels():
    examples = written_examples() + written_examples("other") + written_examples("contrasts")
    assert len({(e.case.text, e.label) for e in examples}) == len({e.case.text for e in examples}) > 1000


def test_every_written_correction_names_a_written_skill():
    routes = written_routes()
    assert {routed.skill for routed in routes} == {card.name for card in routes[0].case.skills}
