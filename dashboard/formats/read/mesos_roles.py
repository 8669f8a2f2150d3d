"""A Mesos master's /roles, /weights and /quota, and the bodies that set weights and quota."""

from msgspec import Struct

from dashboard.formats.draft import Draft
from dashboard.formats.mesos_agents import Flat, Resource, Scalar, amounts_in, scalars
from dashboard.formats.source import Source, many, shaped
from dashboard.scenario.wording import counted


class _Weight(Struct):
    role: str
    weight: float


class _Quota(Struct):
    guarantee: Flat = {}
    limit: Flat = {}


class _Role(Struct):
    name: str
    weight: float = 1
    quota: _Quota | None = None


class _Config(Struct):
    role: str
    guarantees: dict[str, Scalar] = {}
    limits: dict[str, Scalar] = {}


class _Info(Struct):
    role: str
    guarantee: list[Resource] = []


class _Update(Struct):
    quota_configs: list[_Config] = []


class _Answer(Struct):
    roles: list[_Role] = []
    configs: list[_Config] = []
    infos: list[_Info] = []
    update_quota: _Update | None = None


def recognises(source: Source) -> bool:
    return source.keys == {"role", "weight"} or bool(source.keys & {"roles", "configs", "infos", "update_quota"})


def read(source: Source, draft: Draft) -> None:
    found: dict[str, dict[str, object]] = {}
    if "weight" in source.keys:
        found = {each.role: {"weight": each.weight} for each in shaped(many(source.data), list[_Weight])}
    else:
        answer = source.shaped(_Answer)
        for role in answer.roles:
            found[role.name] = {"weight": role.weight}
            if role.quota:
                found[role.name] |= {
                    "guarantee": scalars(role.quota.guarantee)[0],
                    "limit": amounts_in(role.quota.limit),
                }
        for info in answer.infos:
            # Before limits existed, a guarantee was the limit too. A newer master overrides this in `configs`.
            amounts = {each.name: each.scalar.value for each in info.guarantee if each.scalar}
            found[info.role] = {"guarantee": amounts, "limit": amounts}
        for config in answer.update_quota.quota_configs if answer.update_quota else answer.configs:
            found[config.role] = {
                "guarantee": {name: each.value for name, each in config.guarantees.items()},
                "limit": {name: each.value for name, each in config.limits.items()},
            }
    draft.mesos.seen = True
    for name, fields in found.items():
        draft.mesos.roles.setdefault(name, {}).update(fields)
    draft.say(f"Mesos weights or quota, for {counted(len(found), 'role')}.")
