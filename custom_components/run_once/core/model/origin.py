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

    @property
    def runner(self) -> tuple[str, str]:
        """Names the automation or script, through a rename if that has an id."""
        return self.domain, self.item_id or self.entity_id
