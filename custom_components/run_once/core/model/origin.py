"""Where a claim came from."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """The run and the step that made a claim."""

    domain: str
    item_id: str | None
    entity_id: str
    run_id: str | None = None
    user_id: str | None = None
    # The claim's step, such as "2/then/0". Empty for a label, which needs no step.
    path: str = ""
