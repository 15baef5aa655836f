"""How large a request may be."""

ORDINARY = 64 * 1024
UPLOAD = 34 * 1024 * 1024  # a backup of 32 MB, and the rest of its form


def is_upload(path: str) -> bool:
    return path.endswith("/import/")


def body_limit(path: str) -> int:
    return UPLOAD if is_upload(path) else ORDINARY


def in_words(path: str) -> str:
    if is_upload(path):
        return (
            "A score sheet can be at most 1 MB, and a backup 32 MB. "
            "Whoever runs this Scorepad can restore a larger backup with the import command."
        )
    return f"A request can be at most {ORDINARY // 1024} kB."
