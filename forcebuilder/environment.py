"""The settings that a host gives as environment variables, checked before anything starts."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

import dj_database_url
from platformdirs import user_data_path

from rules.refusal import Refusal

T = TypeVar("T")
RateLimits = dict[str, tuple[int, int]]

_HOST = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?|[0-9a-f]*:[0-9a-f:.]+")
_RATE = re.compile(r"([1-9][0-9]{0,8})(?:/([1-9][0-9]{0,5}))?")
_NO_LIMIT = 2**31 - 1
_KEY_FILE = "secret-key"


@dataclass(frozen=True)
class Mail:
    host: str = "localhost"
    port: int = 25
    user: str = ""
    password: str = field(default="", repr=False)
    starttls: bool = False
    ssl: bool = False
    sender: str = ""


@dataclass(frozen=True)
class Environment:
    data_folder: Path
    # The key in use, then any that earlier sign-ins were made with.
    secret_keys: list[str] = field(repr=False)
    rate_limits: RateLimits
    public_url: str = ""
    proxies: int = 0
    mail: Mail | None = None
    postgres: dict[str, Any] | None = field(default=None, repr=False)


_without_a_site = False


def go_without_a_site() -> None:
    """Make `read` ignore the host's variables and touch nothing on disk."""
    global _without_a_site
    _without_a_site = True


def read(rate_limits: RateLimits, variables: Mapping[str, str] = os.environ) -> Environment:
    """Raises a Refusal with a line for each bad variable. Makes the data folder and the key."""
    if _without_a_site:
        return Environment(Path(os.devnull), [secrets.token_urlsafe(50)], rate_limits)
    faults = []

    def checked(name: str, parse: Callable[[str], T], default: T) -> T:
        try:
            return parse(text) if (text := variables.get(name, "").strip()) else default
        except Refusal as refusal:
            faults.append(f"{name}: {refusal}")
            return default

    url = checked("FORCEBUILDER_URL", _public_url, "")
    proxies = checked("FORCEBUILDER_PROXIES", _proxies, 0)
    mail = checked("FORCEBUILDER_EMAIL_URL", _mail, None)
    postgres = checked("DATABASE_URL", _postgres, None)
    rates = checked("FORCEBUILDER_RATE_LIMITS", lambda text: _rates(text, rate_limits), rate_limits)
    if faults:
        raise Refusal("\n".join(faults))
    folder = Path(variables.get("FORCEBUILDER_DATA") or user_data_path("forcebuilder", False))
    try:
        folder = folder.expanduser().resolve()
        _make_writable(folder)
        keys = _secret_keys(folder, variables.get("FORCEBUILDER_SECRET_KEY", "").strip())
    except (OSError, RuntimeError, UnicodeError) as error:
        cause = getattr(error, "strerror", error)
        raise Refusal(f"FORCEBUILDER_DATA: can't use {folder}: {cause}") from None
    return Environment(folder, keys, rates, url, proxies, mail, postgres)


def _make_writable(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise OSError(0, "it is a file, not a folder")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise OSError(0, "this user may not write to it")


def _secret_keys(folder: Path, given: str) -> list[str]:
    """The folder's key stays good beside a given one, so that giving one signs nobody out."""
    path = folder / _KEY_FILE
    stored = path.read_text(encoding="utf-8").strip() if path.exists() else ""
    if not (given or stored):
        store_secret_key(folder, stored := secrets.token_urlsafe(50))
    return [key for key in dict.fromkeys((given, stored)) if key]


def store_secret_key(folder: Path, key: str) -> None:
    """Whole or not at all, and for its owner's eyes only."""
    handle, draft = tempfile.mkstemp(dir=folder, prefix=f".{_KEY_FILE}-")
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(key)
        file.flush()
        os.fsync(handle)
    Path(draft).replace(folder / _KEY_FILE)


def _address(text: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    # The text itself is never repeated, since it may hold a password.
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in schemes and parts.port != 0 and _HOST.fullmatch(parts.hostname or ""):
            return parts
    raise Refusal(f"must be an address like {example}")


def _public_url(text: str) -> str:
    parts = _address(text, ("http", "https"), "https://lists.example.org or http://10.0.0.5:8000")
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise Refusal("must be a host's address alone, since the site can't live under a path")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"


def _proxies(text: str) -> int:
    if not re.fullmatch("[0-9]", text):
        raise Refusal("must be the number of reverse proxies in front of the site, from 0 to 9")
    return int(text)


def _mail(text: str) -> Mail:
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}
    parts = _address(text, tuple(ports), "smtp+tls://user:password@mail.example.org:587")
    options = {name: values[-1] for name, values in parse_qs(parts.query).items()}
    sender = options.pop("from", "")
    if options or (sender and not re.fullmatch(r"[^@\r\n]+@[^@\s]+", sender)):
        raise Refusal("takes one option, the sender: ?from=lists@example.org")
    port = parts.port or ports[parts.scheme]
    # The two standard encrypted ports mean what they always do, so no password goes in the clear.
    usual = ports[parts.scheme] if parts.scheme != "smtp" else port
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    sender = sender or (user if "@" in user else "")
    return Mail(parts.hostname or "", port, user, password, usual == 587, usual == 465, sender)


def _postgres(text: str) -> dict[str, Any]:
    advice = "must be like postgres://user:password@host/database, or unset for SQLite"
    if not text.startswith(("postgres://", "postgresql://")):
        raise Refusal(advice)
    try:
        database = dict(dj_database_url.parse(text, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise Refusal(f"{advice}. Percent-encode any signs in the password") from None
    if not database.get("NAME"):
        raise Refusal(advice)
    if not find_spec("psycopg"):
        raise Refusal("needs PostgreSQL's driver: pipx inject forcebuilder 'psycopg[binary]'")
    given: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": {"connect_timeout": 5} | given}


def _rates(text: str, defaults: RateLimits) -> RateLimits:
    if text == "off":
        return {name: (_NO_LIMIT, seconds) for name, (_, seconds) in defaults.items()}
    rates = dict(defaults)
    for entry in text.replace(" ", "").strip(",").split(","):
        name, _, rate = entry.partition("=")
        if name not in defaults:
            raise Refusal(f"there is no limit called “{name}”. There are: {', '.join(defaults)}")
        if rate == "off":
            rates[name] = (_NO_LIMIT, defaults[name][1])
        elif match := _RATE.fullmatch(rate):
            rates[name] = (int(match[1]), int(match[2] or defaults[name][1]))
        else:
            raise Refusal(f"write {name}=600, {name}=600/60 (requests/seconds) or {name}=off")
    return rates
