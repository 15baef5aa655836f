"""Loads pages without their indentation, which is near a tenth of their compressed size."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        return re.sub(r"\n +", "\n", source) if origin.name.endswith(".html") else source
