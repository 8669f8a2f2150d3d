package queuescope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;

/** What a timed run did. Apps, requests and nodes are given by position; a master's request is -1. */
final class Report {
  static final int MASTER = -1;

  /** A container from its allocation on. `start` stays NEVER while it is queued on its node. */
  static final class Grant {
    final Master app;
    final int request;
    final int node;
    final RMContainer container;
    long start = Plan.NEVER;
    long end = Plan.NEVER;
    int startOrder;
    String ending = "RUNNING";

    Grant(Master app, int request, int node, RMContainer container) {
      this.app = app;
      this.request = request;
      this.node = node;
      this.container = container;
    }
  }

  final List<Grant> started = new ArrayList<>();
  /** Where a monitor threw, and when it first did. */
  final Map<String, Long> failedRounds = new TreeMap<>();
  private final List<List<Object>> refusals = new ArrayList<>();
  private final List<long[]> reservations = new ArrayList<>();
  private final Map<RMContainer, long[]> openReservations = new HashMap<>();

  void refused(int app, int request, int containers, String why) {
    refusals.add(List.of(VirtualClock.now, app, request, containers, why));
  }

  void reserved(RMContainer container, int node) {
    openReservations.computeIfAbsent(container, key -> {
      long app = key.getApplicationAttemptId().getApplicationId().getId() - 1;
      long request = Math.max(MASTER, key.getReservedSchedulerKey().getAllocationRequestId() - 1);
      long[] row = {app, request, node, VirtualClock.now, Plan.NEVER};
      reservations.add(row);
      return row;
    });
  }

  void closeReservations(CapacityScheduler scheduler) {
    openReservations.entrySet().removeIf(entry -> {
      SchedulerNode node = scheduler.getNode(entry.getKey().getReservedNode());
      boolean over = node == null || node.getReservedContainer() != entry.getKey();
      entry.getValue()[4] = over ? VirtualClock.now : Plan.NEVER;
      return over;
    });
  }

  boolean hasReservations() {
    return !openReservations.isEmpty();
  }

  Map<String, Object> toJson(List<Master> apps, List<String> resources) {
    List<Object> containers = new ArrayList<>();
    for (Grant grant : started) {
      List<Long> size = resources.stream().map(grant.container.getAllocatedResource()::getResourceValue).toList();
      containers.add(List.of(grant.app.position, grant.request, grant.node, grant.start, grant.end, grant.ending, size));
    }
    return new HashMap<>(Map.of(
        "containers", containers,
        "refusals", refusals,
        "failedRounds", failedRounds,
        "reservations", reservations,
        "apps", apps.stream().map(Master::toJson).toList()));
  }
}
