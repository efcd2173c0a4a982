"""What `run` says when pip fails. The real pip is used, with a folder as its only index."""

import runpy
import socket
import sys
import tarfile
from pathlib import Path

import pytest

from tests.support.server import ROOT


@pytest.fixture
def install(tmp_path):
    def install(requirements):
        (tmp_path / "requirements.txt").write_text(requirements)
        function = runpy.run_path(ROOT / "run")["install"]
        function.__globals__.update(ROOT=tmp_path, VENV=tmp_path, PYTHON=Path(sys.executable))
        with pytest.raises(SystemExit) as stopped:
            function("requirements.txt")
        return str(stopped.value)

    return install


def test_a_package_with_no_wheel_is_named_and_the_network_is_not_blamed(install, tmp_path):
    (tmp_path / "setup.py").write_text("raise SystemExit('No compiler.')")
    with tarfile.open(tmp_path / "needs-rust-1.0.tar.gz", "w:gz") as source:
        source.add(tmp_path / "setup.py", "needs-rust-1.0/setup.py")
    said = install(f"--no-index\n--find-links {tmp_path}\nneeds-rust==1.0\n")
    assert said.startswith("needs-rust==1.0 has no wheel")
    assert "network" not in said


def test_an_index_that_does_not_answer_is_put_down_to_the_network(install, monkeypatch):
    monkeypatch.setenv("PIP_RETRIES", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{not_listening.getsockname()[1]}/"
        assert "network" in install(f"--no-index\n--find-links {index}\nneeds-rust==1.0\n")
