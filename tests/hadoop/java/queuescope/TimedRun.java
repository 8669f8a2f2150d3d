package queuescope;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.SchedulingMonitor;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptState;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.event.RMAppAttemptContainerFinishedEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerEventType;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerUtils;

/** Plays a scenario against the real scheduler, by the tick protocol in docs/yarn.md. It decides nothing itself. */
final class TimedRun implements Task {
  private record Finish(long time, Report.Grant grant) {}

  final Report report = new Report();
  Plan plan;
  Cluster cluster;
  MasterChannel channel;
  long tick;
  int allocations;

  private final List<Master> apps = new ArrayList<>();
  private final Map<ContainerId, Report.Grant> grants = new HashMap<>();
  private final PriorityQueue<Finish> finishes = new PriorityQueue<>(
      Comparator.comparingLong(Finish::time).thenComparingInt(finish -> finish.grant().startOrder));
  private final Deque<Report.Grant> arriving = new ArrayDeque<>();
  private final List<Report.Grant> leaving = new ArrayList<>();
  private final Map<ApplicationAttemptId, Deque<Container>> pulled = new HashMap<>();
  private final BitSet awake = new BitSet();
  private final BitSet finishing = new BitSet();
  private Nodes nodes;
  private int submitted;
  private int happened;

  @Override
  public Object answer(JsonNode question) throws Exception {
    plan = Main.JSON.treeToValue(question, Plan.class);
    Map<String, String> labels = new LinkedHashMap<>();
    plan.nodes().stream().filter(node -> !node.partition().isEmpty())
        .forEach(node -> labels.put(node.name(), node.partition()));
    try {
      cluster = new Cluster(plan.properties(), plan.partitions(), labels);
    } catch (Exception refusal) {
      return Map.of("refused", ExceptionUtils.getRootCauseMessage(refusal));
    }
    try (Cluster running = cluster) {
      tick = running.configuration.getLong(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 0);
      running.dispatcher.register(RMAppAttemptEventType.class, (EventHandler<RMAppAttemptEvent>) this::observe);
      channel = new MasterChannel(running, plan);
      nodes = new Nodes(this);
      plan.apps().forEach(app -> apps.add(new Master(this, apps.size(), app)));
      long began = System.nanoTime();
      play();
      channel.close();
      double seconds = (System.nanoTime() - began) / 1e9;
      Map<String, Object> answer = report.toJson(apps, plan.resources());
      answer.put("seconds", seconds);
      return answer;
    } catch (VirtualClock.Stuck forEver) {
      return Map.of("stuck", VirtualClock.now);
    }
  }

  private void play() throws Exception {
    Map<String, SchedulingMonitor> monitors = new TreeMap<>(Cluster.<Map<String, SchedulingMonitor>>field(
        cluster.scheduler.getSchedulingMonitorManager(), "runningSchedulingMonitors"));
    for (long now = 0; now <= plan.until(); now += tick) {
      VirtualClock.now = now;
      applyEvents(now);
      finishWork(now);
      cluster.lifetimes.expire(this::settle);
      for (; submitted < apps.size() && apps.get(submitted).plan.submit() <= now; submitted++) {
        apps.get(submitted).submit();
        awake.set(submitted);
      }
      heartbeatMasters();
      nodes.heartbeat();
      for (SchedulingMonitor monitor : monitors.values()) {
        if (now > 0 && now % monitor.getSchedulingEditPolicy().getMonitoringInterval() == 0) {
          invoke(monitor);
          settle();
        }
      }
      report.closeReservations(cluster.scheduler);
    }
  }

  /** A monitor's own thread logs a failed round, and goes on. */
  private void invoke(SchedulingMonitor monitor) {
    try {
      monitor.invokePolicy();
    } catch (RuntimeException failure) {
      report.failedRounds.putIfAbsent(failure.getStackTrace()[0].toString(), VirtualClock.now);
    }
  }

  private void applyEvents(long now) {
    for (; happened < plan.events().size() && plan.events().get(happened).at() <= now; happened++) {
      Plan.EventPlan event = plan.events().get(happened);
      switch (event.kind()) {
        case "kill" -> apps.get(event.target()).kill();
        case "add" -> nodes.add(event.target());
        default -> nodes.remove(event.target());
      }
      settle();
    }
  }

  private void finishWork(long now) {
    // Taken first, so that a container which starts in this step ends in a later tick.
    List<Report.Grant> due = new ArrayList<>();
    while (!finishes.isEmpty() && finishes.peek().time() <= now) {
      due.add(finishes.poll().grant());
    }
    for (Report.Grant grant : due) {
      release(grant, "FINISHED");
      settle();
    }
    for (int app = finishing.nextSetBit(0); app >= 0; app = finishing.nextSetBit(app + 1)) {
      finishing.clear(app);
      apps.get(app).finishIfDone();
    }
  }

  private void heartbeatMasters() throws IOException, YarnException {
    nodes.sortByLoad();
    for (int app = awake.nextSetBit(0); app >= 0; app = awake.nextSetBit(app + 1)) {
      awake.clear(app);
      if (apps.get(app).heartbeat()) {
        awake.set(app);
      }
    }
  }

  /** Masters with nothing to say are left out of the heartbeats. */
  void wake(Master app) {
    awake.set(app.position);
  }

  void mayFinish(Master app) {
    finishing.set(app.position);
  }

  /** Delivers every event, and lets the nodes see the containers that came and went. */
  void settle() {
    cluster.dispatcher.drain();
    if (!leaving.isEmpty()) {
      // Queued ones go first, or a dying app's running containers would make room for them.
      leaving.sort(Comparator.comparingInt(grant -> grant.start == Plan.NEVER ? -1 : grant.startOrder));
      leaving.stream().filter(grant -> nodes.queue(grant.node) != null)
          .forEach(grant -> nodes.queue(grant.node).leave(grant));
      leaving.clear();
    }
    for (Report.Grant grant; (grant = arriving.poll()) != null; ) {
      nodes.queue(grant.node).arrive(grant);
    }
    cluster.dispatcher.drain();
  }

  private void observe(RMAppAttemptEvent event) {
    if (event.getType() == RMAppAttemptEventType.CONTAINER_ALLOCATED) {
      pull(event.getApplicationAttemptId());
    } else if (event instanceof RMAppAttemptContainerFinishedEvent finished) {
      ContainerStatus status = finished.getContainerStatus();
      boolean lost = SchedulerUtils.LOST_CONTAINER.equals(status.getDiagnostics());
      boolean preempted = status.getExitStatus() == ContainerExitStatus.PREEMPTED;
      close(grants.get(status.getContainerId()), lost ? "LOST" : preempted ? "PREEMPTED" : "KILLED");
    }
  }

  /** Takes one container for each event, which keeps the order of allocation across apps. */
  private void pull(ApplicationAttemptId id) {
    RMAppAttempt attempt = cluster.context.getRMApps().get(id.getApplicationId()).getRMAppAttempt(id);
    if (attempt.getAppAttemptState() != RMAppAttemptState.RUNNING) {
      granted(attempt.getMasterContainer());
      return;
    }
    Deque<Container> waiting = pulled.computeIfAbsent(id, key -> new ArrayDeque<>());
    if (waiting.isEmpty()) {
      waiting.addAll(cluster.scheduler.getApplicationAttempt(id).pullNewlyAllocatedContainers());
    }
    if (!waiting.isEmpty()) {
      granted(waiting.poll());
    }
  }

  void granted(Container container) {
    ApplicationAttemptId attempt = container.getId().getApplicationAttemptId();
    Master app = apps.get(attempt.getApplicationId().getId() - 1);
    int request = (int) Math.max(Report.MASTER, container.getAllocationRequestId() - 1);
    Report.Grant grant = new Report.Grant(
        app, request, nodes.positionOf(container.getNodeId()), cluster.scheduler.getRMContainer(container.getId()));
    allocations++;
    grants.put(container.getId(), grant);
    app.granted(grant);
    // The scheduler's node is not told of the launch, so a kill frees the room without waiting for its report.
    cluster.scheduler.getApplicationAttempt(attempt).containerLaunchedOnNode(container.getId(), container.getNodeId());
    if (nodes.queue(grant.node) == null) {
      start(grant);
    } else {
      arriving.add(grant);
    }
  }

  Report.Grant start(Report.Grant grant) {
    grant.start = VirtualClock.now;
    grant.startOrder = report.started.size();
    report.started.add(grant);
    if (grant.request == Report.MASTER) {
      wake(grant.app);
    } else if (grant.app.plan.requests().get(grant.request).duration() != Plan.NEVER) {
      long end = grant.start + grant.app.plan.requests().get(grant.request).duration();
      finishes.add(new Finish((end + tick - 1) / tick * tick, grant));
    }
    return grant;
  }

  /** Tells the scheduler that a container has ended on its node. */
  void release(Report.Grant grant, String ending) {
    ContainerId id = grant.container.getContainerId();
    if (grants.containsKey(id)) {
      close(grant, ending);
      ContainerStatus status = ContainerStatus.newInstance(id, ContainerState.COMPLETE, "", 0);
      cluster.scheduler.completedContainer(grant.container, status, RMContainerEventType.FINISHED);
    }
  }

  private void close(Report.Grant grant, String ending) {
    if (grant == null) {
      return;
    }
    grants.remove(grant.container.getContainerId());
    grant.end = VirtualClock.now;
    grant.ending = ending;
    if (ending.equals("REFUSED")) {
      grant.app.refused(grant.request, 1, "OPPORTUNISTIC_REFUSED");
    } else {
      grant.app.ended(grant);
    }
    if (nodes.queue(grant.node) != null) {
      leaving.add(grant);
    }
  }
}
