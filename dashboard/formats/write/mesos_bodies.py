"""Request bodies for a Mesos master. Each names every listed role, so that a cleared value is reset too."""

import json

from dashboard.scenario.mesos import Mesos, Scalars


def weights(mesos: Mesos) -> str:
    """For PUT /weights."""
    return _text([{"role": role.name, "weight": role.weight} for role in mesos.roles])


def quota(mesos: Mesos) -> str:
    """For POST /api/v1, from Mesos 1.9. The role * cannot have a quota."""
    configs = [
        {"role": role.name, "guarantees": _values(role.guarantee), "limits": _values(role.limit)}
        for role in mesos.roles
        if role.name != "*"
    ]
    return _text({"type": "UPDATE_QUOTA", "update_quota": {"force": False, "quota_configs": configs}})


def _values(amounts: Scalars) -> dict[str, dict[str, float]]:
    return {name: {"value": amount} for name, amount in amounts.items()}


def _text(body: object) -> str:
    return json.dumps(body, indent=2, ensure_ascii=False) + "\n"
