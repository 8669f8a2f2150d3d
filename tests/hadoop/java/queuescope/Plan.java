package queuescope;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ExecutionType;
import org.apache.hadoop.yarn.api.records.Resource;

/**
 * A scenario as question.py spells it out. Times are milliseconds; NEVER stands for "no limit". `repeat`
 * tells apart the runs of one scenario where Hadoop is random or threaded.
 */
record Plan(
    Map<String, String> properties,
    Map<String, Boolean> partitions,
    List<String> resources,
    List<NodePlan> nodes,
    List<AppPlan> apps,
    List<EventPlan> events,
    long until,
    boolean threaded,
    int repeat) {

  static final long NEVER = -1;

  record NodePlan(String name, String rack, String partition, Map<String, Long> size, Map<String, String> attributes) {}

  record AppPlan(
      String name,
      String queue,
      String user,
      long submit,
      Map<String, Long> master,
      String partition,
      Integer priority,
      Long lifetime,
      boolean relaunch,
      List<RequestPlan> requests) {}

  /** `places` holds each host and rack to ask for, and ANY, with its relax-locality flag. */
  record RequestPlan(
      int count,
      Map<String, Long> size,
      long duration,
      String partition,
      ExecutionType execution,
      Set<String> tags,
      String constraint,
      int priority,
      long due,
      int stage,
      Map<String, Boolean> places) {

    boolean isSchedulingRequest() {
      return !tags.isEmpty() || constraint != null;
    }
  }

  /** The target is the position of an app (kill) or of a node (remove, add). */
  record EventPlan(long at, String kind, int target) {}

  static Resource resource(Map<String, Long> amounts) {
    Resource resource = Resource.newInstance(0, 0);
    amounts.forEach(resource::setResourceValue);
    return resource;
  }
}
