"""Dominant shares over time, and what each framework can see of the cluster."""

from collections import Counter

from dashboard.analysis.mesos import Slice, amounts_words, dominant_resources, shares_over_time, slices_of
from dashboard.analysis.timeline import Timeline
from dashboard.analysis.units import counted, percent, resource_label
from dashboard.charts.bars import bar_figure, bars
from dashboard.charts.colours import SHADES, QueueColours, faded, reason_colour, shade
from dashboard.charts.over_time import series, time_figure
from dashboard.charts.theme import ACCENT, MUTED, PAPER, Figure, Trace, axis, empty, text
from dashboard.core.mesos.capabilities import BY_NAME
from dashboard.core.mesos.cluster import MesosCluster
from dashboard.core.reasons import NO_REASON, REASONS

MOST_FRAMEWORKS = 8
NO_FRAMEWORKS = "There is no framework here yet."


def shares_figure(cluster: MesosCluster, line: Timeline, apps: list[int], colours: QueueColours) -> Figure:
    """A line for each of the frameworks that held most, in its role's colour."""
    ledger = cluster.ledger
    if not apps or not line.bins:
        return empty(NO_FRAMEWORKS)
    shares = shares_over_time(ledger, line) * 100
    shown = sorted(sorted(apps, key=lambda app: -shares[app].sum())[:MOST_FRAMEWORKS])
    in_role: Counter[str] = Counter()
    traces = []
    for app in shown:
        row = ledger.apps[app]
        colour = shade(colours[row.queue], SHADES[in_role[row.queue] % len(SHADES)])
        in_role[row.queue] += 1
        dominant = [name and f"of {text(resource_label(name))}" for name in dominant_resources(ledger, line, app)]
        hover = {"text": dominant + dominant[-1:], "hovertemplate": "%{y:.1f}% %{text}"}
        traces.append(series(line, shares[app], row.name, "", line={"color": colour, "width": 2}, **hover))
    chart = time_figure(line, traces, "", float(shares[shown].max()))
    chart["layout"]["yaxis"]["ticksuffix"] = "%"
    return with_remainder(chart, len(apps) - len(shown), "smaller framework")


def sight_figure(cluster: MesosCluster, apps: list[int], seconds: float) -> Figure:
    """A bar for each framework: the share of the cluster that it can be offered, and what hides the rest."""
    ledger, shown = cluster.ledger, apps[:MOST_FRAMEWORKS]
    rows = [{part.reason: part for part in slices_of(cluster, app, round(seconds * 1000))} for app in shown]
    if not any(rows):
        return empty("No agent is in the cluster at this time." if apps else NO_FRAMEWORKS)

    def layer(reason: int) -> Trace:
        parts = [row.get(reason, Slice(reason, 0, (0,) * len(ledger.resources))) for row in rows]
        name, meaning = _hider(reason)
        amounts = [text(amounts_words(part.amounts, ledger.resources), 200) for part in parts]
        hovers = [
            f"<b>{name}</b>: {percent(part.share)}<br>{words}{meaning}" if part.share else ""
            for part, words in zip(parts, amounts, strict=True)
        ]
        trace = bars([round(part.share, 5) for part in parts], name=name, hovertext=hovers, hoverinfo="text")
        gap = {"line": {"color": PAPER, "width": 1}}
        if reason == NO_REASON:
            labels = [percent(part.share) if part.share >= 0.08 else "" for part in parts]
            inside = {"textposition": "inside", "textangle": 0, "insidetextanchor": "start", "constraintext": "none"}
            return (
                trace | inside | {"text": labels, "textfont": {"color": "#ffffff"}, "marker": gap | {"color": ACCENT}}
            )
        colour = reason_colour(REASONS[reason].code)
        hatching = {"shape": "/", "size": 6, "solidity": 0.45, "fgcolor": colour, "bgcolor": faded(colour, 0.45)}
        return trace | {"marker": gap | {"color": colour, "pattern": hatching}}

    traces = [layer(reason) for reason in sorted({reason for row in rows for reason in row})]
    labels = [text(ledger.apps[app].name, 18) for app in shown]
    title = {"text": "Mean share of the cluster’s resources", "font": {"color": MUTED, "size": 11}}
    scale = axis(range=[0, 1], tickformat=".0%", dtick=0.25, title=title | {"standoff": 4})
    chart = bar_figure(traces, labels, scale, barmode="stack")
    chart["layout"]["margin"] |= {"r": 24, "b": 40}
    return with_remainder(chart, len(apps) - len(shown), "more framework")


def _hider(reason: int) -> tuple[str, str]:
    """A legend's words for what a rule hides, and a line for the hover label."""
    if reason == NO_REASON:
        return "Can be offered", ""
    code, label, _ = REASONS[reason]
    if capability := BY_NAME.get(code.removeprefix("NEEDS_")):
        return capability.label, f"<br>Hidden without {capability.name}"
    return label, ""


def with_remainder(chart: Figure, left_out: int, noun: str) -> Figure:
    """Say in the corner how many did not fit."""
    if left_out:
        note = {"text": f"and {counted(left_out, noun)}", "font": {"color": MUTED, "size": 11}, "showarrow": False}
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "xanchor": "right", "yanchor": "middle"}
        chart["layout"]["annotations"] = [note | corner]
    return chart
