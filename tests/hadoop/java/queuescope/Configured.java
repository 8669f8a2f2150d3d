package queuescope;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.QueueState;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.monitor.SchedulingMonitor;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppEventType;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMAppState;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AbstractLeafQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueCapacities;
import org.apache.hadoop.yarn.util.Records;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/** What Hadoop makes of properties alone: its verdicts, each queue's settings and shares, and where apps land. */
final class Configured implements Task {
  record Node(String name, String partition, Map<String, Long> size) {}

  /** One of: an app to submit, the number of the step whose app to kill, or a round of the monitors at a time. */
  record Step(String queue, String user, String name, Integer kill, Long monitors) {}

  record Question(
      Map<String, String> properties,
      Map<String, Boolean> partitions,
      List<Node> nodes,
      Map<String, String> refresh,
      List<Step> steps) {}

  private Question question;
  private Cluster cluster;

  @Override
  public Object answer(JsonNode json) throws Exception {
    question = Main.JSON.treeToValue(json, Question.class);
    Map<String, String> labels = new HashMap<>();
    question.nodes().stream().filter(node -> !node.partition().isEmpty())
        .forEach(node -> labels.put(node.name(), node.partition()));
    try {
      cluster = new Cluster(question.properties(), question.partitions(), labels);
    } catch (Exception refusal) {
      return Map.of("refused", ExceptionUtils.getRootCauseMessage(refusal));
    }
    try (Cluster running = cluster) {
      return observe();
    }
  }

  private Object observe() {
    try {
      for (Node node : question.nodes()) {
        Map<String, Long> size = new HashMap<>(node.size());
        size.keySet().retainAll(ResourceUtils.getResourceTypes().keySet());
        cluster.addNode(node.name(), "/rack", Plan.resource(size));
      }
    } catch (RuntimeException fatal) {
      return Map.of("refused", "As a node joined: " + ExceptionUtils.getRootCauseMessage(fatal));
    }
    Map<String, Object> answer = new TreeMap<>(Map.of("queues", queues()));
    if (!cluster.scheduler.getConfiguration().isLegacyQueueMode() && !question.nodes().isEmpty()) {
      answer.put("warnings", cluster.scheduler.getCapacitySchedulerQueueManager().getQueueCapacityHandler()
          .updateChildren(cluster.scheduler.getClusterResource(), cluster.scheduler.getRootQueue()).getUpdateWarnings()
          .stream().map(warning -> warning.getWarningType() + " " + warning.getQueue()).distinct().sorted().toList());
    }
    if (question.refresh() != null) {
      try {
        cluster.scheduler.reinitialize(Settings.of(question.refresh()), cluster.context);
        answer.put("refreshed", queues());
      } catch (Exception refusal) {
        answer.put("refreshRefused", ExceptionUtils.getRootCauseMessage(refusal));
      }
    }
    if (!question.steps().isEmpty()) {
      List<Object> outcomes = new ArrayList<>();
      answer.put("steps", outcomes);
      try {
        question.steps().forEach(step -> outcomes.add(take(step, outcomes.size())));
        answer.put("afterwards", queues());
      } catch (RuntimeException fatal) {
        answer.put("fatal", ExceptionUtils.getRootCauseMessage(fatal));
      }
    }
    return answer;
  }

  /** For an app: its queue, and why it was rejected, if it was. */
  private List<String> take(Step step, int number) {
    if (step.monitors() != null) {
      VirtualClock.now = step.monitors();
      Map<String, SchedulingMonitor> monitors =
          Cluster.field(cluster.scheduler.getSchedulingMonitorManager(), "runningSchedulingMonitors");
      new TreeMap<>(monitors).forEach((name, monitor) -> {
        try {
          monitor.invokePolicy();
        } catch (RuntimeException failedRound) {
          // Hadoop's own monitor thread logs it and carries on.
        }
      });
      cluster.dispatcher.drain();
      return List.of();
    }
    if (step.kill() != null) {
      cluster.send(new RMAppEvent(ApplicationId.newInstance(0, step.kill() + 1), RMAppEventType.KILL, ""));
      return List.of();
    }
    VirtualClock.now++;
    ApplicationSubmissionContext submission = Records.newRecord(ApplicationSubmissionContext.class);
    submission.setApplicationId(ApplicationId.newInstance(0, number + 1));
    submission.setApplicationName(step.name());
    submission.setApplicationType("YARN");
    submission.setQueue(step.queue());
    submission.setUnmanagedAM(true);
    submission.setAMContainerSpec(Records.newRecord(ContainerLaunchContext.class));
    try {
      cluster.submit(submission, step.user());
    } catch (YarnException rejection) {
      return List.of("", rejection.getMessage());
    }
    RMApp app = cluster.context.getRMApps().get(submission.getApplicationId());
    if (app.getState() == RMAppState.NEW) {
      throw new IllegalStateException("Creating the queue threw, and left the app NEW for ever");
    }
    String path = Objects.requireNonNullElse(
        cluster.leafOf(app.getApplicationId()), cluster.scheduler.normalizeQueueName(app.getQueue()));
    return List.of(path, app.isAppInCompletedStates() ? app.getDiagnostics().toString() : "");
  }

  private Map<String, Object> queues() {
    Map<String, Object> queues = new TreeMap<>();
    cluster.scheduler.getCapacitySchedulerQueueManager().getQueues()
        .forEach((path, queue) -> queues.put(path, describe(queue)));
    return queues;
  }

  private Map<String, Object> describe(CSQueue queue) {
    Map<String, Object> facts = new TreeMap<>();
    List<String> partitions = new ArrayList<>(question.partitions().keySet());
    partitions.add("");
    QueueCapacities fractions = queue.getQueueCapacities();
    for (String partition : partitions) {
      facts.put("guaranteed " + partition, amounts(queue.getEffectiveCapacity(partition)));
      facts.put("maximum " + partition, amounts(queue.getEffectiveMaxCapacity(partition)));
      facts.put("fractions " + partition, List.of((double) fractions.getCapacity(partition),
          (double) fractions.getAbsoluteCapacity(partition), (double) fractions.getMaxAMResourcePercentage(partition)));
    }
    facts.put("stopped", queue.getState() != QueueState.RUNNING);
    facts.put("partitions", Arrays.asList(
        new TreeSet<>(queue.getAccessibleNodeLabels()), queue.getDefaultNodeLabelExpression()));
    facts.put("allocation", amounts(queue.getMaximumAllocation()));
    facts.put("lifetimes", List.of(queue.getMaximumApplicationLifetime(), queue.getDefaultApplicationLifetime()));
    facts.put("preemption", List.of(queue.getPreemptionDisabled(), queue.getIntraQueuePreemptionDisabled()));
    facts.put("priority", queue.getPriority().getPriority());
    if (queue instanceof AbstractLeafQueue leaf) {
      facts.put("apps", List.of(leaf.getMaxApplications(), leaf.getMaxApplicationsPerUser(), leaf.getMaxParallelApps()));
      facts.put("users", List.of((double) leaf.getUserLimit(), (double) leaf.getUserLimitFactor(),
          (double) leaf.getUserWeights().getByUser("ana")));
    } else {
      facts.put("children", queue.getChildQueues().stream().map(CSQueue::getQueuePath).toList());
    }
    return facts;
  }

  /** Memory, vcores, then the others by name. */
  private static List<Long> amounts(Resource resource) {
    List<Long> amounts = new ArrayList<>(List.of(resource.getMemorySize(), (long) resource.getVirtualCores()));
    Arrays.stream(resource.getResources()).skip(2).map(each -> each.getName()).sorted()
        .forEach(name -> amounts.add(resource.getResourceValue(name)));
    return amounts;
  }
}
