package queuescope;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.records.NodeHealthStatus;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.util.YarnVersionInfo;
import org.apache.hadoop.yarn.webapp.WebApp;

/**
 * A whole ResourceManager with its web app, on loopback, that reads its XML files from a folder. It lasts as long as
 * the JVM. The first question starts it, and each later one is `yarn rmadmin -refreshQueues`.
 */
final class LiveResourceManager implements Task {
  record Question(String folder, Map<String, Boolean> partitions, List<Configured.Node> nodes) {}

  private static final String ANY_LOOPBACK_PORT = "127.0.0.1:0";
  private static ResourceManager manager;

  @Override
  public Object answer(JsonNode json) throws Exception {
    if (manager == null) {
      start(Main.JSON.treeToValue(json, Question.class));
    } else {
      manager.getRMContext().getRMAdminService().refreshQueues();
    }
    return "http://127.0.0.1:" + Cluster.<WebApp>field(manager, "webApp").port();
  }

  private static void start(Question question) throws Exception {
    URL[] folder = {Path.of(question.folder()).toUri().toURL()};
    Thread.currentThread().setContextClassLoader(new URLClassLoader(folder, Task.class.getClassLoader()));
    YarnConfiguration configuration = new YarnConfiguration();
    configuration.set(YarnConfiguration.RM_HOSTNAME, "127.0.0.1");
    configuration.set(YarnConfiguration.RM_BIND_HOST, "127.0.0.1");
    YarnConfiguration.getServiceAddressConfKeys(configuration).forEach(key -> configuration.set(key, ANY_LOOPBACK_PORT));
    // The default has the web app look up this machine's name, even without Kerberos.
    configuration.set("hadoop.http.authentication.kerberos.principal", "HTTP/localhost");
    configuration.set("hadoop.tmp.dir", question.folder());
    configuration.set("hadoop.http.temp.dir", question.folder() + "/web");
    configuration.set(YarnConfiguration.FS_NODE_LABELS_STORE_ROOT_DIR, folder[0] + "labels");
    configuration.set(YarnConfiguration.FS_NODE_ATTRIBUTE_STORE_ROOT_DIR, folder[0] + "attributes");
    manager = new ResourceManager();
    manager.init(configuration);
    manager.start();

    RMNodeLabelsManager labels = manager.getRMContext().getNodeLabelManager();
    for (Map.Entry<String, Boolean> partition : question.partitions().entrySet()) {
      labels.addToCluserNodeLabels(List.of(NodeLabel.newInstance(partition.getKey(), partition.getValue())));
    }
    for (Configured.Node node : question.nodes()) {
      if (!node.partition().isEmpty()) {
        labels.replaceLabelsOnNode(Map.of(NodeId.newInstance(node.name(), 0), Set.of(node.partition())));
      }
      register(node);
    }
    CapacityScheduler scheduler = (CapacityScheduler) manager.getResourceScheduler();
    for (int waits = 0; scheduler.getNumClusterNodes() < question.nodes().size() && waits < 600; waits++) {
      Thread.sleep(50);
    }
  }

  private static void register(Configured.Node node) throws Exception {
    NodeId id = NodeId.newInstance(node.name(), Cluster.PORT);
    RegisterNodeManagerRequest request = RegisterNodeManagerRequest.newInstance(
        id, Cluster.PORT + 1, Plan.resource(node.size()), YarnVersionInfo.getVersion(), List.of(), List.of());
    NodeHealthStatus healthy = NodeHealthStatus.newInstance(true, "", 0);
    request.setNodeStatus(NodeStatus.newInstance(id, 0, List.of(), List.of(), healthy, null, null, List.of()));
    manager.getResourceTrackerService().registerNodeManager(request);
  }
}
