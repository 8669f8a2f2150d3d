package queuescope;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.AsyncDispatcher;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.security.ContainerTokenIdentifier;
import org.apache.hadoop.yarn.server.api.ContainerType;
import org.apache.hadoop.yarn.server.api.records.ContainerQueuingLimit;
import org.apache.hadoop.yarn.server.api.records.OpportunisticContainersStatus;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.ContainerManager;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.monitor.ContainersMonitor;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.monitor.ContainersMonitorImpl;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.scheduler.ContainerScheduler;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.scheduler.ContainerSchedulerEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.scheduler.ContainerSchedulerEventType;
import org.apache.hadoop.yarn.server.nodemanager.metrics.NodeManagerMetrics;
import org.apache.hadoop.yarn.server.nodemanager.recovery.NMNullStateStoreService;
import org.apache.hadoop.yarn.server.nodemanager.recovery.NMStateStoreService;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;

/** A NodeManager's real ContainerScheduler, over containers that only note what it tells them to do. */
final class NodeQueue {
  private static final NodeManagerMetrics METRICS = NodeManagerMetrics.create();

  private final TimedRun run;
  private final ContainerScheduler scheduler;
  private final Map<Report.Grant, Container> containers = new HashMap<>();
  private final Deque<Report.Grant> killed = new ArrayDeque<>();

  NodeQueue(TimedRun run, Resource size) {
    this.run = run;
    Configuration settings = run.cluster.configuration;
    ContainersMonitor monitor = new ContainersMonitorImpl(null, null, mock(Context.class, Map.of()));
    Cluster.setField(monitor, "vmemRatio", settings.getFloat(YarnConfiguration.NM_VMEM_PMEM_RATIO, 0));
    Cluster.setField(monitor, "vmemCheckEnabled", settings.getBoolean(YarnConfiguration.NM_VMEM_CHECK_ENABLED, true));
    monitor.setAllocatedResourcesForContainers(size);
    ContainerManager manager = mock(ContainerManager.class, Map.of("getContainersMonitor", () -> monitor));
    NMStateStoreService store = new NMNullStateStoreService();
    Context context = mock(Context.class,
        Map.of("getConf", () -> settings, "getContainerManager", () -> manager, "getNMStateStore", () -> store));
    AsyncDispatcher toSelf = new AsyncDispatcher() {
      @Override
      public EventHandler<Event> getEventHandler() {
        return event -> scheduler.handle((ContainerSchedulerEvent) event);
      }
    };
    scheduler = new ContainerScheduler(context, toSelf, METRICS);
  }

  /** Otherwise a node starts every guaranteed container as it arrives. */
  static boolean checksRoom(Configuration settings) {
    return "BY_RESOURCES".equals(settings.getTrimmed(YarnConfiguration.NM_OPPORTUNISTIC_CONTAINERS_QUEUE_POLICY))
        || settings.getInt(YarnConfiguration.NM_OPPORTUNISTIC_CONTAINERS_MAX_QUEUE_LENGTH, 0) > 0;
  }

  void arrive(Report.Grant grant) {
    RMContainer allocated = grant.container;
    ContainerTokenIdentifier token = new ContainerTokenIdentifier(allocated.getContainerId(), 0, "", "",
        allocated.getAllocatedResource(), 0, 0, 0, null, 0, null, "", ContainerType.TASK, allocated.getExecutionType());
    Container container = mock(Container.class, Map.of(
        "getContainerId", allocated::getContainerId,
        "getResource", allocated::getAllocatedResource,
        "getContainerTokenIdentifier", () -> token,
        "getContainerState", () -> ContainerState.RUNNING,
        "sendKillEvent", () -> killed.add(grant),
        "sendLaunchEvent", () -> run.start(grant)));
    containers.put(grant, container);
    scheduler.handle(new ContainerSchedulerEvent(container, ContainerSchedulerEventType.SCHEDULE_CONTAINER));
    removeKilled();
  }

  void limit(ContainerQueuingLimit limit) {
    scheduler.updateQueuingLimit(limit);
    removeKilled();
  }

  private void removeKilled() {
    for (Report.Grant victim; (victim = killed.poll()) != null; ) {
      run.release(victim, victim.start == Plan.NEVER ? "REFUSED" : "EVICTED");
      leave(victim);
    }
  }

  void leave(Report.Grant grant) {
    Container container = containers.remove(grant);
    if (container != null) {
      scheduler.handle(new ContainerSchedulerEvent(container, ContainerSchedulerEventType.CONTAINER_COMPLETED));
    }
  }

  OpportunisticContainersStatus status() {
    return scheduler.getOpportunisticContainersStatus();
  }

  private static <T> T mock(Class<T> type, Map<String, Supplier<Object>> answers) {
    InvocationHandler handler = (self, method, arguments) -> answers.getOrDefault(method.getName(), () -> null).get();
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
