"""Joins a script with all that it imports, since each level of imports costs a phone a round trip.

A module that others import becomes a function, whose exports are kept in one list for the page.
So it runs once, however many joined scripts hold it. This reads the formatter's layout, not
JavaScript: an import or an export starts its line.
"""

import posixpath
import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

_LOADED = "const $loaded = (globalThis.scorepadModules ??= {});\n"
_COMMENT = re.compile(r"^[ \t]*(?://.*|/\*(?:[^*]|\*(?!/))*\*/[ \t]*)\n", re.MULTILINE)
_CAST = re.compile(r"/\*\* @type .*? \*/ ")
_IMPORT = re.compile(
    r'^import (?:(?:(?P<names>\{[^}]*\})|\* as (?P<all>[\w$]+)) from )?"(?P<path>\.[^"]+)";',
    re.MULTILINE,
)
_LATER_IMPORT = re.compile(r'(?<=\bimport\(")\.[^"]+')
_EXPORT = re.compile(
    r"^export (?=(?:const|class|(?:async )?function\*?) (?P<name>[\w$]+))", re.MULTILINE
)
_UNJOINABLE = re.compile(r"^(?:(?:import|export|await) .*|\S.* = await .*)", re.MULTILINE)


def joined(sources: Mapping[str, str], first: str) -> dict[str, str]:
    """Each script, by its path, with the modules it needs, and without types or lines of comment.

    Every page runs `first` before any other script, so the others leave out what that one holds.
    """
    code = {path: _CAST.sub("", _COMMENT.sub("", source)) for path, source in sources.items()}
    imports = {
        path: [_beside(path, found["path"]) for found in _IMPORT.finditer(text)]
        for path, text in code.items()
    }
    TopologicalSorter(imports).prepare()  # refuses a circle
    shared = {path for paths in imports.values() for path in paths}

    def in_order(path: str) -> list[str]:
        before = [each for imported in imports[path] for each in in_order(imported)]
        return [*dict.fromkeys(before), path]

    def join(script: str) -> str:
        texts = {path: _relinked(code[path], path, script) for path in in_order(script)}
        needed = shared if script == first else shared.difference(in_order(first))
        parts = [_as_function(texts[path], path) for path in texts if path in needed]
        if script not in shared:
            return _LOADED + "".join(parts) + texts[script] if imports[script] else texts[script]
        exports = f'export const {{ {_exports(code[script])} }} = $loaded["{script}"];\n'
        return _LOADED + "".join(parts) + exports

    return {script: _closed_up(join(script)) for script in code}


def _closed_up(text: str) -> str:
    """Without the formatter's indents and breaks, so no string may run over several lines."""
    lines = filter(None, (line.strip() for line in text.splitlines()))
    return "".join(
        line if line[-1] in "{[(,;" and "//" not in line else f"{line}\n" for line in lines
    )


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _relinked(text: str, path: str, script: str) -> str:
    """The module at `path`, to be run from within `script`."""

    def from_the_list(found: re.Match[str]) -> str:
        names = found["all"] or re.sub(r"\s+as\s+", ": ", found["names"] or "")
        return names and f'const {names} = $loaded["{_beside(path, found["path"])}"];'

    def from_the_script(found: re.Match[str]) -> str:
        return "./" + posixpath.relpath(_beside(path, found[0]), posixpath.dirname(script))

    return _LATER_IMPORT.sub(from_the_script, _IMPORT.sub(from_the_list, text))


def _exports(text: str) -> str:
    return ", ".join(found["name"] for found in _EXPORT.finditer(text))


def _as_function(text: str, path: str) -> str:
    body = _EXPORT.sub("", text)
    if found := _UNJOINABLE.search(body):
        raise ValueError(f"{path} is imported by another script, so it cannot have: {found[0]}")
    return f'$loaded["{path}"] ??= (() => {{\n{body}return {{ {_exports(text)} }};\n}})();\n'
