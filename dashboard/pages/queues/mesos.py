"""A role's weight and quota, and the master's flags."""

from dashboard.analysis.units import amount, resource_label
from dashboard.components import controls, ui
from dashboard.components.editing import problem_notices
from dashboard.components.records.inputs import resource_names
from dashboard.components.tree.sources import Source
from dashboard.core.mesos.flags import BY_NAME, FLAGS, Flag
from dashboard.core.mesos.roles import roles_of, top_of
from dashboard.edits.quantities import write_amount
from dashboard.edits.roles import role_of, set_flag
from dashboard.edits.settings import type_flag, type_quota, type_weight
from dashboard.edits.systems import mesos_of
from dashboard.edits.typed import set_field
from dashboard.pages.queues.dialogs import toolbar
from dashboard.pages.queues.rows import setting_row
from dashboard.scenario.mesos import FlagValue, Role
from dashboard.scenario.wording import listed
from dashboard.web import h
from dashboard.web.actions import edit, go, view, view_text
from dashboard.web.frame import Frame


def role_card(frame: Frame, source: Source, path: str) -> h.Element:
    if not path:
        return ui.card(
            None,
            ui.empty(
                "No roles yet",
                "Roles share the agents by weight and quota.",
                *toolbar(source, path),
                icon_name="diagram-3",
            ),
        )
    mesos = mesos_of(frame.scenario)
    role = role_of(mesos, path)
    weight = controls.text(source.value(path)[0], edit(type_weight, path), aria_label="Weight")
    help = f"Against its siblings’. By weights alone, with every role wanting more, it gets {source.size(path)}."
    frameworks = listed(each.name for each in mesos.frameworks if path in roles_of(each))
    subscribed = controls.link(frameworks or "None: add one", go("/workload"))
    return ui.card(
        (ui.swatch(source.colours[path]), h.span(path, cls="truncate")),
        problem_notices(
            frame,
            [each for each in source.problems if each.queue == path or (each.key == "guarantee" and not each.queue)],
        ),
        h.div(
            setting_row(
                "Weight",
                f"{help} Default: 1.",
                "WeightInfo.weight",
                weight,
                edit(type_weight, path, "1") if role.weight != 1 else None,
            ),
            setting_row("Frameworks", "Those that subscribe with this role.", "", subscribed, None),
        ),
        _quota(frame, role),
        actions=toolbar(source, path),
        cls="detail-card",
        aria_label=f"Settings of {path}",
    )


def _quota(frame: Frame, role: Role) -> h.Node:
    top = top_of(role.name)
    if top != role.name and not (role.guarantee or role.limit):
        show = controls.button(f"Show {top}", view(queue=top), cls="small")
        return ui.notice("Only a top-level role has quota.", tone="neutral", actions=show)
    agents = mesos_of(frame.scenario).agents
    rows: list[list[h.Node]] = []
    for resource in dict.fromkeys([*resource_names(frame.scenario, "mesos"), *role.guarantee, *role.limit]):
        inputs = [
            controls.text(
                write_amount(amounts[resource], resource) if resource in amounts else "",
                edit(type_quota, role.name, bound, resource),
                placeholder=blank,
                aria_label=f"{bound.title()} of {resource_label(resource)}",
                cls="num",
            )
            for bound, amounts, blank in (("guarantee", role.guarantee, "none"), ("limit", role.limit, "no limit"))
        ]
        total = sum(group.count * group.resources.get(resource, 0) for group in agents)
        rows.append([resource_label(resource), *(h.div(each, cls="field") for each in inputs), amount(total, resource)])
    words = h.span(
        "A guarantee is held back from other roles. A limit caps what this one is offered. Default: neither. ",
        h.span("QuotaConfig", cls="constant"),
        cls="help",
    )
    table = ui.table(
        "Quota", ["Resource", "Guarantee", "Limit", "In the cluster"], rows, numeric=(1, 2, 3), cls="quota"
    )
    return h.div(h.h3("Quota"), words, cls="part-title"), table


def flags_tab(frame: Frame, source: Source) -> h.Element:
    mesos = mesos_of(frame.scenario)
    unknown = [Flag(name, name, "", "", "") for name in mesos.flags if name not in BY_NAME]
    region = controls.text(
        mesos.region, edit(set_field, ("mesos",), "region"), placeholder="none", aria_label="Master’s region"
    )
    rows = [
        _flag_row(
            flag,
            mesos.flags.get(flag.name),
            problem_notices(frame, [each for each in source.problems if each.key == flag.name]),
        )
        for flag in (*FLAGS, *unknown)
    ]
    return ui.card(
        "The master",
        h.div(
            setting_row("Region", "Agents in any other region are remote. Default: none.", "--domain", region, None),
            *rows,
        ),
    )


def _flag_row(flag: Flag, value: FlagValue | None, notices: h.Node) -> h.Element:
    text = ",".join(value) if isinstance(value, tuple) else "" if value is None else view_text(value)
    default = view_text(flag.default)
    if flag.kind == "switch":
        on = (text or default).lower() in ("true", "1")
        control = controls.switch(None, on, edit(set_flag, flag.name), aria_label=f"{flag.label} {flag.name}")
    else:
        control = controls.text(text, edit(type_flag, flag.name), placeholder=default or "none", aria_label=flag.label)
    reset = None if value is None else edit(set_flag, flag.name, None)
    return setting_row(
        flag.label, flag.help + f" Default: {default}." * bool(default), f"--{flag.name}", control, reset, notices
    )
