"""Any mix of files, recognised by content, into one scenario."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from dashboard.core.problems import Problem
from dashboard.core.validation import validate
from dashboard.formats import assume
from dashboard.formats.assemble import assemble
from dashboard.formats.draft import Draft, Notes
from dashboard.formats.read import (
    ambari,
    configuration,
    dataproc,
    emr,
    jobs_csv,
    key_values,
    mesos_roles,
    mesos_state,
    node_list,
    nodes_csv,
    nothing,
    property_list,
    rm_apps,
    rm_info,
    rm_labels,
    rm_nodes,
    rm_scheduler,
    scenario_file,
    sls_nodes,
    sls_synth,
    sls_trace,
    summary_log,
    unusable,
)
from dashboard.formats.source import Source
from dashboard.scenario.base import InputError
from dashboard.scenario.limits import MAX_BYTES
from dashboard.scenario.model import Scenario


class Reader(Protocol):
    def recognises(self, source: Source) -> bool: ...
    def read(self, source: Source, draft: Draft) -> None: ...


# Those that know a text by its lines come first: asking for a text's keys parses it as YAML.
TEXT_READERS: tuple[Reader, ...] = (summary_log, node_list, key_values, jobs_csv, nodes_csv)
DATA_READERS: tuple[Reader, ...] = (
    nothing,
    configuration,
    rm_info,
    rm_scheduler,
    rm_nodes,
    rm_apps,
    rm_labels,
    sls_nodes,
    sls_trace,
    sls_synth,
    mesos_state,
    mesos_roles,
    emr,
    dataproc,
    ambari,
    property_list,
)


class Imported(NamedTuple):
    scenario: Scenario
    read: tuple[str, ...]
    assumed: tuple[str, ...]
    left_out: tuple[str, ...]
    warnings: tuple[Problem, ...] = ()  # Of what only the files show: duplicate and final keys, unset variables.
    authored: bool = False  # Was it written as a scenario, so that what it lacks is meant to be lacking?

    def completed(self, workload: bool = True) -> Imported:
        """With an assumed tree, cluster and workload where outside files gave none."""
        if self.authored:
            return self
        scenario = assume.complete(self.scenario, workload)
        added = scenario.assumptions[len(self.scenario.assumptions) :]
        return self._replace(scenario=scenario, assumed=(*self.assumed, *(each.text for each in added)))


def load(files: Sequence[tuple[str, bytes]], into: Scenario | None = None) -> Imported:
    """Later files override earlier ones, and all override `into`. Raises `InputError`, which names the file."""
    _check_size(sum(len(content) for _, content in files))
    notes = Notes()
    scenario, draft, authored = into or Scenario(), Draft(notes), False
    warnings: list[Problem] = []
    with _no_collection():
        for name, content in files:
            with _naming(name):
                source = Source(name, content)
                reader = _reader(source)
                if reader:
                    draft.file = name
                    reader.read(source, draft)
                    continue
            scenario = assemble(draft, scenario, into is not None and not authored)
            warnings += draft.settings.warnings
            with _naming(name):
                draft = Draft(notes, name)
                scenario = scenario_file.over(scenario, source, draft, whole=into is not None and scenario == into)
            authored = True
        scenario = assemble(draft, scenario, into is not None and not authored)
        if not (authored or scenario.yarn or scenario.mesos):
            raise InputError(" ".join([*notes.read, *notes.left_out, "There are no queues, nodes or apps to import."]))
        if scenario.name == Scenario().name and files and not authored:
            scenario = replace(scenario, name=draft.name or PurePath(files[0][0]).stem)
        with _naming(files[0][0] if len(files) == 1 else ""):
            validate(scenario)
    earlier = into.assumptions if into else ()
    return Imported(
        scenario,
        tuple(notes.read),
        tuple(each.text for each in scenario.assumptions if each not in earlier),
        tuple(notes.left_out),
        (*warnings, *draft.settings.warnings),
        authored and not (scenario.yarn and scenario.yarn.baseline),
    )


def load_paths(paths: Sequence[str | Path], stdin: Callable[[int], bytes] | None = None) -> Imported:
    """For the command line and Python callers. `stdin` reads the path "-"."""
    files: list[tuple[str, bytes]] = []
    try:
        _check_size(sum(Path(path).stat().st_size for path in paths if str(path) != "-"))
        for path in paths:
            if stdin and str(path) == "-":
                files.append(("standard input", stdin(MAX_BYTES + 1)))
            else:
                with Path(path).open("rb") as file:
                    files.append((str(path), file.read(MAX_BYTES + 1)))
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from error
    return load(files)


def _reader(source: Source) -> Reader | None:
    """None for a scenario."""
    for reader in TEXT_READERS if source.syntax == "text" else ():
        if reader.recognises(source):
            return reader
    unusable.refuse_by_look(source)
    if scenario_file.recognises(source):
        return None
    for reader in DATA_READERS:
        if reader.recognises(source):
            return reader
    raise unusable.refusal(source)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The files hold more than {MAX_BYTES >> 20} MB, which is the limit. Take a shorter period.")


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}" if file else str(error)) from error
    except UnicodeError as error:
        raise InputError(f"{file}: a \\u escape stands for half a character. Remove it.") from error
    except RecursionError as error:
        raise InputError(f"{file}: values are nested too deeply, past the limit.") from error


@contextmanager
def _no_collection() -> Iterator[None]:
    """An import makes millions of objects and no cycles, and the collector's passes would double its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
