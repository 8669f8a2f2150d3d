package queuescope;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
import queuescope.PacedPool.Pace;

/**
 * The masters' calls to the ResourceManager, made past its RPC layer. The placement processor's pools finish their
 * work between one call and the next: on the caller's thread, or if `threaded` on their own, at paces that change
 * with each repeat.
 */
final class MasterChannel {
  private final Cluster cluster;
  private final ApplicationMasterServiceProcessor chain;
  private final List<PacedPool> pools = new ArrayList<>();
  /** Heartbeats that see the placement processor through all its attempts; zero under the other handlers. */
  final int placementBeats;

  MasterChannel(Cluster cluster, Plan plan) {
    this.cluster = cluster;
    chain = Cluster.field(cluster.masterService, "amsProcessingChain");
    Object link = Cluster.field(chain, "head");
    if (cluster.masterService instanceof OpportunisticContainerAllocatorAMService) {
      link = Cluster.field(link, "nextProcessor");
    }
    if (link instanceof PlacementConstraintProcessor) {
      Object dispatcher = Cluster.field(link, "placementDispatcher");
      Pace[] paces = Pace.values();
      pace(link, "schedulingThreadPool", plan.threaded(), paces[plan.repeat() % paces.length]);
      pace(dispatcher, "algorithmThreadPool", plan.threaded(), paces[plan.repeat() / paces.length % paces.length]);
      placementBeats = Math.max(1, Cluster.<Integer>field(link, "retryAttempts")) * (plan.threaded() ? 3 : 2) + 1;
    } else {
      placementBeats = 0;
    }
  }

  private void pace(Object owner, String name, boolean threaded, Pace pace) {
    PacedPool pool = new PacedPool(threaded ? Cluster.field(owner, name) : Runnable::run, pace);
    Cluster.setField(owner, name, pool);
    pools.add(pool);
  }

  void register(ApplicationAttemptId attempt) throws IOException, YarnException {
    chain.registerApplicationMaster(attempt, RegisterApplicationMasterRequest.newInstance("", 0, ""),
        Records.newRecord(RegisterApplicationMasterResponse.class));
    cluster.dispatcher.drain();
  }

  AllocateResponse allocate(
      ApplicationAttemptId attempt, List<ResourceRequest> asks, List<SchedulingRequest> placements) throws YarnException {
    AllocateRequest request = AllocateRequest.newBuilder().askList(asks).schedulingRequests(placements).build();
    AllocateResponse response = Records.newRecord(AllocateResponse.class);
    chain.allocate(attempt, request, response);
    pools.forEach(PacedPool::release);
    pools.forEach(PacedPool::finish);
    return response;
  }

  void close() {
    pools.forEach(PacedPool::shutdown);
  }

  void finish(ApplicationAttemptId attempt) {
    chain.finishApplicationMaster(attempt,
        FinishApplicationMasterRequest.newInstance(FinalApplicationStatus.SUCCEEDED, "", ""),
        FinishApplicationMasterResponse.newInstance(false));
    cluster.dispatcher.drain();
  }
}
