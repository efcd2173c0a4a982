import re

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support import paper
from tests.support.backups import succeeds
from tests.support.pictures import from_a_phone, upload
from tests.support.server import Server
from tests.support.visitor import Visitor


def test_a_cameras_own_file_is_taken_and_its_picture_comes_back_from_a_backup(
    site, tmp_path, either_database
):
    body = encode_multipart(BOUNDARY, {"picture": upload(from_a_phone() + bytes(12 * 2**20))})
    with Server(site) as server:
        visitor = Visitor(server.url)
        home, headers = f"/forces/{visitor.new_force()}/", {"Content-Type": MULTIPART_CONTENT}
        assert visitor.ask("POST", f"{home}edit/name-force", body, headers).status == 413
        reply = visitor.ask("POST", f"{home}edit/set-badge", body, headers).ok()
        address = home + re.findall(r'src="(pictures/.*?)"', reply.text)[0]
        before = visitor.get(address).ok().content
    succeeds(site, "backup", tmp_path / "site.zip")
    succeeds(tmp_path / "new", "restore", tmp_path / "site.zip", **either_database)
    with Server(tmp_path / "new", **either_database) as server:
        visitor = Visitor(server.url, visitor.cookies)
        assert visitor.get(address).ok().content == before
        pdf = visitor.get(f"{home}roster.pdf").ok().content
        assert re.search(rb"240 +320", paper.poppler("pdfimages", pdf, "-list", "-"))
