package queuescope;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.RejectedSchedulingRequest;
import org.apache.hadoop.yarn.api.records.SchedulingRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;
import org.apache.hadoop.yarn.server.scheduler.OpportunisticContainerContext;
import org.apache.hadoop.yarn.util.constraint.PlacementConstraintParseException;

/** One app and its ApplicationMaster: it asks for what is due, counts what comes back, and finishes. */
final class Master {
  /** Where the containers of one request stand. Those in none of these counts are running. */
  private static final class Progress {
    int unsent;
    int outstanding;
    int ended;
  }

  final int position;
  final Plan.AppPlan plan;
  final ApplicationId id;
  private final TimedRun run;
  private final Progress[] progress;
  private ApplicationAttemptId attempt;
  private Report.Grant container;
  private boolean registered;
  private String rejection;
  private String leaf;
  private RMApp app;

  Master(TimedRun run, int position, Plan.AppPlan plan) {
    this.run = run;
    this.position = position;
    this.plan = plan;
    id = ApplicationId.newInstance(0, position + 1);
    progress = new Progress[plan.requests().size()];
    Arrays.setAll(progress, request -> new Progress());
  }

  void submit() {
    try {
      run.cluster.submit(Requests.submission(id, plan), plan.user());
      app = run.cluster.context.getRMApps().get(id);
      leaf = run.cluster.leafOf(id);
      if (app.getState() == RMAppState.FAILED) {
        rejection = app.getDiagnostics().toString();
      } else if (app.getState() == RMAppState.NEW) {
        rejection = "Creating the queue threw, and left the app NEW for ever";
        app = null;
      }
    } catch (YarnException | RuntimeException error) {
      rejection = error.toString();
    }
  }

  void kill() {
    if (isAlive()) {
      run.cluster.send(new RMAppEvent(id, RMAppEventType.KILL, ""));
    }
  }

  boolean isAlive() {
    return app != null && !app.isAppInCompletedStates();
  }

  private boolean isRunning() {
    return registered && isAlive() && app.getCurrentAppAttempt().getAppAttemptId().equals(attempt);
  }

  /** Returns whether it should heartbeat in the next tick too, even if nothing happens to it. */
  boolean heartbeat() throws IOException, YarnException {
    if (!isAlive() || !isRunning() && !register()) {
      return false;
    }
    int stage = Integer.MAX_VALUE;
    for (int request = 0; request < progress.length; request++) {
      stage = hasEnded(request) ? stage : Math.min(stage, plan.requests().get(request).stage());
    }
    List<Integer> forProcessor = new ArrayList<>();
    boolean again = false;
    for (int request = 0; request < progress.length; request++) {
      Plan.RequestPlan wanted = plan.requests().get(request);
      if (progress[request].unsent == 0 || wanted.stage() > stage) {
        continue;
      }
      if (wanted.due() > VirtualClock.now) {
        again = true;
      } else if (wanted.isSchedulingRequest() && run.channel.placementBeats > 0) {
        forProcessor.add(request);
      } else {
        send(request);
      }
    }
    if (!forProcessor.isEmpty()) {
      place(forProcessor);
    }
    return awaitsOpportunistic() || again;
  }

  private boolean register() throws IOException, YarnException {
    ApplicationAttemptId current = app.getCurrentAppAttempt().getAppAttemptId();
    if (plan.master() != null) {
      if (container == null || container.start == Plan.NEVER || container.end != Plan.NEVER) {
        return false;
      }
      if (container.start == VirtualClock.now) {
        run.wake(this);
        return false;
      }
      run.cluster.send(new RMAppAttemptEvent(current, RMAppAttemptEventType.LAUNCHED));
    }
    run.channel.register(current);
    attempt = current;
    registered = true;
    for (int request = 0; request < progress.length; request++) {
      progress[request].unsent = plan.requests().get(request).count() - progress[request].ended;
      progress[request].outstanding = 0;
    }
    run.mayFinish(this);
    return true;
  }

  /** The scheduler takes a count as the new total that is wanted. */
  private void send(int request) {
    Plan.RequestPlan wanted = plan.requests().get(request);
    int added = takeUnsent(request);
    int total = progress[request].outstanding;
    try {
      receive(wanted.isSchedulingRequest()
          ? run.channel.allocate(attempt, List.of(), List.of(constrained(request, total)))
          : run.channel.allocate(attempt, Requests.plain(request, wanted, total), List.of()));
    } catch (YarnException | PlacementConstraintParseException error) {
      refuse(request, added, error.toString());
    }
  }

  /** The placement processor takes a count as that many more. */
  private void place(List<Integer> requests) throws YarnException {
    List<SchedulingRequest> batch = new ArrayList<>();
    for (int request : requests) {
      int added = takeUnsent(request);
      try {
        batch.add(constrained(request, added));
      } catch (PlacementConstraintParseException error) {
        refuse(request, added, error.toString());
      }
    }
    for (int beat = 0; beat < run.channel.placementBeats; beat++) {
      receive(run.channel.allocate(attempt, List.of(), beat == 0 ? batch : List.of()));
    }
  }

  private SchedulingRequest constrained(int request, int count) throws PlacementConstraintParseException {
    return Requests.constrained(request, plan.requests().get(request), plan.partition(), count);
  }

  private int takeUnsent(int request) {
    int count = progress[request].unsent;
    progress[request].unsent = 0;
    progress[request].outstanding += count;
    return count;
  }

  /** Opportunistic containers are handed out only on a master's heartbeat. */
  private boolean awaitsOpportunistic() throws YarnException {
    OpportunisticContainerContext context =
        run.cluster.scheduler.getApplicationAttempt(attempt).getOpportunisticContainerContext();
    if (context == null || context.getOutstandingOpReqs().isEmpty()) {
      return false;
    }
    receive(run.channel.allocate(attempt, List.of(), List.of()));
    return true;
  }

  private void receive(AllocateResponse response) {
    response.getAllocatedContainers().forEach(run::granted);
    for (RejectedSchedulingRequest rejected : response.getRejectedSchedulingRequests()) {
      SchedulingRequest request = rejected.getRequest();
      int count = request.getResourceSizing().getNumAllocations();
      refuse((int) request.getAllocationRequestId() - 1, count, rejected.getReason().name());
    }
    run.settle();
  }

  private void refuse(int request, int count, String why) {
    progress[request].outstanding -= count;
    refused(request, count, why);
  }

  void refused(int request, int count, String why) {
    run.report.refused(position, request, count, why);
    progress[request].ended += count;
    run.mayFinish(this);
    run.wake(this);
  }

  void granted(Report.Grant grant) {
    if (grant.request == Report.MASTER) {
      container = grant;
    } else {
      progress[grant.request].outstanding--;
    }
  }

  void ended(Report.Grant grant) {
    if (grant.request == Report.MASTER) {
      return;
    }
    if (plan.relaunch() && !grant.ending.equals("FINISHED")) {
      progress[grant.request].unsent++;
      run.wake(this);
    } else if (++progress[grant.request].ended == plan.requests().get(grant.request).count()) {
      run.mayFinish(this);
      run.wake(this);
    }
  }

  private boolean hasEnded(int request) {
    return progress[request].ended >= plan.requests().get(request).count();
  }

  void finishIfDone() {
    boolean done = progress.length > 0 && isRunning();
    for (int request = 0; done && request < progress.length; request++) {
      done = hasEnded(request);
    }
    if (done) {
      run.channel.finish(attempt);
      if (container != null) {
        run.release(container, "FINISHED");
      }
      run.settle();
    }
  }

  List<Object> toJson() {
    if (rejection != null) {
      return List.of("REJECTED", "", Plan.NEVER, rejection);
    }
    if (app == null) {
      return List.of("PENDING", "", Plan.NEVER, "");
    }
    return List.of(app.getState().name(), Objects.requireNonNullElse(leaf, ""),
        isAlive() ? Plan.NEVER : app.getFinishTime() - VirtualClock.EPOCH, "");
  }
}
