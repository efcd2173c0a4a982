"""The units are checked by systemd itself, and their commands are run, though not by systemd."""

import configparser
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.backups import rows_in
from tests.support.server import MANAGE, ROOT, Server, site_environment
from tests.support.visitor import Visitor

INSTALLED = "/opt/forcebuilder/bin/forcebuilder"


@pytest.fixture
def units(tmp_path):
    """Copies in which the program is this checkout's."""
    for unit in (ROOT / "deploy").glob("forcebuilder*.[st]*"):
        (tmp_path / unit.name).write_text(unit.read_text().replace(INSTALLED, " ".join(MANAGE)))
    return sorted(tmp_path.glob("forcebuilder*"))


def command_of(path):
    unit = configparser.ConfigParser()
    unit.read(path)
    return shlex.split(unit["Service"]["ExecStart"].replace("$$", "$"))


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="Needs systemd.")
def test_systemd_finds_no_fault(units):
    assert len(units) == 3
    done = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "forcebuilder" not in done.stderr


def test_the_service_serves_where_nginx_looks_and_the_timer_s_command_backs_up(units, site):
    *program, word, option, port = command_of(site.parent / "forcebuilder.service")
    assert (program[0], word, option) == (sys.executable, "serve", "--port")
    assert f"proxy_pass http://127.0.0.1:{port};" in (ROOT / "deploy" / "nginx.conf").read_text()
    with Server(site) as server:
        Visitor(server.url).new_force()
        nightly = command_of(site.parent / "forcebuilder-backup.service")
        subprocess.run(nightly, env=site_environment(site), check=True)
    [saved] = site.glob("day-[0-3][0-9].zip")
    assert len(rows_in(saved)["forces_force"]) == 2
