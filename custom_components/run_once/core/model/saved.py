"""Values that a later run needs, such as a trigger or a variable."""

from dataclasses import dataclass, field
from hashlib import sha256


@dataclass(frozen=True, slots=True)
class Saved:
    """A value as text. The digest lets the store keep a large value only once."""

    text: str = field(compare=False, repr=False)
    digest: str

    @classmethod
    def of(cls, text: str) -> Saved:
        """Wrap text that holds a value."""
        return cls(text, sha256(text.encode()).hexdigest()[:32])
