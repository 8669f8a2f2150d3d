package queuescope;

import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ExecutionType;
import org.apache.hadoop.yarn.api.records.LogAggregationContext;
import org.apache.hadoop.yarn.api.records.NMToken;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.Token;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.apache.hadoop.yarn.server.api.ContainerType;
import org.apache.hadoop.yarn.server.resourcemanager.RMActiveServiceContext;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.security.AMRMTokenSecretManager;
import org.apache.hadoop.yarn.server.resourcemanager.security.ClientToAMTokenSecretManagerInRM;
import org.apache.hadoop.yarn.server.resourcemanager.security.NMTokenSecretManagerInRM;
import org.apache.hadoop.yarn.server.resourcemanager.security.RMContainerTokenSecretManager;

/** Token services that sign nothing, shared by all cases. Signing is no part of scheduling, and would slow Hadoop. */
final class Tokens {
  private static final Configuration NO_SETTINGS = new Configuration(false);
  private static final Token BLANK = Token.newInstance(new byte[0], "", new byte[0], "");

  private static final RMContainerTokenSecretManager CONTAINERS = new RMContainerTokenSecretManager(NO_SETTINGS) {
    @Override
    public Token createContainerToken(ContainerId id, int version, NodeId node, String user, Resource size,
        Priority priority, long created, LogAggregationContext logs, String label, ContainerType type,
        ExecutionType execution, long requestId, Set<String> tags) {
      return BLANK;
    }
  };

  private static final NMTokenSecretManagerInRM NODES = new NMTokenSecretManagerInRM(NO_SETTINGS) {
    @Override
    public NMToken createAndGetNMToken(String user, ApplicationAttemptId attempt, Container container) {
      return null;
    }
  };

  private static final AMRMTokenSecretManager MASTERS = new AMRMTokenSecretManager(NO_SETTINGS, null) {
    @Override
    public org.apache.hadoop.security.token.Token<AMRMTokenIdentifier> createAndGetAMRMToken(ApplicationAttemptId id) {
      return null;
    }
  };

  static {
    CONTAINERS.rollMasterKey();
  }

  static void install(RMContextImpl context) {
    RMActiveServiceContext services = context.getActiveServiceContext();
    Cluster.setField(services, "containerTokenSecretManager", CONTAINERS);
    Cluster.setField(services, "nmTokenSecretManager", NODES);
    Cluster.setField(services, "amRMTokenSecretManager", MASTERS);
    Cluster.setField(services, "clientToAMTokenSecretManager", new ClientToAMTokenSecretManagerInRM());
  }
}
