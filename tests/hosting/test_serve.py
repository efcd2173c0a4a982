import os
import re
import signal
import socket
from contextlib import ExitStack

import pytest

from forcebuilder import network
from forcebuilder.hosting import listening
from tests.support.backups import come_from_the_future, refusal, rows_in, rows_now, succeeds
from tests.support.server import Server, free_port
from tests.support.visitor import Visitor
from tests.support.waiting import eventually


def test_it_prints_its_address_and_serves_hashed_compressed_styles(site):
    with Server(site) as server:
        eventually(lambda: f"Forcebuilder is at {server.url}/" in server.output)
        visitor = Visitor(server.url)
        [address] = re.findall(r"/static/css/theme\.\w+\.css", visitor.get("/").ok().text)
        styles = visitor.get(address).ok()
    assert styles.headers["Content-Encoding"] == "gzip"
    assert "immutable" in styles.headers["Cache-Control"]
    assert "Warning" not in server.output


def test_listening_everywhere_prints_the_addresses_for_players(monkeypatch):
    monkeypatch.setattr(network, "own_addresses", lambda: ["192.168.1.5"])
    assert listening.greeting("0.0.0.0", 8000)[:2] == [
        "Forcebuilder is at http://127.0.0.1:8000/",
        "Players can reach it at http://192.168.1.5:8000/",
    ]


def test_a_port_that_another_forcebuilder_holds_is_refused(site):
    with Server(site) as server:
        assert "already in use" in refusal(site, "serve", "--port", server.port)


@pytest.mark.parametrize("words", [("--port", "70000"), ("--port", "x"), ("--workers", "0")])
def test_a_bad_option_is_refused_by_name(site, words):
    assert words[0] in refusal(site, "serve", *words).splitlines()[-1]


def test_a_database_that_does_not_answer_is_named_without_its_password(site):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgres://club:hunter2@127.0.0.1:{not_listening.getsockname()[1]}/lists"
        said = refusal(site, "serve", "--port", free_port(), DATABASE_URL=url)
    assert said.startswith("Could not use the PostgreSQL database lists on 127.0.0.1")
    assert "hunter2" not in said


def test_a_damaged_database_is_named(site):
    (site / "forcebuilder.sqlite3").write_text("not a database " * 100)
    (site / "forcebuilder.sqlite3-wal").unlink(missing_ok=True)
    assert "forcebuilder.sqlite3" in refusal(site, "serve", "--port", free_port())


def test_a_database_from_a_newer_release_is_refused(site):
    come_from_the_future(site)
    assert "newer release" in refusal(site, "serve", "--port", free_port())


def test_it_backs_up_before_migrating_and_only_then(site):
    with Server(site):
        assert not (site / "backups").exists()
    succeeds(site, "migrate", "sessions", "zero")
    before = rows_now(site)
    with Server(site) as server:
        [saved] = (site / "backups").iterdir()
    assert str(saved) in server.output
    assert rows_in(saved) == before
    assert rows_now(site).keys() - before.keys() == {"django_session"}


def test_a_lost_secret_key_is_warned_of(site):
    (site / "secret-key").unlink()
    with Server(site) as server:
        assert "made with another secret key" in server.output


def test_a_worker_that_dies_is_replaced(site):
    with Server(site) as server:
        eventually(lambda: len(server.workers) == 2)
        dead = server.workers[0]
        os.kill(dead, signal.SIGKILL)
        eventually(lambda: len(set(server.workers) - {dead}) == 2)
        assert Visitor(server.url).get("/healthz").status == 200


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_stopping_the_server_alone_frees_the_port(site, how):
    with Server(site) as server:
        server.process.send_signal(how)
        assert server.process.wait(60) == (-how if how == signal.SIGKILL else 0)
        assert listening.free_address("127.0.0.1", server.port) == "127.0.0.1"
    assert "Traceback" not in server.output


def test_with_a_public_address_other_host_names_are_refused(site):
    with Server(site, FORCEBUILDER_URL="http://club.test") as server:
        visitor = Visitor(server.url)
        assert visitor.ask("GET", "/", headers={"Host": "club.test"}).status == 200
        assert visitor.ask("GET", "/", headers={"Host": "other.test"}).status == 400


def _begin_post(server, path, begun, *, length, headers=""):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    line.sendall(
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n{headers}"
        f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{begun}".encode()
    )
    return line


def test_uploads_that_stall_hold_up_nobody_else(site):
    with Server(site) as server, ExitStack() as stalled:
        for _ in range(12):
            stalled.enter_context(_begin_post(server, "/api/v1/cost", "{", length=100))
        assert {Visitor(server.url).get("/healthz").status for _ in range(8)} == {200}


def test_an_edit_that_is_cut_short_is_not_half_saved(site):
    with Server(site) as server:
        visitor = Visitor(server.url)
        force = visitor.new_force()
        cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
        headers = f"Cookie: {cookies}\r\nX-CSRFToken: {visitor.cookies['forcebuilder_csrf']}\r\n"
        path, whole = f"/forces/{force}/edit/name-force", "operation=once&text=Kestrel+Company"
        with _begin_post(server, path, whole[:-8], length=len(whole), headers=headers) as line:
            line.shutdown(socket.SHUT_WR)
            line.recv(1)
        visitor.edit(force, "name-force", operation="once", text="Kestrel Company").ok()
        assert visitor.force_file(force)["name"] == "Kestrel Company"


def test_a_body_of_no_stated_length_is_read_and_limited(site):
    weapon = b'{"name": "Club", "kind": "melee", "impact": "d6", "die": "d6"}'
    with Server(site) as server:
        visitor, json = Visitor(server.url), {"Content-Type": "application/json"}
        whole = visitor.post_json("/api/v1/weapon", weapon).ok()
        in_chunks = visitor.ask("POST", "/api/v1/weapon", iter([weapon[:9], weapon[9:]]), json)
        too_large = visitor.ask("POST", "/api/v1/weapon", iter([b" " * 2**20] * 10), json)
    assert in_chunks.json() == whole.json()
    assert too_large.status == 413
