"""Pages and files other than the edit."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.forces import company, import_file, stored, typed_list
from benchmarks.speed.measures import Effort, Measure, medians, milliseconds, ratio
from tests.support.backups import succeeds
from tests.support.server import Server
from tests.support.visitor import Reply, Visitor

_FILES = {
    "Open": "",
    "Print page": "print",
    "Export JSON": "force.json",
    "Export XLSX": "force.xlsx",
    "Export CSV": "force.csv",
    "Export text": "force.txt",
    "Export Markdown": "force.md",
    "Export play view": "play.html",
}
_MOST_DICE = "weapon=DFFG&class=5&range=close&dffg_d20=on&armour_die=d20&level=7&rolling=many-dice"
_MOST_GUNS = "size=7&level=7&armour_die=d12&rounding=total&backup=on" + "".join(
    f"&w{n}=DFFG&w{n}_class={n % 5 + 1}&w{n}_count={n % 9 + 1}&w{n}_enhanced=on"
    for n in range(1, 21)
)
_STOCK = """
from benchmarks.library import stock_library
from forcebuilder.clubs.models import Member
stock_library(list(Member.objects.filter(club={club!r})), {squads})
"""


def _getter(visitor: Visitor, path: str) -> Callable[[], Reply]:
    return lambda: visitor.get(path).ok()


def _printer(visitor: Visitor, figures: int, query: str, effort: Effort) -> Callable[[], Reply]:
    """Prints another force each time, since a PDF that was just made is not made again."""
    paths = [stored(visitor, company(figures)).path for _ in range(effort.few + 1)]
    return lambda: visitor.get(f"{paths.pop()}roster.pdf{query}").ok()


def growth(server: Server, effort: Effort) -> Iterator[Measure]:
    visitor = Visitor(server.url)
    paths = [stored(visitor, company(figures)).path for figures in (400, 40)]
    for name, page in _FILES.items():
        large, usual = medians(effort.few, *(_getter(visitor, path + page) for path in paths))
        yield ratio(f"{name}, 400 figures against 40", large, usual, 12)
    large, usual = medians(effort.few, *(_printer(visitor, n, "", effort) for n in (400, 40)))
    yield ratio("Export PDF, 400 figures against 40", large, usual, 12)
    lists = {
        ending.upper(): [visitor.get(f"{path}force.{ending}").ok().content for path in paths]
        for ending in ("json", "xlsx", "csv", "txt")
    }
    for kind, files in (lists | {"a typed list": [typed_list(400), typed_list(40)]}).items():
        imports = (partial(import_file, visitor, file, "dat") for file in files)
        large, usual = medians(effort.few, *imports)
        yield ratio(f"Import {kind}, 400 figures against 40", large, usual, 12)


def library(server: Server, effort: Effort) -> Iterator[Measure]:
    visitor = Visitor(server.url)
    stored(visitor, company(40))
    paths = [_club_of(server, visitor, squads) for squads in (5_000, 50)]
    for name, query in (("page", ""), ("page by points", "?sort=dearest"), ("search", "?q=rifle")):
        getters = [_getter(visitor, path + query) for path in paths]
        large, small = medians(effort.many // 5, *getters)
        yield ratio(f"A club library {name}, 5,000 squads against 50", large, small, 1.5)


def _club_of(server: Server, visitor: Visitor, squads: int) -> str:
    made = visitor.post("/clubs/new", {"club": f"Club of {squads}", "name": "Kestrel"})
    club = made.ok().headers["Location"].split("/")[2]
    succeeds(server.folder, "shell", "-c", _STOCK.format(club=club, squads=squads))
    assert visitor.get(f"/clubs/{club}/").ok().text.count("/library/") >= 20
    return f"/clubs/{club}/"


def pdf(server: Server, effort: Effort) -> Iterator[Measure]:
    visitor = Visitor(server.url)
    printers = (_printer(visitor, 40, query, effort) for query in ("", "?layout=cards"))
    roster, cards = medians(effort.few, *printers)
    detail = f"{roster:.0f} ms as a roster, {cards:.0f} as cards"
    yield Measure("A 40-figure PDF", max(roster, cards), "ms", 300, detail)


def fitting(server: Server, effort: Effort) -> Iterator[Measure]:
    """The company comes to 4,445."""
    visitor, limits = Visitor(server.url), (4_000, 4_400, 4_500, 5_000)
    forces = [stored(visitor, company(40) | {"points_limit": limit}) for limit in limits]
    taken = medians(effort.few, *(_getter(visitor, f"{f.path}?panel=fit") for f in forces))
    detail = f"the slowest of {len(limits)} limits; the quickest took {min(taken):.0f} ms"
    yield Measure("Fit to the limit at 40 figures", max(taken), "ms", 200, detail)


def table_tools(server: Server, effort: Effort) -> Iterator[Measure]:
    """A worker remembers the sums of dice, so a shot is timed the first time that it is asked."""
    visitor = Visitor(server.url)
    for page in ("/table/impact/", "/table/vehicle/"):
        visitor.get(page).ok()
    shot = milliseconds(_getter(visitor, f"/table/impact/?{_MOST_DICE}"))
    [vehicle] = medians(effort.few, _getter(visitor, f"/table/vehicle/?{_MOST_GUNS}"))
    detail = f"{shot:.0f} ms for the most dice, {vehicle:.0f} for the most guns"
    yield Measure("The heaviest table request", max(shot, vehicle), "ms", 100, detail)
