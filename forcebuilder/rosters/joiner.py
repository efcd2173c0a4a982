"""Joins the parts of a long PDF with pypdf. It is a script, so that the memory is not a worker's.

Its job is JSON on standard input, in one of two shapes:

- {"count": [PDF], "output": FILE} writes the number of pages in each.
- {"join": [PDF], "numbers": PDF, "numbered": [page], "bookmarks": [[text, page]], "title": text,
  "output": FILE} writes them as one. Each page of `numbers` is laid over the next page that is
  `numbered`, and a link to "page:N" becomes a jump to that page. Pages count from 0.
"""

import json
import sys
from pathlib import Path
from typing import Any

_PAGE_LINK = "page:"


def _count(job: dict[str, Any]) -> None:
    from pypdf import PdfReader

    counts = [len(PdfReader(part).pages) for part in job["count"]]
    Path(job["output"]).write_text(json.dumps(counts))


def _join(job: dict[str, Any]) -> None:
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import ArrayObject, NameObject

    whole = PdfWriter()
    whole.pdf_header = "%PDF-1.7"
    pages = [whole.add_page(page) for part in job["join"] for page in PdfReader(part).pages]
    if job["numbered"]:
        for index, number in zip(job["numbered"], PdfReader(job["numbers"]).pages, strict=True):
            pages[index].merge_page(number)
            pages[index].compress_content_streams()
    for page in pages:
        for link in (annotation.get_object() for annotation in page.annotations or ()):
            address = link["/A"].get("/URI", "") if "/A" in link else ""
            if address.startswith(_PAGE_LINK):
                target = pages[int(address.removeprefix(_PAGE_LINK))].indirect_reference
                del link["/A"]
                link.pop("/Contents", None)
                link[NameObject("/Dest")] = ArrayObject([target, NameObject("/Fit")])
    for text, index in job["bookmarks"]:
        whole.add_outline_item(title=text, page_number=index)
    whole.add_metadata({"/Title": job["title"]})
    whole.write(job["output"])


if __name__ == "__main__":
    asked = json.load(sys.stdin.buffer)
    (_count if "count" in asked else _join)(asked)
