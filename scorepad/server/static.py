from whitenoise.storage import CompressedManifestStaticFilesStorage as Storage


class HashedFiles(Storage):  # type: ignore[misc]
    """A module's name changes with its imports', so an upgrade never leaves a stale script."""

    # Only in our own scripts: Django's patterns also match the type comments in htmx's.
    patterns = (
        *Storage.patterns,
        ("games/*.js", Storage._js_module_import_aggregation_patterns[1]),
    )
    max_post_process_passes = 12  # the longest chain of imports that it will follow
