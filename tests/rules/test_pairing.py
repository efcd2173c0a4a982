from fractions import Fraction
from random import Random

import pytest

from rules.pairing import Entrant, pair
from rules.refusal import Refusal
from rules.standings import Outcome, Played, Result, Scoring, standings


def every_round(names):
    """(pairs, bye) for each way of pairing these players."""
    if len(names) % 2:
        for bye in names:
            for pairs, _ in every_round([name for name in names if name != bye]):
                yield pairs, bye
    elif not names:
        yield [], None
    else:
        for other in names[1:]:
            for pairs, _ in every_round([name for name in names[1:] if name != other]):
                yield [(names[0], other), *pairs], None


def merits(players, pairs, bye):
    """What a round is judged by, in order. Less is better."""
    games = [(players[a], players[b]) for a, b in pairs]
    resting = players.get(bye, Entrant(""))
    return (
        resting.byes,
        resting.earlier_byes,
        sum(a.name in b.opponents or b.name in a.opponents for a, b in games),
        sum(
            max(a.earlier_opponents.count(b.name), b.earlier_opponents.count(a.name))
            for a, b in games
        ),
        resting.points,
        sum((a.points - b.points) ** 2 for a, b in games),
    )


def some_players(random):
    names = [f"P{n}" for n in range(random.randint(0, 9))]
    in_season, scale = random.random() < 0.5, random.choice([1, 1, Fraction(1, 2), 10**5])
    return {
        name: Entrant(
            name,
            random.randint(-2, 9) * scale,
            tuple(random.sample(names, random.randint(0, len(names) // 2))),
            random.randint(0, 2),
            tuple(random.choices(names, k=random.randint(0, 4) * in_season)),
            random.randint(0, 1) * in_season,
        )
        for name in names
    }


def test_no_other_round_is_better():
    random = Random(19)
    for _ in range(300):
        players = some_players(random)
        pairs, bye = pair(list(players.values()))
        assert sorted(filter(None, [bye, *sum(pairs, ())])) == list(players)
        best = min(merits(players, *each) for each in every_round(list(players)))
        assert merits(players, pairs, bye) == best, players


def test_a_rematch_is_avoided_even_if_the_leader_must_take_the_bye():
    players = [Entrant("A", 9, ("B", "C")), Entrant("B", 3), Entrant("C", 0)]
    assert pair(players) == ([("B", "C")], "A")


def test_two_players_cannot_share_a_name():
    with pytest.raises(Refusal, match="Bo: two players have this name"):
        pair([Entrant("Bo"), Entrant("Bo")])


def test_ties_go_by_opponents_and_then_by_points_destroyed_less_lost():
    games = [
        Played("A", "B", Result(Outcome.WIN, 100, 90)),
        Played("C", "D", Result(Outcome.WIN, 500, 0)),
        Played("E", "F", Result(Outcome.LOSS, 0, 300)),
        Played("B", None),
        Played("G", "H", Result(Outcome.DRAW, 5, 5)),
        Played("A", "C"),
    ]
    table = [
        (row.place, row.player, row.points, row.opponents_average, row.margin)
        for row in standings(games, Scoring())
    ]
    assert table == [
        (1, "A", 3, 3, 10),
        (2, "B", 3, 3, -10),
        (3, "C", 3, 0, 500),
        (4, "F", 3, 0, 300),
        (5, "G", 1, 1, 0),
        (5, "H", 1, 1, 0),
        (7, "E", 0, 3, -300),
        (8, "D", 0, 3, -500),
    ]


def test_a_club_sets_its_own_points():
    games = [Played("A", "B", Result(outcome)) for outcome in Outcome] + [Played("A", None)]
    assert [row.points for row in standings(games, Scoring(1000, 100, 10, 1))] == [1111, 1110]
