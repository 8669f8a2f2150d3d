"""`queuescope why`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.shared import AsJson, Files, checked_seconds, load, print_json, say
from dashboard.cli.studying import Cluster

if TYPE_CHECKING:
    from dashboard.analysis.why.model import Explanation, Fix

MARKS = {"passes": "ok", "binds": "STOP", "also binds": "stop"}


def why(
    files: Files,
    app: Annotated[
        str | None, typer.Option(metavar="NAME", help="The app or framework. Default: the one held up worst.")
    ] = None,
    at: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The moment to explain. Default: its worst wait.")
    ] = None,
    request: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Its Nth request, or with 0 its master. Default: the worst.")
    ] = None,
    queue: Annotated[str, typer.Option(metavar="PATH", help="Look only in this queue or role.")] = "",
    reason: Annotated[str, typer.Option(metavar="CODE", help="Look only at this reason, such as AM_LIMIT.")] = "",
    fixes: Annotated[bool, typer.Option(help="Search for fixes, which runs the scenario several more times.")] = True,
    system: Cluster = None,
    as_json: AsJson = False,
) -> None:
    """Explain why an app waits or is rejected, and offer fixes that were tried."""
    from dashboard.analysis.why import inquiry

    seconds = checked_seconds(at, "--at")
    position = None if request is None else request - 1
    answer = inquiry.why(
        load(files).scenario,
        app,
        seconds=seconds,
        request=position,
        queue=queue,
        reason=reason,
        system=system,
        fixes=fixes,
        explained=(lambda _: None) if as_json else _print_explanation,
    )
    if as_json:
        print_json(answer._asdict() | {"findings": [each._asdict() for each in answer.findings]})
        return
    if answer.explanation is None:
        say("Nothing is held up: all work starts as soon as the scheduler gets to it.")
    else:
        for number, fix in enumerate(answer.fixes, 1):
            _print_fix(number, fix)
        if fixes and answer.explanation.reason and not answer.fixes:
            say("", "No change that was tried starts it noticeably sooner.")
    if answer.findings:
        say("", "Findings", *(f"{n:>3}. {each.sentence} {each.detail}" for n, each in enumerate(answer.findings, 1)))


def _print_explanation(explanation: Explanation) -> None:
    from dashboard.analysis.units import amount, counted

    code = f" ({explanation.reason})" if explanation.reason else ""
    say(f"At {explanation.seconds:,.10g} s in {explanation.queue}: {explanation.sentence}{code}")
    if phrase := explanation.phrase:
        say(f'Search {phrase.where} for "{phrase.text}".')
    if funnel := explanation.funnel:
        say("")
        width, noun = (
            max(len(stage.rule) for stage in funnel.stages),
            "node" if explanation.system == "yarn" else "agent",
        )
        for stage in funnel.stages:
            left = f"{counted(stage.nodes, noun):>12} {amount(stage.left, funnel.resource):>11}"
            say(f"{MARKS[stage.verdict]:>4}  {stage.rule:<{width}} {left}  {stage.arithmetic}".rstrip())
            if stage.verdict != "passes":
                say(*(f"        {each.key} = {each.value}{' (default)' * each.is_default}" for each in stage.settings))
    sys.stdout.flush()  # The fixes may be long in coming.


def _print_fix(number: int, fix: Fix) -> None:
    say("", f"Fix {number}: {fix.title}")
    if len(fix.lifts) > 1:
        say(f"  Lifts:  {', then '.join(fix.lifts)}")
    say(*(f"  Change: {each.key}: {each.old or 'unset'} -> {each.new or 'unset'}" for each in fix.differences))
    say(f"  Gains:  {' '.join(fix.gains)}", f"  Costs:  {' '.join(fix.costs) or 'No other work loses.'}")
    say(*(f"  Deploy: {line}" for line in fix.deploy))
