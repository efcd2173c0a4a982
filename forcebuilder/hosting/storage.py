from typing import Any

from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and gzipped. With Brotli and source maps, a first start took half a minute."""

    def create_compressor(self, **options: Any) -> Compressor:
        skipped = [*Compressor.SKIP_COMPRESS_EXTENSIONS, "map"]
        return Compressor(extensions=skipped, use_brotli=False, quiet=True)
