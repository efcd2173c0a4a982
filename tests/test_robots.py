import re

import pytest

from tests.routes.table import ROUTES

PATHS = {re.sub(r"[{}]", "", route.path) for route in ROUTES}


@pytest.fixture
def rules(client):
    """{agent: [(is_allowed, pattern)]}"""
    found = {}
    for group in client.get("/robots.txt").text.split("\n\n"):
        listed = re.findall(r"^(Allow|Disallow): (\S+)$", group, re.MULTILINE)
        for agent in re.findall(r"^User-agent: (\S+)$", group, re.MULTILINE):
            found[agent] = [(word == "Allow", pattern) for word, pattern in listed]
    return found


def matches(pattern, path):
    return re.match(re.escape(pattern).replace(r"\*", ".*"), path)


def open_paths(listed):
    """The longest rule that matches a path decides, as RFC 9309 has it."""

    def is_open(path):
        applying = [(len(pattern), allows) for allows, pattern in listed if matches(pattern, path)]
        return max(applying, default=(0, True))[1]

    return set(filter(is_open, PATHS))


def test_each_rule_matches_a_real_route(rules):
    for _, pattern in (rule for listed in rules.values() for rule in listed):
        assert any(matches(pattern, path) for path in PATHS), pattern


def test_crawlers_are_kept_off_everything(rules):
    assert open_paths(rules["*"]) == set()


def test_a_chat_app_may_preview_a_shared_page_and_nothing_else(rules):
    kinds = ("squad", "weapon", "army", "unit", "design")
    previewers = rules.keys() - {"*"}
    assert "Discordbot" in previewers
    for agent in previewers:
        assert open_paths(rules[agent]) == {"/s/share", *(f"/s/{kind}_share" for kind in kinds)}
