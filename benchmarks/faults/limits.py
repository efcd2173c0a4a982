"""Each limit holds, and the largest force works, in workers whose memory and time are capped."""

import re
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from pypdf import PdfReader

from benchmarks.armies import stored_army
from benchmarks.faults import oversize
from benchmarks.faults.trial import CannotRun, Trial
from benchmarks.forces import compact, import_file, send_file, stored, total_in
from tests.support.server import Server
from tests.support.visitor import Reply, Visitor
from tests.support.waiting import eventually

# The process that typesets a PDF inherits the cap.
_BYTES_A_WORKER = 3 * 2**29
_SECONDS_TO_REFUSE = 5
# Its PDFs have hundreds of pages. This is to catch a hang, and is no target for speed.
_SECONDS_FOR_THE_LARGEST = 180
_API_REQUESTS_A_MINUTE = 1_200


class Caps:
    def __init__(self, server: Server, seconds: float) -> None:
        if not hasattr(resource, "prlimit"):
            raise CannotRun("it needs Linux, to cap a running process's memory")
        eventually(lambda: len(server.workers) == 2)
        self.server, self.workers, self.seconds = server, server.workers, seconds
        self.slowest = (0.0, "")
        for worker in self.workers:
            resource.prlimit(worker, resource.RLIMIT_DATA, (_BYTES_A_WORKER, _BYTES_A_WORKER))

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        except Exception as error:
            error.add_note(f"This was at: {what}")
            raise
        self.slowest = max(self.slowest, (time.monotonic() - began, what))
        assert self.slowest[0] < self.seconds, f"{what} took {self.slowest[0]:.1f} s."

    def report(self) -> str:
        assert self.server.workers == self.workers, "A worker died."
        statuses = "".join(Path(f"/proc/{worker}/status").read_text() for worker in self.workers)
        peak = max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) * 1024 / 1e6
        seconds, what = self.slowest
        return f"slowest {seconds:.1f} s ({what}); a worker's peak memory {peak:.0f} MB"


def _refused(reply: Reply, naming: str = "") -> None:
    assert reply.status in (400, 413, 422), f"{reply.status}: {reply.text[:300]}"
    assert naming.replace(",", "") in reply.text.replace(",", ""), reply.text[:2_000]


def limits(trial: Trial) -> str:
    with trial.site(rate_limits="imports=off") as server:
        caps, visitor = Caps(server, _SECONDS_TO_REFUSE), Visitor(server.url)
        routes = {"cost": oversize.LIMITED, "dirtside/army": oversize.LIMITED_IN_AN_ARMY}
        for route, limited in routes.items():
            for what, (most, list_with) in limited.items():
                with caps.timing(what):
                    visitor.post_json(f"/api/v1/{route}", list_with(most)).ok()
                    past = compact(list_with(most + 1))
                    _refused(visitor.post_json(f"/api/v1/{route}", past), str(most))
                    _refused(send_file(visitor, past, "json", confirm="1"), str(most))
        for what, (content, ending) in oversize.costly_files().items():
            with caps.timing(what):
                _refused(visitor.post_json("/api/v1/cost", content))
                _refused(send_file(visitor, content, ending, confirm="1"))
        _too_many_bytes(caps, visitor)
        _too_fast(visitor)
        return f"each refused by name; {caps.report()}"


def _too_many_bytes(caps: Caps, visitor: Visitor) -> None:
    for size in (2 * oversize.MEGABYTE + 1, 30 * oversize.MEGABYTE):
        with caps.timing(f"{size:,} bytes"):
            _refused(visitor.post_json("/api/v1/cost", b"x" * size), "2 MB")
            _refused(send_file(visitor, b"x" * size, "csv"), "2 MB")
    workbook = visitor.get("/import/example.xlsx").ok().content
    for megabytes in (21, 500):
        swollen = oversize.swollen(workbook, megabytes)
        with caps.timing(f"{megabytes} MB unzipped"):
            _refused(send_file(visitor, swollen, "xlsx"), "20 MB")


def _too_fast(visitor: Visitor) -> None:
    """The count starts again each minute, so the refusal comes within two minutes' worth."""
    weapon = {"name": "Club", "kind": "melee", "impact": "d6", "die": "d6"}
    for sent in range(2 * _API_REQUESTS_A_MINUTE + 1):
        if (reply := visitor.post_json("/api/v1/weapon", weapon)).status != 200:
            assert reply.status == 429
            assert "1,200" in reply.text
            # The checks before this one used a few dozen.
            assert sent > _API_REQUESTS_A_MINUTE - 50
            return
    raise AssertionError("The API's rate limit was never reached.")


def largest(trial: Trial) -> str:
    with trial.site() as server:
        caps, visitor = Caps(server, _SECONDS_FOR_THE_LARGEST), Visitor(server.url)
        with caps.timing("import"):
            force = stored(visitor, oversize.largest_force())
        with caps.timing("edits"):
            _refused(visitor.edit(force.key, "add-squad"), "100")
            _refused(
                visitor.edit(force.key, "add-figures", squad=force.squads[0], count=1), "1,000"
            )
            _refused(visitor.edit(force.key, "give-weapon", squad="all", name="Hand Grenade"), "20")
            visitor.edit(force.key, "step-rating", squad="all", quality=-1).ok()
            visitor.edit(force.key, "undo").ok()
            total = total_in(visitor.edit(force.key, "remove-figures", figures=force.figures[0]))
        pages = ["print", "roster.pdf", "play", "export", "force.csv", "force.txt", "force.md"]
        for page in pages:
            with caps.timing(page):
                visitor.get(force.path + page).ok()
        if not trial.short:
            with caps.timing("9,000 cards"):
                cards = visitor.get(f"{force.path}roster.pdf?layout=cards").ok().content
                assert len(PdfReader(BytesIO(cards)).pages) > 900
        for ending in ("json", "xlsx"):
            with caps.timing(f"{ending}, out and in again"):
                file = visitor.get(f"{force.path}force.{ending}").ok().content
                again = import_file(visitor, file, ending)
                assert total_in(visitor.get(f"/forces/{again}/")) == total
        return f"edited, printed, exported and opened again; {caps.report()}"


def largest_army(trial: Trial) -> str:
    with trial.site() as server:
        caps, visitor = Caps(server, _SECONDS_FOR_THE_LARGEST), Visitor(server.url)
        with caps.timing("import"):
            army = stored_army(visitor, oversize.largest_army())
        with caps.timing("edits"):
            first = {"unit": army.units[0], "design": army.designs[0]}
            _refused(visitor.edit(army.key, "add-unit"), "200 units")
            _refused(visitor.edit(army.key, "add-flat-price"), "200 designs")
            _refused(visitor.edit(army.key, "step-count", by=1, **first), "2,000 elements")
            visitor.edit(army.key, "draw").ok()
            visitor.edit(army.key, "undo").ok()
            total = total_in(visitor.edit(army.key, "remove-elements", **first))
        for page in ("?panel=history", "print", "roster.pdf", "play", "export"):
            with caps.timing(page):
                visitor.get(army.path + page).ok()
        for ending in ("json", "xlsx"):
            with caps.timing(f"{ending}, out and in again"):
                file = visitor.get(f"{army.path}army.{ending}").ok().content
                again = import_file(visitor, file, ending)
                assert total_in(visitor.get(f"/forces/{again}/")) == total
        return f"edited, printed, exported and opened again; {caps.report()}"


def hoarder(trial: Trial) -> str:
    """One guest edits and copies the largest force until the limit on bytes stops them."""
    megabytes = 25 if trial.short else 100
    with trial.site(player_limits=f"megabytes={megabytes}") as server:
        visitor = Visitor(server.url)
        force = stored(visitor, oversize.largest_force())
        for quality in (-1, 1) * (2 if trial.short else 15):
            visitor.edit(force.key, "step-rating", squad="all", quality=quality).ok()
        whole, copies = visitor.force_file(force.key), 0
        while (reply := visitor.post(f"{force.path}duplicate", {})).status == 302:
            copies += 1
            assert copies < megabytes, "Nothing refused."
        _refused(reply, f"{megabytes} MB")
        assert copies > megabytes / 10, f"History left room for only {copies} copies."
        held = ""
        if trial.database == "sqlite":
            size = (server.folder / "forcebuilder.sqlite3").stat().st_size / 2**20
            assert size < 1.5 * megabytes, f"The database grew to {size:.0f} MB."
            held = f", with the file at {size:.0f} MB"
        assert visitor.force_file(force.key) == whole
        others = set(re.findall(r"/forces/(\w+)/delete", visitor.get("/").text)) - {force.key}
        spare = others.pop()
        visitor.post(f"/forces/{spare}/delete", {}).ok()
        _refused(visitor.post(f"{force.path}duplicate", {}), "for good")
        visitor.post("/account/storage", {"bin": "forces", "keys": spare}).ok()
        visitor.post(f"{force.path}duplicate", {}).ok()
        return f"refused at {megabytes} MB after {copies} copies{held}; deleting one made room"
