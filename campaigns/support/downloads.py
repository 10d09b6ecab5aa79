"""Responses that a browser saves as a file."""

from collections.abc import Iterable

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.models import Campaign

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "md": "text/markdown; charset=utf-8",
    "json": "application/json",
    "gz": "application/gzip",
}


def download(chunks: Iterable[bytes], name: str) -> StreamingHttpResponse:
    """Stream a file to the browser. The extension of `name` decides the content type."""
    return StreamingHttpResponse(
        chunks,
        content_type=CONTENT_TYPES[name.rpartition(".")[2]],
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def file_name(campaign: Campaign, ending: str) -> str:
    return f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}-{ending}"
