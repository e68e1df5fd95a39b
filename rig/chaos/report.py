"""What a chaos run did, and whether it passed."""

from collections import Counter
from dataclasses import dataclass, field, fields

from .kinds import KINDS, SETTINGS

# Where Run Once can settle doubt by itself, a smaller share may end in a letter.
LETTER_LIMIT = 0.01
# Such a letter is promised, and kills that follow each other closely make many.
TWO_CRASHES = "under way at two crashes in a row"
# So is this, since a silent instance may wake and make its call after any check.
SILENT = "in doubt, since its instance went silent"
_EXAMPLES = 5


@dataclass
class Report:
    """Counts, and each event for which a promise was broken."""

    deliveries: int = 0
    faults: int = 0
    lost_commands: int = 0
    cuts: int = 0
    cuts_with_loss: int = 0
    # By place, and by how the home was set up.
    kills: Counter[str] = field(default_factory=Counter)
    setups: Counter[str] = field(default_factory=Counter)
    # By what a device did, other than obey at once.
    mishaps: Counter[str] = field(default_factory=Counter)
    # By the kind of automation.
    operations: Counter[str] = field(default_factory=Counter)
    letters: Counter[str] = field(default_factory=Counter)
    crash_letters: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    # By what a person did, and how often a command followed that is not a breach.
    touches: Counter[str] = field(default_factory=Counter)
    crossed: int = 0
    # By what became of each, and how late each call was that was made.
    let_ins: Counter[str] = field(default_factory=Counter)
    toggles: Counter[str] = field(default_factory=Counter)
    lateness: list[float] = field(default_factory=list)
    pairs: Counter[str] = field(default_factory=Counter)
    pair_replays: Counter[str] = field(default_factory=Counter)
    # No promise covers a run with no key that is killed before it could be written.
    lost_young: list[str] = field(default_factory=list)
    lost_on_full_disk: list[str] = field(default_factory=list)
    too_late: list[str] = field(default_factory=list)
    overruled: list[str] = field(default_factory=list)
    left_on: list[str] = field(default_factory=list)
    half_pairs: list[str] = field(default_factory=list)
    twice: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    left_open: list[str] = field(default_factory=list)
    false_alarms: list[str] = field(default_factory=list)
    early: list[str] = field(default_factory=list)
    out_of_order: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)

    def __add__(self, other: Report) -> Report:
        """Return the report of both runs."""
        names = (it.name for it in fields(self))
        return Report(*(getattr(self, name) + getattr(other, name) for name in names))

    @property
    def kept_promises(self) -> bool:
        """Whether every promise held for every event."""
        return not any(self._breaches().values())

    @property
    def passed(self) -> bool:
        """Whether the promises held, and few enough operations needed a person."""
        shares = self._limited_shares().values()
        return self.kept_promises and all(it < LETTER_LIMIT for it in shares)

    def _breaches(self) -> dict[str, list[str]]:
        return {
            "once-steps that came twice": self.twice,
            "accepted, but neither done nor in a letter": self.lost,
            "done, but without their effect": self.absent,
            "let in or toggled too late": self.too_late,
            "commands that overruled a person": self.overruled,
            "left switched on with no letter": self.left_on,
            "left switched on by half of a pair that came again": self.half_pairs,
            "locks and doors left open with no letter": self.left_open,
            "letters that stayed, though the device had obeyed": self.false_alarms,
            "steps that did not wait for a delay": self.early,
            "calls out of order": self.out_of_order,
            "files that Home Assistant found damaged": self.damaged,
            "homes that could not be checked": self.unfinished,
        }

    def _share(self, *names: str) -> float:
        operations = sum(self.operations[it] for it in names)
        letters = sum(self.letters[it] - self.crash_letters[it] for it in names)
        return letters / max(operations, 1)

    def _limited_shares(self) -> dict[str, float]:
        settling = [it for it in KINDS if it.settles_doubt and not it.can_disobey]
        return {
            "one step and a verification": self._share(
                *(it.name for it in settling if it.verified)
            ),
            "settings": self._share(SETTINGS.name),
        }

    def __str__(self) -> str:
        """Return it for a terminal."""

        def parts(counts: Counter[str]) -> list[tuple[int, str]]:
            return [(count, f"  {name}") for name, count in counts.most_common()]

        def letters_of(name: str) -> tuple[int, str]:
            total, share = self.operations[name], self._share(name)
            crashes = self.crash_letters[name]
            text = f"  of {total:,} {name} ({share:.1%}), and {crashes} for crashes"
            return self.letters[name] - crashes, text

        latest = max(self.lateness, default=0)
        rows = [
            (self.kills.total(), "kills"),
            *parts(self.setups),
            (self.cuts, f"were power cuts, {self.cuts_with_loss:,} with data to drop"),
            (self.kills.total(), "kills by place"),
            *parts(self.kills),
            (self.operations.total(), "operations accepted"),
            (self.deliveries, "deliveries sent"),
            (self.faults, "calls that the destination spoilt"),
            (self.lost_commands, "  commands that a bulb or lock lost without a word"),
            (self.mishaps.total(), "commands that a device did not simply obey"),
            *parts(self.mishaps),
            (self.touches.total(), "lamps that a person used while a command waited"),
            *parts(self.touches),
            (self.crossed, "  still got a command: in flight, or across a restart"),
            (self.let_ins.total(), "unlocks, disarms and openings of a door"),
            *parts(self.let_ins),
            (self.toggles.total(), "toggles"),
            *parts(self.toggles),
            (len(self.lateness), f"of both were made, the latest {latest:.1f} s late"),
            (self.pairs.total(), "valves, pumps and sprinklers that were switched on"),
            *parts(self.pairs),
            (self.pair_replays.total(), "replays of their letters"),
            *parts(self.pair_replays),
            (self.letters.total(), "operations in a dead letter"),
            *parts(self.reasons),
            (self.letters.total(), "dead letters by kind (crashes: two, or silence)"),
            *(letters_of(it.name) for it in KINDS),
            (len(self.lost_young), "with no key, and lost in their first half second"),
            (len(self.lost_on_full_disk), "with no key, and lost with a full disk"),
            *(
                (len(ids), " ".join([what, *ids[:_EXAMPLES]]))
                for what, ids in self._breaches().items()
            ),
        ]
        return "\n".join(
            [
                *(f"{count:>7,} {text}" for count, text in rows),
                *(
                    f"{share:>7.2%} letters with {name} (limit {LETTER_LIMIT:.0%})"
                    for name, share in self._limited_shares().items()
                ),
                f"The promises were {'kept' if self.kept_promises else 'BROKEN'}",
                "Passed" if self.passed else "FAILED",
            ]
        )
