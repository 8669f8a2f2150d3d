"""Add, change, duplicate and remove any record of a scenario.

A place is the way to a list or a record: `("yarn", "nodes")`, `("yarn", "apps", 3, "requests", 0)`, `("events",)`.
The scenario itself is `()`.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, cast, get_args

import msgspec
from msgspec.structs import replace

from dashboard.edits.systems import WORK_EVENTS, drop_orphaned_events, node_names, with_yarn, yarn_of
from dashboard.scenario.base import InputError, Record
from dashboard.scenario.errors import explain
from dashboard.scenario.mesos import AgentGroup, Framework, Volume
from dashboard.scenario.model import Scenario
from dashboard.scenario.yarn import App, NodeGroup, Stream

Place = tuple[str | int, ...]


class FieldError(InputError):
    """An `InputError` that a form can show at its field."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def value_at(scenario: Scenario, place: Place) -> Any:
    value: Any = scenario
    try:
        for step in place:
            if step not in (range(len(value)) if isinstance(value, tuple) else value.__struct_fields__):
                raise AttributeError
            value = value[step] if isinstance(step, int) else getattr(value, step)
    except AttributeError:
        raise InputError(f"There is nothing at {'.'.join(map(str, place))}. It may have been removed.") from None
    return value


def position_of(scenario: Scenario, place: Place, name: str) -> int:
    for position, record in enumerate(value_at(scenario, place)):
        if record.name == name:
            return position
    raise InputError(f"There is no “{name}” among the {place[-1]}. Check its spelling.")


def add_record(scenario: Scenario, place: Place, fields: Mapping[str, object]) -> Scenario:
    """Append a record to the list at `place`."""
    records = value_at(scenario, place)
    kind = get_args(field_types(type(value_at(scenario, place[:-1])))[str(place[-1])])[0]
    record = checked_record(kind, fields)
    _require_free_name(record, records)
    return _put(scenario, place, (*records, record))


def change_record(scenario: Scenario, place: Place, fields: Mapping[str, object]) -> Scenario:
    """Change some fields of the record at `place`. Whatever names it follows a new name."""
    old = value_at(scenario, place)
    new = checked_record(type(old), fields, old)
    if place and isinstance(place[-1], int) and getattr(new, "name", None) != getattr(old, "name", None):
        _require_free_name(new, value_at(scenario, place[:-1]))
    edited = _put(scenario, place, new)
    if fields.keys() & {"name", "hosts", "count", "racks", "rack_names"}:
        return drop_orphaned_events(scenario, _follow_names(edited, old, new))
    return edited


def duplicate_record(scenario: Scenario, place: Place) -> Scenario:
    """Put a copy just after the record, under a name of its own."""
    record = value_at(scenario, place)
    records, after = value_at(scenario, place[:-1]), int(place[-1]) + 1
    if hasattr(record, "name"):
        record = replace(record, name=copy_name(record.name, {each.name for each in records}))
    if isinstance(record, NodeGroup | AgentGroup):
        record = replace(record, hosts=())
    return _put(scenario, place[:-1], (*records[:after], record, *records[after:]))


def remove_record(scenario: Scenario, place: Place) -> Scenario:
    """Remove a record, and the events that name it."""
    value_at(scenario, place)
    records, position = value_at(scenario, place[:-1]), int(place[-1])
    return drop_orphaned_events(scenario, _put(scenario, place[:-1], records[:position] + records[position + 1 :]))


def set_groups(scenario: Scenario, user: str, groups: Sequence[str] | None) -> Scenario:
    """Give a user these groups, the primary one first; None forgets the user."""
    if not user.strip():
        raise FieldError("user", "The user needs a name. Type one, such as user1.")
    known = {**yarn_of(scenario).groups, user: groups}
    kept = {name: each for name, each in known.items() if each is not None}
    return with_yarn(scenario, groups=checked_record(type(yarn_of(scenario)), {"groups": kept}).groups)


def checked_record[AnyRecord: Record](
    kind: type[AnyRecord], fields: Mapping[str, object], old: AnyRecord | None = None
) -> AnyRecord:
    """A new record, or `old` with changes. Only the given fields are validated, so a large record costs nothing."""
    types, values = field_types(kind), {}
    for name, value in fields.items():
        if name not in types:
            raise FieldError(name, f"There is no field “{name}” here. The fields are {', '.join(types)}.")
        data, shape = {name: msgspec.to_builtins(value)}, msgspec.defstruct("Field", [(name, types[name])])
        try:
            values[name] = getattr(msgspec.convert(data, shape), name)
        except msgspec.ValidationError as error:
            raise FieldError(name, f"The field {explain(error, data, shape)}") from error
    if old is not None:
        return replace(old, **values)
    for field in msgspec.structs.fields(kind):
        if field.required and field.name not in values:
            raise FieldError(field.name, f"{field.name} is missing. Give it a value.")
    return kind(**values)


def field_types(kind: type[Record]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def copy_name(name: str, taken: set[str]) -> str:
    candidates = (f"{name}-copy{number if number > 1 else ''}" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def _require_free_name(record: Any, others: Sequence[Any]) -> None:
    if hasattr(record, "name") and any(other.name == record.name for other in others):
        raise FieldError("name", f"The name “{record.name}” is taken. Choose another.")


def _put[Holder](holder: Holder, place: Place, value: Any) -> Holder:
    old: Any = holder
    if place and isinstance(step := place[0], int):
        value = (*old[:step], _put(old[step], place[1:], value), *old[step + 1 :])
    elif place:
        value = replace(old, **{str(place[0]): _put(getattr(old, str(place[0])), place[1:], value)})
    return cast(Holder, value)


def _follow_names(scenario: Scenario, old: Record, new: Any) -> Scenario:
    if isinstance(old, App | Framework):
        return _retarget_events(scenario, {old.name: new.name}, work=True)
    if isinstance(old, Stream):
        stem = f"{old.name}-"
        drawn = [event.target for event in scenario.events if event.target.removeprefix(stem).isdigit()]
        return _retarget_events(scenario, {name: f"{new.name}-{name.removeprefix(stem)}" for name in drawn}, work=True)
    if isinstance(old, NodeGroup | AgentGroup):
        remaining = set(node_names(new))
        names = {was: now for was, now in zip(node_names(old), node_names(new), strict=False) if was not in remaining}
        work = ("yarn", "apps") if isinstance(old, NodeGroup) else ("mesos", "frameworks")
        return _retarget_events(_retarget_requests(scenario, work, "hosts", names), names, work=False)
    if isinstance(old, Volume) and old.name != new.name and scenario.mesos:
        holders: list[AgentGroup | Framework] = [*scenario.mesos.agents, *scenario.mesos.frameworks]
        if all(volume.name != old.name for holder in holders for volume in holder.volumes):
            return _retarget_requests(scenario, ("mesos", "frameworks"), "volume", {old.name: new.name})
    return scenario


def _retarget_events(scenario: Scenario, names: dict[str, str], *, work: bool) -> Scenario:
    events = (
        replace(event, target=names.get(event.target, event.target)) if (event.kind in WORK_EVENTS) == work else event
        for event in scenario.events
    )
    return replace(scenario, events=tuple(events))


def _retarget_requests(scenario: Scenario, place: Place, field: str, names: dict[str, str]) -> Scenario:
    def retargeted(request: Any) -> Any:
        old = getattr(request, field)
        new = tuple(names.get(each, each) for each in old) if isinstance(old, tuple) else names.get(old, old)
        return request if new == old else replace(request, **{field: new})

    if not names:
        return scenario
    owners = (replace(each, requests=tuple(map(retargeted, each.requests))) for each in value_at(scenario, place))
    return _put(scenario, place, tuple(owners))
