package queuescope;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.NodeBase;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.LocalConfigurationProvider;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.ApplicationMasterService;
import org.apache.hadoop.yarn.server.resourcemanager.OpportunisticContainerAllocatorAMService;
import org.apache.hadoop.yarn.server.resourcemanager.RMActiveServiceContext;
import org.apache.hadoop.yarn.server.resourcemanager.RMAppManager;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.ahs.RMApplicationHistoryWriter;
import org.apache.hadoop.yarn.server.resourcemanager.metrics.NoOpSystemMetricPublisher;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.hadoop.yarn.server.resourcemanager.recovery.NullRMStateStore;
import org.apache.hadoop.yarn.server.resourcemanager.recovery.RMStateStoreEvent;
import org.apache.hadoop.yarn.server.resourcemanager.recovery.RMStateStoreEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.AMLivelinessMonitor;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.ContainerAllocationExpirer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeImpl;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerApplication;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.constraint.AllocationTagsManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.constraint.MemoryPlacementConstraintManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.AppAttemptAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeAddedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeRemovedSchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEventType;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.placement.MultiNodeSortingManager;
import org.apache.hadoop.yarn.server.security.ApplicationACLsManager;

/**
 * The ResourceManager's own scheduler, app and master services, wired as it wires them. They are initialised but
 * never started, so there are no servers and no threads: the caller is the only source of events.
 */
final class Cluster implements AutoCloseable {
  static final int PORT = 8041;

  final InlineDispatcher dispatcher = new InlineDispatcher();
  final RMContextImpl context = new RMContextImpl();
  final CapacityScheduler scheduler;
  final Lifetimes lifetimes = new Lifetimes(context);
  final Configuration configuration;
  final ApplicationMasterService masterService;
  private final Admission admission;
  private long attempts;

  private final class Admission extends RMAppManager {
    Admission() {
      super(context, Cluster.this.scheduler, Cluster.this.masterService, new ApplicationACLsManager(configuration),
          configuration);
    }

    void submit(ApplicationSubmissionContext app, String user) throws YarnException {
      submitApplication(app, VirtualClock.currentTimeMillis(), UserGroupInformation.createRemoteUser(user));
    }
  }

  /** Throws whatever the scheduler throws when it refuses to start. */
  Cluster(Map<String, String> properties, Map<String, Boolean> partitions, Map<String, String> hostLabels)
      throws Exception {
    configuration = Settings.of(properties);
    Settings.resetStatics(configuration);
    scheduler = new CapacityScheduler();
    context.setYarnConfiguration(configuration);
    setField(field(context, "serviceContext"), "rmDispatcher", dispatcher);
    context.setConfigurationProvider(new LocalConfigurationProvider());
    addServices(context.getActiveServiceContext(), labels(partitions, hostLabels));
    scheduler.setConf(configuration);
    scheduler.setRMContext(context);
    scheduler.init(configuration);
    scheduler.getNodeTracker().setForceConfiguredMaxAllocation(false);
    masterService = YarnConfiguration.isOpportunisticContainerAllocationEnabled(configuration)
        ? new OpportunisticContainerAllocatorAMService(context, scheduler)
        : new ApplicationMasterService(context, scheduler);
    masterService.init(configuration);
    setField(context.getActiveServiceContext(), "applicationMasterService", masterService);
    admission = new Admission();
    dispatcher.register(SchedulerEventType.class, (EventHandler<SchedulerEvent>) this::toScheduler);
    dispatcher.register(RMAppEventType.class, new ResourceManager.ApplicationEventDispatcher(context));
    dispatcher.register(RMAppAttemptEventType.class, new ResourceManager.ApplicationAttemptEventDispatcher(context));
  }

  private void toScheduler(SchedulerEvent event) {
    if (!(event instanceof AppAttemptAddedSchedulerEvent added)) {
      scheduler.handle(event);
      return;
    }
    // Start times are only ever compared, and no two attempts on a real cluster share one.
    long now = VirtualClock.now;
    VirtualClock.now = ++attempts;
    scheduler.handle(event);
    VirtualClock.now = now;
    // An attempt's and a node's containers are hashed with the cluster's start time. Here they keep their order.
    Object attempt = scheduler.getApplicationAttempt(added.getApplicationAttemptId());
    setField(attempt, "liveContainers", Collections.synchronizedMap(new LinkedHashMap<>()));
  }

  private RMNodeLabelsManager labels(Map<String, Boolean> partitions, Map<String, String> hostLabels)
      throws IOException {
    RMNodeLabelsManager labels = new RMNodeLabelsManager() {
      @Override
      protected void initDispatcher(Configuration unused) {}

      @Override
      protected void initNodeLabelStore(Configuration unused) {}
    };
    labels.init(configuration);
    for (Map.Entry<String, Boolean> partition : partitions.entrySet()) {
      labels.addToCluserNodeLabels(List.of(NodeLabel.newInstance(partition.getKey(), partition.getValue())));
    }
    for (Map.Entry<String, String> host : hostLabels.entrySet()) {
      labels.replaceLabelsOnNode(Map.of(NodeId.newInstance(host.getKey(), 0), Set.of(host.getValue())));
    }
    labels.setRMContext(context);
    return labels;
  }

  private void addServices(RMActiveServiceContext services, RMNodeLabelsManager labels) {
    Tokens.install(context);
    setField(services, "scheduler", scheduler);
    services.setNodeLabelManager(labels);
    services.setRMAppLifetimeMonitor(lifetimes);
    setField(services, "containerAllocationExpirer", new ContainerAllocationExpirer(dispatcher));
    setField(services, "amLivelinessMonitor", new AMLivelinessMonitor(dispatcher));
    setField(services, "amFinishingMonitor", new AMLivelinessMonitor(dispatcher));
    services.setAllocationTagsManager(new AllocationTagsManager(context));
    services.setPlacementConstraintManager(new MemoryPlacementConstraintManager());
    MultiNodeSortingManager<SchedulerNode> sorting = new MultiNodeSortingManager<>();
    sorting.setRMContext(context);
    services.setMultiNodeSortingManager(sorting);
    context.setSystemMetricsPublisher(new NoOpSystemMetricPublisher());
    context.setRMApplicationHistoryWriter(new RMApplicationHistoryWriter());
    services.setStateStore(new NullRMStateStore() {
      {
        setRMDispatcher(Cluster.this.dispatcher);
        Cluster.this.dispatcher.register(
            RMStateStoreEventType.class, (EventHandler<RMStateStoreEvent>) this::handleStoreEvent);
      }

      @Override
      protected EventHandler<?> getRMStateStoreEventHandler() {
        return Cluster.this.dispatcher.getEventHandler();
      }
    });
  }

  /** A node as the ResourceManager knows it. Its heartbeats go straight to the scheduler. */
  final class LiveNode extends RMNodeImpl {
    LiveNode(String host, String rack, Resource size) {
      super(NodeId.newInstance(host, PORT), Cluster.this.context, host, PORT, 0, new NodeBase(host, rack), size, "");
    }

    @Override
    public NodeState getState() {
      return NodeState.RUNNING;
    }
  }

  LiveNode addNode(String host, String rack, Resource size) {
    LiveNode node = new LiveNode(host, rack, size);
    context.getRMNodes().put(node.getNodeID(), node);
    send(new NodeAddedSchedulerEvent(node));
    setField(scheduler.getNode(node.getNodeID()), "launchedContainers", new LinkedHashMap<>());
    return node;
  }

  /** Its containers are lost app by app, in order of submission. */
  void removeNode(RMNode node) {
    Map<ContainerId, Object> containers = field(scheduler.getNode(node.getNodeID()), "launchedContainers");
    containers.keySet().stream().sorted(Comparator.comparing(ContainerId::getApplicationAttemptId)).toList()
        .forEach(id -> containers.put(id, containers.remove(id)));
    context.getRMNodes().remove(node.getNodeID());
    send(new NodeRemovedSchedulerEvent(node));
  }

  void submit(ApplicationSubmissionContext app, String user) throws YarnException {
    admission.submit(app, user);
    dispatcher.drain();
  }

  /** The full path of the leaf that took an app, which itself keeps a shortened one. Null if none did. */
  String leafOf(ApplicationId app) {
    SchedulerApplication<?> accepted = scheduler.getSchedulerApplications().get(app);
    return accepted == null ? null : ((CSQueue) accepted.getQueue()).getQueuePath();
  }

  /** Delivers an event, and all that follow from it. */
  void send(Event<?> event) {
    dispatcher.post(event);
    dispatcher.drain();
  }

  static <T> T field(Object owner, String name) {
    try {
      @SuppressWarnings("unchecked")
      T value = (T) FieldUtils.readField(owner, name, true);
      return value;
    } catch (IllegalAccessException error) {
      throw new IllegalStateException(error);
    }
  }

  static void setField(Object owner, String name, Object value) {
    try {
      FieldUtils.writeField(owner, name, value, true);
    } catch (IllegalAccessException error) {
      throw new IllegalStateException(error);
    }
  }

  @Override
  public void close() {
    masterService.stop();
    scheduler.stop();
  }
}
