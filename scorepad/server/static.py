from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Names each script by its content and its imports', so no stale one outlives an upgrade."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # the longest chain of imports that it will follow
