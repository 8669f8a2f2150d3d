package queuescope;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.MoreExecutors;
import org.apache.hadoop.yarn.ams.ApplicationMasterServiceProcessor;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterResponse;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterResponse;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.api.records.SchedulingRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.OpportunisticContainerAllocatorAMService;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.constraint.processor.PlacementConstraintProcessor;
import org.apache.hadoop.yarn.util.Records;

/**
 * The masters' calls to the ResourceManager, made past its RPC layer. The placement processor's pools run inline or,
 * if `threaded`, on their own threads, which are waited for after each call.
 */
final class MasterChannel {
  private final Cluster cluster;
  private final ApplicationMasterServiceProcessor chain;
  private final List<ThreadPoolExecutor> pools = new ArrayList<>();
  /** Heartbeats that see the placement processor through all its attempts; zero under the other handlers. */
  final int placementBeats;

  MasterChannel(Cluster cluster, boolean threaded) {
    this.cluster = cluster;
    chain = Cluster.field(cluster.masterService, "amsProcessingChain");
    Object link = Cluster.field(chain, "head");
    if (cluster.masterService instanceof OpportunisticContainerAllocatorAMService) {
      link = Cluster.field(link, "nextProcessor");
    }
    if (link instanceof PlacementConstraintProcessor) {
      Map.of("schedulingThreadPool", link, "algorithmThreadPool", Cluster.field(link, "placementDispatcher"))
          .forEach((pool, owner) -> {
            if (threaded) {
              pools.add(Cluster.field(owner, pool));
            } else {
              Cluster.setField(owner, pool, MoreExecutors.newDirectExecutorService());
            }
          });
      placementBeats = Math.max(1, Cluster.<Integer>field(link, "retryAttempts")) * (threaded ? 3 : 1);
    } else {
      placementBeats = 0;
    }
  }

  void register(ApplicationAttemptId attempt) throws IOException, YarnException {
    chain.registerApplicationMaster(attempt, RegisterApplicationMasterRequest.newInstance("", 0, ""),
        Records.newRecord(RegisterApplicationMasterResponse.class));
    cluster.dispatcher.drain();
  }

  AllocateResponse allocate(ApplicationAttemptId attempt, List<ResourceRequest> asks, List<SchedulingRequest> placements)
      throws YarnException {
    AllocateRequest request = AllocateRequest.newBuilder().askList(asks).schedulingRequests(placements).build();
    AllocateResponse response = Records.newRecord(AllocateResponse.class);
    chain.allocate(attempt, request, response);
    while (pools.stream().anyMatch(pool -> pool.getCompletedTaskCount() < pool.getTaskCount())) {
      LockSupport.parkNanos(50_000);
    }
    return response;
  }

  void close() {
    pools.forEach(ThreadPoolExecutor::shutdown);
  }

  void finish(ApplicationAttemptId attempt) {
    chain.finishApplicationMaster(attempt,
        FinishApplicationMasterRequest.newInstance(FinalApplicationStatus.SUCCEEDED, "", ""),
        FinishApplicationMasterResponse.newInstance(false));
    cluster.dispatcher.drain();
  }
}
