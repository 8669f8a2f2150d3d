package queuescope;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.yarn.api.records.NodeAttribute;
import org.apache.hadoop.yarn.api.records.NodeAttributeType;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.server.resourcemanager.OpportunisticContainerAllocatorAMService;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.ResourceCommitRequest;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.distributed.NodeQueueLoadMonitor;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAttributesUpdateSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeUpdateSchedulerEvent;
import org.apache.hadoop.yarn.util.resource.Resources;

/** The nodes of a timed run, in heartbeat order. */
final class Nodes {
  /** Sweeps that the asynchronous thread makes in a second, at its default pause of 5 ms. */
  private static final int SWEEPS_PER_SECOND = 200;

  private final TimedRun run;
  private final Cluster cluster;
  private final List<Plan.NodePlan> plans;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Cluster.LiveNode[] live;
  private final NodeQueue[] queues;
  private final NodeQueueLoadMonitor loads;

  Nodes(TimedRun run) {
    this.run = run;
    cluster = run.cluster;
    plans = run.plan.nodes();
    live = new Cluster.LiveNode[plans.size()];
    queues = new NodeQueue[plans.size()];
    boolean opportunistic = cluster.masterService instanceof OpportunisticContainerAllocatorAMService;
    loads = opportunistic ? Cluster.field(cluster.masterService, "nodeMonitor") : null;
    if (loads != null) {
      loads.stop();
    }
    if (cluster.scheduler.getConfiguration().getScheduleAynschronously()) {
      commitAtOnce();
    }
    for (int node = 0; node < live.length; node++) {
      positions.put(plans.get(node).name(), node);
      add(node);
    }
  }

  /** Stands in for a committer thread that keeps up with the proposals. */
  private void commitAtOnce() {
    Object committer = Cluster.field(Cluster.field(cluster.scheduler, "asyncSchedulingConf"), "resourceCommitterService");
    Cluster.setField(committer, "backlogs", new LinkedBlockingQueue<ResourceCommitRequest<?, ?>>() {
      @Override
      public boolean add(ResourceCommitRequest<?, ?> proposal) {
        return cluster.scheduler.tryCommit(cluster.scheduler.getClusterResource(), proposal, true);
      }
    });
    Cluster.setField(Cluster.field(cluster.scheduler, "asyncSchedulingConf"), "asyncScheduleInterval", 0L);
  }

  int positionOf(NodeId node) {
    return positions.get(node.getHost());
  }

  /** Null unless the node is up and may have to queue containers. */
  NodeQueue queue(int node) {
    return queues[node];
  }

  void add(int node) {
    if (live[node] != null) {
      return;
    }
    Plan.NodePlan plan = plans.get(node);
    live[node] = cluster.addNode(plan.name(), plan.rack(), Plan.resource(plan.size()));
    Set<NodeAttribute> attributes = new HashSet<>();
    plan.attributes().forEach((key, value) -> {
      String[] parts = key.split("/", 2);
      String prefix = parts.length == 2 ? parts[0] : NodeAttribute.PREFIX_CENTRALIZED;
      attributes.add(NodeAttribute.newInstance(prefix, parts[parts.length - 1], NodeAttributeType.STRING, value));
    });
    cluster.send(new NodeAttributesUpdateSchedulerEvent(Map.of(plan.name(), attributes)));
    if (loads != null || NodeQueue.checksRoom(cluster.configuration)) {
      queues[node] = new NodeQueue(run, live[node].getTotalCapability());
    }
    if (loads != null) {
      loads.addNode(null, live[node]);
      NetUtils.addStaticResolution(plan.name(), "localhost"); // The allocator signs its own tokens, with an address.
      reportQueue(node);
    }
  }

  void remove(int node) {
    if (live[node] == null) {
      return;
    }
    if (loads != null) {
      loads.removeNode(live[node]);
    }
    queues[node] = null;
    cluster.removeNode(live[node]);
    live[node] = null;
  }

  /** The opportunistic allocator sorts the nodes by their last reports, and sets the limit on their queues. */
  void sortByLoad() {
    if (loads != null) {
      Cluster.<Runnable>field(loads, "computeTask").run();
    }
  }

  private void reportQueue(int node) {
    live[node].setOpportunisticContainersStatus(queues[node].status());
    loads.updateNode(live[node]);
    queues[node].limit(loads.getThresholdCalculator().createContainerQueuingLimit());
  }

  void heartbeat() throws ReflectiveOperationException {
    boolean busy = isBusy();
    for (int node = 0; busy && node < live.length; node++) {
      if (live[node] != null) {
        int before = run.allocations;
        cluster.dispatcher.post(new NodeUpdateSchedulerEvent(live[node]));
        VirtualClock.watch(run::settle);
        noteReservation(node);
        busy = run.allocations == before || isBusy();
      }
    }
    if (cluster.scheduler.getConfiguration().getScheduleAynschronously()) {
      sweep();
    }
    for (int node = 0; loads != null && node < live.length; node++) {
      if (live[node] != null) {
        reportQueue(node);
        run.settle();
      }
    }
  }

  private void sweep() throws ReflectiveOperationException {
    Method schedule = CapacityScheduler.class.getDeclaredMethod("schedule", CapacityScheduler.class);
    schedule.setAccessible(true);
    int fruitless = 0;
    // Once the delays that are counted in missed nodes have run out, more sweeps would only fail again.
    for (long left = SWEEPS_PER_SECOND * run.tick / 1000; left > 0 && fruitless <= live.length + 1 && isBusy(); left--) {
      int before = run.allocations;
      schedule.invoke(null, cluster.scheduler);
      run.settle();
      fruitless = run.allocations == before ? fruitless + 1 : 0;
      for (int node = 0; node < live.length; node++) {
        noteReservation(node);
      }
    }
  }

  private void noteReservation(int node) {
    RMContainer reserved =
        live[node] == null ? null : cluster.scheduler.getNode(live[node].getNodeID()).getReservedContainer();
    if (reserved != null) {
      run.report.reserved(reserved, node);
    }
  }

  /** With nothing pending and nothing reserved, a heartbeat can change nothing. */
  private boolean isBusy() {
    ResourceUsage usage = cluster.scheduler.getRootQueue().getQueueResourceUsage();
    return run.report.hasReservations()
        || usage.getExistingNodeLabels().stream().anyMatch(label -> !usage.getPending(label).equals(Resources.none()));
  }
}
