"""The address that `serve` listens on, and telling the host where the site is."""

import errno
import ipaddress
import os
import socket
import sys
import time
from contextlib import suppress

import segno
from django.conf import settings

from forcebuilder import network
from rules.refusal import Refusal

# The workers of a server that has just been stopped may hold the port for a moment.
_PATIENCE = 2.0


def free_address(host: str, port: int) -> str:
    """The host's IP address. Granian would share a busy port in silence, so it is tried here."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise Refusal(f"--host: no address is known for “{host}”.") from None
    deadline = time.monotonic() + _PATIENCE
    while error := _try_to_listen(family, str(address[0]), port):
        if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
            raise Refusal(_advice(error, host, port))
        time.sleep(0.05)
    return str(address[0])


def _try_to_listen(family: socket.AddressFamily, address: str, port: int) -> OSError | None:
    try:
        socket.create_server((address, port), family=family).close()
    except OSError as error:
        return error
    return None


def _advice(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use, perhaps by another Forcebuilder. "
            "Stop that, or choose another port with --port."
        )
    if error.errno == errno.EADDRNOTAVAIL:
        return f"--host: {host} is not an address of this machine. 0.0.0.0 means all of them."
    return f"Could not listen on port {port}: {os.strerror(error.errno or 0)}. Try another --port."


def greeting(address: str, port: int) -> list[str]:
    lines = [f"Forcebuilder is at http://{network.in_brackets(_from_here(address))}:{port}/"]
    if shared := _for_players(address, port):
        lines += [f"Players can reach it at {url}" for url in shared]
    else:
        lines.append("Only this machine can reach it. For your network, add --host 0.0.0.0")
    return [*lines, f"Its data folder is {settings.DATA_FOLDER}"]


def _from_here(address: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def _for_players(address: str, port: int) -> list[str]:
    if settings.PUBLIC_URL:
        return [f"{settings.PUBLIC_URL}/"]
    if ipaddress.ip_address(address).is_loopback:
        return []
    everywhere = ipaddress.ip_address(address).is_unspecified
    hosts = network.own_addresses() if everywhere else [network.in_brackets(address)]
    return [f"http://{host}:{port}/" for host in hosts]


def greet_when_ready(address: str, port: int) -> None:
    while True:
        with suppress(OSError), socket.create_connection((_from_here(address), port), timeout=1):
            break
        time.sleep(0.02)
    print(*greeting(address, port), sep="\n", flush=True)
    if sys.stdout.isatty():
        for url in _for_players(address, port)[:1]:
            segno.make_qr(url).terminal(compact=True)
        print("Press Ctrl+C to stop.", flush=True)
