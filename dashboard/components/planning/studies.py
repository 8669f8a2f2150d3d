"""The four studies as jobs, and the commands that any of them takes."""

import re

from dashboard.charts.studies import Exhibit, exhibit
from dashboard.planning.compare import CompareQuestion, Comparison, compare
from dashboard.planning.metrics import METRICS, WAIT, Metric
from dashboard.planning.size import SizeQuestion, Sizing, size
from dashboard.planning.sweep import Sweep, SweepQuestion, sweep
from dashboard.planning.tune import TuneQuestion, Tuning, tune
from dashboard.report import report
from dashboard.scenario.base import InputError
from dashboard.web.actions import command
from dashboard.web.frame import Frame
from dashboard.web.jobs import Desk, Job, Study

STUDIES = {
    study.name: study
    for study in (
        Study("compare", "compare", compare, CompareQuestion, Comparison),
        Study("size", "plan", size, SizeQuestion, Sizing),
        Study("tune", "plan", tune, TuneQuestion, Tuning),
        Study("sweep", "plan", sweep, SweepQuestion, Sweep),
    )
}


def desk(frame: Frame, name: str) -> Desk:
    if name not in STUDIES:
        raise InputError("This page is out of date. Reload it, then try again.")
    return Desk(frame, STUDIES[name])


def job_with_result(frame: Frame, name: str) -> Job:
    job = desk(frame, name).look()
    if job is None or job.result is None or job.earlier:
        raise InputError("There is no result yet. Wait for it, then try again.")
    return job


def chosen_metric(frame: Frame) -> Metric:
    return METRICS.get(frame.view.get("figure", ""), WAIT)


def exhibit_of(frame: Frame, job: Job) -> Exhibit:
    return exhibit(job.result, frame.scenario, chosen_metric(frame), frame.view.get("of", ""))


@command
def cancel(frame: Frame, name: str) -> None:
    desk(frame, name).cancel()


@command
def download_report(frame: Frame, name: str) -> None:
    job = job_with_result(frame, name)
    if job.progress.state != "done":
        raise InputError("This study has not finished, so it has no report yet.")
    stem = re.sub(r"\W+", "-", job.result.basis.scenario.lower()).strip("-")[:60]
    frame.download(f"{stem or 'queuescope'}-{name}.html", report([exhibit_of(frame, job)]))
