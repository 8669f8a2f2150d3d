package queuescope;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.NullGroupsMapping;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.security.YarnAuthorizationProvider;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSAssignment;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;
import org.apache.hadoop.yarn.util.resource.Resources;

/** A case's configuration, and the static state that Hadoop would otherwise carry over from the case before. */
final class Settings {
  /** Hadoop's own defaults. Parsing their XML for each case would cost more than most cases do. */
  private static final Map<String, String> DEFAULTS = new HashMap<>();

  static {
    new YarnConfiguration().forEach(entry -> DEFAULTS.put(entry.getKey(), entry.getValue()));
    DEFAULTS.keySet().removeIf(key -> !key.startsWith("yarn."));
    DEFAULTS.put("hadoop.security.group.mapping", NullGroupsMapping.class.getName());
    DefaultMetricsSystem.setMiniClusterMode(true);
  }

  static Configuration of(Map<String, String> properties) {
    Configuration configuration = new Configuration(false);
    DEFAULTS.forEach(configuration::set);
    properties.forEach(configuration::set);
    return configuration;
  }

  static void resetStatics(Configuration configuration) throws ReflectiveOperationException {
    VirtualClock.now = 0;
    DefaultMetricsSystem.setInstance(new MetricsSystemImpl());
    DefaultMetricsSystem.shutdown();
    QueueMetrics.clearQueueMetrics();
    YarnAuthorizationProvider.destroy();
    Groups.getUserToGroupsMappingServiceWithLoadedConfiguration(configuration);
    UserGroupInformation.setConfiguration(configuration);
    ResourceUtils.resetResourceTypes(configuration);
    MethodUtils.invokeMethod(Resources.none(), true, "initResourceMap");
    MethodUtils.invokeMethod(Resources.unbounded(), true, "initResourceMap");
    // With more resources than the case has, these would not equal none(), and a heartbeat would never end.
    CSAssignment.NULL_ASSIGNMENT.setResource(Resources.createResource(0, 0));
    CSAssignment.SKIP_ASSIGNMENT.setResource(Resources.createResource(0, 0));
  }
}
