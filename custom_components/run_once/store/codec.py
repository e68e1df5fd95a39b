"""Records to rows and back."""

from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import Row

from ..core.breaker import Breaker
from ..core.failures import Cause, Doubt, Failure
from ..core.keys import Key
from ..core.messages import Ending, EndingKind, Fence, Request
from ..core.models import (
    Delivery,
    Letter,
    Operation,
    Origin,
    Policy,
    Progress,
    Reason,
    Resolution,
    State,
    Summary,
    Verification,
    Work,
)

type Values = dict[str, Any]


def dumps(value: object) -> str:
    """Return a record as JSON."""
    return orjson.dumps(value, default=list).decode()


def _key(value: str | list[str] | None) -> Key | None:
    return tuple(value) if isinstance(value, list) else value


def _policy(data: Values) -> Policy:
    data["verification"] = Verification(data["verification"])
    return Policy(**data)


def _delivery(data: Values) -> Delivery:
    data["origin"] = data["origin"] and Origin(**data["origin"])
    data["summary"] = Summary(*data["summary"])
    return Delivery(**data)


def _progress(data: Values) -> Progress:
    data["doubt"] = Doubt(data["doubt"])
    return Progress(**data)


def _work(data: Values) -> Work:
    data["policy"] = _policy(data["policy"])
    data["delivery"] = _delivery(data["delivery"])
    data["cause"] = data["cause"] and Cause(data["cause"])
    data["last_look"] = data["last_look"] and Reason(data["last_look"])
    return Work(**data)


def operation_row(operation: Operation) -> Values:
    """Return an operation's row. Its body is a list, since there may be millions."""
    body = [
        operation.key,
        round(operation.began_at, 3),
        operation.attempt,
        operation.summary,
        operation.result,
        operation.fingerprint,
        operation.letter_id,
        operation.progress,
        operation.work,
    ]
    while body[-1] is None:
        body.pop()
    return {
        "id": operation.id,
        "state": operation.state.value,
        "expires_at": operation.expires_at,
        "owner": operation.owner,
        "lane": operation.lane,
        "due_at": operation.due_at,
        "give_up_at": operation.give_up_at,
        "token": operation.token,
        "scope": operation.scope,
        "body": dumps(body),
    }


def to_operation(row: Sequence[Any]) -> Operation:
    """Return the operation in a whole row."""
    id_, state, expires_at, owner, lane, due_at, give_up_at, token, scope, body = row
    key, began_at, attempt, summary, result, fingerprint, letter_id, progress, work = (
        orjson.loads(body) + [None] * 5
    )[:9]
    return Operation(
        id=id_,
        scope=scope,
        key=_key(key),
        state=State(state),
        token=token,
        began_at=began_at,
        expires_at=expires_at,
        attempt=attempt,
        fingerprint=fingerprint,
        result=result,
        letter_id=letter_id,
        summary=Summary(*summary),
        progress=progress and _progress(progress),
        work=work and _work(work),
        owner=owner,
        lane=lane,
        due_at=due_at,
        give_up_at=give_up_at,
    )


def letter_row(letter: Letter) -> Values:
    """Return a letter's row."""
    return {
        "id": letter.id,
        "scope": letter.scope,
        "reason": letter.reason.value,
        "operation_id": letter.operation_id,
        "created_at": letter.created_at,
        "closed_at": letter.closed_at,
        "done_since": int(letter.done_since),
        "body": dumps(letter),
    }


def to_letter(row: Row[Any]) -> Letter:
    """Return the letter in a row."""
    data = orjson.loads(row.body)
    data["key"] = _key(data["key"])
    data["reason"] = Reason(data["reason"])
    data["resolution"] = data["resolution"] and Resolution(data["resolution"])
    data["policy"] = _policy(data["policy"])
    data["delivery"] = _delivery(data["delivery"])
    data["progress"] = _progress(data["progress"])
    data["done_since"] = bool(row.done_since)
    return Letter(**data)


def breaker_row(breaker: Breaker) -> Values:
    """Return a breaker's row."""
    return {"name": breaker.name, "body": dumps(breaker)}


def to_breaker(row: Sequence[Any]) -> Breaker:
    """Return the breaker in a row."""
    return Breaker(**orjson.loads(row[1]))


def to_request(text: str) -> Request:
    """Return a request that `dumps` wrote."""
    data = orjson.loads(text)
    del data["operation_id"]
    data["key"] = _key(data["key"])
    data["policy"] = _policy(data["policy"])
    data["delivery"] = _delivery(data["delivery"])
    return Request(**data)


def to_ending(text: str) -> Ending:
    """Return an ending that `dumps` wrote."""
    data = orjson.loads(text)
    if failure := data["failure"]:
        failure["cause"] = Cause(failure["cause"])
        failure["doubt"] = Doubt(failure["doubt"])
    return Ending(
        Fence(**data["fence"]),
        EndingKind(data["kind"]),
        data["result"],
        failure and Failure(**failure),
        data["progress"] and _progress(data["progress"]),
    )
