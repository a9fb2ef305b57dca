import numpy as np
import pytest

from timebandits.lab.estimates import Tally


def tally(*rivals):
    """One measure of each rival, by deal."""
    return Tally.of(np.array(rivals, np.int64)[:, None, :], np.zeros(1, np.int64))


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(5, 10, 0.2366, 0.7634), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1), (81, 263, 0.2553, 0.3662)],
)
def test_a_share_of_single_games_has_wilsons_interval(wins, games, low, high):
    share = tally([1] * wins + [0] * (games - wins)).share(0, 0)
    assert share == pytest.approx((wins / games, low, high), abs=1e-4)


def test_games_that_always_go_the_same_way_on_a_deal_count_as_one():
    assert tally([4, 0] * 50).share(0, 0, out_of=4) == pytest.approx(tally([1, 0] * 50).share(0, 0))


def test_deals_that_split_evenly_narrow_the_interval_but_never_close_it():
    _, low, high = tally([1] * 100).share(0, 0, out_of=2)
    assert 0.47 < low < 0.5 < high < 0.53


def test_a_mean_has_the_usual_interval():
    values = np.arange(100) ** 2
    reach = 1.959964 * values.std(ddof=1) / 10
    expected = [values.mean() + side * reach for side in (0, -1, 1)]
    assert tally(values).mean(0, 0) == pytest.approx(expected)


def test_a_few_deals_give_no_interval_and_no_verdict():
    few = tally([0, 0, 0], [1, 1, 1])
    assert few.mean(1, 0) == (1, None, None)
    assert not few.change((0, 1), 0, (1, 1), comparisons=1).beyond_noise


def test_a_change_is_the_mean_of_the_differences_deal_by_deal():
    old, extra = np.random.default_rng(1).integers(50, size=(2, 200))
    new = 3 * old + extra
    change = tally(old, new).change((0, 1), 0, (2, 6), comparisons=1)
    assert change.estimate == pytest.approx(tally(extra).mean(0, 0, out_of=6))


def test_more_comparisons_need_a_clearer_change():
    pair = tally([0] * 100, [1] * 62 + [-1] * 38)  # about 2.5 standard errors
    assert pair.change((0, 1), 0, (1, 1), comparisons=1).beyond_noise
    assert not pair.change((0, 1), 0, (1, 1), comparisons=30).beyond_noise


def test_intervals_on_clustered_games_hold_the_truth_about_95_times_in_100():
    dice = np.random.default_rng(2)
    runs = dice.binomial(4, dice.beta(1, 3, size=(2000, 100)))  # a deal favours one side
    shares = [tally(wins).share(0, 0, out_of=4) for wins in runs]
    assert 0.94 < np.mean([low < 0.25 < high for _, low, high in shares]) < 0.975
