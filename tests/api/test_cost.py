import pytest

from tests.support.examples import DATA, example_json

pytestmark = pytest.mark.django_db


def post(client, route, body):
    return client.post(f"/api/v1/{route}", body, content_type="application/json")


@pytest.mark.parametrize("case", example_json("totals.json"))
def test_prices_each_example_force(client, case):
    reply = post(client, f"cost?method={case['method']}", example_json(case["file"])).json()
    assert reply["total"] == reply["totals"][case["method"]] == case["total"]
    assert [[f["total"] for f in squad["figures"]] for squad in reply["squads"]] == case["figures"]


@pytest.mark.parametrize("case", example_json("weapons.json"))
def test_prices_each_catalogue_weapon(client, case):
    reply = post(client, "weapon", case["weapon"]).json()
    assert reply["points"] == sum(line["points"] for line in reply["lines"]) == case["points"]


def test_the_catalogue_has_every_weapon_and_unit_with_its_price(client):
    reply = client.get("/api/v1/catalogue").json()
    assert reply["weapons"] == [
        case["weapon"] | {"points": case["points"]} for case in example_json("weapons.json")
    ]
    assert [unit["points"] for unit in reply["units"]] == [236, 286, 908, 360, 309, 366, 290]


def test_an_error_names_the_place_and_the_cause(client):
    force = example_json("forces/worked-example.json")
    force["squads"][0]["figures"][3]["weapons"][0]["name"] = "Asault Rifel"
    reply = post(client, "cost", force)
    assert reply.status_code == 422
    assert reply.json()["errors"] == [
        {
            "where": "First Squad, Medic",
            "message": "no weapon called 'Asault Rifel'; did you mean Assault Rifle?",
        }
    ]


def test_a_field_of_the_wrong_shape_is_placed_by_name(client):
    force = example_json("forces/worked-example.json")
    force["squads"][0]["figures"][3]["weapons"][0]["count"] = 10.5
    assert post(client, "cost", force).json()["errors"] == [
        {"where": "First Squad, Medic, Assault Rifle, count", "message": "must be a whole number"}
    ]


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("cost", b"", 400, "needs a JSON body"),
        ("cost", b"{", 400, "not valid JSON"),
        ("cost", b"[]", 422, "not a force file"),
        ("cost", b"null", 422, "not a force file"),
        ("cost", b"[" * 100_000, 400, "nested too deeply"),
        ("cost", b'{"format": "forcebuilder.force", "version": 2}', 422, "newer Forcebuilder"),
        ("cost?method=cheap", (DATA / "forces/homebrew.json").read_bytes(), 422, "'fixed-steep'"),
        ("cost", b" " * (2 * 2**20 + 1), 413, "2 MB"),
        ("cost", b" " * (3 * 2**20), 413, "2 MB"),
        ("weapon", b'{"name": "X", "kind": "melee", "die": "d7", "impact": "d6"}', 422, "no d7"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_are_refused_with_the_cause(client, route, body, status, words):
    reply = client.generic("POST", f"/api/v1/{route}", body, "application/json")
    assert reply.status_code == status
    assert words in reply.json()["errors"][0]["message"]


def test_too_many_requests_get_a_429(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"api": (2, 10**9)}
    replies = [client.get("/api/v1/catalogue") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert "limit of 2" in replies[2].json()["errors"][0]["message"]
    assert int(replies[2]["Retry-After"]) > 0


def test_openapi_describes_the_routes(client):
    assert client.get("/api/v1/docs").status_code == 200
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert {"/api/v1/cost", "/api/v1/weapon", "/api/v1/catalogue"} <= set(paths)
