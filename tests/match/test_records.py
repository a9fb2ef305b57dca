"""A record becomes a match, and that match the same record."""

from itertools import product
from random import Random

from timebandits import Game
from timebandits.engine.record import Occasion, Participant, Record
from timebandits.match.lobby import deal
from timebandits.match.match import Options
from timebandits.match.records import as_match, as_record
from timebandits.server.storage.saved import restore, to_save

PLAYERS = (Participant("Ada"), Participant("Bo"), Participant("Vega", "easy"))


def match_of(occasion, players=PLAYERS, **options):
    return as_match(Record(Game(3, seed=1), players, occasion), "here", Options(**options), 0)


def test_heights_day_and_stand_ins_survive_being_stored():
    occasion = Occasion(heights=(2, 0, 0), stood_in=(0,), day="2027-01-31", practice=True)
    saved = to_save("", match_of(occasion))
    again = as_record(restore(saved.setup, saved.moves, Options(), 0))
    assert (again.occasion, again.participants) == (occasion, PLAYERS)


def test_a_new_deal_goes_by_height_and_only_equals_draw_lots():
    dealer = Random(1)
    for heights in product(range(3), repeat=3):
        setup = match_of(Occasion(heights)).setup
        firsts = {deal(setup, dealer).height_order[0] for _ in range(25)}
        assert firsts == {seat for seat in range(3) if heights[seat] == min(heights)}
        assert setup.voice().by_lot == [s for s in range(3) if heights.count(heights[s]) > 1]


def test_names_are_tidied_and_only_the_hosts_bots_are_seated():
    players = (Participant(" Ada "), Participant("Ada", "mine:Bot"), Participant("", "other:Bot"))
    seats = match_of(Occasion(), players, own_bots=("mine:Bot",)).setup.seats
    assert [seat.name for seat in seats] == ["Ada", "Ada 2", "Player"]
    assert [seat.bot for seat in seats] == [None, "mine:Bot", "normal"]
