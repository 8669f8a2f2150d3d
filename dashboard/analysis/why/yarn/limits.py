"""The limits of queues and users, in the numbers that the scheduler itself works out."""

from dashboard.analysis.units import counted
from dashboard.analysis.why.model import Setting
from dashboard.analysis.why.yarn.case import Case, Check, lanes_above
from dashboard.core.yarn import activation, users
from dashboard.core.yarn.config.model import UNLIMITED
from dashboard.core.yarn.config.settings.kinds import CS
from dashboard.core.yarn.queues import Lane, Queue
from dashboard.core.yarn.resources import NOTHING, Resource, add, is_nothing, subtract

MASTER_PERCENT = "maximum-am-resource-percent"
FACTOR = "user-limit-factor"
USER_PERCENT = "minimum-user-limit-percent"
PARALLEL = "max-parallel-apps"


def parallel_limit(case: Case) -> tuple[Queue | None, int, int]:
    """The queue, or with None the user, that has the fewest places left; the apps that it runs, and its limit."""
    books, user = case.cluster.activation, case.spec.user
    queues = [lane.queue for lane in lanes_above(case.lane)]
    limits: list[tuple[Queue | None, int, int]] = [(q, q.runnable_apps, q.config.max_parallel_apps) for q in queues]
    limits.append((None, books.runnable_by_user.get(user, 0), books.most_for_user(user)))
    return min(limits, key=lambda limit: limit[2] - limit[1])


def parallel_setting(case: Case) -> Setting:
    queue, _, most = parallel_limit(case)
    if queue:
        return case.setting(PARALLEL, queue.config, most)
    own = f"{CS}user.{case.spec.user}.{PARALLEL}"
    return Setting(own, str(most)) if own in case.yarn.properties else case.cluster_setting(f"{CS}user.{PARALLEL}")


def parallel_apps(case: Case) -> Check:
    queue, running, most = parallel_limit(case)
    if most == UNLIMITED:
        return Check("MAX_PARALLEL_APPS", "Parallel apps", False, "No limit is set.")
    who = f"Queue {case.name_of(queue.config)}" if queue else f"User {case.spec.user}"
    text = f"{who} runs {counted(running, 'app')} at once; the limit is {most:,}."
    if not case.app.runnable and running < most:
        text += " Hadoop lets a parked app in only when another ends."
    return Check("MAX_PARALLEL_APPS", "Parallel apps", not case.app.runnable, text, (parallel_setting(case),))


def master_lane(case: Case) -> Lane:
    return case.app.leaf.lanes[case.app.master_partition]


def masters(case: Case) -> Check:
    lane = master_lane(case)
    base, limit = activation.master_base(lane, case.calculator), activation.master_limit(lane, case.calculator)
    at = case.tightest(subtract(limit, lane.masters), case.app.master_size)
    whose = "its guarantee" if base == lane.guaranteed else "what the queue could have now"
    sums = f"{lane.master_percent * 100:.4g}% of {case.words(base, at)}, {whose}"
    if case.state.amounts(limit)[at] != round(case.state.amounts(base)[at] * lane.master_percent):
        sums += ", rounded up"
    check = Check("AM_LIMIT", "Share for masters", False, "", (_master_percent(case),), resource=at)
    return _admission(case, check, "Masters", lane.masters, limit, sums)


def user_masters(case: Case) -> Check:
    lane, config = master_lane(case), case.app.leaf.config
    limit = activation.user_master_limit(case.state, lane, case.app.user)
    held = case.app.user.holdings[lane.partition.index].masters
    at = case.tightest(subtract(limit, held), case.app.master_size)
    sums = f"{lane.master_percent * 100:.4g}% of the {case.words(lane.guaranteed, at)} guarantee"
    if limit == activation.master_limit(lane, case.calculator):
        sums = "the queue’s own"
    elif config.user_limit_factor != -1:
        part = "" if config.user_limit_percent == 100 and case.app.user.weight == 1 else " × this user’s part"
        sums += f"{part} × factor {config.user_limit_factor:.4g}, rounded up"
    settings = (_master_percent(case), _factor(case))
    check = Check("USER_AM_LIMIT", "One user’s masters", False, "", settings, resource=at)
    return _admission(case, check, f"The masters of {case.spec.user}", held, limit, sums)


def _admission(case: Case, check: Check, whose: str, held: Resource, limit: Resource, sums: str) -> Check:
    app, at = case.app, check.resource
    holding, allowed = f"{whose} hold {case.words(held, at)}", f"the limit is {case.words(limit, at)} = {sums}."
    if app.active:
        return check._replace(arithmetic=f"It has been let in. {holding}, its own included; {allowed}")
    text = f"{holding}; this one needs {case.words(app.master_size, at)}; {allowed}"
    if is_nothing(master_lane(case).masters):
        return check._replace(arithmetic=f"{text} A queue’s first master is let in whatever the limit.")
    stops = not case.calculator.fits(add(held, app.master_size), limit)
    if not stops and case.episode.code == check.code:
        text += " It did not fit when Hadoop last looked, which it does only as apps and nodes come and go."
    return check._replace(stops=stops, arithmetic=text, room=subtract(limit, held))


def counted_reservations(case: Case) -> Resource:
    """The queue's own reservations count towards its maximum only where they are what stops the request."""
    decisive = case.episode.code == "QUEUE_MAXIMUM" and case.rules.full_queue(case.lane, case.ask.size) is None
    return case.lane.reserved if decisive else NOTHING


def full_lane(case: Case) -> Lane | None:
    return case.rules.full_queue(case.lane, add(case.ask.size, counted_reservations(case)))


def queue_holding(case: Case, lane: Lane) -> Resource:
    return add(subtract(lane.used, case.lane.reserved), counted_reservations(case))


def capping_lane(case: Case) -> Lane:
    """The queue whose maximum leaves the least room, or the one above from which it inherits that maximum."""
    lanes = [lane for lane in lanes_above(case.lane) if lane.capped] or [case.lane]
    lane = full_lane(case) or min(lanes, key=lambda each: each.maximum[0] - each.used[0])
    while lane.capped and lane.parent and lane.parent.maximum == lane.maximum:
        lane = lane.parent
    return lane


def queue_maximum(case: Case) -> Check:
    lane, size = capping_lane(case), case.ask.size
    config, name = lane.queue.config, lane.partition.name
    settings = (case.setting("maximum-capacity", config, 100 if lane.maximum[0] else 0, name),)
    if not lane.capped:
        return Check("QUEUE_MAXIMUM", "Queue maximum", False, f"It may use all of {case.partition}.", settings)
    used = queue_holding(case, lane)
    room = subtract(lane.maximum, used)
    at = case.tightest(room, size)
    whole = case.state.amounts(lane.partition.total)[at]
    share = (
        f" = {case.state.amounts(lane.maximum)[at] / whole * 100:.3g}% of {case.words(lane.partition.total, at)}"
        if whole
        else ""
    )
    text = (
        f"Queue {case.name_of(config)} holds {case.words(used, at)}{_of_it(case, counted_reservations(case), at)}; "
        f"this needs {case.words(size, at)} more; "
        f"the maximum is {case.words(lane.maximum, at)}{share}."
    )
    stops = full_lane(case) is not None
    variant = "headroom" if case.state.amounts(room)[at] > 0 else ""
    return Check("QUEUE_MAXIMUM", "Queue maximum", stops, text, settings, room, None, at, variant)


def user_holding(case: Case) -> Resource:
    holding = case.app.user.holdings[case.lane.partition.index]
    return holding.used if _reservations_decide(case) else subtract(holding.used, holding.reserved)


def _reservations_decide(case: Case) -> bool:
    stake = case.app.stake(case.lane.partition.index)
    return case.episode.code == "USER_LIMIT" and not case.rules.is_over_user_limit(stake, False)


def _of_it(case: Case, reserved: Resource, at: int) -> str:
    return "" if is_nothing(reserved) else f", {case.words(reserved, at)} of it in reservations"


def user_limit(case: Case) -> Check:
    lane, user, config, calculator = case.lane, case.app.user, case.app.leaf.config, case.calculator
    if not user.present:
        text = f"Hadoop lost count of the apps of {user.name} when a parked one ended, and has forgotten the user."
        return Check("USER_LIMIT", "User limit", True, text, (parallel_setting(case),), NOTHING)
    limit, held = users.user_limit(lane, user, False, calculator), user_holding(case)
    cap = lane.user_cap
    # Hadoop compares dominant shares here, not each resource with its own limit.
    at = case.tightest(lane.partition.total, case.ask.size if is_nothing(held) else held)
    settings: tuple[Setting, ...] = (_factor(case), case.setting("capacity", config, 0, lane.partition.name))
    if not is_capped_by_factor(case):
        sharers = counted(len(case.app.leaf.asking_apps), "asking user")
        sums = f"an equal part for {sharers}, and at least {config.user_limit_percent:.4g}% of what the queue has"
        settings = (case.setting(USER_PERCENT, config, 100),)
    elif cap == lane.rounded_maximum and (config.user_limit_factor == -1 or is_nothing(lane.guaranteed)):
        sums = "the queue’s maximum"
    else:
        sums = f"factor {config.user_limit_factor:.4g} × the {case.words(lane.guaranteed, at)} guarantee"
        sums += "" if calculator.round_up(cap) == cap else ", rounded up"
    if user.weight != 1:
        sums += f", × the user’s weight {user.weight:.4g}"
    stops = case.rules.is_over_user_limit(case.app.stake(lane.partition.index), False, _reservations_decide(case))
    note = _of_it(case, user.holdings[lane.partition.index].reserved, at) if _reservations_decide(case) else ""
    text = f"User {user.name} holds {case.words(held, at)}{note}; the limit is {case.words(limit, at)} = {sums}."
    # The limit is looked at before the container is added, so one more always fits.
    room = NOTHING if stops else add(subtract(limit, held), case.ask.size)
    return Check("USER_LIMIT", "User limit", stops, text, settings, room, None, at)


def is_capped_by_factor(case: Case) -> bool:
    """Which half of the user limit is the smaller."""
    cap, share = case.lane.user_cap, users.user_share(case.lane, case.calculator)
    return case.calculator.compare(case.lane.partition.total, cap, share) <= 0


def _master_percent(case: Case) -> Setting:
    lane = master_lane(case)
    return case.setting(MASTER_PERCENT, lane.queue.config, f"{lane.master_percent:.4g}", lane.partition.name)


def _factor(case: Case) -> Setting:
    config = case.app.leaf.config
    return case.setting(FACTOR, config, f"{config.user_limit_factor:.4g}")
