"""A thing that reports its state: only its latest report has duplicates."""

from ..model.records import FOREVER, Latest


def after_report(
    latest: Latest | None, name: str, content: str, token: str, now: float
) -> Latest:
    """Return a thing's record after a report with this content.

    Its `idempotency_key` ends the key of the report and of its duplicates. That is
    `token` after a change, and empty for a first report, as it was in version 0.2.0.
    """
    if latest is None:
        return Latest(name, content, "", now)
    if latest.operation_id == content:
        return latest
    # If this were purged, a later report could be given the first report's key again.
    return Latest(name, content, token, FOREVER)
