from collections.abc import Iterator
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage
from whitenoise.storage import CompressedManifestStaticFilesStorage

from scorepad.server.scripts import joined


class HashedFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Joins each script with its imports and names it by content, so none outlives an upgrade."""

    support_js_module_import_aggregation = True  # for what a script imports only when it needs it

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Iterator[Any]:
        found = {name.replace("\\", "/"): place for name, place in paths.items()}  # as on Windows
        sources, scripts = {}, InMemoryStorage()
        for name, (storage, path) in found.items():
            if name.startswith("games/") and name.endswith(".js"):
                with storage.open(path) as file:
                    sources[name] = file.read().decode().replace("\r\n", "\n")
        for name, text in joined(sources, first="games/site.js").items():
            found[name] = scripts, scripts.save(name, ContentFile(text.encode()))
        yield from super().post_process(found, **options)
