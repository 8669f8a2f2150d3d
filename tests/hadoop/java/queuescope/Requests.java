package queuescope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ApplicationTimeoutType;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ExecutionTypeRequest;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.api.records.ResourceSizing;
import org.apache.hadoop.yarn.api.records.SchedulingRequest;
import org.apache.hadoop.yarn.api.resource.PlacementConstraint.AbstractConstraint;
import org.apache.hadoop.yarn.api.resource.PlacementConstraint.SingleConstraint;
import org.apache.hadoop.yarn.api.resource.PlacementConstraint.TargetExpression;
import org.apache.hadoop.yarn.api.resource.PlacementConstraints;
import org.apache.hadoop.yarn.util.constraint.PlacementConstraintParseException;
import org.apache.hadoop.yarn.util.constraint.PlacementConstraintParser;

/** A scenario's apps and requests as a client would word them for Hadoop. */
final class Requests {
  static ApplicationSubmissionContext submission(ApplicationId id, Plan.AppPlan app) {
    ContainerLaunchContext launch = ContainerLaunchContext.newInstance(null, null, null, null, null, null);
    Priority priority = app.priority() == null ? null : Priority.newInstance(app.priority());
    boolean unmanaged = app.master() == null;
    // Losing a master to a node failure or to preemption does not count against a limit above one.
    ApplicationSubmissionContext context = ApplicationSubmissionContext.newInstance(id, app.name(), app.queue(),
        priority, launch, unmanaged, true, app.relaunch() ? 2 : 1, unmanaged ? null : Plan.resource(app.master()));
    context.setAMContainerResourceRequests(null);
    context.setNodeLabelExpression(app.partition());
    if (app.lifetime() != null) {
      context.setApplicationTimeouts(new HashMap<>(Map.of(ApplicationTimeoutType.LIFETIME, app.lifetime())));
    }
    return context;
  }

  static List<ResourceRequest> plain(int position, Plan.RequestPlan request, int count) {
    List<ResourceRequest> asks = new ArrayList<>();
    request.places().forEach((place, relax) -> {
      ResourceRequest ask = ResourceRequest.newInstance(Priority.newInstance(request.priority()), place,
          Plan.resource(request.size()), count, relax, place.equals(ResourceRequest.ANY) ? request.partition() : null,
          ExecutionTypeRequest.newInstance(request.execution(), true));
      ask.setAllocationRequestId(position + 1);
      asks.add(ask);
    });
    return asks;
  }

  static SchedulingRequest constrained(int position, Plan.RequestPlan request, String appPartition, int count)
      throws PlacementConstraintParseException {
    AbstractConstraint constraint =
        request.constraint() == null ? null : PlacementConstraintParser.parseExpression(request.constraint());
    String partition = request.partition() == null ? appPartition : request.partition();
    if (partition != null) {
      constraint = within(partition, constraint);
    }
    // Hadoop cannot compare two requests that have no constraint, so one that asks nothing stands in.
    return SchedulingRequest.newInstance(position + 1, Priority.newInstance(request.priority()),
        ExecutionTypeRequest.newInstance(request.execution(), true), request.tags(),
        ResourceSizing.newInstance(count, Plan.resource(request.size())),
        (constraint == null ? PlacementConstraints.and() : constraint).build());
  }

  /** Hadoop finds a request's partition only among the targets of a single constraint, so it goes there if it can. */
  private static AbstractConstraint within(String partition, AbstractConstraint constraint) {
    TargetExpression target = PlacementConstraints.PlacementTargets.nodePartition(partition);
    if (constraint instanceof SingleConstraint single) {
      Set<TargetExpression> targets = new HashSet<>(single.getTargetExpressions());
      targets.add(target);
      return new SingleConstraint(single.getScope(), single.getMinCardinality(), single.getMaxCardinality(),
          single.getNodeAttributeOpCode(), targets);
    }
    AbstractConstraint alone = PlacementConstraints.targetIn(PlacementConstraints.NODE, target);
    return constraint == null ? alone : PlacementConstraints.and(alone, constraint);
  }
}
