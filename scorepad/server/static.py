import re
from collections.abc import Iterator
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage
from whitenoise.storage import CompressedManifestStaticFilesStorage

from scorepad.server.scripts import joined


def bare_styles(text: str) -> str:
    """Without comments or the formatter's spacing. It reads that layout, and not CSS."""
    text = re.sub(r" */\*.*?\*/", "", text, flags=re.DOTALL)
    text = re.sub(r"^\s*([\w-]+:) ", r"\1", text, flags=re.MULTILINE)
    text = re.sub(r" (?=\{$)|;(?=\n\s*\})", "", text, flags=re.MULTILINE)
    text = re.sub(r"(?<=[;{},])\n\s*|\n\s*(?=\})", "", text)
    return re.sub(r"\n\s*", " ", text).strip()


class HashedFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Joins each script with its imports and names it by content, so none outlives an upgrade."""

    support_js_module_import_aggregation = True  # for what a script imports only when it needs it

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Iterator[Any]:
        found = {name.replace("\\", "/"): place for name, place in paths.items()}  # as on Windows
        sources, prepared = {}, InMemoryStorage()
        for name, (storage, path) in found.items():
            if name.startswith("games/") and name.endswith((".js", ".css")):
                with storage.open(path) as file:
                    sources[name] = file.read().decode().replace("\r\n", "\n")
        styles = {
            name: bare_styles(text) for name, text in sources.items() if name.endswith(".css")
        }
        modules = {name: text for name, text in sources.items() if name not in styles}
        for name, text in (joined(modules, first="games/site.js") | styles).items():
            found[name] = prepared, prepared.save(name, ContentFile(text.encode()))
        yield from super().post_process(found, **options)
