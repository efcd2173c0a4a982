import pytest

pytestmark = pytest.mark.django_db


def post(client, players):
    return client.post("/api/v1/pairings", {"players": players}, content_type="application/json")


def test_a_round_is_paired(client):
    players = [
        {"name": "Blue", "points": 0, "opponents": ["Red", "Gone"], "byes": 0},
        {"name": "Red", "points": 3.5, "opponents": [], "byes": 0},
        {"name": "Green", "points": 3, "byes": 1},
    ]
    assert post(client, players).json() == {"pairs": [["Red", "Green"]], "bye": "Blue"}
    assert post(client, players[:1]).json() == {"pairs": [], "bye": "Blue"}
    assert post(client, []).json() == {"pairs": [], "bye": None}


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ([{"name": "Bo"}, {"name": "Bo"}], "two players have this name"),
        ([{"name": "Bo", "points": "lots"}], "points"),
        ([{"name": "Bo", "points": True}], "points"),
        ([{"name": "Bo", "byes": -1}], "byes"),
        ([{"name": str(n)} for n in range(101)], "100"),
    ],
)
def test_bad_players_are_refused_by_name(client, players, words):
    reply = post(client, players)
    assert (reply.status_code, words in reply.text) == (422, True)


def test_a_large_round_is_paired_by_points_in_a_process_of_its_own(client):
    players = [{"name": f"P{n}", "points": -(n // 2)} for n in range(41)]
    pairs = [[f"P{n}", f"P{n + 1}"] for n in range(0, 40, 2)]
    assert post(client, players).json() == {"pairs": pairs, "bye": "P40"}
    assert post(client, players * 2).status_code == 422
